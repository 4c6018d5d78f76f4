package alphabeta

import (
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/probe"
	"github.com/baiqi-engine/baiqi/search/internal/tt"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

// evaluate sets the node's static eval and what follows from it. In check there is none.
func (s *searcher) evaluate(n *node) {
	n.inCheck = s.Position.InCheck()
	if n.inCheck {
		n.rawEval, n.StaticEval = value.None, value.None
		return
	}
	n.rawEval = s.rawEval(n.ttEntry)
	n.StaticEval = s.adjust(n.rawEval, n.ply)
	n.eval = bettered(n.StaticEval, n.ttEntry, n.ply)
	n.improving = n.ply < 2 || n.StaticEval > s.Stack[n.ply-2].StaticEval
}

// rawEval is the evaluator's score, but for an ending that the tables know better. The position's
// entry may have it. If there is none it gets one at once, since many nodes are cut off before they store anything.
func (s *searcher) rawEval(e tt.Entry) int {
	if eval, stored := e.StaticEval(); stored {
		return eval
	}
	eval := probe.Amend(s.Job, s.Position, s.Evaluator.Evaluate())
	if e == tt.Miss {
		s.Table.Store(s.Position.Key(), tt.EvalEntry(eval), movegen.NoMove)
	}
	return eval
}

// adjust mends a raw eval by the correction history, and fades it as the halfmove clock runs, so that the side ahead makes progress.
func (s *searcher) adjust(eval, ply int) int {
	const whole, lastHalfmove = 4096, 128
	if s.Corrects() {
		eval += s.Corrections.Sum(s.Stack[ply].Likeness, s.Position.Side()) * s.Params.CorrectionWeight / 128
	}
	return eval * (whole - s.Params.FadePerHalfmove*min(s.Position.DrawClock(), lastHalfmove)) / whole
}

// bettered returns an entry's score if that shows a static eval to be out, and otherwise the eval.
func bettered(eval int, e tt.Entry, ply int) int {
	if score := e.Score(ply); e.Bound().Settles(score, eval) && !value.IsDecisive(score) {
		return score
	}
	return eval
}

// correct teaches the correction history a node's result, if that shows the static eval to be out and no capture is the cause.
func (s *searcher) correct(n *node, score int, bound tt.Bound, bestMove movegen.Move) {
	if !s.Corrects() || n.inCheck || !bound.Settles(score, n.StaticEval) || bestMove != movegen.NoMove && s.Position.Gain(bestMove) > 0 {
		return
	}
	largest := s.Params.CorrectionLargestError
	s.Corrections.Learn(n.Likeness, s.Position.Side(), min(max(score-n.StaticEval, -largest), largest)*n.depth*s.Params.CorrectionRate)
}
