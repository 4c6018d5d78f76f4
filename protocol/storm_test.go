package protocol

import (
	"context"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/baiqi-engine/baiqi/movegen"
)

// storm sends commands in a random order, with short pauses so that they meet searches at every stage.
func storm(t *testing.T, greeting string, commands []string, last ...string) (sent, out transcript) {
	seed := rand.Uint64()
	t.Log("seed", seed)
	random, c := rand.New(rand.NewPCG(seed, 0)), connect(t)
	c.send(greeting)
	for range 600 {
		sent = append(sent, commands[random.IntN(len(commands))])
		c.send(sent[len(sent)-1])
		if random.IntN(3) == 0 {
			time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
		}
	}
	return sent, c.ask(last[0], last[1:]...)
}

func TestUCIStorm(t *testing.T) {
	sent, out := storm(t, "uci", []string{
		"go infinite", "go ponder wtime 50 btime 50", "go depth 3", "go depth 60", "go movetime 2", "go nodes 300", "stop", "stop", "ponderhit",
		"isready", "ucinewgame", "position startpos", "position fen 9 w", "d", "eval", "setoption name Clear Hash",
		"setoption name Hash value 1", "setoption name Hash value 3", "setoption name Threads value 1", "setoption name Threads value 3",
		"setoption name MultiPV value 2", "setoption name Search value mcts", "setoption name Search value auto",
		"setoption name UCI_Variant value auto", "setoption name UCI_Variant value langchiwa", "setoption name UCI_Variant value zigui-hidden",
	}, "Nodes searched", "stop", "position startpos", "go perft 0")
	out.count(t, "bestmove ", len(sent.with("go ")))
	out.count(t, "readyok", len(sent.with("isready")))
}

func TestXBoardStorm(t *testing.T) {
	sent, out := storm(t, "xboard", []string{
		"new", "variant monkey-squirrel", "go", "go", "?", "?", "force", "playother", "analyze", "exit", "hard", "easy", "post", "nopost",
		"undo", "remove", "usermove h2e2", "usermove b1b2", "st 0.005", "sd 2", "ping 1", "cores 2", "cores 1", "memory 1", "memory 2",
		"option MultiPV=2", "option Clear Hash", "hint", "lift b1", "draw", "exclude all", "result *",
	}, "pong last", strings.Repeat("?\n", 600)+"force", "ping last")
	out.count(t, "pong 1", len(sent.with("ping")))
	out.count(t, "tellusererror", 0)
}

// costly matches the options that would have the fuzzer read files or take all the memory.
var costly = regexp.MustCompile(`(?i)h\s*a\s*s\s*h|t\s*h\s*r|memory|cores|f\s*i\s*l\s*e|p\s*a\s*t\s*h`)

// fuzz checks that no input crashes the engine, or makes it write a line that is not its protocol's.
func fuzz(f *testing.F, greeting, replies string, seeds ...string) {
	reply := regexp.MustCompile(replies)
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if costly.MatchString(input) {
			t.Skip()
		}
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		var out strings.Builder
		equal(t, Serve(ctx, movegen.Builtin(), strings.NewReader(greeting+"\n"+input), &out), nil)
		if strings.Contains(out.String(), "\nFen: ") {
			return // a board's lines are free
		}
		for line := range strings.Lines(out.String()) {
			if !reply.MatchString(line) {
				t.Errorf("stray line %q", line)
			}
		}
	})
}

const universalReplies = `^(id |option |info |readyok|bestmove |Nodes searched: |Evaluation: |arrangement |\S+: \d+\n|`

func FuzzUCI(f *testing.F) {
	fuzz(f, "uci", universalReplies+`uciok)`,
		"position startpos moves h2e2 h9g7\ngo depth 2 searchmoves b0c2\nstop\nd",
		"setoption name UCI_Variant value zigui-hidden\narrange\nfen 3u3/7/2u4/2R4/7/7/7/3~K3 w pool:hk moves c5c6h\neval\ngo nodes 9",
		"setoption name UCI_Variant value liaozhai-skin\nsetoption name Ranks value 1\ngo perft 1\nisready",
		"position fen "+mateInOne+"\ngo ponder wtime 9 btime -1 winc 1 movestogo 2 mate 1\nponderhit\nucinewgame")
}

func FuzzUCCI(f *testing.F) {
	fuzz(f, "ucci", universalReplies+`ucciok|nobestmove|pophash|bye)`,
		"setoption usemillisec false\nposition startpos moves h2e2\nbanmoves h9g7\ngo draw time 0 increment 0\nstop\ngo depth 0\nprobe\nquit")
}

func FuzzXBoard(f *testing.F) {
	fuzz(f, "xboard", `^(feature |setup |pong |move |Hint: |highlight |Error \(|Illegal move|tellusererror |telluser Warning: |offer draw|\d| No book|\n)`,
		"protover 2\nnew\nlevel 40 0:01 0.1\nsd 2\ntime 10\npost\nhard\nusermove h2e2\nping 1\nhint\nremove\nbk",
		"new\nvariant liaozhai-snake\nforce\nsetboard "+snakeFEN+"\nlift c1\nlift d9\nc1d9,d9c7\nundo\nanalyze\nexclude c1c2\nexit",
		"option MultiPV=2\ncomputer\nforce\n"+perpetualCheck+"\nst 0.01\ngo\ndraw\n?",
		"force\nsetboard 4k4/9/9/9/9/9/9/9/A8/3K5 b")
}
