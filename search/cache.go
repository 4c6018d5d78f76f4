package search

import (
	"fmt"
	"math/bits"
	"slices"
	"time"
	"unsafe"

	"github.com/dgraph-io/ristretto/v2"

	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	cacheBudget = 8 << 20 // bytes
	cacheKeys   = 1 << 16 // whose use is counted

	// An analysis of fewer nodes is as quick to do again.
	leastCachedNodes = 2000
	mostCredits      = 15 // ristretto counts no higher

	// The turn is played only after its analysis is kept, so credits are not waited for long.
	creditPatience = 3 * time.Millisecond
)

// cache is the coarse level of the transposition cache: finished analyses of
// root positions. Its zero value is empty, and runs no goroutine.
type cache struct {
	store  *ristretto.Cache[string, Report]
	budget int64 // cacheBudget unless set
}

// cacheKey covers all that changes an analysis, apart from how long it runs, and the weights, whose change empties the cache.
// A search that must repeat exactly, or that is meant to be weak, is not cacheable.
func (e *Engine) cacheKey(j *job) (key string, cacheable bool) {
	o, v := e.options, j.root.Variant()
	if o.NoCache || o.Skill < MaxSkill || j.limits.Nodes+j.limits.SoftNodes > 0 || j.limits.Mate > 0 {
		return "", false
	}
	return fmt.Sprint(v.Identity(), v.Name(), j.root.HistoryKey(),
		e.usesMCTS(), o.Threads, o.Hash, j.lines, slices.Sorted(slices.Values(j.moves))), true
}

// recall starts a job from an earlier analysis, and reports whether that already answers it.
func (c *cache) recall(key string, j *job) (answered bool) {
	if c.store == nil {
		return false
	}
	report, ok := c.store.Get(key)
	if !ok || j.limits.Depth > 0 && report.Depth > j.limits.Depth {
		return false
	}
	j.latest = report
	if report.Depth == j.limits.Depth {
		return true
	}
	for _, line := range slices.Backward(report.Lines) {
		i := slices.Index(j.moves, line.Moves[0])
		j.moves = slices.Insert(slices.Delete(j.moves, i, i+1), 0, line.Moves[0])
	}
	j.report()
	return false
}

func (c *cache) keep(key string, report Report, nodes uint64) {
	if nodes < leastCachedNodes {
		return
	}
	if c.store == nil {
		if c.budget == 0 {
			c.budget = cacheBudget
		}
		var err error
		if c.store, err = ristretto.NewCache(&ristretto.Config[string, Report]{
			NumCounters: cacheKeys, MaxCost: c.budget, BufferItems: 1, Metrics: true,
			ShouldUpdate: func(fresh, old Report) bool { return fresh.Depth >= old.Depth },
		}); err != nil {
			return // the search does as well without
		}
	}
	c.credit(key, nodes)
	size := unsafe.Sizeof(report)
	for _, line := range report.Lines {
		size += unsafe.Sizeof(line) + uintptr(cap(line.Moves))*unsafe.Sizeof(movegen.NoMove)
	}
	c.store.Set(key, report, int64(size))
	c.store.Wait()
}

// credit values an analysis by its work. Ristretto keeps what is asked for most, so
// the key is asked for once for each doubling of the nodes. It drops requests when
// it is busy, and those are made again.
func (c *cache) credit(key string, nodes uint64) {
	credits := min(mostCredits, bits.Len64(nodes/leastCachedNodes)-1)
	enough := c.store.Metrics.GetsKept() + uint64(credits)
	for start := time.Now(); c.store.Metrics.GetsKept() < enough && time.Since(start) < creditPatience; {
		dropped := c.store.Metrics.GetsDropped()
		c.store.Get(key)
		if c.store.Metrics.GetsDropped() > dropped {
			time.Sleep(time.Microsecond) // unlike a yield, this frees the core for ristretto's thread
		}
	}
}

func (c *cache) close() {
	if c.store != nil {
		c.store.Close()
		c.store = nil
	}
}
