package orthodox

import (
	"math/bits"
	"unsafe"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

const (
	files  = 9
	ranks  = 10
	points = files * ranks
	half   = points / 2

	// slots sizes tables so that a square masked by slots-1 needs no bounds check.
	slots = 128
)

// bitboard holds Red's half of the board in lo and Black's in hi, 45 bits each,
// so that no rank straddles the words.
type bitboard struct{ lo, hi uint64 }

var (
	everywhere = bitboard{1<<half - 1, 1<<half - 1}
	singles    = func() (table [board.Squares]bitboard) {
		for i := range half {
			table[i].lo, table[half+i].hi = 1<<i, 1<<i
		}
		return table
	}()
)

func (b bitboard) or(c bitboard) bitboard      { return bitboard{b.lo | c.lo, b.hi | c.hi} }
func (b bitboard) and(c bitboard) bitboard     { return bitboard{b.lo & c.lo, b.hi & c.hi} }
func (b bitboard) xor(c bitboard) bitboard     { return bitboard{b.lo ^ c.lo, b.hi ^ c.hi} }
func (b bitboard) without(c bitboard) bitboard { return bitboard{b.lo &^ c.lo, b.hi &^ c.hi} }
func (b bitboard) meets(c bitboard) bool       { return b.lo&c.lo|b.hi&c.hi != 0 }
func (b bitboard) has(sq board.Square) bool    { return b.meets(singles[sq]) }
func (b bitboard) any() bool                   { return b.lo|b.hi != 0 }
func (b bitboard) count() int                  { return bits.OnesCount64(b.lo) + bits.OnesCount64(b.hi) }

// folded returns the one word of a set that lies in one half.
func (b bitboard) folded() uint64 { return b.lo | b.hi }

// bit returns 1 if the set has a point, which is given as a half and a place in it. That is quicker than has, for a set in memory.
func (b *bitboard) bit(half, place int) int {
	return int((*[2]uint64)(unsafe.Pointer(b))[half&1] >> (place & 63) & 1)
}

// first returns the lowest point of a set that is not empty.
func (b bitboard) first() board.Square {
	word, base := b.lo, 0
	if word == 0 {
		word, base = b.hi, half
	}
	return board.Square(base + bits.TrailingZeros64(word))
}

// rest returns the set without its lowest point.
func (b bitboard) rest() bitboard {
	lo, borrow := bits.Sub64(b.lo, 1, 0)
	return bitboard{b.lo & lo, b.hi & (b.hi - borrow)}
}
