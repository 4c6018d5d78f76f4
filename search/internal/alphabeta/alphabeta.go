// Package alphabeta is fail-soft principal variation search, iteratively deepened
// on any number of threads. The numbered steps of search.go are its plan.
package alphabeta

import (
	"cmp"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/job"
	"github.com/baiqi-engine/baiqi/search/internal/proof"
	"github.com/baiqi-engine/baiqi/search/internal/timeman"
	"github.com/baiqi-engine/baiqi/search/internal/value"
	"github.com/baiqi-engine/baiqi/search/internal/worker"
)

// searcher is a worker that runs alpha-beta.
type searcher struct {
	*worker.Worker
	prover         *proof.Prover // the main worker's
	rootDepth      int
	hunting        bool // for a mate, since by the last iteration nothing else matters much
	nullMoveMinPly int  // above zero during a verification search
}

// rootMove is a move at the root, and what one worker has learnt of it.
type rootMove struct {
	pv            []movegen.Move
	score         int // as of when it was last found best; -value.Infinite if it never was
	previousScore int
	logit         int
	nodes         uint64
}

// Search answers the workers' job by Lazy SMP: each deepens on its own, and they
// help each other through the table.
func Search(workers worker.Pool, prover *proof.Prover) {
	workers.Run(func(w *worker.Worker) {
		s := searcher{Worker: w, prover: prover}
		s.iterativeDeepening()
		if w.IsMain() {
			w.Job.Stop()
		}
	})
}

func (s *searcher) iterativeDeepening() {
	j := s.Job
	roots := s.rootMoves()
	s.Stack[0].StaticEval = s.Evaluator.Evaluate()
	var trend timeman.Trend
	var published movegen.Move
	if s.IsMain() { // the answer is the main worker's alone
		s.resumeMate()
		published = j.Answer.Best()
	}
	for s.rootDepth = 1; s.rootDepth < value.MaxPly && !s.Stopped; s.rootDepth++ {
		s.iterate(roots)
		s.hunting = s.Params.MateHunt > 0 && max(roots[0].score, -roots[0].score) >= s.Params.DecidedScore
		if !s.IsMain() {
			continue
		}
		s.Count()
		best := &roots[0]
		if s.Stopped {
			// A move that has overtaken the best one in an unfinished iteration is still the better.
			if j.MultiPV == 1 && best.score > -value.Infinite && best.pv[0] != published {
				j.Publish(max(1, s.rootDepth-1), s.SelDepth, s.linesOf(roots[:1]))
			}
			return
		}
		j.Publish(s.rootDepth, s.SelDepth, s.linesOf(roots[:j.MultiPV]))
		published = best.pv[0]
		trend.Observe(best.pv[0], best.score)
		s.provePerpetualWin()
		s.prover.Advance()
		if j.Satisfied(s.rootDepth, trend.Urgency(float64(best.nodes)/float64(s.Nodes-s.prover.Nodes()), &s.Params.Clock)) {
			return
		}
	}
}

// rootMoves has the job's moves, in the policy's order if there is one. Those of a recalled analysis stay first.
func (s *searcher) rootMoves() []rootMove {
	moves := s.Job.Moves
	roots := make([]rootMove, len(moves))
	for i := range roots {
		// A line gets memory of its own only when it grows, which few do.
		roots[i] = rootMove{pv: moves[i : i+1 : i+1], score: -value.Infinite}
	}
	for i, logit := range s.Evaluator.AppendLogits(make([]int, 0, len(moves)), moves) {
		roots[i].logit = logit
	}
	slices.SortStableFunc(roots[s.Job.Recalled:], func(a, b rootMove) int { return cmp.Compare(b.logit, a.logit) })
	return roots
}

func (s *searcher) linesOf(roots []rootMove) []job.Line {
	lines := make([]job.Line, len(roots))
	for i, root := range roots {
		lines[i] = s.lineOf(root)
	}
	return lines
}

// iterate searches one depth. For MultiPV, each further line is the best of the moves that remain.
func (s *searcher) iterate(roots []rootMove) {
	for i := range roots {
		roots[i].previousScore = roots[i].score
	}
	for line := 0; line < s.Job.MultiPV && !s.Stopped; line++ {
		s.aspirationSearch(roots[line:])
		if !s.Stopped {
			slices.SortStableFunc(roots[:line+1], func(a, b rootMove) int { return cmp.Compare(b.score, a.score) })
		}
	}
}

// aspirationSearch brings the best of some root moves to the front. A narrow window
// around the last score prunes more, and is widened for as long as the score falls outside.
func (s *searcher) aspirationSearch(roots []rootMove) {
	alpha, beta, width := -value.Infinite, value.Infinite, s.Params.AspirationWidth
	if guess := roots[0].previousScore; s.rootDepth >= s.Params.AspirationDepth && !value.IsDecisive(guess) {
		width += guess * guess * s.Params.AspirationScoreWeight >> 20
		alpha, beta = max(guess-width, -value.Infinite), min(guess+width, value.Infinite)
	}
	for depth := s.rootDepth; ; width += width * s.Params.AspirationGrowthPercent / 100 {
		score := s.searchRoot(roots, alpha, beta, depth)
		switch {
		case s.Stopped, alpha < score && score < beta:
			return
		case score <= alpha:
			alpha, beta, depth = max(score-width, -value.Infinite), (alpha+beta)/2, s.rootDepth
		case value.IsDecisive(score):
			beta = value.Infinite
		default: // A move that fails high is good at any rate, so less depth will do to say how good.
			beta, depth = min(score+width, value.Infinite), max(depth-1, s.rootDepth-s.Params.FailHighReductions)
		}
	}
}

// searchRoot prunes no move, and puts each that raises alpha first.
func (s *searcher) searchRoot(roots []rootMove, alpha, beta, depth int) int {
	n := node{Frame: &s.Stack[0], alpha: alpha, beta: beta, depth: depth, kind: pvNode, improving: true}
	best := -value.Infinite
	for i := 0; i < len(roots) && best < beta; i++ {
		if s.IsMain() {
			if s.prover.Advance(); s.Stopped {
				break
			}
		}
		root, nodesBefore := &roots[i], s.Nodes
		c := candidate{move: root.pv[0], moveCount: i + 1, capture: s.Position.Gain(root.pv[0]) > 0, depth: depth - 1}
		score := s.searchMove(&n, &c)
		root.nodes += s.Nodes - nodesBefore
		if s.Stopped {
			break
		}
		best = max(best, score)
		if score > n.alpha {
			n.alpha, root.score, root.pv = score, score, append(root.pv[:1], s.Stack[1].PV...)
			promoted := *root
			copy(roots[1:i+1], roots[:i])
			roots[0] = promoted
			// Showing that no mate is shorter often takes longer than finding this one did.
			if s.IsMain() && value.IsMate(score) && score > max(0, s.Job.Answer.Score()) {
				s.Job.Claim(s.lineOf(promoted))
			}
		}
	}
	return best
}
