package movegen

import (
	"unsafe"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

// These types have twins in package board, which the generators share. They are
// declared again because go doc shows nothing of an alias's methods and fields.

// Color is one of the two sides.
type Color uint8

// Red sits at rank 1 and plays first.
const (
	Red   Color = Color(board.Red)
	Black Color = Color(board.Black)
)

// Other returns the opposing side.
func (c Color) Other() Color { return Color(board.Color(c).Other()) }

// String returns "Red" or "Black".
func (c Color) String() string { return board.Color(c).String() }

// Square is a point of the board: rank*files + file, both counted from 0.
// [Variant.PointName] and [Variant.ParsePoint] turn it into a name and back.
type Square uint8

// Piece is a kind of piece together with its owner. It has a meaning only in
// its own game: see [Variant.ParsePiece], [Variant.Role] and [Variant.Look].
type Piece uint8

// NoPiece is an empty point.
const NoPiece Piece = Piece(board.NoPiece)

// Color returns the piece's owner.
func (p Piece) Color() Color { return Color(board.Piece(p).Color()) }

// Kind returns a number, from 1, that Red's and Black's pieces of one kind share.
func (p Piece) Kind() int { return board.Piece(p).Kind() }

// Move is one whole turn, however many legs it has. It has a meaning only in
// the position that produced it, and is not to be stored: store its [Position.Text].
type Move uint32

// NoMove is no move of any game.
const NoMove Move = Move(board.NoMove)

func simpleMove(from, to Square) Move {
	return Move(board.NewMove(board.Square(from), board.Square(to)))
}

// From returns the point that the piece leaves. Of several legs, it speaks for one that captures, if any does.
func (m Move) From() Square { return Square(board.Move(m).From()) }

// To returns the point that the same piece arrives on.
func (m Move) To() Square { return Square(board.Move(m).To()) }

// isCompound reports whether the move does more than carry one piece to an empty point or onto its victim.
func (m Move) isCompound() bool { return board.Detail(board.Move(m)) != 0 }

// Stage selects a part of the legal moves, for staged move generation.
type Stage uint8

// Captures are the moves that win material, exchanges included; Quiets are the rest.
const (
	Captures Stage = Stage(board.Captures)
	Quiets   Stage = Stage(board.Quiets)
	All      Stage = Stage(board.All)
)

// Change records that a move replaced a point's content. Either piece may be [NoPiece].
type Change struct {
	Square   Square
	Old, New Piece
}

// Term is something that a game counts for each side because it bears on winning, such as mobility.
type Term struct {
	Name  string
	Prior int // what one unit is worth to its side before any training
}

// Counts holds the value of each of a game's [Variant.Terms], by side.
type Counts [2][16]int16

// recast gives a slice the twin of its element type. A copy at every node would slow the search.
func recast[To, From Square | board.Square | Piece | board.Piece | Move | board.Move | Change | board.Change | Relation | board.Relation | Region | board.Region | Motifs | board.Motifs](list []From) []To {
	return *(*[]To)(unsafe.Pointer(&list))
}
