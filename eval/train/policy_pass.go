package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/baiqi-engine/baiqi/eval/internal/vector"
	"github.com/baiqi-engine/baiqi/movegen"
)

// The parts of a policy's sample: the inputs, and then for each move its two outputs' rows and its motifs. Its group is the move that was played.
const (
	policyInputs = iota
	policyMoves

	numbersPerMove = 2 + len(movegen.Motifs{})
	// mostRivals bounds a sample's memory. Of more moves it keeps a random choice.
	mostRivals = 127
)

type policyEncoder struct {
	*policyLearner
	moves []movegen.Move
	seen  []movegen.Motifs
}

func (l *policyLearner) newEncoder() encoder { return &policyEncoder{policyLearner: l} }

func (*policyEncoder) beginGame()              {}
func (*policyEncoder) follow([]movegen.Change) {}

func (e *policyEncoder) encode(c *chunk, p *movegen.Position, taught lesson, random *rand.Rand) {
	e.moves = p.Generate(movegen.All, e.moves[:0])
	for len(e.moves) > 1+mostRivals {
		if i, last := random.IntN(len(e.moves)), len(e.moves)-1; e.moves[i] != taught.move {
			e.moves[i], e.moves = e.moves[last], e.moves[:last]
		}
	}
	view, images := e.features.BucketView(0, p.Side()), e.symmetries[random.IntN(len(e.symmetries))].Images
	numbers := c.numbers
	s := sample{group: uint8(slices.Index(e.moves, taught.move)), start: int32(len(numbers))}
	for sq, piece := range p.Pieces() {
		numbers = append(numbers, int32(view.Input(piece, images[sq])))
	}
	s.ends[policyInputs] = int32(len(numbers))
	e.seen = p.Motifs(e.moves, e.seen[:0])
	firstMotif := int32(e.features.FirstMotif(p.Side()))
	for i, m := range e.moves {
		piece := p.At(m.From())
		numbers = append(numbers, int32(view.Input(piece, images[m.From()])), int32(view.Input(piece, images[m.To()])))
		for _, motif := range e.seen[i] {
			numbers = append(numbers, firstMotif+int32(motif))
		}
	}
	s.ends[policyMoves] = int32(len(numbers))
	c.beginRun()
	c.numbers, c.samples = numbers, append(c.samples, s)
}

// policyPass is one thread's forward and backward pass.
type policyPass struct {
	*policyLearner
	thread                       int
	accumulator, slopes, scratch []float32
	chances                      []float32 // by move
}

func (l *policyLearner) newPass(thread int) pass {
	width := l.inputs.width
	return &policyPass{l, thread, make([]float32, width), make([]float32, width), make([]float32, width), nil}
}

// sweep returns the cross entropy, in nats. A run is one sample.
func (p *policyPass) sweep(r run, learn bool) float32 {
	s := &r.samples[0]
	inputs, moves := r.numbers[s.start:s.ends[policyInputs]], r.numbers[s.ends[policyInputs]:s.ends[policyMoves]]
	p.setChances(inputs, moves)
	loss := -math.Log(max(float64(p.chances[s.group]), math.SmallestNonzeroFloat32))
	if learn {
		p.chances[s.group]-- // each is now the loss's slope by its move's logit
		p.backpropagate(inputs, moves)
	}
	return float32(loss)
}

// setChances takes the softmax of the moves' logits.
func (p *policyPass) setChances(inputs, moves []int32) {
	vector.Gather(p.accumulator, p.biases.weights, p.inputs.weights, inputs, len(inputs))
	p.chances = p.chances[:0]
	left, departure := int32(-1), float32(0)
	for move := range slices.Chunk(moves, numbersPerMove) {
		if move[0] != left {
			left, departure = move[0], vector.Activate(p.accumulator, p.departures.row(p.departures.weights, int(move[0])))
		}
		logit := departure + vector.Activate(p.accumulator, p.arrivals.row(p.arrivals.weights, int(move[1])))
		for _, motif := range move[2:] {
			logit += motifUnit * p.motifs.weights[motif]
		}
		p.chances = append(p.chances, logit)
	}
	top, total := slices.Max(p.chances), float32(0)
	for i, logit := range p.chances {
		p.chances[i] = float32(math.Exp(float64(logit - top)))
		total += p.chances[i]
	}
	for i := range p.chances {
		p.chances[i] /= total
	}
}

func (p *policyPass) backpropagate(inputs, moves []int32) {
	clear(p.slopes)
	motifs, departure := p.motifs.gradient(p.thread, 0), float32(0)
	for _, slope := range p.chances {
		move := moves[:numbersPerMove]
		moves = moves[numbersPerMove:]
		p.backpropagateOutput(p.arrivals, move[1], slope)
		if departure += slope; len(moves) == 0 || moves[0] != move[0] {
			p.backpropagateOutput(p.departures, move[0], departure)
			departure = 0
		}
		for _, motif := range move[2:] {
			motifs[motif] += motifUnit * slope
		}
	}
	p.inputs.scatter(p.thread, p.slopes, inputs, len(inputs))
	biases := p.biases.gradient(p.thread, 0)
	vector.Add(biases, biases, p.slopes)
}

func (p *policyPass) backpropagateOutput(outputs *table, row int32, slope float32) {
	vector.Backpropagate(p.accumulator, p.scratch, outputs.row(outputs.weights, int(row)), outputs.gradient(p.thread, int(row)), slope)
	vector.Add(p.slopes, p.slopes, p.scratch)
}
