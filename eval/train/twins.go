package train

import (
	"iter"
	"math"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

// twinInput is an input, the other game's that it is most like, and how much of that one it is worth.
type twinInput struct {
	input, source int
	scale         float32
}

// twins yields one for each placement of a game, as two views number them. It leaves out the pieces that only the other side has,
// whose rows then stay zero, and take no room in a file.
func twins(v, other *movegen.Variant, view, otherView *model.View) iter.Seq[twinInput] {
	images, inArmy := overlay(v, other), map[movegen.Piece]bool{}
	for _, piece := range v.Start().Pieces() {
		inArmy[piece] = true
	}
	return func(yield func(twinInput) bool) {
		for _, piece := range v.Pieces() {
			if !inArmy[piece] && v.Form(piece) == movegen.Ordinary && v.Identity() != other.Identity() {
				continue
			}
			twin, scale := counterpart(v, other, piece)
			for sq, image := range images {
				if !yield(twinInput{view.Input(piece, movegen.Square(sq)), otherView.Input(twin, image), scale}) {
					return
				}
			}
		}
	}
}

// namesake returns the other game's piece with the same letter, or NoPiece.
func namesake(v, other *movegen.Variant, piece movegen.Piece) movegen.Piece {
	for _, candidate := range other.Pieces() {
		if other.Look(candidate).FEN == v.Look(piece).FEN {
			return candidate
		}
	}
	return movegen.NoPiece
}

// counterpart returns the other game's piece that one is most like, and how much of it that one is
// worth: its namesake, or else the nearest in value, or a general for any form of a general.
func counterpart(v, other *movegen.Variant, piece movegen.Piece) (twin movegen.Piece, scale float32) {
	if twin = namesake(v, other, piece); twin != movegen.NoPiece {
		return twin, 1
	}
	least := math.Inf(1)
	for _, candidate := range other.Pieces() {
		ratio := float64(v.Value(piece)) / float64(other.Value(candidate))
		if gap := math.Abs(math.Log(ratio)); candidate.Color() == piece.Color() && gap < least {
			twin, scale, least = candidate, float32(ratio), gap
		}
	}
	return twin, scale
}

// overlay maps each point to one of the other game's board, so that the set-ups of the pieces that both have coincide.
func overlay(v, other *movegen.Variant) []movegen.Square {
	files, ranks := footprint(v, other)
	otherFiles, otherRanks := footprint(other, v)
	images := make([]movegen.Square, v.Files()*v.Ranks())
	for sq := range images {
		file, rank := files.project(sq%v.Files(), otherFiles, other.Files()), ranks.project(sq/v.Files(), otherRanks, other.Ranks())
		images[sq] = movegen.Square(rank*other.Files() + file)
	}
	return images
}

type span struct{ first, last int }

func (s span) project(at int, onto span, limit int) int {
	if s.first < s.last {
		at = onto.first + int(math.Round(float64((at-s.first)*(onto.last-onto.first))/float64(s.last-s.first)))
	}
	return min(max(at, 0), limit-1)
}

// footprint bounds the starting points of the pieces that another game has too.
func footprint(v, other *movegen.Variant) (files, ranks span) {
	files, ranks = span{v.Files(), 0}, span{v.Ranks(), 0}
	start := v.Start()
	for sq := range v.Files() * v.Ranks() {
		if piece := start.At(movegen.Square(sq)); piece != movegen.NoPiece && namesake(v, other, piece) != movegen.NoPiece {
			file, rank := sq%v.Files(), sq/v.Files()
			files, ranks = span{min(files.first, file), max(files.last, file)}, span{min(ranks.first, rank), max(ranks.last, rank)}
		}
	}
	return files, ranks
}
