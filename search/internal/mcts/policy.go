package mcts

import (
	"math"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/movepick"
)

// setPriors fills edges with the moves, the likeliest first, and the softmax of their logits.
func (s *searcher) setPriors(edges []edge, moves []movegen.Move) {
	s.logits, s.learnt = s.logits[:0], s.Evaluator.AppendLogits(s.learnt[:0], moves)
	for i, m := range moves {
		var logit int
		if len(s.learnt) > 0 {
			logit = s.learnt[i] * s.Params.PolicyLogitPercent / 100
		} else {
			logit = s.guessLogit(m)
		}
		// An evaluation for each move costs more than it gains where captures and checks tell the most.
		if s.Traits.QuietWins && !s.Traits.Hidden && s.Params.EvalLogitPercent > 0 {
			logit += s.evalAfter(m) * s.Params.EvalLogitPercent / 100
		}
		s.logits = append(s.logits, movepick.WithScore(m, logit))
	}
	slices.Sort(s.logits)
	slices.Reverse(s.logits)
	var total float32
	for i, l := range s.logits {
		edges[i].move = l.Move()
		edges[i].prior = float32(math.Exp(float64(l.Score()-s.logits[0].Score()) / float64(s.Params.PolicyTemperature)))
		total += edges[i].prior
	}
	for i := range edges {
		edges[i].prior /= total
	}
}

// guessLogit stands in for a policy. It rates a move much as alpha-beta's ordering would without a history.
func (s *searcher) guessLogit(m movegen.Move) int {
	p, params := s.Position, &s.Params
	v, piece := p.Variant(), p.At(m.From())
	logit := v.PieceSquareValue(piece, m.To()) - v.PieceSquareValue(piece, m.From())
	if !p.SEE(m, -params.GoodCaptureMargin) {
		logit += params.LosingLogit
	} else if gain := p.Gain(m); gain > 0 {
		logit += params.CaptureLogit + min(gain, params.LargestVictim)*params.VictimLogitPercent/100
	}
	if p.GivesCheck(m) {
		logit += params.CheckLogit
	}
	return logit
}

// evalAfter returns the static eval after a move, for the side that makes it. It counts no node.
func (s *searcher) evalAfter(m movegen.Move) int {
	s.Position.Make(m)
	s.Evaluator.Push()
	score := -s.Evaluator.Evaluate()
	s.Unmake()
	return score
}
