package search

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/memory"
)

// edge is a turn out of a vertex, with what the playouts through it have found.
type edge struct {
	move    movegen.Move
	prior   float32
	visits  atomic.Uint32
	pending atomic.Int32 // playouts now below it, each a virtual loss
	value   atomic.Int32 // a value, for the side that plays it
}

// vertex is a position. Its edges follow it in memory, by falling prior. It never changes once it is in the index.
type vertex struct {
	keyHigh, keyLow uint32
	next            uint32 // the offset of the next vertex in its chain of the index
	value           value  // its own evaluation
	count           uint32
}

// A vertex takes one cell, as an edge does.
var _ = [1]struct{}{}[unsafe.Sizeof(vertex{})-unsafe.Sizeof(edge{})]

func (v *vertex) edges() []edge { return unsafe.Slice((*edge)(unsafe.Pointer(v)), 1+v.count)[1:] }

// space is an arena of vertices, with an index from keys to them. Edges hold no
// pointers: a playout finds each vertex by its key, so transpositions share one.
type space struct {
	index []atomic.Uint32
	cells []edge
	_     [64]byte
	used  atomic.Int64 // cell 0 stands for none
	_     [64]byte
}

func (s *space) chain(key uint64) *atomic.Uint32 {
	i, _ := bits.Mul64(key, uint64(len(s.index)))
	return &s.index[i]
}

func (s *space) at(offset uint32) *vertex { return (*vertex)(unsafe.Pointer(&s.cells[offset])) }

func (s *space) find(key uint64) *vertex {
	for offset := s.chain(key).Load(); offset != 0; {
		v := s.at(offset)
		if v.keyHigh == uint32(key>>32) && v.keyLow == uint32(key) {
			return v
		}
		offset = v.next
	}
	return nil
}

// add makes a vertex with the edges that fill sets, or returns nil if there is no room.
func (s *space) add(key uint64, own value, count int, fill func([]edge)) *vertex {
	end := s.used.Add(int64(1 + count))
	if end >= int64(len(s.cells)) {
		return nil
	}
	offset := uint32(end - int64(count))
	v, chain := s.at(offset), s.chain(key)
	*v = vertex{keyHigh: uint32(key >> 32), keyLow: uint32(key), value: own, count: uint32(count)}
	clear(v.edges())
	fill(v.edges())
	for {
		if v.next = chain.Load(); chain.CompareAndSwap(v.next, offset) {
			return v
		}
	}
}

// tree is the graph of a Monte Carlo search, in two spaces. New vertices go
// into one; a vertex of the other is copied over when a playout reaches it. When
// the first is full they change roles, which drops just what has gone unvisited.
// So the search goes on in fixed memory, and from one turn of the game to the next.
type tree struct {
	young, old *space
}

func newTree(bytes []byte) *tree {
	newSpace := func(bytes []byte) *space {
		indexSize := len(bytes) / 64 &^ 63
		return &space{index: memory.As[atomic.Uint32](bytes[:indexSize]), cells: memory.As[edge](bytes[indexSize:])}
	}
	return &tree{newSpace(bytes[:len(bytes)/2]), newSpace(bytes[len(bytes)/2:])}
}

func (t *tree) find(key uint64) *vertex {
	if v := t.young.find(key); v != nil {
		return v
	}
	old := t.old.find(key)
	if old == nil {
		return nil
	}
	if v := t.young.add(key, old.value, int(old.count), func(edges []edge) { copyEdges(edges, old.edges()) }); v != nil {
		return v
	}
	return old
}

func copyEdges(to, from []edge) {
	for i := range to {
		to[i].move, to[i].prior = from[i].move, from[i].prior
		if visits := from[i].visits.Load(); visits > 0 {
			to[i].visits.Store(visits)
			to[i].value.Store(from[i].value.Load())
		}
	}
}

func (t *tree) full() bool { return t.young.used.Load() >= int64(len(t.young.cells)) }

// turnOver needs every playout to have ended.
func (t *tree) turnOver() {
	t.young, t.old = t.old, t.young
	clear(t.young.index)
	t.young.used.Store(0)
}

func (t *tree) fullness() int {
	return int(min(1000, 500*(t.young.used.Load()+t.old.used.Load())/int64(len(t.young.cells))))
}
