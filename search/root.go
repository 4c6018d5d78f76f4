package search

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/alphabeta"
	"github.com/baiqi-engine/baiqi/search/internal/infoset"
	"github.com/baiqi-engine/baiqi/search/internal/job"
	"github.com/baiqi-engine/baiqi/search/internal/mcts"
	"github.com/baiqi-engine/baiqi/search/internal/probe"
	"github.com/baiqi-engine/baiqi/search/internal/proof"
	"github.com/baiqi-engine/baiqi/search/internal/skill"
)

// usualMoves is room for the root moves of most positions.
const usualMoves = 64

// answer is the one place that decides who answers for the root: the cheapest that can.
// It leaves the job with at least one line, if there is a legal move.
func (e *Engine) answer(j *job.Job, style skill.Style) {
	if len(j.Moves) == 0 || probe.Root(j) {
		return
	}
	question, cacheable := e.question(j, style)
	if cacheable && e.recall(question, j) {
		return
	}
	e.runSearcher(j)
	if cacheable {
		e.cache.Put(question, j.Answer, j.Nodes())
	}
}

func (e *Engine) runSearcher(j *job.Job) {
	e.hash.newSearch(e.params)
	e.workers.Begin(j)
	e.prover.Begin(e.workers[0], e.options.Hash)
	hidden, monteCarlo := e.variant.Traits().Hidden, e.usesMCTS()
	switch {
	case monteCarlo:
		mcts.Search(e.workers, e.hash.tree, &e.prover)
	case hidden:
		alphabeta.SearchDeterminized(e.workers)
	default:
		alphabeta.Search(e.workers, &e.prover)
	}
	// Even a search that was stopped at once owes a legal move.
	if len(j.Answer.Lines) == 0 {
		j.Answer = job.Answer{Depth: 1, SelDepth: 1, Lines: []job.Line{{Score: e.workers[0].Evaluator.Evaluate(), PV: j.Moves[:1]}}}
	}
	if !hidden && (monteCarlo || j.Answer.Depth < 3) {
		proof.Safeguard(j)
	}
}

func (e *Engine) usesMCTS() bool {
	return e.options.Algorithm == MCTS || e.options.Algorithm == Auto && e.variant.Traits().MCTS
}

// question is the cache's key. It covers all that changes an analysis but how long that runs, and the weights,
// tuning and house rules, whose change empties the cache. A search that must repeat exactly, or is meant to be weak, has none.
func (e *Engine) question(j *job.Job, style skill.Style) (key string, cacheable bool) {
	o, limits := &e.options, j.Limits
	if o.NoCache || style.Weak() || limits.Nodes > 0 || limits.SoftNodes > 0 || limits.Mate > 0 {
		return "", false
	}
	return fmt.Sprint(e.variant.Identity(), e.variant.Name(), j.Root.HistoryKey(),
		e.usesMCTS(), o.Threads, o.Hash, j.MultiPV, slices.Sorted(slices.Values(j.Moves))), true
}

// recall starts a job from a cached analysis, and reports whether that already is the answer.
func (e *Engine) recall(question string, j *job.Job) (answered bool) {
	earlier, ok := e.cache.Get(question, j.Limits.Depth)
	if !ok {
		return false
	}
	if earlier.Depth == j.Limits.Depth {
		j.Answer = earlier
		return true
	}
	for _, line := range slices.Backward(earlier.Lines) {
		i := slices.Index(j.Moves, line.PV[0])
		j.Moves = slices.Insert(slices.Delete(j.Moves, i, i+1), 0, line.PV[0])
	}
	j.Recalled = len(earlier.Lines)
	j.Publish(earlier.Depth, earlier.SelDepth, earlier.Lines)
	return false
}

// rootMoves lists the legal moves in the view of a position, captures first, or those
// of them that are wanted. Each is as the position itself has it, so that it can be played there.
func rootMoves(p, view *movegen.Position, wanted []movegen.Move) []movegen.Move {
	moves := view.Generate(movegen.Quiets, view.Generate(movegen.Captures, make([]movegen.Move, 0, usualMoves)))
	hidden := p.Variant().Traits().Hidden
	isWanted := func(m movegen.Move) bool {
		return slices.ContainsFunc(wanted, func(w movegen.Move) bool { return w == m || hidden && infoset.SameMove(w, m) })
	}
	if slices.ContainsFunc(moves, isWanted) {
		moves = slices.DeleteFunc(moves, func(m movegen.Move) bool { return !isWanted(m) })
	}
	if !hidden {
		return moves
	}
	// The view has a move for each piece that a capture could reveal, but to the player they are one.
	var scratch []movegen.Move
	for i, m := range moves {
		moves[i] = infoset.Counterpart(p, m, &scratch)
	}
	slices.SortFunc(moves, func(a, b movegen.Move) int { return cmp.Compare(uint16(a), uint16(b)) })
	return slices.CompactFunc(moves, infoset.SameMove)
}
