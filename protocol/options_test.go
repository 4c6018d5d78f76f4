package protocol

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/baiqi-engine/baiqi/search/book"
)

// dialects has each protocol's greeting, how it sets an option, and how it has a FEN searched.
var dialects = []struct{ hello, option, search string }{
	{"uci", "setoption name %s value %s", "position fen %s\ngo depth 4"},
	{"ucci", "setoption %s %s", "position fen %s\ngo depth 4"},
	{"xboard\nnew\npost\nsd 4", "option %s=%s", "setboard %s\ngo"},
}

// inEachProtocol searches a FEN with options given as NAME=VALUE, whose names lose their spaces.
func inEachProtocol(t *testing.T, fen string, check func(out string), options ...string) {
	t.Helper()
	for _, d := range dialects {
		lines := []string{d.hello}
		for _, option := range options {
			name, value, _ := strings.Cut(option, "=")
			lines = append(lines, fmt.Sprintf(d.option, strings.ReplaceAll(name, " ", ""), value))
		}
		out := script(t, append(lines, fmt.Sprintf(d.search, fen))...).String()
		if lower := strings.ToLower(out); strings.Contains(lower, "error") || strings.Contains(lower, "ignoring") {
			t.Errorf("%s is refused:\n%s", options, out)
		}
		check(out)
	}
}

func TestPlayersOptionsAreAnnounced(t *testing.T) {
	script(t, "uci").has(t, "option name UCI_ShowWDL type check default false", "option name UCI_LimitStrength type check default false",
		"option name UCI_Elo type spin", "option name OwnBook type check default false", "option name BookFile type string",
		"option name Sixty Move Rule type check default true", "option name Repetition Rule type combo default AsianRule var AsianRule var AllowChase")
	script(t, "ucci").has(t, "option uci_elo type spin", "option usebook type check", "option bookfiles type string", "option sixtymoverule type check")
	script(t, "xboard", "protover 2").has(t, `feature option="OwnBook -check 0"`, `feature option="Sixty Move Rule -check 1"`,
		`feature option="Repetition Rule -combo *AsianRule /// AllowChase"`)
}

func TestShowWDL(t *testing.T) {
	inEachProtocol(t, mateInOne, func(out string) { contains(t, out, "wdl 1000 0 0") }, "UCI_ShowWDL=1")
	inEachProtocol(t, mateInOne, func(out string) { equal(t, strings.Contains(out, "wdl 1"), false) })
}

func TestEloAppliesOnlyWithLimitStrength(t *testing.T) {
	reachesDepth4 := func(want bool) func(string) {
		return func(out string) {
			equal(t, strings.Contains(out, "info depth 4") || strings.Contains("\n"+out, "\n4 "), want)
		}
	}
	inEachProtocol(t, startFEN, reachesDepth4(true), "UCI_Elo=1200")
	inEachProtocol(t, startFEN, reachesDepth4(false), "UCI_Elo=1200", "UCI_LimitStrength=1")
	inEachProtocol(t, startFEN, reachesDepth4(true), "UCI_LimitStrength=1", "UCI_Elo=1200", "UCI_LimitStrength=0")
}

func bookOf(t *testing.T, game, turn string) string {
	t.Helper()
	p := variant(t, game).Start()
	builder := book.NewBuilder(p.Variant())
	m, err := p.Parse(turn)
	equal(t, err, nil)
	equal(t, builder.Add(p, book.Move{Move: m, Weight: 3, Games: 1, Wins: 1}), nil)
	data, err := builder.Book(0).MarshalBinary()
	equal(t, err, nil)
	path := filepath.Join(t.TempDir(), "my book.bqb")
	equal(t, os.WriteFile(path, data, 0o600), nil)
	return path
}

func TestBookFile(t *testing.T) {
	path := bookOf(t, xiangqi, "e1e2")
	playsBook := func(want bool) func(string) {
		return func(out string) { equal(t, strings.Contains(out, "move e0e1"), want) }
	}
	inEachProtocol(t, startFEN, playsBook(true), "BookFile="+path, "OwnBook=true")
	inEachProtocol(t, startFEN, playsBook(false), "BookFile="+path)
	script(t, "xboard", "option BookFile="+path, "new", "bk").has(t, " e0e1 weight 3, games 1: +1 =0 -0")
	playsBook(false)(script(t, "ucci", "setoption usebook true", "setoption bookfiles "+path, "banmoves e0e1", "go depth 3").String())

	out := script(t, "setoption name BookFile value "+path, "setoption name UCI_Variant value dongwu", "isready")
	contains(t, out.one(t, errorLine), `the book is for "xiangqi", not dongwu`)
	contains(t, script(t, "setoption name BookFile value "+wolves).one(t, errorLine), "not a Baiqi book")
}

func TestSixtyMoveRuleOption(t *testing.T) {
	const mateInTwoTooLate = "4k4/9/9/9/9/9/9/9/9/RR1K5 w - - 119 90"
	wins := func(want bool) func(string) {
		return func(out string) { equal(t, strings.Contains(out, "wdl 1000 0 0"), want) }
	}
	inEachProtocol(t, mateInTwoTooLate, wins(false), "UCI_ShowWDL=1")
	inEachProtocol(t, mateInTwoTooLate, wins(true), "UCI_ShowWDL=1", "Sixty Move Rule=0")

	// What was searched under one rule is not reused under the other.
	out := script(t, "position fen "+mateInTwoTooLate, "setoption name Sixty Move Rule value false", "go depth 8",
		"setoption name Sixty Move Rule value true", "go depth 8")
	contains(t, out.with("info ")[7], "score mate")
	contains(t, out[len(out)-2], "score cp 0 ")
}

func TestRepetitionRuleOption(t *testing.T) {
	const (
		chase = "position fen 3k5/9/9/1c7/9/9/9/9/R8/4K4 w moves a1b1 b6c6 b1c1 c6b6 c1b1 b6c6 b1c1 c6b6 c1b1"
		check = "position fen 4k4/9/9/9/9/9/9/9/R8/3K5 w moves a1e1 e9f9 e1f1 f9e9 f1e1 e9f9 e1f1 f9e9 f1e1"
	)
	script(t, chase, "d", "setoption name repetition rule value allowchase", "d", check, "d").
		has(t, "Result: 0-1 perpetual chase", "Result: 1/2-1/2", "Result: 0-1 perpetual check")
}

func TestUnknownWordsBeforeACommand(t *testing.T) {
	script(t, "joho uci", "joho  hojo setoption name MultiPV value 2", "joho isready", "joho go depth 1").
		has(t, "uciok", "readyok", "info depth 1 seldepth", "info depth 1 seldepth", "bestmove")
	script(t, "go depth 100", "go depth 1", "joho stop").count(t, "bestmove", 2)
}

func TestLevelIgnoresWhatFollowsItsTime(t *testing.T) {
	for text, want := range map[string]time.Duration{"25+5": 25 * time.Minute, "0:30+20/5": 30 * time.Second} {
		var clock timeControl
		equal(t, clock.setLevel([]string{"40", text, "0"}), nil)
		equal(t, clock, timeControl{moves: 40, base: want, left: want})
	}
}
