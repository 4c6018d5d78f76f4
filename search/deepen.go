package search

import (
	"cmp"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
)

// rootMove is a first turn, and what one worker has learnt of it.
type rootMove struct {
	pv       []movegen.Move
	score    int // as of when it was last found best; -infinity if it never was
	previous int
	nodes    uint64
}

// alphaBeta runs Lazy SMP: every worker deepens on its own, and they help each
// other through the table. The first one reports, and decides when to stop.
func (j *job) alphaBeta() {
	j.parallel(func(index int, w *worker) {
		w.deepen(index == 0)
		if index == 0 {
			j.stop.Store(true)
		}
	})
}

func (w *worker) deepen(leads bool) {
	j := w.job
	roots := make([]rootMove, len(j.moves))
	for i, m := range j.moves {
		roots[i] = rootMove{pv: []movegen.Move{m}, score: -infinity}
	}
	w.frames[0].static = w.evaluator.Evaluate()
	var trend trend
	proverDue := leads
	for w.rootDepth = 1; w.rootDepth < maxPly && !w.stopped; w.rootDepth++ {
		for i := range roots {
			roots[i].previous = roots[i].score
		}
		if proverDue && w.mayProve() {
			proverDue = false
			w.proveShortWins(roots[0].score)
		}
		for done := 0; done < j.lines && !w.stopped; done++ {
			w.aspire(roots[done:])
			if !w.stopped {
				sortRoots(roots[:done+1])
			}
		}
		if !leads {
			continue
		}
		w.published.Store(w.nodes)
		if w.stopped {
			// A move that has overtaken the best one in an unfinished iteration is still the better.
			if j.lines == 1 && roots[0].score > -infinity && roots[0].pv[0] != j.latest.Best() {
				j.publish(max(1, w.rootDepth-1), w.selDepth, linesOf(roots[:1]))
			}
			return
		}
		j.publish(w.rootDepth, w.selDepth, linesOf(roots[:j.lines]))
		trend.observe(roots[0].pv[0], roots[0].score)
		if j.satisfied(w.rootDepth, roots[0].score, trend.urgency(float64(roots[0].nodes)/float64(w.nodes))) {
			return
		}
	}
}

func linesOf(roots []rootMove) []Line {
	lines := make([]Line, len(roots))
	for i, root := range roots {
		lines[i] = Line{Score(root.score), slices.Clone(root.pv)}
	}
	return lines
}

func sortRoots(roots []rootMove) {
	slices.SortStableFunc(roots, func(a, b rootMove) int { return cmp.Compare(b.score, a.score) })
}

// aspire brings the best of some root moves to the front. It starts with a narrow window around the last score.
func (w *worker) aspire(roots []rootMove) {
	alpha, beta, width := -infinity, infinity, aspirationWidth
	if guess := roots[0].previous; w.rootDepth >= aspirationDepth && !isDecisive(guess) {
		width += guess * guess / 16384
		alpha, beta = max(guess-width, -infinity), min(guess+width, infinity)
	}
	for depth := w.rootDepth; ; width += width / 2 {
		score := w.searchRoot(roots, alpha, beta, depth)
		switch {
		case w.stopped, alpha < score && score < beta:
			return
		case score <= alpha:
			alpha, beta, depth = max(score-width, -infinity), (alpha+beta)/2, w.rootDepth
		case isDecisive(score):
			beta = infinity
		default:
			beta, depth = min(score+width, infinity), max(depth-1, w.rootDepth-3)
		}
	}
}

func (w *worker) searchRoot(roots []rootMove, alpha, beta, depth int) int {
	n := node{frame: &w.frames[0], alpha: alpha, beta: beta, depth: depth, pv: true, improving: true}
	best := -infinity
	for i := 0; i < len(roots) && best < beta; i++ {
		root, before := &roots[i], w.nodes
		c := candidate{move: root.pv[0], number: i + 1, gain: w.position.Gain(root.pv[0]), depth: depth - 1}
		score := w.searchMove(&n, &c)
		if root.nodes += w.nodes - before; w.stopped {
			break
		}
		if best = max(best, score); score > n.alpha {
			n.alpha, root.score, root.pv = score, score, append(root.pv[:1], w.frames[1].pv...)
			promoted := *root
			copy(roots[1:i+1], roots[:i])
			roots[0] = promoted
		}
	}
	return best
}
