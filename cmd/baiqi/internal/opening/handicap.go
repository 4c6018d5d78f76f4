package opening

import (
	"context"
	"math/rand/v2"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search"
)

const (
	// handicapPlies bounds the walk in a game that the favourite cannot lose.
	handicapPlies = 160
	playoutPlies  = 200
	// A wary turn is the first of so many idle ones that is not ruinous.
	waryTries, ruinous = 8, 1000
)

// hasty is the search of each turn of a handicap and of a playout.
var hasty = search.Limits{Nodes: 600}

// IdleTurn picks at random, if it can among the turns that capture nothing.
func IdleTurn(position *movegen.Position, random *rand.Rand) movegen.Move {
	moves := position.Generate(movegen.Quiets, nil)
	if len(moves) == 0 {
		moves = position.Moves()
	}
	return moves[random.IntN(len(moves))]
}

// handicap lengthens an opening by a walk in which one side plays idly, and cuts it where that side begins to lose quick games.
// Scores would be cheaper, but in a game that nearly always ends alike they say little of where it hangs in the balance.
// So does a quick game that is not won, since it may only have been too weak or too short.
func (g *Generator) handicap(o Opening, idler movegen.Color, random *rand.Rand) (Opening, error) {
	moves, err := g.dawdle(o, idler, random)
	if err != nil {
		return o, err
	}
	held, lost := len(o.Moves), len(moves)
	for lost-held > 2 {
		middle := (held + lost) / 2
		result, err := g.playOut(Opening{o.Start, moves[:middle]}.Position())
		if err != nil {
			return o, err
		}
		if winner, won := result.Winner(); won && winner != idler {
			lost = middle
		} else {
			held = middle
		}
	}
	return Opening{o.Start, moves[:(held+lost)/2]}, nil
}

// dawdle returns an opening's turns and more, in which one side plays idly and the other at its best.
func (g *Generator) dawdle(o Opening, idler movegen.Color, random *rand.Rand) ([]movegen.Move, error) {
	position, moves := o.Position(), o.Moves
	for len(moves) < len(o.Moves)+handicapPlies {
		var m movegen.Move
		var err error
		if position.Side() == idler {
			m, err = g.waryTurn(position, random)
		} else {
			m, err = g.hastyTurn(position)
		}
		if err != nil {
			return nil, err
		}
		position.Make(m)
		if position.Result().Over() {
			break
		}
		moves = append(moves, m)
	}
	return moves, nil
}

// waryTurn is idle, but if it can, loses nothing at a stroke: that would pass over the positions that hang in the balance.
func (g *Generator) waryTurn(position *movegen.Position, random *rand.Rand) (movegen.Move, error) {
	for range waryTries {
		limits := hasty
		limits.Moves = []movegen.Move{IdleTurn(position, random)}
		report, err := g.engine.Search(context.Background(), position, limits, nil)
		if err != nil || report.Lines[0].Score > -ruinous {
			return limits.Moves[0], err
		}
	}
	return g.hastyTurn(position)
}

func (g *Generator) hastyTurn(position *movegen.Position) (movegen.Move, error) {
	report, err := g.engine.Search(context.Background(), position, hasty, nil)
	return report.Best(), err
}

func (g *Generator) playOut(position *movegen.Position) (movegen.Result, error) {
	for ply := 0; ply < playoutPlies && !position.Result().Over(); ply++ {
		m, err := g.hastyTurn(position)
		if err != nil {
			return movegen.Result{}, err
		}
		position.Make(m)
	}
	return position.Result(), nil
}
