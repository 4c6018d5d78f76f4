package search

import (
	"context"
	"fmt"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/memory"
)

// Engine searches positions of any game. Its methods must not be called concurrently.
type Engine struct {
	options Options

	block *memory.Block
	dirty bool // something has been stored in it
	table table
	tree  *tree // nil unless the last search was a Monte Carlo one

	variant *movegen.Variant
	weights *eval.Weights
	workers []*worker
	cache   cache
}

// New returns an engine with the default options. It takes its memory when it first needs it.
func New() *Engine { return &Engine{options: DefaultOptions()} }

// Configure sets the options, or leaves them as they are if one is out of range.
func (e *Engine) Configure(options Options) error {
	if err := options.check(); err != nil {
		return err
	}
	if options.Hash != e.options.Hash {
		e.freeBlock()
	}
	if options.Weights != e.options.Weights {
		e.variant = nil
		e.cache.close()
	}
	e.options = options
	return nil
}

// Prepare takes the memory and loads the weights for a game, which Search would otherwise do on its own time.
func (e *Engine) Prepare(v *movegen.Variant) error {
	if v != e.variant {
		weights := e.options.Weights
		if weights == nil {
			weights = eval.Builtin(v)
		} else if err := weights.Check(v); err != nil {
			return err
		}
		e.variant, e.weights = v, weights
		e.clearBlock()
		for _, w := range e.workers {
			w.adapt(v, weights)
		}
	}
	if e.block == nil {
		var err error
		if e.block, err = memory.New(e.options.Hash << 20); err != nil {
			return fmt.Errorf("no memory for a Hash of %d MiB: %w", e.options.Hash, err)
		}
	}
	for len(e.workers) < e.options.Threads {
		w := newWorker(&e.table)
		w.adapt(v, e.weights)
		e.workers = append(e.workers, w)
	}
	clear(e.workers[e.options.Threads:])
	e.workers = e.workers[:e.options.Threads]
	e.divideBlock()
	return nil
}

func (e *Engine) usesMCTS() bool {
	return e.options.Algorithm == MCTS || e.options.Algorithm == Auto && e.variant.Traits().MCTS
}

// divideBlock gives the memory to the table or, but for what quiescence needs, to the tree.
func (e *Engine) divideBlock() {
	if e.usesMCTS() != (e.tree != nil) {
		e.clearBlock()
	}
	bytes := e.block.Bytes()
	if e.usesMCTS() {
		if e.tree == nil {
			e.tree = newTree(bytes[len(bytes)/16:])
		}
		bytes = bytes[:len(bytes)/16]
	}
	e.table.buckets = memory.As[bucket](bytes)
}

func (e *Engine) clearBlock() {
	if e.dirty {
		clear(e.block.Bytes())
	}
	e.dirty, e.tree, e.table.age = false, nil, 0
}

func (e *Engine) freeBlock() {
	if e.block != nil {
		e.block.Free()
	}
	e.block, e.dirty, e.tree, e.table = nil, false, nil, table{}
}

// Clear forgets all earlier searches.
func (e *Engine) Clear() {
	e.clearBlock()
	e.cache.close()
	for _, w := range e.workers {
		w.history.clear()
	}
}

// Close frees the engine's memory. A later search takes it again.
func (e *Engine) Close() {
	e.freeBlock()
	e.cache.close()
	e.workers = nil
}

// Search finds the best turn, and leaves the position as it was. It gives a legal
// turn if there is one, even when the context is already cancelled or the game has
// been drawn by repetition. Progress, if not nil, gets each new report in turn, and
// the returned one last.
//
// In a game with hidden pieces it first forgets those of the enemy, and each line has one turn.
// It fails only if the weights are another game's, or if there is no memory for Hash.
func (e *Engine) Search(ctx context.Context, p *movegen.Position, limits Limits, progress func(Report)) (Report, error) {
	j := newJob(ctx, p.View(p.Side()), limits, e.options)
	if err := e.Prepare(p.Variant()); err != nil {
		return Report{}, err
	}
	j.progress, j.fullness = progress, e.table.fullness
	skill := skill(e.options.Skill)
	j.chooseMoves(skill.lines(e.options.MultiPV))
	j.limits.Depth = skill.depth(limits.Depth)
	if progress != nil {
		j.progress = func(r Report) { progress(trim(r, e.options.MultiPV)) }
	}
	if p.Variant().Traits().Hidden {
		j.translate(p)
	}
	if len(j.moves) > 0 {
		e.run(j)
		j.latest.Lines = skill.choose(j.latest.Lines)
	}
	j.linger()
	j.report()
	return trim(j.latest, e.options.MultiPV), nil
}

func trim(r Report, lines int) Report {
	r.Lines = r.Lines[:min(lines, len(r.Lines))]
	return r
}

// run leaves the job with at least one line.
func (e *Engine) run(j *job) {
	key, cacheable := e.cacheKey(j)
	if cacheable && e.cache.recall(key, j) {
		return
	}
	e.dirty, e.table.age = true, (e.table.age+1)%ages
	j.workers = e.workers
	for _, w := range j.workers {
		w.begin(j)
	}
	hidden := j.root.Variant().Traits().Hidden
	switch {
	case e.tree != nil:
		j.fullness = e.tree.fullness
		j.monteCarlo(e.tree)
	case hidden:
		j.alphaBetaOverSamples()
	default:
		j.alphaBeta()
	}
	if len(j.latest.Lines) == 0 {
		j.latest.Depth, j.latest.SelDepth = 1, 1
		j.latest.Lines = []Line{{Score(j.workers[0].evaluator.Evaluate()), j.moves[:1]}}
	}
	if !hidden && (e.tree != nil || j.latest.Depth < 3) {
		j.safeguard()
	}
	if cacheable {
		e.cache.keep(key, j.latest, j.nodes())
	}
}
