package search

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/memory"
)

// bound says how a stored score relates to the true one.
type bound uint8

const (
	lowerBound bound = 1 << iota
	upperBound
	exact = lowerBound | upperBound
)

// admits reports whether a score with this bound settles on which side of a threshold the true one lies.
func (b bound) admits(score, threshold int) bool {
	if score >= threshold {
		return b&lowerBound != 0
	}
	return b&upperBound != 0
}

func boundOf(score, alpha, beta int) bound {
	switch {
	case score >= beta:
		return lowerBound
	case score > alpha:
		return exact
	}
	return upperBound
}

// entry is what the table knows of a position, in one word: the score, the static
// evaluation, the depth, the bound, whether it lay on a principal variation,
// its age, and sixteen bits of the key. The zero value is a miss.
type entry uint64

const (
	ages      = 32
	depthBias = 1 // so that no stored entry is zero
)

func newEntry(score, static, depth int, b bound, pv bool) entry {
	e := entry(uint16(score)) | entry(uint16(static))<<16 | entry(uint8(depth+depthBias))<<32 | entry(b)<<40
	if pv {
		e |= 1 << 42
	}
	return e
}

func (e entry) static() int   { return int(int16(e >> 16)) }
func (e entry) depth() int    { return int(uint8(e>>32)) - depthBias }
func (e entry) bound() bound  { return bound(e>>40) & exact }
func (e entry) wasPV() bool   { return e&(1<<42) != 0 }
func (e entry) age() uint8    { return uint8(e>>43) % ages }
func (e entry) check() uint16 { return uint16(e >> 48) }

// score counts a forced end from the root again; the table counts it from its own position.
func (e entry) score(ply int) int { return shiftDecisive(int(int16(e)), -ply) }

func shiftDecisive(score, plies int) int {
	switch {
	case score >= decisive:
		return min(max(score+plies, decisive), mate)
	case score <= -decisive:
		return min(max(score-plies, -mate), -decisive)
	}
	return score
}

// slot is two words, each with its own part of the key, so that threads need no
// lock: a torn slot fails one check or the other.
type slot struct {
	lock  atomic.Uint64 // the key's low half, and the move
	entry atomic.Uint64
}

// bucket fills one cache line.
type bucket [4]slot

// table is the transposition table that all threads share.
type table struct {
	buckets []bucket
	age     uint8
}

func (t *table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (t *table) prefetch(key uint64) { memory.Prefetch(unsafe.Pointer(t.bucket(key))) }

func (t *table) probe(key uint64) (entry, movegen.Move) {
	b := t.bucket(key)
	for i := range b {
		if lock := b[i].lock.Load(); uint32(lock) == uint32(key) {
			if e := entry(b[i].entry.Load()); e.check() == uint16(key>>24) {
				return e, movegen.Move(lock >> 32)
			}
		}
	}
	return 0, movegen.NoMove
}

// store replaces the position's own slot, or else the one whose depth is worth least for its age.
func (t *table) store(key uint64, e entry, move movegen.Move) {
	b := t.bucket(key)
	victim, least := &b[0], infinity
	for i := range b {
		s := &b[i]
		lock, old := s.lock.Load(), entry(s.entry.Load())
		if uint32(lock) == uint32(key) {
			if move != movegen.NoMove && move != movegen.Move(lock>>32) {
				s.lock.Store(uint64(move)<<32 | uint64(uint32(key)))
			}
			if e.bound() == exact || e.depth()+keepDeeperBy > old.depth() || old.age() != t.age {
				s.entry.Store(t.stamp(key, e))
			}
			return
		}
		if worth := old.depth() - depthPerAge*int((t.age-old.age())%ages); worth < least || old == 0 {
			if victim, least = s, worth; old == 0 {
				break
			}
		}
	}
	victim.lock.Store(uint64(move)<<32 | uint64(uint32(key)))
	victim.entry.Store(t.stamp(key, e))
}

func (t *table) stamp(key uint64, e entry) uint64 { return uint64(e) | uint64(t.age)<<43 | key>>24<<48 }

// fullness samples how many slots in a thousand this search has written.
func (t *table) fullness() (perMille int) {
	for i := range 1000 / len(bucket{}) {
		for j := range t.buckets[i] {
			if e := entry(t.buckets[i][j].entry.Load()); e != 0 && e.age() == t.age {
				perMille++
			}
		}
	}
	return perMille
}
