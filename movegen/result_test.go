package movegen

import "testing"

func TestResults(t *testing.T) {
	twice := func(cycle string) string { return cycle + " " + cycle }
	for _, c := range []struct{ name, game, fen, turns, want string }{
		{"second occurrence", "xiangqi", "", "b1c3 b10c8 c3b1 c8b10", "* "},
		{"third occurrence", "xiangqi", "", twice("b1c3 b10c8 c3b1 c8b10"), "1/2-1/2 repetition"},
		{"perpetual check", "xiangqi", "4k4/9/9/9/9/9/9/9/R8/3K5 w", "a2e2 " + twice("e10f10 e2f2 f10e10 f2e2"), "0-1 perpetual check"},
		{"perpetual chase", "xiangqi", "3k5/9/9/1c7/9/9/9/9/R8/4K4 w", "a2b2 " + twice("b7c7 b2c2 c7b7 c2b2"), "0-1 perpetual chase"},
		{"a guarded cannon is not chased", "xiangqi", "3k5/9/9/1c6r/9/9/9/9/R8/4K4 w", "a2b2 " + twice("b7c7 b2c2 c7b7 c2b2"), "1/2-1/2 repetition"},
		{"a crossed soldier is chased", "xiangqi", "3k5/9/9/9/9/9/1p7/9/R8/4K4 w", "a2b2 " + twice("b4c4 b2c2 c4b4 c2b2"), "0-1 perpetual chase"},
		{"but not outside xiangqi", "qibing", "6k/7/7/1p5/7/7/R6/3K3 w", "a2b2 " + twice("b5c5 b2c2 c5b5 c2b2"), "1/2-1/2 repetition"},
		{"where a cannon is", "qibing", "6k/7/7/1c5/7/7/R6/3K3 w", "a2b2 " + twice("b5c5 b2c2 c5b5 c2b2"), "0-1 perpetual chase"},
		{
			"perpetual check in a variant", "liaozhai-fox", "5k5/*9*/11/*9*/*9*/*9*/*9*/11/*R8*/4K6 w",
			"b2f2 " + twice("f10g10 f2g2 g10f10 g2f2"), "0-1 perpetual check",
		},
		{"no perpetual check without check", "zigui", "3k3/7/7/7/7/7/7/3K3 w", twice("d1d2 d8d7 d2d1 d7d8"), "1/2-1/2 repetition"},
		{"repetition in a hunt", "langchiwa", "", twice("b1a1 a3a2 a1b1 a2a3"), "1/2-1/2 repetition"},
		{"119 quiet turns", "xiangqi", "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 118 70", "a2a3", "* "},
		{"120 quiet turns", "xiangqi", "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 119 70", "a2a3", "1/2-1/2 120 quiet turns"},
		{"a capture on the 120th", "xiangqi", "4k4/9/9/9/9/9/9/p8/R8/3K5 w - - 119 70", "a2a3", "* "},
		{"mate on the 120th", "xiangqi", "4k4/R8/9/9/9/9/9/9/1R7/3K5 w - - 119 70", "b2b10", "1-0 checkmate"},
		{"stalemate on the 120th", "xiangqi", "5k3/9/9/9/9/9/9/9/R8/4K4 w - - 119 70", "a2a9", "1-0 no legal turn"},
		{"a formation on the 120th", "dongwu", "l6/3R3/7/7/7/7/7/7/7 w - - 119 70", "d8d9", "1-0 formation"},
		{"no attacker", "xiangqi", "4k4/9/9/9/9/9/9/4B4/4A4/2BAK4 w", "", "1/2-1/2 dead draw"},
		{"the last attacker is taken", "xiangqi", "3k5/9/9/9/9/9/9/9/4r4/3AK4 w", "d1e2", "1/2-1/2 dead draw"},
		{"play goes on past it", "xiangqi", "3k5/9/9/9/9/9/9/9/4r4/3AK4 w", "d1e2 " + twice("d10d9 e1f1 d9d10 f1e1"), "1/2-1/2 dead draw"},
		{"a horse is left", "xiangqi", "3k5/9/9/9/9/9/9/9/4r4/N2AK4 w", "d1e2", "* "},
		{"a cannon is left", "xiangqi", "c2k5/9/9/9/9/9/9/9/4r4/3AK4 w", "d1e2", "* "},
		{"a soldier is left, on its last rank", "xiangqi", "3k5/9/9/9/9/9/9/9/4r4/p2AK4 w", "d1e2", "* "},
		{"no dead draw outside xiangqi", "qibing", "6k/7/7/7/7/7/7/3K3 w", "", "* "},
		{"turning up resets the counter", "zigui-hidden", "3~k3/7/7/7/7/7/7/3~K3 w - - 119 70", "d1d1", "* "},
	} {
		result := mustPlay(t, mustVariant(t, c.game), c.fen, c.turns).Result()
		if got := result.String() + " " + result.Reason(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestForeseeJudgesOnlyCyclesWithinTheSearch(t *testing.T) {
	p := mustPlay(t, mustVariant(t, "xiangqi"), "4k4/9/9/9/9/9/9/9/R8/3K5 w", "a2e2 e10f10 e2f2 f10e10 f2e2")
	if result, delay := p.Foresee(5); result.String() != "0-1" || delay != 4 {
		t.Errorf("within the search: %s after %d more turns, want 0-1 after 4", result, delay)
	}
	if result, _ := p.Foresee(4); result.Over() {
		t.Errorf("begun at the root: %s, want the game to go on", result)
	}
}

func TestDeadDrawTakesNoMoveAway(t *testing.T) {
	p := mustPlay(t, mustVariant(t, "xiangqi"), "4k4/4a4/9/9/9/9/9/8B/8r/3K5 b", "i2g2 d1e1 g2g1 i3g1")
	if got := p.Perft(1); got != 2 {
		t.Errorf("perft 1 is %d, want 2", got)
	}
	if p.Unmake(); p.Result().Over() {
		t.Errorf("with the capture taken back: %s", p.Result().Reason())
	}
}

func TestCrampedCountsTheLibertiesOfTheSideToPlay(t *testing.T) {
	const board = "ssssss/ssssss/ssssss/6/ss1s1s/BBBB2"
	for _, c := range []struct {
		variant, fen string
		liberties    int
		want         bool
	}{
		{"langchiwa", board + " w - 0 1", 2, true},
		{"langchiwa", board + " w - 0 1", 1, false},
		{"langchiwa", board + " b - 0 1", 4, false}, // Black has no big piece
		{"xiangqi", "3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1", 4, false},
	} {
		if got := mustPlay(t, mustVariant(t, c.variant), c.fen, "").Cramped(c.liberties); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
