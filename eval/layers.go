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
			l.layOut(&l.views[side][i], &views[i], v)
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

func (l *layers) layOut(rows *view, seen *model.View, v *movegen.Variant) {
	rows.View = seen
	for sq := range movegen.Square(l.features.Points) {
		for _, piece := range v.Pieces() {
			rows.placements[piece][sq] = int32(seen.Input(piece, sq) * l.Width)
		}
	}
	for sq := range model.Squares {
		rows.placements[movegen.NoPiece][sq] = int32(len(l.Inputs))
	}
}

func (l *layers) viewsOf(key model.Key) [2]*view {
	return [2]*view{
		&l.views[movegen.Red][l.features.ViewIndex(key, movegen.Red)],
		&l.views[movegen.Black][l.features.ViewIndex(key, movegen.Black)],
	}
}

func (v *view) row(piece movegen.Piece, sq movegen.Square) int32 {
	return v.placements[piece%model.PieceCodes][sq]
}

func (v *view) delta(lifted, c movegen.Change) kernel.Delta {
	return kernel.Delta{Plus: v.row(c.New, c.Square), Minus1: v.row(c.Old, c.Square), Minus2: v.row(lifted.Old, lifted.Square)}
}
