package search

import (
	"testing"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

// Red can put off the mate by checks, but may not give them for ever.
const spiteChecks = "9/7R1/4k3b/p8/2bnc4/4P4/c7p/2n1B4/7N1/3AKA3 b"

func TestAWinByThePerpetualRulesIsNoMateUntilItIsProved(t *testing.T) {
	e := newEngine(t, AlphaBeta, func(o *Options) { o.Tuning = "StrategyProofPercent=0" })
	if score := mustSearch(t, e, position(t, "xiangqi", spiteChecks, ""), Limits{Nodes: 30_000}).Lines[0].Score; !value.IsLikelyWin(int(score)) {
		t.Errorf("the score is %d", score)
	}
}

func TestAMateCountsEverySpiteCheck(t *testing.T) {
	e, p := newEngine(t, AlphaBeta, smallHash), position(t, "xiangqi", spiteChecks, "")
	moves, _ := mustSearch(t, e, p, Limits{Nodes: 30_000}).Lines[0].Score.Mate()
	ends := map[movegen.Cause]int{}
	isOver := func() bool {
		result := p.Result()
		if winner, won := result.Winner(); result.Over() && (!won || winner != movegen.Black) {
			t.Errorf("%s: the game ends by %s", p.FEN(), result.Cause())
		}
		ends[result.Cause()]++
		return result.Over()
	}
	var meetEveryCheck func(movesLeft int)
	meetEveryCheck = func(movesLeft int) {
		line := mustSearch(t, e, p, Limits{Nodes: 3_000}).Lines[0]
		if claimed, _ := line.Score.Mate(); claimed < 1 || claimed > movesLeft {
			t.Fatalf("%s scores %d with %d moves left", p.FEN(), line.Score, movesLeft)
		}
		p.Make(line.Moves[0])
		defer p.Unmake()
		if isOver() {
			return
		}
		for _, m := range p.Moves() {
			if p.Make(m); !isOver() && p.InCheck() {
				meetEveryCheck(movesLeft - 1)
			}
			p.Unmake()
		}
	}
	if meetEveryCheck(moves); ends[movegen.PerpetualCheck] == 0 {
		t.Errorf("the defences end by %v", ends)
	}
}

func TestAMateThatRestsOnALaterPerpetualIsDelivered(t *testing.T) {
	attacker, p := newEngine(t, AlphaBeta, smallHash), position(t, "xiangqi", "4k4/9/9/7P1/1r7/4N4/6c2/1p3p3/3K3N1/9 b", "")
	// The first claim is the one to test, before a shorter mate is found.
	var moves int
	for nodes := uint64(4_000); moves == 0 && nodes <= 50_000; nodes += 2_000 {
		attacker.Clear()
		moves, _ = mustSearch(t, attacker, p, Limits{Nodes: nodes}).Lines[0].Score.Mate()
	}
	playOut(t, attacker, newEngine(t, AlphaBeta, smallHash), p, moves, 3_000)
}
