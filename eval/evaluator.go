package eval

import "github.com/baiqi-engine/baiqi/movegen"

const (
	// maxScore keeps every evaluation clear of the scores of forced wins.
	maxScore = 20000
	// stackRoom is how many turns an evaluator follows without allocating.
	stackRoom = 130
)

// Evaluator follows one position. Call Push after each Make or Pass, and Pop after each Unmake.
type Evaluator struct {
	position *movegen.Position
	linear   *linear
	network  *network

	tallies []tally // by turn: the linear sums, or only the count of pieces
	counts  movegen.Counts
	sums    []int16 // by turn: the network's hidden layer, for Red and then for Black
}

// NewEvaluator returns an evaluator that follows a position of the weights' game.
func (w *Weights) NewEvaluator(p *movegen.Position) *Evaluator {
	w.compile.Do(func() {
		if w.model.Network != nil {
			w.network = newNetwork(w.model.Network, p.Variant())
		} else {
			w.linear = newLinear(w.model.Linear, p.Variant())
		}
	})
	e := &Evaluator{linear: w.linear, network: w.network, tallies: make([]tally, 0, stackRoom)}
	if e.network != nil {
		e.sums = make([]int16, 0, stackRoom*e.network.stride)
	}
	e.Follow(p)
	return e
}

// Follow starts afresh from a position of the same game.
func (e *Evaluator) Follow(p *movegen.Position) {
	e.position, e.tallies = p, append(e.tallies[:0], 0)
	if e.network != nil {
		e.sums = append(append(e.sums[:0], e.network.Biases...), e.network.Biases...)
	}
	for sq := range movegen.Square(p.Variant().Files() * p.Variant().Ranks()) {
		switch piece := p.At(sq); {
		case piece == movegen.NoPiece:
		case e.network != nil:
			e.network.place(e.sums, piece, sq)
			e.tallies[0]++
		default:
			e.tallies[0] += e.linear.placements[piece][sq]
		}
	}
}

// Push takes in the turn that the position has just made.
func (e *Evaluator) Push() {
	t, changes := e.tallies[len(e.tallies)-1], e.position.Changes()
	if e.network != nil {
		var gained int
		e.sums, gained = e.network.push(e.sums, changes)
		t += tally(gained)
	} else {
		for _, c := range changes {
			t += e.linear.placements[c.New%pieceCodes][c.Square] - e.linear.placements[c.Old%pieceCodes][c.Square]
		}
	}
	e.tallies = append(e.tallies, t)
}

// Pop forgets the last turn.
func (e *Evaluator) Pop() {
	e.tallies = e.tallies[:len(e.tallies)-1]
	if e.network != nil {
		e.sums = e.sums[:len(e.sums)-e.network.stride]
	}
}

// Evaluate returns the position's score for its side to play, in hundredths of a xiangqi soldier.
func (e *Evaluator) Evaluate() int {
	t, side := e.tallies[len(e.tallies)-1], e.position.Side()
	var score int
	if e.network != nil {
		score = e.network.output(e.sums, side, t.pieces())
	} else {
		e.position.Measure(&e.counts)
		score = e.linear.output(t, &e.counts, side)
	}
	return min(max(score, -maxScore), maxScore)
}
