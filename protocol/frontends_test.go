package protocol

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/movegen"
)

// These inputs all come from faults that users have reported of other engines.

func TestUntidyInput(t *testing.T) {
	clean := script(t, "uci", "setoption name Skill Level value 20", "position startpos moves h2e2 h9g7", "d", "go perft 1")
	untidy := script(t, "\ufeffuci\r", "\r", "", " \t ", "xyzzy quit\r", "setoption name Contempt value 9\r",
		"setoption\tname  skill   LEVEL value  20 \r", "  position \t startpos   moves\th2e2  h9g7 \r", "d\r", "go  perft\t1\r")
	untidy.count(t, "info string ignoring", 2)
	untidy = slices.DeleteFunc(untidy, func(line string) bool { return strings.HasPrefix(line, "info string ignoring") })
	equal(t, untidy.String(), clean.String())
	clean.has(t, "uciok", "Fen: ", "Nodes searched: 35")
}

func TestOtherLettersInFEN(t *testing.T) {
	out := script(t, "position startpos moves h2e2", "position fen rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r", "d")
	equal(t, out.one(t, "Fen: "), startFEN)
}

func TestEmptyAndRepeatedMoveLists(t *testing.T) {
	out := script(t, "position startpos moves h2e2", "d", "position startpos moves h2e2", "d", "position startpos moves", "d")
	out.count(t, errorLine, 0)
	after := playable(t, xiangqi, fromZero, "h2e2").FEN()
	equal(t, [3]string(out.count(t, "Fen: ", 3)), [3]string{after, after, startFEN})
}

func TestRefusedPosition(t *testing.T) {
	for position, cause := range map[string]string{
		"position fen 9/9/9/9/9/9/9/9/9/3K5 w": "general",
		"position startpos moves h2e2 h2e2":    "move 2 (h2e2)",
		"position startpos h2e2":               "moves",
		"position fen":                         "FEN",
		"position":                             "startpos",
	} {
		c := connect(t)
		out := c.ask("readyok", position, "isready")
		contains(t, out.one(t, errorLine), cause)
		equal(t, c.ask("bestmove", "go depth 1").String(), "bestmove (none)")
		c.ask("readyok", "go ponder", "isready").count(t, "bestmove", 0)
		equal(t, c.ask("bestmove", "ponderhit").String(), "bestmove (none)")
		playable(t, xiangqi, fromZero, c.ask("bestmove", "position startpos", "go depth 1").bestMove(t))
	}
}

func TestLongMoveList(t *testing.T) {
	out := script(t, "position startpos moves"+strings.Repeat(" b0c2 b9c7 c2b0 c7b9", 4000), "d", "go depth 3")
	out.count(t, errorLine, 0)
	equal(t, out.one(t, "Fen: "), strings.Replace(startFEN, "0 1", "16000 8001", 1))
	playable(t, xiangqi, fromZero, out.bestMove(t))
}

func TestLineLimit(t *testing.T) {
	padded := func(length int) string {
		const head, tail = "position startpos", "moves h2e2"
		return head + strings.Repeat(" ", length-len(head)-len(tail)) + tail + "\r"
	}
	playable(t, xiangqi, fromZero, "h2e2", script(t, padded(maxLine), "go depth 1").bestMove(t))
	for _, length := range []int{maxLine + 1, 3 * maxLine} {
		out := script(t, padded(length), "go depth 1", "isready")
		contains(t, out.one(t, errorLine), "1 MiB")
		out.has(t, "bestmove (none)", "readyok")
	}
	contains(t, script(t, strings.Repeat("x", maxLine+1)).one(t, errorLine), "1 MiB")
}

func TestEndOfInput(t *testing.T) {
	script(t, "go depth 6").has(t, "info depth 6 ", "bestmove ")
	for _, endless := range []string{"go infinite", "go ponder wtime 1000 btime 1000", "go"} {
		playable(t, xiangqi, fromZero, script(t, endless).bestMove(t))
	}
}

func TestIsReadyDuringSearch(t *testing.T) {
	c := connect(t)
	c.ask("readyok", "go infinite", "isready").count(t, "bestmove", 0)
	c.ask("info depth").count(t, "bestmove", 0)
	c.ask("bestmove", "stop")
}

func TestPonderAndStop(t *testing.T) {
	c := connect(t)
	equal(t, c.ask("readyok", "stop", "ponderhit", "isready").String(), "readyok")
	c.ask("readyok", "go ponder wtime 1000 btime 1000", "stop", "stop", "isready").bestMove(t)

	// Even with nothing left to search, the move must wait.
	for _, release := range []string{"stop", "ponderhit"} {
		c.ask("info depth", "position fen "+mateInOne, "go ponder depth 1 movetime 1")
		c.ask("Nodes", "isready", "d", "eval", "isready", "position startpos", release, "go perft 0").
			has(t, "readyok", "Evaluation", "readyok", "bestmove b0b9")
	}
}

func TestShortOfTime(t *testing.T) {
	for _, limits := range []string{"wtime 30 btime -9000 movestogo 1", "wtime 100", "wtime 0 btime 0", "movetime 0", "nodes 0", "depth 0"} {
		for _, before := range [][]string{nil, {"h2e2"}} {
			out := connect(t).ask("bestmove", "position startpos moves "+strings.Join(before, " "), "go "+limits)
			playable(t, xiangqi, fromZero, append(before, out.bestMove(t))...)
		}
	}
}

func TestOptionsDuringSearch(t *testing.T) {
	c := connect(t)
	out := c.ask("readyok", "go infinite", "setoption name Hash value 64", "setoption name MultiPV value 2", "ucinewgame", "isready")
	out = append(out, c.ask("bestmove", "stop")...)
	out.bestMove(t)
	equal(t, strings.Contains(out.String(), "multipv 2"), false)
	contains(t, c.ask("bestmove", "go depth 2").String(), "multipv 2")
}

func TestMultiPV(t *testing.T) {
	for position, want := range map[string]int{"startpos": 3, "fen 3k5/9/9/9/9/9/9/9/9/5K3 w": 2} {
		out := script(t, "setoption name MultiPV value 3", "position "+position, "go depth 5")
		last, firsts, above := out[len(out)-1-want:len(out)-1], map[string]bool{}, 1<<30
		for i, line := range last {
			equal(t, field(line, "multipv"), strconv.Itoa(i+1))
			score, err := strconv.Atoi(field(line, "cp"))
			if err != nil || score > above {
				t.Errorf("not best first:\n%s", last)
			}
			firsts[field(line, "pv")], above = true, score
		}
		equal(t, len(firsts), want)
		equal(t, out.bestMove(t), field(last[0], "pv"))
	}
}

func TestPerpetuals(t *testing.T) {
	for reason, position := range map[string]string{
		"perpetual check": "position fen 4k4/9/9/9/9/9/9/9/R8/3K5 w moves a1e1 e9f9 e1f1 f9e9 f1e1 e9f9 e1f1 f9e9 f1e1",
		"perpetual chase": "position fen 3k5/9/9/1c7/9/9/9/9/R8/4K4 w moves a1b1" + strings.Repeat(" b6c6 b1c1 c6b6 c1b1", 2),
	} {
		equal(t, script(t, position, "d").one(t, "Result: "), "0-1 "+reason)

		before, losing := position[:len(position)-5], position[len(position)-4:]
		out := script(t, before, "d", "go depth 6")
		equal(t, out.one(t, "Result: "), "*")
		if out.bestMove(t) == losing {
			t.Errorf("walks into %s", reason)
		}
		out = script(t, before, "go depth 6 searchmoves "+losing)
		contains(t, out[len(out)-2], "score mate -")
	}
}

func TestDefaultsSentBack(t *testing.T) {
	commands := []string{"uci"}
	for _, option := range script(t, "uci").with("option name ") {
		name, _, _ := strings.Cut(option, " type ")
		if strings.Contains(option, " default ") {
			name += " value " + field(option, "default")
		}
		commands = append(commands, "setoption name "+name)
	}
	out := script(t, append(commands, "isready", "stop", "position startpos", "go perft 1")...)
	out.count(t, "info string", 0)
	out.has(t, "readyok", "a0a1: 1", "Nodes searched: 44")
}

func TestGreetingTakesNoResources(t *testing.T) {
	var out strings.Builder
	s := &session{ctx: t.Context(), out: &output{writer: &out}, engine: newEngine(movegen.Builtin())}
	newUCI(s).obey(command{name: "uci"})
	contains(t, out.String(), "uciok")
	equal(t, s.engine.variant, nil) // without which the searcher cannot have been prepared
}

func TestEveryInfoLineIsComplete(t *testing.T) {
	out := script(t, "go depth 4")
	lines := out.with("info ")
	for _, line := range lines {
		for _, key := range strings.Fields("depth seldepth multipv score nodes nps hashfull time pv") {
			contains(t, " "+line, " "+key+" ")
		}
	}
	_, pv, _ := strings.Cut(lines[len(lines)-1], " pv ")
	turns := strings.Fields(pv)
	playable(t, xiangqi, fromZero, turns...)
	equal(t, out.one(t, "bestmove "), turns[0]+" ponder "+turns[1])
}
