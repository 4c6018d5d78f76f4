// Package worker is one thread's place in the game tree: its position, evaluator
// and search stack, kept in step as moves are made. Every searcher walks by it.
package worker

import (
	"math/rand/v2"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/correction"
	"github.com/baiqi-engine/baiqi/search/internal/job"
	"github.com/baiqi-engine/baiqi/search/internal/movepick"
	"github.com/baiqi-engine/baiqi/search/internal/tt"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

// Frame is the search stack's entry for one ply.
type Frame struct {
	StaticEval int // value.None in check
	Killer     movegen.Move
	Likeness   correction.Key
	PV         []movegen.Move // its row of the triangular PV table
	Picker     movepick.Picker
}

// Worker is made once, with all the room that it needs, so that a search allocates nothing per node.
type Worker struct {
	Index     int // 0 for the main worker
	Job       *job.Job
	Position  *movegen.Position
	Evaluator *eval.Evaluator
	Table     *tt.Table
	Traits    movegen.Traits
	Params    param.Set // the job's, where they are one load away

	Nodes    uint64
	SelDepth int
	Stopped  bool // from then on, no score means anything

	nextPoll uint64
	orderer  *movepick.Orderer
	view     *movegen.Position // its own copy of the root, under hidden pieces

	Scratch     []movegen.Move // for a list of moves that is done with before the next is made
	Stack       [value.MaxPly + 2]Frame
	Corrections correction.History
}

func newWorker(index int, table *tt.Table) *Worker {
	w := &Worker{Index: index, Table: table}
	w.orderer = movepick.NewOrderer(table, &w.Params.AlphaBeta)
	for i := range w.Stack {
		w.Stack[i] = Frame{PV: make([]movegen.Move, 0, value.MaxPly+1), Picker: w.orderer.NewPicker()}
	}
	return w
}

func (w *Worker) adapt(v *movegen.Variant, weights *eval.Weights) {
	w.Evaluator, w.Traits = weights.NewEvaluator(v.Start()), v.Traits()
	w.orderer.Adapt(v, w.Evaluator)
	w.Corrections.Adapt(v)
}

func (w *Worker) begin(j *job.Job) {
	w.Job, w.Nodes, w.nextPoll, w.Stopped, w.SelDepth = j, 0, 0, false, 0
	w.Params = *j.Params
	w.Stack[0].Picker.AtRoot()
	w.Stack[0].Killer, w.Stack[1].Killer = movegen.NoMove, movegen.NoMove
	switch {
	case w.Traits.Hidden:
		w.Position, w.view = j.Root.Clone(), j.Root.Clone()
	case w.IsMain():
		w.Position = j.Root // a clone would be a good part of a short search's cost
	default:
		w.Position = j.Root.Clone()
	}
	w.follow()
}

func (w *Worker) follow() {
	w.Evaluator.Follow(w.Position)
	if w.Corrects() {
		w.Stack[0].Likeness = w.Corrections.KeyOf(w.Position)
	}
}

// Corrects reports whether the search keeps a correction history.
func (w *Worker) Corrects() bool { return w.Params.CorrectionWeight > 0 }

// IsMain reports whether this is the worker that publishes answers and decides when to stop.
func (w *Worker) IsMain() bool { return w.Index == 0 }

// Determinize puts the worker on a position that the root could stand for, by dealing out the unknown pieces.
func (w *Worker) Determinize(dealer *rand.Rand) {
	w.Position.Determinize(w.view, dealer)
	w.follow()
}

// Make plays a move at a ply, and counts a node.
func (w *Worker) Make(ply int, m movegen.Move) {
	pieceTo := w.orderer.PieceTo(w.Position, m)
	w.Position.Make(m)
	w.enter(ply, pieceTo)
	w.CountNode()
}

// CountNode counts a move that has been made, and looks at the limits when that is due.
func (w *Worker) CountNode() {
	w.Nodes++
	if w.Nodes >= w.nextPoll {
		w.Poll()
	}
}

// MakeNullMove passes at a ply, and reports whether it could.
func (w *Worker) MakeNullMove(ply int) bool {
	if !w.Position.MakeNullMove() {
		return false
	}
	w.Table.Prefetch(w.Position.Key())
	w.enter(ply, movepick.NullPieceTo)
	return true
}

func (w *Worker) enter(ply int, move movepick.PieceTo) {
	w.Evaluator.Push()
	child := &w.Stack[ply+1]
	child.Picker.Below(&w.Stack[ply].Picker, move)
	child.PV = child.PV[:0]
	if w.Corrects() {
		child.Likeness = w.Corrections.After(w.Stack[ply].Likeness, w.Position.Changes())
	}
}

// Unmake takes back a move or a null move.
func (w *Worker) Unmake() {
	w.Position.Unmake()
	w.Evaluator.Pop()
}

// Count tells the job of the worker's nodes.
func (w *Worker) Count() { w.Job.Count(w.Index, w.Nodes) }

// Poll counts the worker's nodes, and learns whether to stop.
func (w *Worker) Poll() {
	w.Count()
	interval, stop := w.Job.Poll()
	w.nextPoll, w.Stopped = w.Nodes+interval, stop
}
