// Package movepick is move ordering: staged generation, and the histories that rank each stage.
package movepick

import (
	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/tt"
)

const usualMoves = 128

// Orderer is what the pickers of one worker share.
type Orderer struct {
	History
	table     *tt.Table
	params    *param.AlphaBeta
	evaluator *eval.Evaluator
	quietWins bool
	generated []movegen.Move
	logits    []int
}

// NewOrderer returns an orderer whose pickers prefetch from a table. It needs [Orderer.Adapt].
func NewOrderer(table *tt.Table, params *param.AlphaBeta) *Orderer {
	return &Orderer{table: table, params: params, logits: make([]int, 0, usualMoves)}
}

// Adapt readies the orderer for a game, with empty histories. The evaluator must follow the pickers' position.
func (o *Orderer) Adapt(v *movegen.Variant, evaluator *eval.Evaluator) {
	o.adapt(v)
	o.evaluator, o.quietWins = evaluator, v.Traits().QuietWins
}

// NewPicker returns a picker for all the nodes of one ply.
func (o *Orderer) NewPicker() Picker {
	return Picker{
		orderer: o, pending: make([]Scored, 0, usualMoves), badCaptures: make([]movegen.Move, 0, 16),
		triedQuiets: make([]movegen.Move, 0, 32), triedCaptures: make([]movegen.Move, 0, 16),
	}
}

// Scored packs a move below its score, so that the greater number is the better move.
type Scored int64

// WithScore packs a move and its score.
func WithScore(m movegen.Move, score int) Scored { return Scored(score)<<32 | Scored(m) }

// Move returns the move.
func (s Scored) Move() movegen.Move { return movegen.Move(s) }

// Score returns the score.
func (s Scored) Score() int { return int(s >> 32) }
