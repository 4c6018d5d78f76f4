package alphabeta

import (
	"math"

	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

// logs has natural logarithms in 64ths. Rounded, they are the same on every CPU.
var logs = func() (table [64]int) {
	for n := 1; n < len(table); n++ {
		table[n] = int(math.Round(64 * math.Log(float64(n))))
	}
	return table
}()

// baseReduction counts in parts of param.Ply, as historyRelief does.
func (s *searcher) baseReduction(n *node, c *candidate) int {
	return s.Params.LMRBase + s.Params.LMRSlope*logs[min(n.depth, 63)]*logs[min(c.moveCount, 63)]>>12
}

func (s *searcher) historyRelief(c *candidate) int { return c.merit * s.Params.LMRHistory / 1024 }

// lateMoveReduction returns by how many plies to shorten the search of a move that has just been made:
// by more where it is likely to fail, and by less where it is sharp or the node matters.
func (s *searcher) lateMoveReduction(n *node, c *candidate) int {
	p := &s.Params
	r := s.baseReduction(n, c) - s.historyRelief(c)
	if s.hunting {
		if !n.isRootSide() {
			r += p.LMRHunted
		} else if s.Position.InCheck() {
			return 0
		}
	}
	if n.kind == cutNode {
		r += p.LMRCutNode
	}
	if n.kind == allNode {
		r += p.LMRAllNode
	}
	if !n.improving {
		r += p.LMRNotImproving
	}
	if n.ttPV() {
		r -= p.LMRPV
	}
	if c.capture {
		r -= p.LMRCapture
	}
	if s.Position.InCheck() {
		r -= p.LMRCheck
	}
	if c.move == n.Killer {
		r -= p.LMRKiller
	}
	return r / param.Ply
}

// deepening returns by how much to change the full depth of a move whose reduced search has beaten alpha:
// a ply more if it is far ahead of its rival, and a ply less if barely.
func (s *searcher) deepening(n *node, c *candidate, score, depth int) int {
	switch p, lead := &s.Params, score-c.rival; {
	case n.ply == 0 || c.rival <= -value.Decisive:
		return 0
	case p.DeeperMargin > 0 && lead > p.DeeperMargin+p.DeeperMarginPerPly*depth && s.mayExtend(n):
		return 1
	case lead < p.ShallowerMargin:
		return -1
	}
	return 0
}
