package alphabeta

import (
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/probe"
	"github.com/baiqi-engine/baiqi/search/internal/tt"
	"github.com/baiqi-engine/baiqi/search/internal/value"
	"github.com/baiqi-engine/baiqi/search/internal/worker"
)

// nodeKind is what is expected of a node.
type nodeKind uint8

const (
	allNode nodeKind = iota // to fail low
	cutNode                 // to fail high
	pvNode                  // to have an exact score, and a line
)

// child returns the kind of a child that is searched with a null window.
func (k nodeKind) child() nodeKind {
	if k == cutNode {
		return allNode
	}
	return cutNode
}

// node is one call of the search.
type node struct {
	*worker.Frame
	alpha, beta int
	depth, ply  int

	ttEntry           tt.Entry
	ttMove            movegen.Move
	excluded          movegen.Move // left out by a singular search
	singularExtension int          // of ttMove; may be negative

	rawEval int // the static eval before it is adjusted, as the table keeps it
	eval    int // the static eval, bettered by the table's score

	kind      nodeKind
	inCheck   bool
	improving bool // the static eval has risen since the side's last move
}

func (n *node) isPV() bool { return n.kind == pvNode }

// isRootSide reports whether the side to play is the root's.
func (n *node) isRootSide() bool { return n.ply&1 == 0 }

// ttPV reports whether the node is on a principal variation, or ever was.
func (n *node) ttPV() bool { return n.isPV() || n.ttEntry.WasPV() }

// candidate is a move that is about to be searched.
type candidate struct {
	move      movegen.Move
	capture   bool
	moveCount int // its place in the node's order, from 1
	merit     int // of a quiet move, by its history and the policy
	depth     int // of the search after it
	rival     int // the best score of the moves before it
}

// terminal returns the score of a position that needs no search.
func (s *searcher) terminal(ply int) (score int, ok bool) {
	if s.Stopped {
		return 0, true
	}
	p := s.Position
	if result, delay := p.Foresee(ply); result.Over() {
		score = value.OfResult(result, p.Side(), ply+delay)
		// A verdict on a cycle holds for one path only, yet the table would hand it to every other.
		if cause := result.Cause(); ply > 1 && (cause == movegen.PerpetualCheck || cause == movegen.PerpetualChase) {
			score = value.Doubted(score)
		}
		return score, true
	}
	// So near the root, no pruning may overlook that a side has no move.
	if ply <= 2 && !p.HasLegalMove() {
		return value.MatedIn(ply), true
	}
	if score, ok := probe.Score(s.Job, p, ply); ok {
		return score, true
	}
	if ply >= value.MaxPly {
		return s.Evaluator.Evaluate(), true
	}
	return 0, false
}

// ttCutoff returns the score of the node's entry, if that will do for its search. A mate that is quick enough holds at any depth.
func (s *searcher) ttCutoff(n *node) (score int, ok bool) {
	deepEnough := n.ttEntry.Depth() >= n.depth
	if n.isPV() || !deepEnough && !n.ttEntry.HasMate() {
		return 0, false
	}
	score = n.ttEntry.Score(n.ply)
	return score, (deepEnough || (score > 0) == (score >= n.beta)) && s.ttSettles(n.ttEntry, score, n.beta, n.ply)
}

// ttSettles reports whether an entry's score may stand for a search. The keys know nothing
// of the halfmove clock, so not when that is nearly up, nor if it would run out before the mate.
func (s *searcher) ttSettles(e tt.Entry, score, beta, ply int) bool {
	if !e.Bound().Settles(score, beta) {
		return false
	}
	clock := s.Position.DrawClock()
	return clock < s.Params.TTHalfmoveLimit && (!value.IsMate(score) || clock+value.MatePlies(score)-ply <= value.DrawingClock)
}

// damp draws the score of a cutoff toward beta, the more the shallower its search was.
// Such a score rests on one move and much pruning, yet the table and the correction history take it at its word.
func (s *searcher) damp(n *node, score int) int {
	if value.IsDecisive(score) || value.IsDecisive(n.beta) {
		return score
	}
	return n.beta + (score-n.beta)*16*n.depth/(16*n.depth+s.Params.FailHighDamping)
}

func (s *searcher) updatePV(ply int, m movegen.Move) {
	f := &s.Stack[ply]
	f.PV = append(append(f.PV[:0], m), s.Stack[ply+1].PV...)
}
