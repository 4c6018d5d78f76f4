package train

import (
	"github.com/baiqi-engine/baiqi/internal/corpus"
	"github.com/baiqi-engine/baiqi/movegen"
)

// Target says what a position's evaluation is fitted to: a blend of the search's score and what came of the position.
type Target struct {
	ResultShare float32 // of what came of it, from 0 to 1
	// Horizon takes that from the scores about so many plies later, as in TD(λ), which is less noisy than the result. With 0 it is the result.
	Horizon int
	// TrustDraws has a draw count as an even result within the horizon. Otherwise it only
	// ends the series, since it would flatten a drawish game's evaluation to nothing.
	TrustDraws bool
	// Discount is the share of a lead that each ply of waiting for it takes off. Where one side wins
	// nearly every game, all targets would otherwise be alike, and teach neither haste nor resistance.
	Discount float32
}

// chances sets the target of each scored position of a game, as its side's chance of winning.
func (t Target) chances(targets []float32, game *corpus.Game, first movegen.Color) {
	last := len(game.Turns) - 1
	outcome := (1 + float32(game.Result)*(1-2*float32((int(first)+last)&1))) / 2
	open := t.Horizon > 0 && game.Result == 0 && !t.TrustDraws
	for i := last; i >= 0; i-- {
		if score := game.Turns[i].Score; score != corpus.NoScore {
			searched := chance(float32(score))
			if open {
				outcome, open = searched, false
			}
			targets[i] = (1-t.ResultShare)*searched + t.ResultShare*outcome
			if t.Horizon > 0 {
				outcome += (searched - outcome) / float32(t.Horizon)
			}
		}
		outcome = 1 - outcome + (outcome-0.5)*t.Discount
	}
}
