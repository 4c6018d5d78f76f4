// Package oneword holds the bitboards and route tables that the families whose
// boards fit one word, plain and xiangning, are built on.
package oneword

import (
	"math/bits"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

// Points is the most points that a board has.
const Points = 64

// Bit returns the set of one point.
func Bit(sq board.Square) uint64 { return 1 << (sq % Points) }

// First returns the lowest point of a set that is not empty.
func First(set uint64) board.Square { return board.Square(bits.TrailingZeros64(set)) % Points }

// SetOf returns the set of some points.
func SetOf(squares []board.Square) (set uint64) {
	for _, sq := range squares {
		set |= Bit(sq)
	}
	return set
}

// AppendMoves appends a simple move from a point to each of the ends.
// Simple moves add and scale as pairs of points do, which takes fewer instructions than packing each anew.
func AppendMoves(list []board.Move, from board.Square, ends uint64) []board.Move {
	for start := board.NewMove(from, 0); ends != 0; ends &= ends - 1 {
		list = append(list, start+board.Move(bits.TrailingZeros64(ends))*board.NewMove(0, 1))
	}
	return list
}

// AppendShifted appends a simple move once for each point of a set, with that point added to both its ends.
func AppendShifted(list []board.Move, m board.Move, shifts uint64) []board.Move {
	for ; shifts != 0; shifts &= shifts - 1 {
		list = append(list, m+board.Move(bits.TrailingZeros64(shifts))*board.NewMove(1, 1))
	}
	return list
}

// Board is a state with its bitboards.
type Board struct {
	board.State
	ByColor [2]uint64
	ByPiece [board.Pieces]uint64
}

// NewBoard builds the bitboards of a state.
func NewBoard(s *board.State) Board {
	b := Board{State: *s}
	for sq, piece := range b.Points[:Points] {
		b.Toggle(piece, Bit(board.Square(sq)))
	}
	return b
}

// Base returns the embedded state.
func (b *Board) Base() *board.State { return &b.State }

// Occupied returns the points that hold a piece.
func (b *Board) Occupied() uint64 { return b.ByColor[board.Red] | b.ByColor[board.Black] }

// PointsOf returns the points that hold any of some pieces.
func (b *Board) PointsOf(pieces []board.Piece) (set uint64) {
	for _, piece := range pieces {
		set |= b.ByPiece[piece%board.Pieces]
	}
	return set
}

// Toggle adds a piece to the bitboards, or takes it out. NoPiece changes nothing.
func (b *Board) Toggle(piece board.Piece, where uint64) {
	if piece != board.NoPiece {
		b.ByPiece[piece%board.Pieces] ^= where
		b.ByColor[piece.Color()] ^= where
	}
}

// Put replaces a point's content within a move, and returns what stood there.
func (b *Board) Put(sq board.Square, piece board.Piece) board.Piece {
	old := b.Set(sq, piece)
	b.Toggle(old, Bit(sq))
	b.Toggle(piece, Bit(sq))
	return old
}

// Carry takes a piece to a point within a move, and returns its victim, if any.
func (b *Board) Carry(from, to board.Square) board.Piece {
	piece := b.Set(from, board.NoPiece)
	victim := b.Set(to, piece)
	b.Toggle(piece, Bit(from)|Bit(to))
	if victim != board.NoPiece {
		b.Toggle(victim, Bit(to))
		b.ResetHalfmoveClock()
	}
	return victim
}

// Rearrange is Edit, but for the judging.
func (b *Board) Rearrange(changes []board.Change, side board.Color) {
	for _, c := range changes {
		b.Put(c.Square, c.New)
	}
	b.Restart(side)
}

// Unmake takes back the last move.
func (b *Board) Unmake() {
	changes := b.Changes()
	if len(changes) == 2 && changes[0].New == board.NoPiece && changes[0].Old == changes[1].New { // one piece was carried
		from, to := changes[0], changes[1]
		b.Points[to.Square], b.Points[from.Square] = to.Old, from.Old
		b.Toggle(from.Old, Bit(from.Square)^Bit(to.Square))
		b.Toggle(to.Old, Bit(to.Square))
		b.Pop()
		return
	}
	for i := len(changes) - 1; i >= 0; i-- {
		c := changes[i]
		b.Points[c.Square] = c.Old
		b.Toggle(c.New, Bit(c.Square))
		b.Toggle(c.Old, Bit(c.Square))
	}
	b.Pop()
}
