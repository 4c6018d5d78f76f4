package worker

import (
	"sync"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/job"
	"github.com/baiqi-engine/baiqi/search/internal/tt"
)

// Pool is an engine's workers, the main one first.
type Pool []*Worker

// Resize drops workers, or adds some that are ready for a game.
func (p *Pool) Resize(size int, table *tt.Table, v *movegen.Variant, weights *eval.Weights) {
	for len(*p) < size {
		w := newWorker(len(*p), table)
		w.adapt(v, weights)
		*p = append(*p, w)
	}
	clear((*p)[size:])
	*p = (*p)[:size]
}

// Adapt readies the workers for another game, or other weights.
func (p Pool) Adapt(v *movegen.Variant, weights *eval.Weights) {
	for _, w := range p {
		w.adapt(v, weights)
	}
}

// Clear empties the workers' histories.
func (p Pool) Clear() {
	for _, w := range p {
		w.orderer.Clear()
		w.Corrections.Clear()
	}
}

// Begin puts the workers at a job's root.
func (p Pool) Begin(j *job.Job) {
	for _, w := range p {
		w.begin(j)
	}
}

// Run calls work for every worker at once, the main one on this goroutine, and waits for them all.
func (p Pool) Run(work func(*Worker)) {
	var helpers sync.WaitGroup
	for _, w := range p[1:] {
		helpers.Go(func() { work(w) })
	}
	work(p[0])
	helpers.Wait()
	for _, w := range p {
		w.Count()
	}
}
