package eval

import (
	"slices"

	"github.com/baiqi-engine/baiqi/eval/internal/kernel"
	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

// nnue follows a position with a network. Its accumulators are lazy: a move only notes the rows
// that it changes, since many nodes are never evaluated, and they catch up when they are needed.
type nnue struct {
	*layers
	position *movegen.Position
	plies    []nnuePly // more than are in use
	ply      int

	related []int16
	relater model.Relater
	rows    []int32
}

type nnuePly struct {
	key          model.Key
	views        [2]*view
	passes       [][2]kernel.Delta // at least one. They lead here from the ply before, for a side whose view is the same
	accumulators []int16           // Red's, then Black's
	computed     bool
}

func newNNUE(l *layers) *nnue {
	n := &nnue{
		layers: l, related: make([]int16, l.RelationWidth),
		relater: l.features.NewRelater(), rows: make([]int32, 0, model.Squares),
	}
	n.grow()
	return n
}

func (n *nnue) grow() {
	const usualPasses = 4
	passes := make([][2]kernel.Delta, stackRoom*usualPasses)
	n.plies = slices.Grow(n.plies, stackRoom)
	for accumulators := range slices.Chunk(make([]int16, stackRoom*2*n.Width), 2*n.Width) {
		n.plies, passes = append(n.plies, nnuePly{accumulators: accumulators, passes: passes[:1:usualPasses]}), passes[usualPasses:]
	}
}

func (n *nnue) follow(p *movegen.Position) {
	root := &n.plies[0]
	n.position, n.ply, root.key, root.computed = p, 0, n.features.KeyOf(p), true
	root.views = n.viewsOf(root.key)
	n.refresh(root, movegen.Red)
	n.refresh(root, movegen.Black)
}

func (n *nnue) push() {
	if n.ply++; n.ply == len(n.plies) {
		n.grow()
	}
	before, last, changes := &n.plies[n.ply-1], &n.plies[n.ply], n.position.Changes()
	key := before.key
	for _, c := range changes {
		key += n.features.Key(c.New, c.Square) - n.features.Key(c.Old, c.Square)
	}
	last.key, last.views, last.computed = key, before.views, false
	if (key^before.key)&n.viewMask != 0 {
		last.views = n.viewsOf(key)
	}
	if len(changes) == 2 && changes[0].New == movegen.NoPiece { // as for most moves
		last.passes = last.passes[:1]
		last.setPass(0, changes[0], changes[1])
	} else {
		last.setPasses(changes)
	}
}

// setPass has one pass over the accumulators both lift a piece and make another change.
func (p *nnuePly) setPass(i int, lifted, c movegen.Change) {
	pass := &p.passes[i]
	pass[movegen.Red] = p.views[movegen.Red].delta(lifted, c)
	pass[movegen.Black] = p.views[movegen.Black].delta(lifted, c)
}

func (p *nnuePly) setPasses(changes []movegen.Change) {
	for p.passes = p.passes[:0]; len(changes) > 0 || len(p.passes) == 0; {
		var lifted, c movegen.Change
		if len(changes) > 0 && changes[0].New == movegen.NoPiece {
			lifted, changes = changes[0], changes[1:]
		}
		if len(changes) > 0 {
			c, changes = changes[0], changes[1:]
		}
		p.passes = append(p.passes, [2]kernel.Delta{})
		p.setPass(len(p.passes)-1, lifted, c)
	}
}

func (n *nnue) pop() { n.ply-- }

func (n *nnue) evaluate() int {
	last, us := &n.plies[n.ply], n.position.Side()&1
	output := &n.outputs[n.features.OutputBucket(last.key)][us]
	var total int32
	if last.computed {
		total = kernel.Activate(last.accumulators, output.weights)
	} else if before := &n.plies[n.ply-1]; before.computed && before.views == last.views && len(last.passes) == 1 {
		total, last.computed = kernel.Update(last.accumulators, before.accumulators, n.inputs, output.weights, &last.passes[0]), true
	} else {
		total = n.catchUp(output.weights)
	}
	if len(n.related) > 0 {
		rows := n.relater.AppendRows(n.rows[:0], n.position, last.views[us].View, len(n.related))
		kernel.Accumulate(n.related, last.accumulators[int(us)*n.Width:], n.Relations, rows)
		total += kernel.Activate(n.related, output.related)
	}
	return int((int64(total)/model.InputScale + output.offset) * model.ScoreScale / int64(model.InputScale*n.OutputScale))
}

// catchUp computes the accumulators from the latest that were computed, and activates the last ply's.
func (n *nnue) catchUp(weights []int16) (total int32) {
	known := n.ply - 1
	for !n.plies[known].computed {
		known--
	}
	var stale [2]bool // a side whose view has changed must be refreshed, and only the last ply's board is at hand
	for i := known + 1; i <= n.ply; i++ {
		before, ply := &n.plies[i-1], &n.plies[i]
		source := before.accumulators
		for pass := range ply.passes {
			total, source = kernel.Update(ply.accumulators, source, n.inputs, weights, &ply.passes[pass]), ply.accumulators
		}
		for side := range stale {
			stale[side] = stale[side] || ply.views[side] != before.views[side]
		}
		ply.computed = stale == [2]bool{}
	}
	last := &n.plies[n.ply]
	if last.computed {
		return total
	}
	for side := range movegen.Color(2) {
		if stale[side] {
			n.refresh(last, side)
		}
	}
	last.computed = true
	return kernel.Activate(last.accumulators, weights)
}

// refresh computes a side's accumulator from the whole board.
func (n *nnue) refresh(last *nnuePly, side movegen.Color) {
	rows := last.views[side].appendRows(n.rows[:0], n.position)
	kernel.Accumulate(last.accumulators[int(side)*n.Width:][:n.Width], n.Biases, n.inputs, rows)
}
