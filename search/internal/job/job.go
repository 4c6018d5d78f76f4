// Package job is one search as all of its workers see it: the question, the best
// answer so far, and when to stop.
package job

import (
	"sync/atomic"

	"github.com/baiqi-engine/baiqi/eval/tablebase"
	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/timeman"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

const (
	// PollInterval is the most nodes that a worker searches between two looks at the limits.
	PollInterval = 512
	// Turns of many legs are slow to generate.
	manyLegsPollInterval = 32
)

// Limits are those of a search that are not of time. A zero field is no limit.
type Limits struct {
	Depth     int
	Nodes     uint64
	SoftNodes uint64 // no iteration starts after so many
	Mate      int    // in full moves
}

// Job is one search. Only the main worker may make moves on Root, touch Answer and Playouts, or publish.
type Job struct {
	Root     *movegen.Position // as the side to play sees it
	Moves    []movegen.Move    // the root moves to consider, the likeliest first
	Recalled int               // how many of the first are those of an earlier analysis
	MultiPV  int               // at most len(Moves)
	Limits   Limits
	Params   *param.Set
	Time     timeman.Manager

	Tables      *tablebase.Set
	TablePieces int  // the most that one of the game's tables has; 0 if none is to be probed
	Drawn       bool // the tables say so of each of the Moves, whatever a search makes of them
	TableHits   atomic.Uint64

	Answer   Answer
	Playouts uint64
	Report   func() // called when there is a new answer; may be nil

	proved       Line // the shortest mate that is known for the root
	cancelled    <-chan struct{}
	pollInterval uint64
	stopped      atomic.Bool
	counters     []counter // by worker
}

// counter has a cache line to itself, so that workers do not falsely share one.
type counter struct {
	nodes atomic.Uint64
	_     [56]byte
}

// New starts the time of a job for so many workers, which ends at the latest when cancelled is closed.
func New(root *movegen.Position, limits Limits, control timeman.Control, params *param.Set, workers int, cancelled <-chan struct{}) *Job {
	j := &Job{Root: root, Limits: limits, Params: params, cancelled: cancelled, pollInterval: PollInterval, counters: make([]counter, workers)}
	if root.Variant().Traits().Legs > 2 {
		j.pollInterval = manyLegsPollInterval
	}
	j.Time.Start(control, &params.Clock)
	return j
}

// Count records how many nodes a worker has searched in all.
func (j *Job) Count(worker int, nodes uint64) { j.counters[worker].nodes.Store(nodes) }

// Nodes returns the nodes that all workers have counted.
func (j *Job) Nodes() (total uint64) {
	for i := range j.counters {
		total += j.counters[i].nodes.Load()
	}
	return total
}

// Stop tells all workers to stop at their next poll.
func (j *Job) Stop() { j.stopped.Store(true) }

// Stopped reports whether the workers have been told to stop.
func (j *Job) Stopped() bool { return j.stopped.Load() }

// Poll checks the hard limits. It tells a worker to stop, or else after how many nodes to ask again.
func (j *Job) Poll() (interval uint64, stop bool) {
	interval = j.pollInterval
	select {
	case <-j.cancelled:
		stop = true
	default:
		stop = j.Time.PastHardLimit()
	}
	if limit := j.Limits.Nodes; limit > 0 {
		left := limit - min(limit, j.Nodes())
		stop, interval = stop || left == 0, min(interval, left)
	}
	if stop {
		j.Stop()
	}
	return interval, j.Stopped()
}

// Satisfied checks the soft limits: whether a search that has published a depth should start no other.
func (j *Job) Satisfied(depth int, urgency float64) bool {
	switch limits := j.Limits; {
	case limits.Depth > 0 && depth >= limits.Depth,
		limits.SoftNodes > 0 && j.Nodes() >= limits.SoftNodes,
		j.hasWantedMate():
		return true
	case !j.Time.OnClock():
		return false
	}
	// More time would be wasted on an only move, or on a mate that a much deeper search has not shortened.
	score := j.Answer.Score()
	return len(j.Moves) == 1 || value.IsMate(score) && depth > 2*value.MatePlies(score)+j.Params.MateSurplusDepth || j.Time.SoftLeft(urgency) <= 0
}

// HasRepeated reports whether a position that could come again has come twice.
// Its third coming ends the game, which a table, or a proof from an earlier search, may not know.
func (j *Job) HasRepeated() bool {
	past, seen := j.Root.Clone(), map[uint64]bool{}
	for !seen[past.Key()] {
		if past.Plies() == 0 || past.HalfmoveClock() == 0 {
			return false
		}
		seen[past.Key()] = true
		past.Unmake()
	}
	return true
}
