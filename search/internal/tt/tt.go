// Package tt is the transposition table, which all threads share without a lock.
package tt

import (
	"math"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/memory"
)

const generations = 32

// slot is two words, each with its own part of the Zobrist key. That is lockless
// hashing: a slot torn between two writers fails one check or the other.
type slot struct {
	keyMove atomic.Uint64 // the key's low half, and the move
	entry   atomic.Uint64
}

// bucket fills one cache line.
type bucket [4]slot

// Table maps Zobrist keys to entries and best moves.
type Table struct {
	buckets    []bucket
	generation uint8

	keepDeeperBy, depthPerGeneration int
}

// New returns an empty table in zeroed memory.
func New(bytes []byte) Table { return Table{buckets: memory.As[bucket](bytes)} }

// NewSearch ages all entries, so that they give way to the next search's.
func (t *Table) NewSearch(params *param.AlphaBeta) {
	t.generation = (t.generation + 1) % generations
	t.keepDeeperBy, t.depthPerGeneration = params.TTKeepDeeperBy, params.TTDepthPerGeneration
}

func (t *Table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

// Prefetch starts to bring a key's bucket into the cache.
func (t *Table) Prefetch(key uint64) { memory.Prefetch(unsafe.Pointer(t.bucket(key))) }

// Probe returns a position's entry, or [Miss]. Keys can collide, so the move may be illegal.
func (t *Table) Probe(key uint64) (Entry, movegen.Move) {
	b := t.bucket(key)
	for i := range b {
		if keyMove := b[i].keyMove.Load(); uint32(keyMove) == uint32(key) {
			if e := Entry(b[i].entry.Load()); e.check() == uint16(key>>24) {
				return e, movegen.Move(keyMove >> 32)
			}
		}
	}
	return Miss, movegen.NoMove
}

// Store replaces the position's own slot, or else the one whose depth is worth least for its age.
// A search that misses a position's mate does not erase it, or an announced mate could be lost on the way.
func (t *Table) Store(key uint64, e Entry, move movegen.Move) {
	b := t.bucket(key)
	victim, least := &b[0], math.MaxInt
	for i := range b {
		s := &b[i]
		keyMove, old := s.keyMove.Load(), Entry(s.entry.Load())
		if uint32(keyMove) == uint32(key) {
			if old.HasMate() && !e.matesAsSoonAs(old) {
				return
			}
			if move != movegen.NoMove && move != movegen.Move(keyMove>>32) {
				s.keyMove.Store(pack(key, move))
			}
			if e.Bound() == Exact || e.Depth()+t.keepDeeperBy > old.Depth() || old.generation() != t.generation {
				s.entry.Store(t.stamp(key, e))
			}
			return
		}
		if old == Miss {
			victim = s
			break
		}
		age := int((t.generation - old.generation()) % generations)
		if worth := old.Depth() - t.depthPerGeneration*age; worth < least {
			victim, least = s, worth
		}
	}
	victim.keyMove.Store(pack(key, move))
	victim.entry.Store(t.stamp(key, e))
}

func pack(key uint64, move movegen.Move) uint64 { return uint64(move)<<32 | uint64(uint32(key)) }

func (t *Table) stamp(key uint64, e Entry) uint64 {
	return uint64(e) | uint64(t.generation)<<43 | key>>24<<48
}

// Hashfull samples how many slots in a thousand this search has written.
func (t *Table) Hashfull() (perMille int) {
	for i := range 1000 / len(bucket{}) {
		for j := range t.buckets[i] {
			if e := Entry(t.buckets[i][j].entry.Load()); e != Miss && e.generation() == t.generation {
				perMille++
			}
		}
	}
	return perMille
}
