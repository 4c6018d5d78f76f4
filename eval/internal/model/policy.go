package model

import (
	"fmt"

	"github.com/baiqi-engine/baiqi/movegen"
)

// A policy's fixed-point scales. Its inputs have the NNUE's.
const (
	PolicyOutputScale = 32
	LogitScale        = 256 // the lead of a move that is e times as likely as another
)

// Policy is a small network that guesses which move a search will choose. The side to play sums the rows of its
// placements, which are clipped and squared as in an NNUE. A move's logit is the sum of two outputs, for
// its piece on the point that it leaves and on the one that it reaches, and of a weight for each of its motifs.
type Policy struct {
	Width int
	Flip  Flip

	Inputs               []int16 // Width for each input
	Biases               []int16 // Width
	Departures, Arrivals []int16 // likewise for each input, of which only the mover's own pieces are used
	Motifs               []int16 // for each perspective, one for each of the game's
}

// CheckPolicyWidth refuses a width that the kernels cannot take.
func CheckPolicyWidth(width int) error {
	if width < WidthStep || width > maxWidth || width%WidthStep != 0 {
		return fmt.Errorf("a policy's width is a multiple of %d up to %d, not %d", WidthStep, maxWidth, width)
	}
	return nil
}

// PolicyFeatures numbers a policy's inputs for one game.
type PolicyFeatures struct {
	*FeatureSet
	motifKinds int
}

// NewPolicyFeatures derives them from the game's definition.
func NewPolicyFeatures(v *movegen.Variant, flip Flip) PolicyFeatures {
	f, _ := NewFeatureSet(v, Architecture{OutputBuckets: 1}, flip) // every game has what this one needs
	return PolicyFeatures{f, v.MotifKinds()}
}

// Motifs counts the weights that motifs have.
func (f PolicyFeatures) Motifs() int { return f.Perspectives * f.motifKinds }

// FirstMotif returns where a side's begin.
func (f PolicyFeatures) FirstMotif(side movegen.Color) int {
	return int(side) % f.Perspectives * f.motifKinds
}

func (p *Policy) fits(v *movegen.Variant) bool {
	f := NewPolicyFeatures(v, p.Flip)
	return len(p.Inputs) == f.Inputs()*p.Width && len(p.Motifs) == f.Motifs()
}

// numbers lists the policy's arrays in a file's order.
func (p *Policy) numbers() [][]int16 {
	return [][]int16{p.Inputs, p.Biases, p.Departures, p.Arrivals, p.Motifs}
}
