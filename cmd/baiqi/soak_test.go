package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baiqi-engine/baiqi/movegen"
)

var (
	soakGames = flag.Int("soak", 0, "play so many whole games, some of them on a clock, instead of a short one of each kind")
	soakSeed  = flag.Uint64("soak-seed", 1, "the seed of the soak's openings and settings")
)

const (
	// One game in so many has a clock, two threads, pondering, or a book in place of a random opening.
	clockShare, threadsShare, ponderShare, bookShare = 32, 4, 4, 4

	baseTime, increment = time.Second, 10 * time.Millisecond
	// The first games fill the engine's tables and caches. Memory may then grow by no more than this.
	warmUpShare, growthMiB = 4, 8
)

var signsOfUse = map[string]*regexp.Regexp{
	"book moves":               regexp.MustCompile("^info string book move"),
	"searches with table hits": regexp.MustCompile(" tbhits [1-9]"),
}

// TestSoak plays every game in turn between the same two processes.
func TestSoak(t *testing.T) {
	names, engines := movegen.Builtin().Names(), [2]*engine{startEngine(t), startEngine(t)}
	games, tally := max(*soakGames, len(names)), map[string]int{}
	books, watchesMemory := t.TempDir(), games/warmUpShare > 4*len(names)
	if watchesMemory {
		fillTableCache(engines)
	}
	var warm, late [2]int // the peaks of memory
	for number := range games {
		random := rand.New(rand.NewPCG(*soakSeed, uint64(number)))
		g := &soakGame{engines: engines, random: random, tally: tally, longest: 16}
		if *soakGames > 0 {
			g.longest, g.clocked = 1000, random.IntN(clockShare) == 0
		}
		name := names[number%len(names)]
		if random.IntN(bookShare) == 0 {
			g.book = smallBook(t, books, name)
		}
		g.begin(must(movegen.Builtin().Variant(name)))
		g.play()
		for i, e := range engines {
			if number < games/warmUpShare {
				warm[i] = max(warm[i], e.residentMiB())
			} else {
				late[i] = max(late[i], e.residentMiB())
			}
		}
	}
	t.Logf("%d games: %v; peak MiB in the first quarter %v, and after it %v", games, tally, warm, late)
	if watchesMemory && (late[0] > warm[0]+growthMiB || late[1] > warm[1]+growthMiB) {
		t.Error("the memory grows")
	}
	if *soakGames >= len(names) && (tally["book moves"] == 0 || tally["searches with table hits"] == 0) {
		t.Error("the books or the tables were not in use")
	}
}

// fillTableCache has the engines search endings. Games reach the tables so seldom that their cache would still be filling
// thousands of games on, and pass for a leak.
func fillTableCache(engines [2]*engine) {
	xiangqi := must(movegen.Builtin().Variant("xiangqi"))
	for line := range strings.Lines(string(must(os.ReadFile("../../eval/tablebase/testdata/endgames.tsv")))) {
		if fen, _, _ := strings.Cut(line, "\t"); strings.Count(fen, "/") > 1 {
			for _, e := range engines {
				e.send("position fen "+fen, "go nodes 2000")
				e.await("bestmove", must(xiangqi.ParseFEN(fen)))
			}
		}
	}
}

// smallBook returns the path of a game's book, which it makes at the first call.
func smallBook(t *testing.T, dir, game string) string {
	path := filepath.Join(dir, game+".bqb")
	if _, err := os.Stat(path); err != nil {
		baiqi(t, dir, "book --positions 16 --nodes 200 --hash 1 --threads 1 --out "+game+".bqb --variant "+game, "")
	}
	return path
}

type soakGame struct {
	engines          [2]*engine // by side
	random           *rand.Rand
	tally            map[string]int
	longest          int
	clocked, ponders bool
	book             string // a path, or none

	position *movegen.Position
	told     [2]string // each side's position command
	left     [2]time.Duration
	guesses  [2]*guess // nil for a side that is not pondering
}

// guess is what an engine ponders on.
type guess struct {
	told     string
	position *movegen.Position
}

func (g *soakGame) begin(v *movegen.Variant) {
	threads, searchers := 1, []string{"alphabeta", "mcts"}
	if g.random.IntN(threadsShare) == 0 {
		threads++
	}
	g.ponders, g.position = g.random.IntN(ponderShare) == 0, v.Start()
	if v.Traits().Hidden {
		g.position = must(v.Arrange(v.RandomArrangement(movegen.Red, g.random), v.RandomArrangement(movegen.Black, g.random)))
	}
	g.random.Shuffle(2, func(i, j int) { searchers[i], searchers[j] = searchers[j], searchers[i] })
	for side, e := range g.engines {
		e.send("setoption name UCI_Variant value "+v.Name(), "setoption name Search value "+searchers[side], "setoption name Hash value 4",
			fmt.Sprint("setoption name Threads value ", threads), fmt.Sprint("setoption name Ponder value ", g.ponders),
			fmt.Sprint("setoption name OwnBook value ", g.book != ""), "setoption name BookFile value "+g.book, "ucinewgame", "isready")
		e.await("readyok", nil)
		g.told[side], g.left[side] = "position fen "+g.position.View(movegen.Color(side)).FEN()+" moves", baseTime
	}
	for kind, applies := range map[string]bool{"on a clock": g.clocked, "two threads": threads > 1, "pondering": g.ponders} {
		if applies {
			g.tally[kind]++
		}
	}
}

func (g *soakGame) play() {
	for p := g.position; !p.Result().Over() && p.Plies() < g.longest; {
		var m movegen.Move
		expected, side := "", p.Side()
		moves := p.Moves()
		if p.Plies() < 4 && g.book == "" {
			m = moves[g.random.IntN(len(moves))]
		} else {
			m, expected = g.think(side)
		}
		for viewer := range movegen.Color(2) {
			g.told[viewer] += " " + p.TextFor(m, viewer)
		}
		g.tally["turns"]++
		p.Make(m)
		if g.ponders && expected != "" {
			g.ponder(side, expected)
		}
	}
	g.stopPondering(movegen.Red)
	g.stopPondering(movegen.Black)
}

func (g *soakGame) ponder(side movegen.Color, expected string) {
	e, p := g.engines[side], g.position.Clone()
	e.checkLine(p, []string{expected})
	p.Make(must(p.Parse(expected)))
	g.guesses[side] = &guess{g.told[side] + " " + expected, p}
	e.send(g.guesses[side].told, "go ponder "+g.limits())
}

func (g *soakGame) stopPondering(side movegen.Color) {
	if guess := g.guesses[side]; guess != nil {
		g.engines[side].send("stop")
		g.engines[side].await("bestmove", guess.position)
	}
	g.guesses[side] = nil
}

func (g *soakGame) limits() string {
	if g.clocked {
		return fmt.Sprintf("wtime %d btime %d winc %d binc %[3]d", g.left[movegen.Red].Milliseconds(), g.left[movegen.Black].Milliseconds(), increment.Milliseconds())
	}
	return fmt.Sprint("nodes ", 1+g.random.IntN(500))
}

// think returns a side's turn, and the answer that its engine expects.
func (g *soakGame) think(side movegen.Color) (_ movegen.Move, expected string) {
	e, began := g.engines[side], time.Now()
	if guess := g.guesses[side]; guess != nil && guess.told == g.told[side] {
		g.tally["ponder hits"]++
		g.guesses[side] = nil
		e.send("ponderhit")
	} else {
		g.stopPondering(side)
		e.send(g.told[side], "go "+g.limits())
	}
	words := e.await("bestmove", g.position)
	if g.left[side] -= time.Since(began); g.clocked && g.left[side] < 0 {
		e.fail("it lost on time, by %v", -g.left[side])
	}
	g.left[side] += increment
	for kind, sign := range signsOfUse {
		if slices.ContainsFunc(e.heard, sign.MatchString) {
			g.tally[kind]++
		}
	}
	m, err := g.position.Parse(words[0])
	if err != nil {
		e.fail("%v", err)
	}
	if i := slices.Index(words, "ponder"); i > 0 {
		expected = words[i+1]
	}
	return m, expected
}
