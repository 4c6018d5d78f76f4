package search

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/baiqi-engine/baiqi/movegen"
)

// The nodes between two looks at the clock. Turns of many legs are slow to generate.
const (
	pollInterval      = 512
	swarmPollInterval = 32
)

// job is one search: what its workers share.
type job struct {
	root    *movegen.Position
	moves   []movegen.Move // the first turns to consider, the likeliest first
	lines   int
	limits  Limits
	budget  budget
	workers []*worker

	done      <-chan struct{}
	started   time.Time
	clockFrom atomic.Int64 // how long after the start the clock began to run; negative while pondering
	interval  uint64
	stop      atomic.Bool

	fullness func() int
	progress func(Report)
	latest   Report
	playouts uint64
}

func newJob(ctx context.Context, root *movegen.Position, limits Limits, options Options) *job {
	j := &job{
		root: root, limits: limits, budget: newBudget(limits, options.MoveOverhead),
		done: ctx.Done(), started: time.Now(), interval: pollInterval,
	}
	if root.Variant().Traits().Legs > 2 {
		j.interval = swarmPollInterval
	}
	if limits.Ponder != nil {
		j.clockFrom.Store(-1)
	}
	return j
}

// chooseMoves sets the first turns to consider, and how many lines to find.
func (j *job) chooseMoves(lines int) {
	j.moves = j.root.Generate(movegen.Quiets, j.root.Generate(movegen.Captures, nil))
	if len(j.limits.Moves) > 0 {
		hidden := j.root.Variant().Traits().Hidden
		barred := func(m movegen.Move) bool {
			return !slices.ContainsFunc(j.limits.Moves, func(wanted movegen.Move) bool { return wanted == m || hidden && sameLeg(wanted, m) })
		}
		if chosen := slices.DeleteFunc(slices.Clone(j.moves), barred); len(chosen) > 0 {
			j.moves = chosen
		}
	}
	j.lines = min(lines, len(j.moves))
}

// parallel runs a function on every worker, the first on this goroutine, and waits for them all.
func (j *job) parallel(work func(index int, w *worker)) {
	var helpers sync.WaitGroup
	for i, w := range j.workers[1:] {
		helpers.Go(func() { work(i+1, w) })
	}
	work(0, j.workers[0])
	helpers.Wait()
	for _, w := range j.workers {
		w.published.Store(w.nodes)
	}
}

func (j *job) nodes() (total uint64) {
	for _, w := range j.workers {
		total += w.published.Load()
	}
	return total
}

// onClock returns the time that the search has used; running is false while it ponders or is infinite.
func (j *job) onClock() (used time.Duration, running bool) {
	now := time.Since(j.started)
	if j.clockFrom.Load() < 0 {
		select {
		case <-j.limits.Ponder:
			j.clockFrom.CompareAndSwap(-1, int64(now))
		default:
			return 0, false
		}
	}
	return now - time.Duration(j.clockFrom.Load()), !j.limits.Infinite
}

// poll tells a worker whether to stop, and otherwise after how many nodes to ask again.
func (j *job) poll() (interval uint64, stop bool) {
	interval = j.interval
	select {
	case <-j.done:
		stop = true
	default:
		used, running := j.onClock()
		stop = running && used >= j.budget.hard
	}
	if limit := j.limits.Nodes; limit > 0 {
		nodes := j.nodes()
		stop, interval = stop || nodes >= limit, min(interval, limit-min(limit, nodes))
	}
	if stop {
		j.stop.Store(true)
	}
	return interval, j.stop.Load()
}

// satisfied reports whether a search that has finished a depth with a score should start no other.
func (j *job) satisfied(depth, score int, urgency float64) bool {
	turns, forced := Score(score).Mate()
	if j.limits.Depth > 0 && depth >= j.limits.Depth || forced && turns > 0 && turns <= j.limits.Mate ||
		j.limits.SoftNodes > 0 && j.nodes() >= j.limits.SoftNodes {
		return true
	}
	if _, running := j.onClock(); !running || j.limits.Clock == nil {
		return false
	}
	// Time spent pondering counts here: the work is done, whoever paid for it.
	return len(j.moves) == 1 || forced && depth > 2*(mate-max(score, -score))+8 ||
		float64(time.Since(j.started)) >= float64(j.budget.soft)*urgency
}

// publish reports new lines, unless deeper ones came from the analysis cache.
func (j *job) publish(depth, selDepth int, lines []Line) {
	if depth >= j.latest.Depth {
		j.latest.Depth, j.latest.SelDepth, j.latest.Lines = depth, max(depth, selDepth), lines
		j.report()
	}
}

func (j *job) report() {
	j.latest.Nodes, j.latest.Playouts, j.latest.Elapsed = j.nodes(), j.playouts, time.Since(j.started)
	if j.progress != nil {
		j.latest.HashFull = j.fullness()
		j.progress(j.latest)
	}
}

// linger waits, as an infinite or pondering search must, though it has nothing left to do.
func (j *job) linger() {
	switch {
	case j.limits.Infinite:
		<-j.done
	case j.limits.Ponder != nil:
		select {
		case <-j.done:
		case <-j.limits.Ponder:
		}
	}
}
