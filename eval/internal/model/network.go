package model

// The NNUE's fixed-point scales.
const (
	InputScale = 255 // an accumulator of this much is a fully active neuron
	MaxOutput  = 127 // so that an output weight times an activation fits 16 bits
	ScoreScale = 400 // the score of an output of 1, at which the odds of winning are e to 1

	// MinOutputScale is the only scale of version 1. Past MaxOutputScale a won position could overflow 32 bits.
	MinOutputScale, MaxOutputScale = 64, 256
)

// Network is an NNUE. Each side sums its inputs' rows into an accumulator, and the side to play adds
// its relations' rows. Both are clipped and squared (SCReLU) and feed one output, the side to play's first.
type Network struct {
	Architecture
	Flip        Flip
	OutputScale int

	Inputs    []int16 // Width for each input. A file's has room for a row more, which spares play a copy
	Biases    []int16 // Width
	Outputs   []int16 // 2*Width for each output bucket
	Offsets   []int32 // one for each output bucket
	Relations []int16 // RelationWidth for each relation
}
