package eval

import (
	"slices"

	"github.com/baiqi-engine/baiqi/eval/internal/kernel"
	"github.com/baiqi-engine/baiqi/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

// network lays the model out for speed: a placement's weights for both sides lie
// together, so that one pass updates both halves of the hidden layer.
type network struct {
	*model.Network
	stride  int
	rows    []int16 // the first is all zeros, and stands for no piece
	starts  [pieceCodes][squares]int32
	outputs [squares][2]*outputLayer // by the number of pieces and the side to play
}

// outputLayer has Red's half first, as the hidden layer does.
type outputLayer struct {
	weights []int16
	offset  int64
}

func newNetwork(m *model.Network, v *movegen.Variant) *network {
	shape, width := model.ShapeOf(v), m.Width
	n := &network{Network: m, stride: 2 * width}
	n.rows = make([]int16, n.stride, (1+shape.Placements())*n.stride)
	for _, piece := range v.Pieces() {
		for sq := range movegen.Square(shape.Points) {
			n.starts[piece][sq] = int32(len(n.rows))
			for viewer := range movegen.Color(2) {
				n.rows = append(n.rows, m.Inputs[shape.Input(m.Flip, v.Files(), viewer, piece, sq)*width:][:width]...)
			}
		}
	}
	var layers [model.Buckets][2]outputLayer
	for bucket := range layers {
		weights, offset := m.Outputs[bucket*n.stride:][:n.stride], int64(m.Offsets[bucket])
		layers[bucket] = [2]outputLayer{{weights, offset}, {slices.Concat(weights[width:], weights[:width]), offset}}
	}
	for pieces := range n.outputs {
		bucket := &layers[shape.Bucket(pieces)]
		n.outputs[pieces] = [2]*outputLayer{&bucket[movegen.Red], &bucket[movegen.Black]}
	}
	return n
}

func (n *network) row(piece movegen.Piece, sq movegen.Square) []int16 {
	return n.rows[n.starts[piece%pieceCodes][sq]:]
}

func (n *network) place(layer []int16, piece movegen.Piece, sq movegen.Square) {
	kernel.Update(layer, layer, n.row(piece, sq), n.rows, n.rows)
}

// push appends the hidden layer that follows from some changes, and returns how many pieces they add.
func (n *network) push(sums []int16, changes []movegen.Change) (grown []int16, gained int) {
	top := len(sums)
	grown = slices.Grow(sums, n.stride)[:top+n.stride]
	source, layer := grown[top-n.stride:top], grown[top:]
	if len(changes) == 0 {
		copy(layer, source)
	}
	for i := 0; i < len(changes); i++ {
		// A point that is emptied shares a pass with the next change, so a simple turn takes one.
		c, lifted := changes[i], n.rows
		if c.New == movegen.NoPiece && c.Old != movegen.NoPiece && i+1 < len(changes) {
			lifted, gained, i = n.row(c.Old, c.Square), gained-1, i+1
			c = changes[i]
		}
		kernel.Update(layer, source, n.row(c.New, c.Square), n.row(c.Old, c.Square), lifted)
		source, gained = layer, gained+int(min(c.New, 1))-int(min(c.Old, 1))
	}
	return grown, gained
}

func (n *network) output(sums []int16, side movegen.Color, pieces int) int {
	layer := n.outputs[pieces%squares][side&1]
	total := int64(kernel.Activate(sums[len(sums)-n.stride:], layer.weights))/model.InputScale + layer.offset
	return int(total * model.ScoreScale / (model.InputScale * model.OutputScale))
}
