package match

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match/stats"
	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/opening"
	"github.com/baiqi-engine/baiqi/movegen/record"
)

const (
	maxPlies       = 10_000
	maxConcurrency = 4096
)

// format is a kind of tournament.
type format string

const (
	roundRobin  format = "roundrobin"
	gauntlet    format = "gauntlet"
	pyramidKind format = "pyramid"
)

// commandLine gathers flags in the manner of cutechess-cli: each has one dash,
// and takes all the words up to the next. The last of a kind counts.
type commandLine struct {
	config
	each                     []string
	engines                  [][]string
	kind                     format
	timeout                  time.Duration // the longest that a flag allows an answer
	noState, testEnv         bool
	showVersion, listEngines bool
}

func newCommandLine() *commandLine {
	l := &commandLine{}
	l.Seeds, l.Openings.Plies, l.ratingInterval, l.scoreInterval = 1, -1, -1, 1
	l.concurrency, l.style.notation, l.event, l.site = 1, record.ICCS, "Baiqi match", "?"
	return l
}

func isFlag(word string) bool {
	name := strings.TrimLeft(word, "-")
	return name != word && name != "" && unicode.IsLetter(rune(name[0]))
}

// read takes flags whose paths are meant against a folder.
func (l *commandLine) read(args []string, dir string) error {
	if l.dir == "" {
		l.dir = dir
	}
	l.args = append(l.args, args...)
	// -as comes first, wherever it stands, since it says what the others mean.
	if err := l.apply(args, dir, func(name string) bool { return name == "as" }); err != nil {
		return err
	}
	return l.apply(args, dir, func(name string) bool { return name != "as" })
}

func (l *commandLine) apply(args []string, dir string, chosen func(name string) bool) error {
	flags := l.flags(dir)
	maps.Copy(flags, l.outputFlags(dir))
	var end int
	for ; len(args) > 0; args = args[end:] {
		end = 1
		for end < len(args) && !isFlag(args[end]) {
			end++
		}
		name, value, joined := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		take, known := flags[strings.ReplaceAll(name, "-", "")]
		if !known || !isFlag(args[0]) {
			return fmt.Errorf("%.60q is not a flag of this command: see baiqi match --help", args[0])
		}
		if !chosen(name) {
			continue
		}
		words := args[1:end]
		if joined {
			words = slices.Concat([]string{value}, words)
		}
		if err := take(words); err != nil {
			return fmt.Errorf("-%s: %w", name, err)
		}
	}
	return nil
}

func (l *commandLine) flags(dir string) map[string]flag {
	rules := &l.Adjudication
	return map[string]flag{
		"as":          one(choice(&l.as, fastchess, cutechess)),
		"quick":       func(words []string) error { return l.readQuick(words, dir) },
		"variant":     one(text(&l.Variant)),
		"variantpath": one(pathList(&l.variantPath, dir)),
		"engine":      func(words []string) error { l.engines = append(l.engines, words); return nil },
		"each":        func(words []string) error { l.each = append(l.each, words...); return nil },
		"tournament": one(func(kind string) error {
			return choice(&l.kind, roundRobin, gauntlet, pyramidKind)(strings.ReplaceAll(kind, "-", ""))
		}),
		"seeds":        one(integer(&l.Seeds, 1, maxEngines)),
		"rounds":       one(l.readRounds),
		"games":        one(integer(&l.Games, 1, maxCount)),
		"concurrency":  one(l.readConcurrency),
		"repeat":       l.readRepeat,
		"noswap":       bare(&l.Order.NoSwap),
		"reverse":      bare(&l.Order.Reverse),
		"wait":         one(duration(&l.wait, time.Millisecond, 0)),
		"useaffinity":  one(l.readCPUs).optional().noting(&l.affinity),
		"shard":        one(l.shard.read),
		"startupms":    one(l.readTimeout),
		"ucinewgamems": one(l.readTimeout),
		"pingms":       one(l.readTimeout),
		"srand":        one(unsigned(&l.Seed, 64)).noting(&l.seedGiven),
		"openings": func(words []string) error {
			return keys{
				"file":   path(&l.openingsFile, dir),
				"format": choice(new(string), "epd", "fen", "pgn"), // the content tells
				"order":  either(&l.Openings.Random, "sequential", "random"),
				"plies":  integer(&l.Openings.Plies, 0, maxPlies),
				"level":  choice(&l.Openings.Level, opening.NotAtAll, opening.HoldRed, opening.HoldBlack, opening.Uneven),
				"policy": choice(&l.Order.Policy, byRepeat, byEncounter, byRound),
				"start": func(text string) error {
					err := integer(&l.Openings.Skip, 1, maxCount)(text)
					l.Openings.Skip--
					return err
				},
			}.read(words)
		},
		"sprt": l.readSPRT,
		"draw": func(words []string) error {
			words = l.withFastchessDefaults(words)
			return keys{
				"movenumber": integer(&rules.Draw.From, 0, maxPlies),
				"movecount":  integer(&rules.Draw.Count, 1, maxPlies),
				"score":      integer(&rules.Draw.Score, 0, maxCount),
			}.read(words, "movecount", "score")
		},
		"resign": func(words []string) error {
			words = l.withFastchessDefaults(words)
			return keys{
				"movecount": integer(&rules.Resign.Count, 1, maxPlies),
				"score":     integer(&rules.Resign.Score, 0, maxCount),
				"twosided":  boolean(&rules.Resign.TwoSided),
			}.read(words, "movecount", "score")
		},
		"maxmoves":  one(integer(&rules.MaxMoves, 0, maxPlies)),
		"chasedraw": bare(&rules.ChaseDraw),

		"tb":         one(pathList(&l.tablebasePath, dir)).optional().noting(&rules.Tables.On),
		"tbpieces":   one(integer(&rules.Tables.Pieces, 2, maxCount)),
		"tbignore50": bare(&rules.Tables.IgnoreClock),

		// These ask for what is always done.
		"recover":          bare(new(bool)),
		"forceconcurrency": bare(new(bool)),
		"autosaveinterval": one(integer(new(int), 0, maxCount)),
		"bookmode":         one(choice(new(string), "ram", "disk")),
	}
}

// pathList makes each path of the list absolute, since engines may run in other folders.
func pathList(to *string, dir string) reader {
	return func(list string) error {
		paths := filepath.SplitList(list)
		for i := range paths {
			if err := path(&paths[i], dir)(paths[i]); err != nil {
				return err
			}
		}
		return text(to)(strings.Join(paths, string(filepath.ListSeparator)))
	}
}

func (l *commandLine) withFastchessDefaults(rule []string) []string {
	if l.as != fastchess {
		return rule
	}
	return slices.Concat([]string{"movecount=1", "score=0"}, rule)
}

func (l *commandLine) readRounds(text string) error {
	if l.Rounds, l.onceThrough = 0, text == "all"; l.onceThrough {
		return nil
	}
	return integer(&l.Rounds, 1, maxCount)(text)
}

func (l *commandLine) readRepeat(words []string) error {
	count := &l.Order.Repeat
	if l.as == fastchess {
		count = &l.Games
	}
	*count = 2
	return one(integer(count, 1, maxCount)).optional()(words)
}

// readConcurrency takes 0 or less for all the CPUs but so many.
func (l *commandLine) readConcurrency(text string) error {
	err := integer(&l.concurrency, -maxConcurrency, maxConcurrency)(text)
	if l.concurrency <= 0 {
		l.concurrency = max(runtime.NumCPU()+l.concurrency, 1)
	}
	return err
}

func (l *commandLine) readTimeout(text string) error {
	var limit time.Duration
	err := duration(&limit, time.Millisecond, 1)(text)
	l.timeout = max(l.timeout, limit)
	return err
}

func (l *commandLine) readSPRT(words []string) error {
	test := l.as.sprtModel()
	l.SPRT = &test
	err := keys{
		"elo0":  decimal(&test.Elo0, -1000, 1000),
		"elo1":  decimal(&test.Elo1, -1000, 1000),
		"alpha": decimal(&test.Alpha, 0, 1),
		"beta":  decimal(&test.Beta, 0, 1),
		"model": func(model string) error {
			err := choice(&model, "logistic", "normalized", string(stats.BayesElo))(model)
			test.Normalized, test.Bayes = model == "normalized", ""
			if model == string(stats.BayesElo) {
				test.Bayes = stats.BayesElo
			}
			return err
		},
	}.read(words, "elo0", "elo1")
	return cmp.Or(err, test.Check())
}

// readQuick takes fastchess's shorthand for a long match.
func (l *commandLine) readQuick(words []string, dir string) error {
	const rest = "-games 2 -rounds 25000 -concurrency -2 -draw movenumber=30 movecount=8 score=8 -output format=cutechess"
	var args []string
	engines := 0
	err := keys{
		"cmd": func(command string) error {
			args, engines = append(args, "-engine", "cmd="+command, "tc=10+0.1"), engines+1
			return nil
		},
		"book": func(file string) error {
			args = append(args, "-openings", "file="+file, "order=random")
			return nil
		},
	}.read(words, "book")
	if err == nil && engines != 2 {
		err = errors.New("it takes cmd= twice")
	}
	return cmp.Or(err, l.apply(append(args, strings.Fields(rest)...), dir, func(string) bool { return true }))
}
