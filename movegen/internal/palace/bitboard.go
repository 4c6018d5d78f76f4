package palace

import (
	"math/bits"
	"unsafe"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
)

// bitboard is a set of up to 192 points. Named fields stay in registers, where an array would not.
type bitboard struct{ lo, mid, hi uint64 }

var (
	everywhere = bitboard{^uint64(0), ^uint64(0), ^uint64(0)}

	singles, below = func() (singles, below [board.Squares]bitboard) {
		for i := range 64 {
			singles[i].lo, singles[64+i].mid, singles[128+i].hi = 1<<i, 1<<i, 1<<i
		}
		for sq := 1; sq < board.Squares; sq++ {
			below[sq] = below[sq-1].or(singles[sq-1])
		}
		return singles, below
	}()
)

func (b bitboard) or(c bitboard) bitboard  { return bitboard{b.lo | c.lo, b.mid | c.mid, b.hi | c.hi} }
func (b bitboard) and(c bitboard) bitboard { return bitboard{b.lo & c.lo, b.mid & c.mid, b.hi & c.hi} }
func (b bitboard) xor(c bitboard) bitboard { return bitboard{b.lo ^ c.lo, b.mid ^ c.mid, b.hi ^ c.hi} }

func (b bitboard) without(c bitboard) bitboard {
	return bitboard{b.lo &^ c.lo, b.mid &^ c.mid, b.hi &^ c.hi}
}

func (b bitboard) meets(c bitboard) bool    { return b.lo&c.lo|b.mid&c.mid|b.hi&c.hi != 0 }
func (b bitboard) has(sq board.Square) bool { return b.meets(singles[sq]) }
func (b bitboard) any() bool                { return b.lo|b.mid|b.hi != 0 }
func (b *bitboard) add(sq board.Square)     { *b = b.or(singles[sq]) }

// bit returns 1 if the set has a point. That is quicker than has, for a set in memory.
func (b *bitboard) bit(sq board.Square) int {
	return int((*[3]uint64)(unsafe.Pointer(b))[sq/64] >> (sq % 64) & 1)
}

func (b bitboard) count() int {
	return bits.OnesCount64(b.lo) + bits.OnesCount64(b.mid) + bits.OnesCount64(b.hi)
}

// first returns the lowest point of a set that is not empty.
func (b bitboard) first() board.Square {
	word, base := b.hi, 128
	if b.mid != 0 {
		word, base = b.mid, 64
	}
	if b.lo != 0 {
		word, base = b.lo, 0
	}
	return board.Square(base + bits.TrailingZeros64(word))
}

// pastLast returns the highest point plus one, or 0 for the empty set.
func (b bitboard) pastLast() board.Square {
	word, base := b.lo, 0
	if b.mid != 0 {
		word, base = b.mid, 64
	}
	if b.hi != 0 {
		word, base = b.hi, 128
	}
	return board.Square(base + bits.Len64(word))
}

func (b bitboard) minusOne() bitboard {
	lo, borrow := bits.Sub64(b.lo, 1, 0)
	mid, borrow := bits.Sub64(b.mid, 0, borrow)
	return bitboard{lo, mid, b.hi - borrow}
}

// rest returns the set without its lowest point.
func (b bitboard) rest() bitboard { return b.and(b.minusOne()) }

func setOf(squares ...board.Square) (set bitboard) {
	for _, sq := range squares {
		set.add(sq)
	}
	return set
}

func setOfZone(zone *definition.Zone) (set bitboard) {
	for sq, in := range zone {
		if in {
			set.add(board.Square(sq))
		}
	}
	return set
}

// words is a set that stays in memory, and is quicker to ask about single points.
type words [board.Squares / 64]uint64

func (b bitboard) words() words { return words{b.lo, b.mid, b.hi} }

// bit has a point's bit as its lowest.
func (w *words) bit(sq board.Square) uint64 { return w[sq/64] >> (sq % 64) }
