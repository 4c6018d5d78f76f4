package alphabeta

import (
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/tt"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

// mayExtend keeps extensions from carrying a line on for ever.
func (s *searcher) mayExtend(n *node) bool { return 100*n.ply < s.Params.ExtensionPercent*s.rootDepth }

// depthOfKnownMate returns the depth that would find again a mate that the table holds, or 0. A principal
// variation takes no cutoff from the table, so with less it would lose the mate.
func (s *searcher) depthOfKnownMate() int {
	if e, _ := s.Table.Probe(s.Position.Key()); e.HasMate() {
		return min(e.Depth(), value.MatePlies(e.Score(0))+1) // the quiescence search would miss a stalemate
	}
	return 0
}

// isSafeCheck guesses, since the move has yet to be made.
func (s *searcher) isSafeCheck(n *node, c *candidate) bool {
	return (n.isPV() || c.moveCount == 1) && (!s.Traits.QuietWins || s.Params.ExtendedLiberties > 0) &&
		s.Position.GivesCheck(c.move) && s.Position.SEE(c.move, 0)
}

// isThreatened reports whether the side to play is in check, or nearly enclosed.
func (s *searcher) isThreatened() bool {
	return s.Position.InCheck() || s.Params.ExtendedLiberties > 0 && s.Position.Cramped(s.Params.ExtendedLiberties)
}

// maybeSingular asks for a move from the table that has been good at nearly this depth.
func (s *searcher) maybeSingular(n *node) bool {
	return n.depth >= s.Params.SingularDepth && n.ttMove != movegen.NoMove &&
		n.ttEntry.Bound()&tt.Lower != 0 && n.ttEntry.Depth() >= n.depth-s.Params.SingularTTDepthBelow &&
		!value.IsDecisive(n.ttEntry.Score(n.ply)) && s.mayExtend(n)
}

// seemsSingular guesses where a singular search would cost too much: the table's move has cut off, though the static eval is well short of that.
func (s *searcher) seemsSingular(n *node) bool {
	margin := s.Params.ShallowSingularMargin
	return margin > 0 && n.depth < s.Params.SingularDepth && n.kind == cutNode && !n.inCheck &&
		n.ttEntry.Bound() == tt.Lower && n.StaticEval+margin <= n.alpha && s.mayExtend(n)
}

// singularSearch searches the node at half depth without the table's move. It sets
// that move's extension, unless the others already settle the node.
func (s *searcher) singularSearch(n *node) (score int, multiCut bool) {
	ttScore := n.ttEntry.Score(n.ply)
	singularBeta := ttScore - s.Params.SingularMargin*n.depth/16
	others := *n
	others.alpha, others.beta, others.depth = singularBeta-1, singularBeta, (n.depth-1)/2
	others.excluded = n.ttMove
	if n.isPV() {
		others.kind = allNode
	}
	score = s.searchMoves(&others)
	switch {
	case s.Stopped:
		return 0, true
	case score < singularBeta-s.Params.DoubleSingularMargin && !n.isPV():
		n.singularExtension = 2
	case score < singularBeta:
		n.singularExtension = 1
	case score >= n.beta && !n.isPV() && !value.IsDecisive(score):
		return score, true
	case ttScore >= n.beta || n.kind == cutNode: // Negative extension: other moves may well cut too.
		n.singularExtension = -1
	}
	return 0, false
}
