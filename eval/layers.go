package eval

import (
	"slices"

	"github.com/baiqi-engine/baiqi/eval/internal/kernel"
	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

// layers is a network laid out for play. All evaluators of the same weights share it.
type layers struct {
	*model.Network
	features *model.FeatureSet
	viewMask model.Key
	inputs   []int16          // and then a row of zeros, which stands for no piece
	views    [2][]view        // by side, in the feature set's order
	outputs  [][2]outputLayer // by bucket and the side to play
}

// view is one way of seeing the board, with the start of each placement's row worked out.
type view struct {
	*model.View
	placements [model.PieceCodes][model.Squares]int32
}

// outputLayer has Red's half first, as the accumulators do. The neurons that take relations are
// zero there, and have their weights in related.
type outputLayer struct {
	weights, related []int16
	offset           int64
}

func newLayers(network *model.Network, v *movegen.Variant) *layers {
	features, _ := model.NewFeatureSet(v, network.Architecture, network.Flip) // as Check has
	l := &layers{
		Network: network, features: features, viewMask: features.ViewMask(),
		inputs: append(network.Inputs, make([]int16, network.Width)...),
	}
	for side := range movegen.Color(2) {
		views := features.Views(side)
		l.views[side] = make([]view, len(views))
		for i := range views {
			l.views[side][i].layOut(&views[i], v, l.Width)
			for sq := range model.Squares {
				l.views[side][i].placements[movegen.NoPiece][sq] = int32(len(l.Inputs))
			}
		}
	}
	for bucket, offset := range network.Offsets {
		width, related := network.Width, network.RelationWidth
		weights := network.Outputs[bucket*2*width:][:2*width]
		ours, theirs := slices.Concat(make([]int16, related), weights[related:width]), weights[width:]
		l.outputs = append(l.outputs, [2]outputLayer{
			{slices.Concat(ours, theirs), weights, int64(offset)},
			{slices.Concat(theirs, ours), weights, int64(offset)},
		})
	}
	return l
}

func (l *layers) viewsOf(key model.Key) [2]*view {
	return [2]*view{
		&l.views[movegen.Red][l.features.ViewIndex(key, movegen.Red)],
		&l.views[movegen.Black][l.features.ViewIndex(key, movegen.Black)],
	}
}

func (v *view) layOut(seen *model.View, variant *movegen.Variant, width int) {
	v.View = seen
	for _, piece := range variant.Pieces() {
		for sq := range movegen.Square(variant.Files() * variant.Ranks()) {
			v.placements[piece][sq] = int32(seen.Input(piece, sq) * width)
		}
	}
}

func (v *view) appendRows(rows []int32, p *movegen.Position) []int32 {
	for sq, piece := range p.Pieces() {
		rows = append(rows, v.row(piece, sq))
	}
	return rows
}

func (v *view) row(piece movegen.Piece, sq movegen.Square) int32 {
	return v.placements[piece%model.PieceCodes][sq]
}

func (v *view) delta(lifted, c movegen.Change) kernel.Delta {
	return kernel.Delta{Plus: v.row(c.New, c.Square), Minus1: v.row(c.Old, c.Square), Minus2: v.row(lifted.Old, lifted.Square)}
}
