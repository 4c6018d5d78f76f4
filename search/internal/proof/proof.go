// Package proof finds forced wins without an evaluation, where a selective search would miss them.
//
// It is depth-first proof-number search (df-pn) over forcing lines: the attacker, who is
// the root's side, gives check with all but a few moves. Each of those few must threaten
// to win, as in lambda search. Any repetition counts as the attacker's failure, so no proof
// rests on a perpetual, and each holds by whatever path its position is reached.
// A win that does rest on one is proved apart, by walking alpha-beta's moves along every path.
package proof

import (
	"cmp"
	"slices"

	"github.com/baiqi-engine/baiqi/search/internal/job"
	"github.com/baiqi-engine/baiqi/search/internal/value"
	"github.com/baiqi-engine/baiqi/search/internal/worker"
)

const (
	// longestProof is in plies.
	longestProof = 79
	// mostQuiets is the greatest allowance of quiet moves that has a lane of its own.
	mostQuiets = 3
	// anyMoves is the allowance that forbids nothing, and asks for no threats.
	anyMoves = 255
	// leastStint is the fewest nodes that are worth the walk back down to where a proof had got.
	leastStint = 128
	// lineNodes is ample for walking a proof's main line. Proving its lost parts again may take as long as the lane has.
	lineNodes = 1 << 16
)

// goal is a win within so many plies, with so many moves by the attacker that give no check.
type goal struct{ plies, quiets int }

// lane is a series of ever longer goals, with one allowance of quiet moves.
type lane struct {
	goal
	nodes uint64
	done  bool
}

// Prover looks for a mate from the root, in a share of the main worker's nodes. Its proofs
// last from one search to the next, so that a mate once begun is not lost. The zero value is ready.
type Prover struct {
	solver
	lanes []lane
	nodes uint64

	strategy      strategy
	strategyNodes uint64 // of those
}

// Clear forgets all proofs.
func (r *Prover) Clear() {
	r.table.clear()
	r.strategy.moves = nil
}

// Begin sets the prover to a worker's job. Its table is in proportion to Hash.
func (r *Prover) Begin(w *worker.Worker, hashMiB int) {
	r.Worker, r.attacker, r.lanes, r.nodes, r.strategyNodes = w, w.Position.Side(), r.lanes[:0], 0, 0
	r.table.newSearch(hashMiB)
	clear(r.killers[:])
	if w.Traits.Hidden {
		return
	}
	// Where wins come by quiet moves, checks are no guide to them.
	if !w.Traits.QuietWins && !w.Traits.Zugzwang {
		r.lanes = append(r.lanes, lane{goal: goal{longestProof, 0}})
		for quiets := 1; quiets <= mostQuiets; quiets++ {
			r.lanes = append(r.lanes, lane{goal: goal{2*quiets + 1, quiets}})
		}
	}
	if w.Job.Limits.Mate > 0 {
		r.lanes = append(r.lanes, lane{goal: goal{1, anyMoves}})
	}
}

// Nodes returns how many of the worker's nodes were the prover's.
func (r *Prover) Nodes() uint64 { return r.nodes }

// Advance lets each lane catch up with its share of the nodes. The worker must be at the root.
func (r *Prover) Advance() {
	if len(r.Job.Answer.Lines) == 0 {
		return
	}
	if r.table.hasMate && !r.table.inUse {
		r.resume()
	}
	searched := r.Worker.Nodes - r.nodes
	if searched < uint64(r.Params.ProofFromNodes) && r.Job.Limits.Mate == 0 {
		return
	}
	for i := range r.lanes {
		l := &r.lanes[i]
		for due := r.share(l, searched); !l.done && !r.Stopped && l.nodes+leastStint <= due; {
			r.work(l, due-l.nodes)
		}
	}
}

// resume looks among the root's moves for the shortest proof that an earlier search left in the table.
// The lanes could take long to come to it, and a longer one may lead back through the root.
func (r *Prover) resume() {
	r.table.open(r.Job.HasRepeated())
	shortest := longestProof + 1
	for _, m := range r.Job.Moves {
		r.Position.Make(m)
		if known, ok := r.table.probe(r.key(), goal{plies: longestProof}); ok && known.proved() {
			shortest = min(shortest, known.plies+1)
		}
		r.Position.Unmake()
	}
	if shortest <= r.longestWanted() {
		r.work(&lane{goal: goal{shortest, mostQuiets}}, 0)
	}
}

// work gives a lane a stint of so many nodes, and counts those that it takes.
func (r *Prover) work(l *lane, stint uint64) {
	before := r.Worker.Nodes
	r.lastNode = before + stint
	r.pursue(l)
	l.nodes += max(1, r.Worker.Nodes-before)
	r.nodes += r.Worker.Nodes - before
}

// share returns how many nodes a lane is due: the fewer, the longer and the quieter its goal.
func (r *Prover) share(l *lane, searched uint64) uint64 {
	if score := r.Job.Answer.Score(); r.Job.Limits.Mate > 0 || max(score, -score) >= r.Params.DecidedScore {
		searched *= uint64(r.Params.DecidedProofFactor)
	}
	if l.quiets == 0 || l.quiets == anyMoves {
		return searched * uint64(r.Params.CheckProofPercent) / 100
	}
	// Alpha-beta's pruning hides short quiet mates, but it is the quicker to find long ones.
	moves := l.plies/2 + 1
	return 2 * searched * uint64(r.Params.QuietProofPercent) / uint64(100*l.quiets*moves*moves)
}

// longestWanted returns the plies of the longest mate that would be news.
func (r *Prover) longestWanted() int {
	plies := 2*min(cmp.Or(r.Job.Limits.Mate, longestProof), (longestProof+1)/2) - 1
	switch score := r.Job.Answer.Score(); {
	case !value.IsMate(score):
		return plies
	case score > 0:
		return min(plies, value.MatePlies(score)-2)
	}
	return 0
}

// pursue works at a lane's goal until that is settled or the stint is over.
func (r *Prover) pursue(l *lane) {
	wanted := r.longestWanted()
	if l.plies = min(l.plies, wanted); l.plies < 1 {
		l.done = true
		return
	}
	if !r.table.inUse {
		r.table.open(r.Job.HasRepeated())
	}
	switch s := r.solve(0, l.goal, numbers{infinite, infinite}); {
	case s.proved():
		r.lastNode = r.Worker.Nodes + l.nodes + lineNodes
		if plies, ok := r.line(0, goal{s.plies, l.quiets}); ok {
			r.Job.Prove(job.Line{Score: value.MateIn(plies), PV: slices.Clone(r.pv[:plies])})
			r.table.hasMate = true
			r.Poll()
		} else if !r.Stopped {
			r.table.clear() // it holds a proof that has lost too much, or that the game's history has since spoilt
		}
	case s.refuted():
		l.done = s.plies >= wanted
		l.plies += 2
	}
}
