package train

import (
	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/eval/internal/vector"
	"github.com/baiqi-engine/baiqi/movegen"
)

// nnuePass is one thread's forward and backward pass.
type nnuePass struct {
	*nnueLearner
	thread       int
	accumulators [2][]float32 // by side
	related      []float32
	slopes       []float32 // by sample of the run, and side: the loss's by the accumulator
}

func (n *nnueLearner) newPass(thread int) pass {
	f := n.features
	return &nnuePass{
		nnueLearner: n, thread: thread, accumulators: [2][]float32{make([]float32, f.Width), make([]float32, f.Width)},
		related: make([]float32, f.RelationWidth), slopes: make([]float32, longestRun*2*f.Width),
	}
}

func (p *nnuePass) slopesOf(sample int, side movegen.Color) []float32 {
	return p.inputs.row(p.slopes, 2*sample+int(side))
}

func (p *nnuePass) sweep(r run, learn bool) (total float32) {
	starts := [2][]float32{p.biases.weights, p.biases.weights}
	for i := range r.samples {
		s := &r.samples[i]
		for side := range movegen.Color(2) {
			rows, negated := r.rows(s, side)
			vector.Gather(p.accumulators[side], starts[side], p.inputs.weights, rows, negated)
		}
		starts = p.accumulators
		total += p.outputLayer(i, s, r.relations(s), learn)
	}
	if learn {
		p.backpropagateInputs(r)
	}
	return total
}

// outputLayer returns a sample's loss, and if it is to learn takes the loss's slope back as far as the accumulators.
func (p *nnuePass) outputLayer(index int, s *sample, relations []int32, learn bool) float32 {
	width, related, bucket := p.features.Width, len(p.related), int(s.group)
	ours, theirs, weights := p.accumulators[s.side], p.accumulators[s.side.Other()], p.outputs.row(p.outputs.weights, bucket)
	output := p.offsets.weights[bucket] + vector.Activate(ours[related:], weights[related:]) + vector.Activate(theirs, weights[width:])
	if related > 0 {
		vector.Gather(p.related, ours, p.relations.weights, relations, len(relations))
		output += vector.Activate(p.related, weights)
	}
	loss, slope := p.loss(output*model.ScoreScale, s.target)
	if !learn {
		return loss
	}
	slope *= model.ScoreScale
	p.offsets.gradient(p.thread, bucket)[0] += slope
	gradient, ourSlopes := p.outputs.gradient(p.thread, bucket), p.slopesOf(index, s.side)
	vector.Backpropagate(ours[related:], ourSlopes[related:], weights[related:], gradient[related:], slope)
	vector.Backpropagate(theirs, p.slopesOf(index, s.side.Other()), weights[width:], gradient[width:], slope)
	if related > 0 {
		vector.Backpropagate(p.related, ourSlopes, weights, gradient, slope)
		p.relations.scatter(p.thread, ourSlopes[:related], relations, len(relations))
	}
	return loss
}

// backpropagateInputs walks a run backward. An input that a sample gains bears on all the later ones, so it
// takes the sum of their slopes, and gives back those from where it is lost again.
func (p *nnuePass) backpropagateInputs(r run) {
	biases := p.biases.gradient(p.thread, 0)
	for side := range movegen.Color(2) {
		last := len(r.samples) - 1
		later := p.slopesOf(last, side)
		for i := last; i >= 0; i-- {
			if i < last {
				vector.Add(later, later, p.slopesOf(i, side))
			}
			rows, negated := r.rows(&r.samples[i], side)
			p.inputs.scatter(p.thread, later, rows, negated)
		}
		vector.Add(biases, biases, later)
	}
}
