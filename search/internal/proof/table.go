package proof

import (
	"math"
	"math/bits"
	"unsafe"
)

// The table is so many times smaller than Hash, within these MiB.
const hashShare, leastMiB, mostMiB = 4, 1, 32

// TableMiB returns the size of the table that goes with a Hash.
func TableMiB(hashMiB int) int { return min(max(hashMiB/hashShare, leastMiB), mostMiB) }

// entry is a proof, which serves any goal that is long enough, or else how far one search has got with one allowance of quiet moves.
type entry struct {
	key             uint64
	proof, disproof int32
	search          uint32 // 0 in an empty entry
	plies, quiets   uint8
	work            uint8 // the logarithm of the nodes that it took
}

func (e *entry) isProof() bool { return e.search != 0 && e.proof == 0 }

type bucket [4]entry

// table takes its memory when it is first opened, as the shortest searches never do.
type table struct {
	buckets []bucket
	mib     int
	search  uint32
	inUse   bool // by this search
	dirty   bool
	hasMate bool // one that a search has reported
}

func (t *table) newSearch(hashMiB int) {
	if mib := TableMiB(hashMiB); mib != t.mib {
		*t = table{mib: mib}
	}
	t.inUse = false
}

func (t *table) open(afresh bool) {
	if afresh || t.search == math.MaxUint32 {
		t.clear()
	}
	if t.buckets == nil {
		t.buckets = make([]bucket, t.mib<<20/int(unsafe.Sizeof(bucket{})))
	}
	t.search++
	t.inUse, t.dirty = true, true
}

func (t *table) clear() {
	if t.dirty {
		clear(t.buckets)
	}
	t.search, t.inUse, t.dirty, t.hasMate = 0, false, false, false
}

func (t *table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (t *table) probe(key uint64, g goal) (s status, ok bool) {
	b := t.bucket(key)
	for i := range b {
		switch e := &b[i]; {
		case e.key != key:
		case e.isProof():
			if int(e.plies) <= g.plies {
				return wonIn(int(e.plies)), true
			}
		// A refutation may rest on a repetition, and so on its search's root.
		case e.search == t.search && int(e.quiets) == g.quiets && (e.disproof > 0 || int(e.plies) >= g.plies):
			s, ok = status{numbers{int(e.proof), int(e.disproof)}, int(e.plies)}, true
		}
	}
	return s, ok
}

// store replaces the position's entry of the same kind, or else the one that is cheapest to find again.
func (t *table) store(key uint64, quiets int, s status, nodes uint64) {
	fresh := entry{key, int32(s.proof), int32(s.disproof), t.search, uint8(s.plies), uint8(quiets), uint8(bits.Len64(nodes))}
	b := t.bucket(key)
	victim := &b[0]
	for i := range b {
		e := &b[i]
		if e.key == key && e.isProof() == s.proved() && (s.proved() || e.quiets == fresh.quiets) {
			victim, fresh.work = e, max(fresh.work, e.work)
			break
		}
		if t.worth(e) < t.worth(victim) {
			victim = e
		}
	}
	*victim = fresh
}

func (t *table) worth(e *entry) int {
	const proofBonus, recentSearches = 8, 2 * longestProof
	switch {
	case e.isProof() && t.search-e.search < recentSearches:
		return int(e.work) + proofBonus
	case e.search == t.search:
		return int(e.work)
	}
	return -1
}
