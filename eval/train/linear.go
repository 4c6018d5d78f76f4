package train

import (
	"math/rand/v2"
	"slices"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

// linearLearner fits corrections to the untrained weights, so that a feature
// that the data seldom shows stays as the definition suggests. Features that a
// symmetry maps onto each other share one correction, and all of a piece's
// placements share a further one: its value.
type linearLearner struct {
	shape  model.Shape
	prior  model.Linear
	groups [][2]int  // by feature, its own and its shared pair of parameters
	signs  []float32 // by feature, +1 if it is Red's

	// Each placement's correction; then those of the terms and of being to play, the values, and Red's lead.
	placements, rest *block
	weights          []float32
	gradients        [][]float32 // by thread and weight
}

const (
	linearRate = 3
	// linearDecay pulls each placement's correction back toward zero.
	linearDecay = 2e-3
	// leadRate makes the standing lead of one side quick to learn. Otherwise the pieces' values would bend to supply it.
	leadRate = 16
)

func newLinearLearner(v *movegen.Variant, threads int) *linearLearner {
	shape, symmetries := model.ShapeOf(v), v.Symmetries()
	l := &linearLearner{shape: shape, prior: model.Prior(v), groups: make([][2]int, shape.Features()), signs: make([]float32, shape.Features())}
	l.placements = newBlock(2*shape.Placements(), linearDecay, unlimited)
	l.rest = newBlock(2*(shape.Features()-shape.Placements()+shape.Pieces)+1, 0, unlimited)
	l.weights = make([]float32, 2*shape.Features())
	for range threads {
		l.gradients = append(l.gradients, make([]float32, len(l.weights)))
	}
	tie := func(side movegen.Color, image func(movegen.Symmetry, movegen.Color) int) int {
		feature := image(symmetries[0], side)
		least := feature
		for _, s := range symmetries {
			if s.SwapsSides {
				least = min(least, image(s, side.Other()))
			} else {
				least = min(least, image(s, side))
			}
		}
		l.signs[feature], l.groups[feature] = 1-2*float32(side), [2]int{2 * least, 2 * least}
		return feature
	}
	for _, piece := range v.Pieces() {
		for sq := range shape.Points {
			feature := tie(piece.Color(), func(s movegen.Symmetry, side movegen.Color) int {
				return shape.Placement(piece&^1|movegen.Piece(side), s.Images[sq])
			})
			l.groups[feature][1] = 2 * (shape.Features() + l.groups[feature][0]/2/shape.Points)
		}
	}
	for side := range movegen.Color(2) {
		for term := range shape.Terms {
			tie(side, func(_ movegen.Symmetry, side movegen.Color) int { return shape.Term(side, term) })
		}
		tie(side, func(_ movegen.Symmetry, side movegen.Color) int { return shape.Tempo(side) })
	}
	return l
}

func (l *linearLearner) blocks() []*block { return []*block{l.placements, l.rest} }

func (l *linearLearner) rate() float32 { return linearRate }

// initialise has nothing to do: with no corrections, the weights are the untrained ones.
func (l *linearLearner) initialise([]run) {}

func (l *linearLearner) expand() {
	parameters := slices.Concat(l.placements.parameters, l.rest.parameters)
	for feature, g := range l.groups {
		l.weights[2*feature] = float32(l.prior[feature].Full) + parameters[g[0]] + parameters[g[1]]
		l.weights[2*feature+1] = float32(l.prior[feature].Empty) + parameters[g[0]+1] + parameters[g[1]+1]
	}
	l.eachLead(func(weight int, share float32) { l.weights[weight] += share * parameters[len(parameters)-1] })
}

// update is left to one thread, as the weights are few.
func (l *linearLearner) update(s step, thread, _ int) {
	if thread > 0 {
		return
	}
	split := len(l.placements.parameters)
	byParameter := make([]float32, split+len(l.rest.parameters))
	for _, byWeight := range l.gradients {
		for feature, g := range l.groups {
			for _, pair := range g {
				byParameter[pair] += byWeight[2*feature]
				byParameter[pair+1] += byWeight[2*feature+1]
			}
		}
		l.eachLead(func(weight int, share float32) { byParameter[len(byParameter)-1] += share * byWeight[weight] })
		clear(byWeight)
	}
	for i := range byParameter {
		switch gradient := byParameter[i : i+1]; {
		case gradient[0] == 0: // a feature that the batch lacks keeps its state
		case i < split:
			l.placements.update(i, gradient, s)
		default:
			l.rest.update(i-split, gradient, s)
		}
	}
	l.expand()
}

// eachLead visits the weights that carry Red's standing lead, the last parameter: those for being to play. Sides that are alike have none.
func (l *linearLearner) eachLead(visit func(weight int, share float32)) {
	red, black := l.shape.Tempo(movegen.Red), l.shape.Tempo(movegen.Black)
	for phase := 0; phase < 2 && l.groups[red] != l.groups[black]; phase++ {
		visit(2*red+phase, leadRate)
		visit(2*black+phase, -leadRate)
	}
}

// The parts of a linear sample's numbers. Its group is the number of pieces.
const (
	placementFeatures = iota
	termCounts
)

func (l *linearLearner) newEncoder() encoder { return l }

// A linear sample stands alone.
func (*linearLearner) beginGame()              {}
func (*linearLearner) follow([]movegen.Change) {}

func (l *linearLearner) encode(c *chunk, p *movegen.Position, taught lesson, _ *rand.Rand) {
	s := sample{target: taught.target, side: p.Side(), start: int32(len(c.numbers))}
	for sq, piece := range p.Pieces() {
		c.numbers = append(c.numbers, int32(l.shape.Placement(piece, sq)))
		s.group++
	}
	s.ends[placementFeatures] = int32(len(c.numbers))
	var counts movegen.Counts
	p.Measure(&counts)
	for side := range counts {
		for _, count := range counts[side][:l.shape.Terms] {
			c.numbers = append(c.numbers, int32(count))
		}
	}
	s.ends[termCounts] = int32(len(c.numbers))
	c.beginRun()
	c.samples = append(c.samples, s)
}

type linearPass struct {
	*linearLearner
	gradient []float32
}

func (l *linearLearner) newPass(thread int) pass { return linearPass{l, l.gradients[thread]} }

func (l linearPass) sweep(r run, learn bool) float32 {
	s, shape := &r.samples[0], l.shape
	each := func(visit func(feature int, count float32)) {
		for _, feature := range r.numbers[s.start:s.ends[placementFeatures]] {
			visit(int(feature), l.signs[feature])
		}
		for i, count := range r.numbers[s.ends[placementFeatures]:s.ends[termCounts]] {
			visit(shape.Placements()+i, l.signs[shape.Placements()+i]*float32(count))
		}
		visit(shape.Tempo(s.side), l.signs[shape.Tempo(s.side)])
	}
	sign, phase := 1-2*float32(s.side), min(1, float32(s.group)/float32(shape.Army))
	var score float32
	each(func(feature int, count float32) {
		score += count * (phase*l.weights[2*feature] + (1-phase)*l.weights[2*feature+1])
	})
	loss, slope := squaredError(sign*score, s.target)
	if learn {
		each(func(feature int, count float32) {
			l.gradient[2*feature] += slope * sign * count * phase
			l.gradient[2*feature+1] += slope * sign * count * (1 - phase)
		})
	}
	return loss
}

func (l *linearLearner) export(m *model.Model) {
	m.Linear = make(model.Linear, len(l.prior))
	for feature := range m.Linear {
		m.Linear[feature] = model.Tapered{Full: quantise(l.weights[2*feature], 1), Empty: quantise(l.weights[2*feature+1], 1)}
	}
}
