package search

import (
	"cmp"
	"math/bits"
	"slices"
	"sync/atomic"
	"time"

	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	// A Monte Carlo search has finished depth d after playoutsAtDepthZero × 2^d playouts.
	playoutsAtDepthZero = 4
	mostMonteCarloDepth = 29 // beyond it a count of visits could overflow

	reportInterval = time.Second
	batch          = 16 // playouts between two looks at the shared count
)

// ascent is one Monte Carlo search.
type ascent struct {
	*job
	tree     *tree
	climbers []*climber
	own      value
	edges    []edge // the root's, which are the job's moves only
	count    atomic.Uint64
}

// monteCarlo runs PUCT with all workers on one tree. Under hidden pieces it is
// information-set MCTS: each playout deals the unknown pieces afresh.
func (j *job) monteCarlo(t *tree) {
	a := &ascent{job: j, tree: t}
	var view *sight
	if v := j.root.Variant(); v.Traits().Hidden {
		view = newSight(v, j.root.Side())
	}
	for i, w := range j.workers {
		a.climbers = append(a.climbers, &climber{worker: w, tree: t, sight: view, dealer: j.newDealer(i)})
	}
	a.plantRoot()
	for depth, finished := 0, false; !finished; {
		a.climb(playoutsAtDepthZero<<(depth+1), time.Now().Add(reportInterval))
		if t.full() {
			t.turnOver()
		}
		j.playouts = a.count.Load()
		reached := max(0, bits.Len64(j.playouts/playoutsAtDepthZero)-1)
		lines, solved := a.lines()
		if solved && j.limits.Depth > 0 {
			reached = max(reached, j.limits.Depth)
		}
		if depth = reached; len(lines) > 0 {
			j.publish(max(1, depth), j.workers[0].selDepth, lines)
			finished = j.satisfied(depth, int(lines[0].Score), softShare)
		}
		finished = finished || solved || j.stop.Load() || depth >= mostMonteCarloDepth
	}
}

// softShare is the urgency of every Monte Carlo search, which loses nothing by stopping at any time.
const softShare = 1.3

// plantRoot starts from what earlier searches have left in the tree.
func (a *ascent) plantRoot() {
	c := a.climbers[0]
	moves := a.moves
	if c.sight != nil {
		c.suppose(c.dealer)
		moves = make([]movegen.Move, len(a.moves))
		for i, m := range a.moves {
			moves[i] = counterpart(c.position, m, &c.generated)
		}
	}
	a.own, a.edges = expect(valueOfScore(c.evaluator.Evaluate())), make([]edge, len(moves))
	c.setPriors(a.edges, moves)
	if v := a.tree.find(c.key()); v != nil && len(v.edges()) == len(moves) && c.sight == nil {
		if !slices.ContainsFunc(moves, func(m movegen.Move) bool { return !hasEdge(v.edges(), m) }) {
			copyEdges(a.edges, v.edges())
			a.forgetProofs()
		}
	}
}

func hasEdge(edges []edge, m movegen.Move) bool {
	for i := range edges {
		if edges[i].move == m {
			return true
		}
	}
	return false
}

// forgetProofs has the root's proofs found again, in case the game's history now cuts one short. Each takes one playout.
func (a *ascent) forgetProofs() {
	for i := range a.edges {
		e := &a.edges[i]
		e.value.Store(min(max(e.value.Load(), -int32(certain)), int32(certain)))
	}
}

// climb runs playouts until there have been enough, the deadline has passed, or the tree needs attention.
func (a *ascent) climb(enough uint64, deadline time.Time) {
	if _, running := a.onClock(); running && a.limits.Clock != nil {
		if soft := a.started.Add(time.Duration(float64(a.budget.soft) * softShare)); soft.Before(deadline) {
			deadline = soft
		}
	}
	a.parallel(func(index int, _ *worker) {
		c := a.climbers[index]
		for more := true; more; {
			played := uint64(0)
			for ; played < min(batch, enough/2) && !c.stopped; played++ {
				if c.sight != nil {
					c.suppose(c.dealer)
				}
				c.descend(a.own, a.edges, 0)
				c.played++
			}
			c.poll()
			more = a.count.Add(played) < enough && !c.stopped && !a.tree.full() && time.Now().Before(deadline)
		}
	})
}

// lines returns the best lines so far, and whether more playouts would change nothing.
func (a *ascent) lines() (lines []Line, solved bool) {
	for _, e := range byMerit(a.edges) {
		if len(lines) < a.job.lines && e.visits.Load() > 0 {
			lines = append(lines, Line{value(e.value.Load()).score(), a.principalVariation(e)})
		}
	}
	// The order is by visits, which a reader of the scores would not expect.
	for i := 1; i < len(lines); i++ {
		lines[i].Score = min(lines[i].Score, lines[i-1].Score)
	}
	_, _, best, open := tally(a.own, a.edges)
	return lines, !open || best.won() && a.job.lines == 1
}

// byMerit orders edges: proven wins, the shortest first; the unproven by visits; proven losses, the longest first.
func byMerit(edges []edge) []*edge {
	order := make([]*edge, len(edges))
	for i := range edges {
		order[i] = &edges[i]
	}
	proof := func(e *edge) value {
		if v := value(e.value.Load()); v.won() || v.lost() {
			return v
		}
		return 0
	}
	slices.SortStableFunc(order, func(a, b *edge) int {
		return cmp.Or(cmp.Compare(proof(b), proof(a)), cmp.Compare(b.visits.Load(), a.visits.Load()), cmp.Compare(b.value.Load(), a.value.Load()))
	})
	return order
}

func (a *ascent) principalVariation(first *edge) []movegen.Move {
	if a.climbers[0].sight != nil {
		i := slices.IndexFunc(a.moves, func(m movegen.Move) bool { return sameLeg(m, first.move) })
		return a.moves[i : i+1]
	}
	var pv []movegen.Move
	p := a.root
	for e := first; e.visits.Load() > 0 && p.Legal(e.move) && len(pv) < maxPly; {
		pv = append(pv, e.move)
		p.Make(e.move)
		v := a.tree.find(p.Key())
		if result, _ := p.Foresee(len(pv)); v == nil || result.Over() {
			break
		}
		e = byMerit(v.edges())[0]
	}
	for range pv {
		p.Unmake()
	}
	return pv
}
