package eval

import (
	"github.com/baiqi-engine/baiqi/eval/internal/kernel"
	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

// policyLayers is a policy laid out for play. All evaluators of the same weights share it.
type policyLayers struct {
	*model.Policy
	views  [2]view
	motifs [2][]int16
}

func newPolicyLayers(p *model.Policy, v *movegen.Variant) *policyLayers {
	l, features := &policyLayers{Policy: p}, model.NewPolicyFeatures(v, p.Flip)
	for side := range movegen.Color(2) {
		l.views[side].layOut(features.BucketView(0, side), v, p.Width)
		l.motifs[side] = p.Motifs[features.FirstMotif(side):]
	}
	return l
}

// policy rates moves. It sums its inputs afresh, since it is narrow, and most nodes never ask it.
type policy struct {
	*policyLayers
	position    *movegen.Position
	accumulator []int16
	rows        []int32
	seen        []movegen.Motifs
}

func newPolicy(l *policyLayers) *policy {
	return &policy{l, nil, make([]int16, l.Width), make([]int32, 0, model.Squares), make([]movegen.Motifs, 0, model.Squares)}
}

func (y *policy) appendLogits(logits []int, moves []movegen.Move) []int {
	const outputsPerLogit = model.InputScale * model.InputScale * model.PolicyOutputScale / model.LogitScale
	p := y.position
	v, weights := &y.views[p.Side()&1], y.motifs[p.Side()&1]
	kernel.Accumulate(y.accumulator, y.Biases, y.Inputs, v.appendRows(y.rows[:0], p))
	y.seen = p.Motifs(moves, y.seen[:0])
	var departure int32
	for i, m := range moves {
		piece, motifs := p.At(m.From()), &y.seen[i]
		if i == 0 || m.From() != moves[i-1].From() {
			departure = kernel.Activate(y.accumulator, y.Departures[v.row(piece, m.From()):])
		}
		arrival := kernel.Activate(y.accumulator, y.Arrivals[v.row(piece, m.To()):])
		logits = append(logits, (int(departure)+int(arrival))/outputsPerLogit+
			int(weights[motifs[0]])+int(weights[motifs[1]])+int(weights[motifs[2]])+int(weights[motifs[3]]))
	}
	return logits
}
