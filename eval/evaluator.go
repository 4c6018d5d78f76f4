package eval

import "github.com/baiqi-engine/baiqi/movegen"

const (
	// maxScore keeps every evaluation clear of the scores of forced wins.
	maxScore = 20000
	// stackRoom is how many plies an evaluator follows without allocating.
	stackRoom = 130
)

// Evaluator follows one position. Call Push after each move or null move is made, and Pop after each Unmake.
type Evaluator struct {
	// Exactly one is set. A branch lets the compiler inline what an interface would not.
	nnue   *nnue
	linear *linear

	policy *policy // may be nil
}

// NewEvaluator returns an evaluator that follows a position of the weights' game.
func (w *Weights) NewEvaluator(p *movegen.Position) *Evaluator {
	network := w.model.Network
	w.compile.Do(func() {
		if network != nil {
			w.layers = newLayers(network, p.Variant())
		} else {
			w.tables = newLinearTables(w.model.Linear, p.Variant())
		}
		if w.model.Policy != nil {
			w.policy = newPolicyLayers(w.model.Policy, p.Variant())
		}
	})
	e := &Evaluator{}
	if w.policy != nil {
		e.policy = newPolicy(w.policy)
	}
	if network != nil {
		e.nnue = newNNUE(w.layers)
	} else {
		e.linear = &linear{linearTables: w.tables, tallies: make([]tally, 0, stackRoom)}
	}
	e.Follow(p)
	return e
}

// Follow starts afresh from a position of the same game.
func (e *Evaluator) Follow(p *movegen.Position) {
	if e.nnue != nil {
		e.nnue.follow(p)
	} else {
		e.linear.follow(p)
	}
	if e.policy != nil {
		e.policy.position = p
	}
}

// Push takes in the move that the position has just made.
func (e *Evaluator) Push() {
	if e.nnue != nil {
		e.nnue.push()
	} else {
		e.linear.push()
	}
}

// Pop forgets the last move.
func (e *Evaluator) Pop() {
	if e.nnue != nil {
		e.nnue.pop()
	} else {
		e.linear.pop()
	}
}

// Evaluate returns the position's score for its side to play, in hundredths of a xiangqi soldier.
func (e *Evaluator) Evaluate() int {
	var score int
	if e.nnue != nil {
		score = e.nnue.evaluate()
	} else {
		score = e.linear.evaluate()
	}
	return min(max(score, -maxScore), maxScore)
}

// AppendLogits appends the policy's rating of each of some legal moves, or nothing if the weights have no policy.
// A move that leads another by 256 is e times as likely to be the best.
func (e *Evaluator) AppendLogits(logits []int, moves []movegen.Move) []int {
	if e.policy == nil {
		return logits
	}
	return e.policy.appendLogits(logits, moves)
}
