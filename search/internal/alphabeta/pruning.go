package alphabeta

import (
	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

func (s *searcher) reverseFutilityDepth(n *node) int {
	if n.ttPV() {
		return min(s.Params.ReverseFutilityPVDepth, s.Params.ReverseFutilityDepth)
	}
	return s.Params.ReverseFutilityDepth
}

func (s *searcher) reverseFutilityMargin(n *node) int {
	margin := s.Params.ReverseFutilityMargin * n.depth
	if n.improving {
		margin -= s.Params.ImprovingMargin
	}
	return max(0, margin)
}

// mayPass allows no null move in a game of zugzwang, after another, or early in a verification search.
func (s *searcher) mayPass(n *node) bool {
	return n.depth >= s.Params.NullMoveDepth && n.eval >= n.beta && (n.kind == cutNode || s.Params.NullMoveAtAllNodes > 0) &&
		!s.Traits.Zugzwang && s.Position.LastMove() != movegen.NoMove && n.ply >= s.nullMoveMinPly
}

// nullMoveSearch reports whether the node fails high even if the enemy moves twice.
func (s *searcher) nullMoveSearch(n *node) (score int, cutoff bool) {
	if !s.MakeNullMove(n.ply) {
		return 0, false
	}
	depth := n.depth - s.Params.NullMoveReduction - n.depth*s.Params.NullMoveDepthPercent/100 - min(s.Params.NullMoveLeadReductions, (n.eval-n.beta)/s.Params.NullMoveMarginPerPly)
	score = -s.search(-n.beta, -n.alpha, depth, n.ply+1, n.kind.child())
	s.Unmake()
	if value.IsDecisive(score) {
		score = min(score, n.beta) // a mate after a pass proves nothing
	}
	if score < n.beta || n.depth < s.Params.NullMoveVerifyDepth || s.nullMoveMinPly > 0 {
		return score, score >= n.beta
	}
	// Verification search: endings can turn on zugzwang, so a deep cutoff is checked without passing at first.
	s.nullMoveMinPly = n.ply + 1 + max(0, depth)*s.Params.NullMoveVerifyPercent/100
	verified := s.search(n.alpha, n.beta, depth, n.ply, allNode)
	s.nullMoveMinPly = 0
	return score, verified >= n.beta
}

// futileNode reports whether futility pruning would take every quiet move of a node, and the most that those could score.
func (s *searcher) futileNode(n *node) (hope int, futile bool) {
	p := &s.Params
	hope = n.StaticEval + p.FutilityBase + p.FutilityMargin*(n.depth-1)
	return hope, p.FutileNodes > 0 && hope <= n.alpha && !n.inCheck && !n.isPV() && n.depth <= p.FutilityDepth && !value.IsDecisive(n.alpha)
}

// prune reports whether a move is too unpromising to search. None is among the replies
// to a root move that may be played, or among the checks of a side that hunts for a mate.
func (s *searcher) prune(n *node, c *candidate) bool {
	p := s.Position
	if n.isPV() && n.ply == 1 || s.hunting && n.isRootSide() && p.GivesCheck(c.move) {
		return false
	}

	// SEE pruning of captures: the less depth is left, the less a sacrifice can show.
	if c.capture {
		return n.Picker.AtBadCaptures() && !p.SEE(c.move, -s.Params.CaptureSEEMargin*n.depth)
	}

	// Late move pruning: after so many moves, the ordering says that no quiet one will do.
	if c.moveCount >= s.lateMoveCount(n) {
		n.Picker.SkipQuiets = true
	}
	if p.GivesCheck(c.move) {
		return !p.SEE(c.move, -s.Params.CheckSEEMargin*n.depth)
	}

	// Futility pruning: this far behind, no quiet move will reach alpha in the depth that it would get.
	lmrDepth := max(0, c.depth-s.baseReduction(n, c)/param.Ply+s.historyRelief(c)/param.Ply)
	if !n.inCheck && lmrDepth <= s.Params.FutilityDepth && n.StaticEval+s.Params.FutilityBase+s.Params.FutilityMargin*lmrDepth <= n.alpha {
		n.Picker.SkipQuiets = true
		return true
	}

	// History pruning: the move has failed too often elsewhere.
	if n.depth <= s.Params.HistoryPruneDepth && c.merit < -s.Params.HistoryPruneMargin*n.depth {
		return true
	}

	// SEE pruning of quiet moves: the piece would just be lost.
	return !p.SEE(c.move, -s.Params.QuietSEEMargin*lmrDepth*lmrDepth)
}

func (s *searcher) lateMoveCount(n *node) int {
	count := s.Params.LateMoveBase + n.depth*n.depth*s.Params.LateMovePercent/100
	if n.improving {
		return count
	}
	return count / 2
}
