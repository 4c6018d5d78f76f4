package protocol

import (
	"strings"
	"testing"
)

func TestRanks(t *testing.T) {
	const (
		named     = "setoption name UCI_Variant value xiangqi"
		twoFields = "position fen rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
		either    = "position startpos moves a3a4" // a soldier's step from 0, and nothing from 1
		both      = "position fen 4k4/9/9/9/9/9/9/R8/R8/3K5 w - - 0 1 moves a2b2"
	)
	for _, test := range []struct {
		name     string
		commands []string
		want     numbering
	}{
		{"at first", nil, fromZero},
		{"auto by name", []string{"setoption name UCI_Variant value auto"}, fromZero},
		{"xiangqi by name", []string{"setoption name uci_variant value XiangQi"}, fromOne},
		{"back to auto", []string{named, "setoption name UCI_Variant value auto"}, fromZero},
		{"bare startpos", []string{named, "startpos"}, fromZero},
		{"bare fen", []string{named, "fen " + startFEN}, fromZero},
		{"two fields", []string{named, twoFields}, fromZero},
		{"six fields", []string{named, "position fen " + startFEN}, fromOne},
		{"rank 0", []string{named, "position startpos moves b0c2"}, fromZero},
		{"rank 10", []string{"startpos moves h3e3 h10g8"}, fromOne},
		{"legal only from 0", []string{named, either}, fromZero},
		{"legal only from 1", []string{"position startpos moves b1c3"}, fromOne},
		{"legal either way", []string{named, both}, fromOne},
		{"legal either way settles nothing", []string{named, both, "startpos"}, fromZero},
		{"a list outlasts two fields", []string{"position startpos moves b1c3", twoFields}, fromOne},
		{"a list outlasts the name sent again", []string{named, either, "ucinewgame", named}, fromZero},
		{"a later list", []string{either, "position startpos moves b1c3"}, fromOne},
		{"Ranks 0", []string{"setoption name Ranks value 0", named}, fromZero},
		{"Ranks 1", []string{"setoption name Ranks value 1", "startpos"}, fromOne},
		{"Ranks auto again", []string{"setoption name Ranks value 0", named, "setoption name Ranks value auto"}, fromOne},
	} {
		t.Run(test.name, func(t *testing.T) {
			out := script(t, append(test.commands, "position startpos", "d", "go perft 1")...)
			out.count(t, errorLine, 0)
			out.one(t, test.want.write("b1c3: "))
			out.one(t, test.want.write(" 1   R---N"))
		})
	}
}

func TestRanksInErrors(t *testing.T) {
	for commands, want := range map[string]string{
		"position startpos moves h3e3 h8e8 e3e9":                      "move 3 (e3e9): e3e9 is not legal",
		"position startpos moves b1c3 a0a1":                           "move 1 (b1c3)",
		"setoption name Ranks value 1\nposition startpos moves b0c2":  "move 1 (b0c2)",
		"setoption name Ranks value 0\nposition startpos moves h1g3":  "h1 is empty",
		"position startpos moves h2e2 " + strings.Repeat("z", 10_000): "move 2 (zzz",
	} {
		contains(t, script(t, commands).one(t, errorLine), want)
	}
}

func TestOtherGamesCountFromOne(t *testing.T) {
	out := script(t, "setoption name Ranks value 0", "setoption name UCI_Variant value jiefang", "startpos moves b1c3", "go depth 1")
	playable(t, "jiefang", fromOne, "b1c3", out.bestMove(t))
}
