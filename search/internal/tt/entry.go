package tt

import "github.com/baiqi-engine/baiqi/search/internal/value"

// Bound says how a stored score relates to the true one.
type Bound uint8

// An exact score is both bounds at once.
const (
	Lower Bound = 1 << iota
	Upper
	Exact = Lower | Upper
)

// BoundOf returns what a fail-soft search with a window knows of its score.
func BoundOf(score, alpha, beta int) Bound {
	switch {
	case score >= beta:
		return Lower
	case score > alpha:
		return Exact
	}
	return Upper
}

// Settles reports whether a score with this bound tells on which side of a threshold the true one lies.
func (b Bound) Settles(score, threshold int) bool {
	if score >= threshold {
		return b&Lower != 0
	}
	return b&Upper != 0
}

// Entry is what the table knows of a position, in one word:
//
//	bits  0–15  score          40–41  bound          43–47  generation
//	     16–31  static eval       42  was a PV node  48–63  part of the key
//	     32–39  depth
type Entry uint64

// Miss is the entry of a position that is not in the table. It has no bound.
const Miss Entry = 0

// depthBias keeps every stored entry apart from Miss.
const depthBias = 1

// NewEntry packs what a search found at a ply. The static eval may be [value.None].
// A search counts a win's distance from its root, and the table from the position itself, which may come again at any ply.
func NewEntry(score, ply, staticEval, depth int, bound Bound, pv bool) Entry {
	e := Entry(uint16(value.Nearer(score, ply))) | Entry(uint16(staticEval))<<16 | Entry(uint8(depth+depthBias))<<32 | Entry(bound)<<40
	if pv {
		e |= 1 << 42
	}
	return e
}

// EvalEntry has a static eval alone, and so no bound.
func EvalEntry(staticEval int) Entry { return NewEntry(0, 0, staticEval, 0, 0, false) }

// Score returns the score of the position when it is met at a ply.
func (e Entry) Score(ply int) int { return value.Nearer(int(int16(e)), -ply) }

// StaticEval returns the stored static eval, if there is one.
func (e Entry) StaticEval() (eval int, ok bool) {
	eval = int(int16(e >> 16))
	return eval, e != Miss && eval != value.None
}

// Depth returns the depth that was searched.
func (e Entry) Depth() int { return int(uint8(e>>32)) - depthBias }

// Bound returns what the score is.
func (e Entry) Bound() Bound { return Bound(e>>40) & Exact }

// HasMate reports whether the entry proves a mate, for either side.
func (e Entry) HasMate() bool {
	score := int(int16(e))
	return value.IsMate(score) && e.Bound().Settles(score, 0)
}

func (e Entry) matesAsSoonAs(old Entry) bool {
	return e.HasMate() && value.MatePlies(e.Score(0)) <= value.MatePlies(old.Score(0))
}

// WasPV reports whether the position has been on a principal variation.
func (e Entry) WasPV() bool { return e&(1<<42) != 0 }

func (e Entry) generation() uint8 { return uint8(e>>43) % generations }
func (e Entry) check() uint16     { return uint16(e >> 48) }
