package mcts

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/alphabeta"
	"github.com/baiqi-engine/baiqi/search/internal/infoset"
	"github.com/baiqi-engine/baiqi/search/internal/movepick"
	"github.com/baiqi-engine/baiqi/search/internal/probe"
	"github.com/baiqi-engine/baiqi/search/internal/value"
	"github.com/baiqi-engine/baiqi/search/internal/worker"
)

const (
	// maxTreePly leaves the rest of the search stack to the quiescence search.
	maxTreePly = value.MaxPly / 2

	percent = 0.01

	busyEdge          = 32 // visits
	longestStrideBits = 4
)

// searcher is a worker that runs playouts.
type searcher struct {
	*worker.Worker
	tree     *Tree
	infosets *infoset.Zobrist // nil unless pieces are hidden
	dealer   *rand.Rand
	playouts uint32
	logits   []movepick.Scored
	learnt   []int // the policy's logits
}

func (s *searcher) key() uint64 {
	if s.Traits.Hidden {
		return s.infosets.Key(s.Position)
	}
	return s.Position.Key()
}

// playout runs one playout through a node's edges, and returns the node's new reward.
func (s *searcher) playout(eval reward, edges []edge, ply int) reward {
	// A proven node needs no more, though the root goes on if the job wants several lines.
	sum, visits, best, open := tally(eval, edges)
	if best.won() && (ply > 0 || s.Job.MultiPV == 1) || !open {
		return best
	}

	// 1. Selection, with a virtual loss that sends the other threads elsewhere.
	e := s.selectPUCT(edges, sum/visits, visits)
	before, m := e.reward(), e.move
	if s.Traits.Hidden || !s.Position.Legal(m) {
		// Under hidden pieces the move may reveal another piece; otherwise two keys have collided.
		if m = infoset.Counterpart(s.Position, m, &s.Scratch); m == movegen.NoMove {
			return eval
		}
	}
	seen := e.visits.Load()
	stride := s.stride(seen)
	if stride == 1 {
		e.virtualLoss.Add(1)
	}
	if seen == 0 {
		s.Table.Prefetch(s.Position.KeyAfter(m))
	}

	// 2 and 3 happen below.
	s.Make(ply, m)
	after := s.visit(ply+1, seen > 0).parent()
	s.Unmake()
	if stride == 1 {
		e.virtualLoss.Add(-1)
	}
	if s.Stopped {
		return eval
	}

	// 4. Backup. An edge takes its child's mean, to which transpositions have added too.
	n := float32(seen + 1)
	if s.Traits.Hidden {
		// The move leads to several information sets, so the edge keeps a mean of its own.
		after = before + reward(float32(after.unproven()-before)/n)
	}
	if s.playouts%stride == 0 || after.proven() {
		e.record(after, stride)
	}
	if after.won() {
		return after
	}
	mean := (sum - (n-1)*before.expectation() + n*after.expectation()) / (visits + 1)
	return ofExpectation(float64(min(max(mean, -1), 1)))
}

// visit returns the reward of the position just reached.
func (s *searcher) visit(ply int, seenBefore bool) reward {
	if s.Stopped {
		return 0
	}
	p := s.Position
	s.SelDepth = max(s.SelDepth, ply)
	if result, _ := p.Foresee(ply); result.Over() {
		return s.terminal(result)
	}
	if score, ok := probe.Score(s.Job, p, ply); ok {
		return ofScore(score)
	}
	key := s.key()
	n := s.tree.find(key)
	if n != nil && ply < maxTreePly {
		return s.playout(n.eval, n.edges(), ply)
	}

	// 2. Evaluation, by a quiescence search in place of a rollout.
	if !p.HasLegalMove() {
		return -wonNow
	}
	eval := ofScore(alphabeta.Quiescence(s.Worker, ply))
	if !seenBefore || ply >= maxTreePly || s.Stopped {
		return eval
	}

	// 3. Expansion, only on the second visit, as most positions never have one.
	s.Scratch = p.Generate(movegen.All, s.Scratch[:0])
	if n = s.tree.young.add(key, eval, len(s.Scratch), func(edges []edge) { s.setPriors(edges, s.Scratch) }); n == nil {
		return eval
	}
	return s.playout(n.eval, n.edges(), ply)
}

// terminal proves a result only if the position alone decides it, since other paths
// share the edge: that is the graph history interaction.
func (s *searcher) terminal(result movegen.Result) reward {
	winner, won := result.Winner()
	if !won {
		return 0
	}
	r := wonNow
	if s.Position.HasLegalMove() {
		r = certain
	}
	if winner != s.Position.Side() {
		return -r
	}
	return r
}

// stride returns how many playouts pass between two writes to an edge with so many visits.
// One more visit hardly changes a busy edge, and each write takes its cache line from the other threads.
func (s *searcher) stride(visits uint32) uint32 {
	if s.Traits.Hidden {
		return 1
	}
	return 1 << min(bits.Len32(visits/busyEdge), longestStrideBits)
}

// tally returns the sum and number of a node's results, its own eval among them,
// its best edge's reward, and whether any edge is still unproven.
// Edges are first tried in order, so it stops at one that has not been.
func tally(eval reward, edges []edge) (sum, visits float32, best reward, open bool) {
	sum, visits, best = eval.expectation(), 1, -wonNow
	for i := range edges {
		n, r := float32(edges[i].visits.Load()), edges[i].reward()
		if n == 0 {
			return sum, visits, max(best, -certain), true
		}
		sum, visits, best = sum+n*r.expectation(), visits+n, max(best, r)
		open = open || !r.proven()
	}
	return sum, visits, best, open
}

// selectPUCT returns the unproven edge with the greatest Q + U.
func (s *searcher) selectPUCT(edges []edge, mean, visits float32) *edge {
	chosen, greatest := &edges[0], float32(math.Inf(-1))
	exploration := float32(s.Params.CPUCTPercent) * percent * float32(math.Sqrt(float64(visits)))
	for i := range edges {
		e := &edges[i]
		n, losses, r := float32(e.visits.Load()), float32(e.virtualLoss.Load()), e.reward()
		if r.proven() {
			continue
		}
		q := r.expectation()
		if n == 0 {
			q = mean - float32(s.Params.FPUReductionPercent)*percent
		}
		if losses > 0 {
			q = (q*(n+1) - losses) / (n + 1 + losses)
		}
		if puct := q + exploration*e.prior/(1+n+losses); puct > greatest {
			chosen, greatest = e, puct
		}
		if n+losses == 0 {
			break // the rest are untried too, with lesser priors
		}
	}
	return chosen
}
