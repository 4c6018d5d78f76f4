// Package model is what play and training share: the shape of an evaluation's
// numbers, the features that they weigh, and the files that hold them.
package model

import (
	"fmt"

	"github.com/baiqi-engine/baiqi/movegen"
)

// Model is one game's evaluation: exactly one of Linear and Network is set.
type Model struct {
	Game     string // its name, for messages
	Identity uint64 // the game's Variant.Identity
	Linear   Linear
	Network  *Network
	Policy   *Policy // may be nil
}

// Check returns an error if the model was made for other rules.
func (m *Model) Check(v *movegen.Variant) error {
	switch {
	case m.Identity == v.Identity() && m.fits(v) && (m.Policy == nil || m.Policy.fits(v)):
		return nil
	case m.Game == v.Name():
		return fmt.Errorf("the weights are for another definition of %s", v.Name())
	}
	return fmt.Errorf("the weights are for %q, not %s", m.Game, v.Name())
}

func (m *Model) fits(v *movegen.Variant) bool {
	n := m.Network
	if n == nil {
		return len(m.Linear) == ShapeOf(v).Features()
	}
	f, err := NewFeatureSet(v, n.Architecture, n.Flip)
	return err == nil && len(n.Inputs) == f.Inputs()*n.Width && len(n.Relations) == f.Relations()*n.RelationWidth
}

// Shape numbers a game's features.
type Shape struct {
	Points, Pieces, Terms int
	Army                  int // the pieces on the board at the start
}

// firstPiece is the lowest Piece; the others follow without gaps.
const firstPiece = 2

// ShapeOf returns a game's shape.
func ShapeOf(v *movegen.Variant) Shape {
	return Shape{Points: v.Files() * v.Ranks(), Pieces: len(v.Pieces()), Terms: len(v.Terms()), Army: v.Start().PieceCount()}
}

// Placements counts the features that are a piece on a point.
func (s Shape) Placements() int { return s.Pieces * s.Points }

// Placement returns the feature of a piece on a point.
func (s Shape) Placement(piece movegen.Piece, sq movegen.Square) int {
	return int(piece-firstPiece)*s.Points + int(sq)
}

// Term returns the feature of one side's count of a term.
func (s Shape) Term(side movegen.Color, term int) int {
	return s.Placements() + int(side)*s.Terms + term
}

// Tempo returns the feature of a side's being to play.
func (s Shape) Tempo(side movegen.Color) int { return s.Placements() + 2*s.Terms + int(side) }

// Features counts the features of a linear model.
func (s Shape) Features() int { return s.Tempo(movegen.Black) + 1 }
