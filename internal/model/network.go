package model

import "github.com/baiqi-engine/baiqi/movegen"

// The network's fixed-point scales.
const (
	InputScale  = 255 // an accumulator of this much is a fully active neuron
	OutputScale = 64
	MaxOutput   = 127 // so that an output weight times an activation fits 16 bits
	ScoreScale  = 400 // the score of an output of 1, at which the odds of winning are e to 1

	Buckets   = 4 // output layers, chosen by the number of pieces
	WidthStep = 32
	MaxWidth  = 1024
)

// Flip says how Black sees the board.
type Flip uint8

// Where the sides are alike, Black sees itself as Red on a flipped board, and
// shares Red's inputs. Otherwise it has inputs of its own.
const (
	NoFlip    Flip = iota
	FlipRanks      // rank 1 and the last change places
	HalfTurn
)

// Network has one hidden layer, which each side feeds with the placements as it
// sees them. The squares of its clipped values, the side to play's first, feed one output.
type Network struct {
	Width   int
	Flip    Flip
	Inputs  []int16 // Width for each input
	Biases  []int16 // Width
	Outputs []int16 // 2*Width for each bucket
	Offsets [Buckets]int32
}

// Inputs counts a network's inputs.
func (s Shape) Inputs(flip Flip) int {
	if flip == NoFlip {
		return 2 * s.Placements()
	}
	return s.Placements()
}

// Input returns the input that a piece on a point is to one side, on a board with so many files.
func (s Shape) Input(flip Flip, files int, viewer movegen.Color, piece movegen.Piece, sq movegen.Square) int {
	switch {
	case viewer == movegen.Red:
		return s.Placement(piece, sq)
	case flip == NoFlip:
		return s.Placements() + s.Placement(piece, sq)
	}
	return s.Placement(piece^1, flip.Apply(files, s.Points, sq))
}

// Apply returns a point's image.
func (f Flip) Apply(files, points int, sq movegen.Square) movegen.Square {
	if f == HalfTurn {
		return movegen.Square(points - 1 - int(sq))
	}
	file := int(sq) % files
	return movegen.Square(points - files - (int(sq) - file) + file)
}

// Bucket returns the output layer for a number of pieces.
func (s Shape) Bucket(pieces int) int { return min(Buckets-1, max(0, pieces-1)*Buckets/s.Army) }
