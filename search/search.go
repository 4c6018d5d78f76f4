// Package search finds the best turn in a position of any game, by parallel
// alpha-beta or by Monte Carlo tree search. An [Engine] keeps what it has learnt
// from one search to the next.
package search

import (
	"fmt"
	"time"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/movegen"
)

// Algorithm chooses the searcher.
type Algorithm string

// Auto takes the searcher that the game's definition names.
const (
	Auto      Algorithm = "auto"
	AlphaBeta Algorithm = "alphabeta"
	MCTS      Algorithm = "mcts"
)

// The greatest values of the options.
const (
	MaxThreads = 256
	MaxHash    = 1 << 16
	MaxMultiPV = 256
	MaxSkill   = 20
)

// Options are an engine's settings. Begin with [DefaultOptions].
type Options struct {
	Threads      int
	Hash         int // MiB, for the transposition table or the Monte Carlo tree
	MultiPV      int
	Skill        int           // from 0, a beginner, to MaxSkill, full strength
	MoveOverhead time.Duration // kept back from each move for the front end's delays
	Algorithm    Algorithm
	Weights      *eval.Weights // nil for each game's built-in ones
	NoCache      bool          // bypass the analysis cache
}

// DefaultOptions returns the settings of a new engine.
func DefaultOptions() Options {
	return Options{Threads: 1, Hash: 16, MultiPV: 1, Skill: MaxSkill, MoveOverhead: 20 * time.Millisecond, Algorithm: Auto}
}

func (o Options) check() error {
	for _, setting := range []struct {
		name             string
		value, low, high int
	}{{"Threads", o.Threads, 1, MaxThreads}, {"Hash", o.Hash, 1, MaxHash}, {"MultiPV", o.MultiPV, 1, MaxMultiPV}, {"Skill", o.Skill, 0, MaxSkill}} {
		if setting.value < setting.low || setting.value > setting.high {
			return fmt.Errorf("%s is from %d to %d, not %d", setting.name, setting.low, setting.high, setting.value)
		}
	}
	if o.MoveOverhead < 0 {
		return fmt.Errorf("the move overhead cannot be negative: %v", o.MoveOverhead)
	}
	if o.Algorithm != Auto && o.Algorithm != AlphaBeta && o.Algorithm != MCTS {
		return fmt.Errorf("the algorithm is %s, %s or %s, not %q", Auto, AlphaBeta, MCTS, o.Algorithm)
	}
	return nil
}

// Clock is the time of the side to play.
type Clock struct {
	Left      time.Duration // may be negative
	Increment time.Duration
	MovesToGo int // until more time comes; 0 if none will
}

// Limits say when a search ends: at the first that is reached, or when its
// context is cancelled. A zero field is no limit.
type Limits struct {
	Depth     int
	Nodes     uint64
	SoftNodes uint64 // start no further depth after so many nodes
	Mate      int    // stop at a win in at most so many of the side's own turns
	MoveTime  time.Duration
	Clock     *Clock
	Moves     []movegen.Move // consider only these first turns, if any is legal

	// Infinite makes the search wait for its context even when it has nothing left to do.
	Infinite bool
	// Ponder, if not nil, makes the search infinite until it is closed. The clock starts then.
	Ponder <-chan struct{}
}

// Line is a sequence of turns that a search expects.
type Line struct {
	Score Score
	Moves []movegen.Move // at least one, each legal after those before it
}

// Report is a search's state. Its lines are not changed afterwards.
type Report struct {
	Depth    int
	SelDepth int
	Nodes    uint64 // turns made
	Playouts uint64 // of a Monte Carlo search
	Elapsed  time.Duration
	HashFull int    // per mille
	Lines    []Line // best first; none if there is no legal turn
}

// Best returns the turn to play, or NoMove if there is none.
func (r Report) Best() movegen.Move {
	if len(r.Lines) == 0 {
		return movegen.NoMove
	}
	return r.Lines[0].Moves[0]
}

// NodesPerSecond returns the search's speed.
func (r Report) NodesPerSecond() uint64 {
	return uint64(float64(r.Nodes) / max(r.Elapsed, time.Microsecond).Seconds())
}
