package selfplay

import (
	"math/rand/v2"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	// An opening is this many random plies, and up to as many again.
	openingPlies = 5
	// One game in so many begins later, after a stretch of near-random play, so that endings and odd material occur.
	wildShare, wildPlies = 2, 80
)

func wander(v *movegen.Variant, mayBeWild bool, random *rand.Rand) *movegen.Position {
	p := v.Start()
	if v.Traits().Hidden {
		// Shuffles of the game's own arrangements are never refused.
		p, _ = v.Arrange(v.RandomArrangement(movegen.Red, random), v.RandomArrangement(movegen.Black, random))
	}
	plies := openingPlies + random.IntN(openingPlies+1)
	if mayBeWild && random.IntN(wildShare) == 0 {
		plies += random.IntN(wildPlies)
	}
	for try := 0; p.Plies() < plies && try < 4*plies; try++ {
		moves := p.Moves()
		m := moves[random.IntN(len(moves))]
		if captures := p.Generate(movegen.Captures, nil); len(captures) > 0 && p.Plies() > 2*openingPlies && random.IntN(2) == 0 {
			m = captures[random.IntN(len(captures))]
		}
		if p.SEE(m, -100) {
			if p.Make(m); p.Result().Over() || winsAtOnce(p) {
				p.Unmake()
			}
		}
	}
	return p
}

// winsAtOnce reports whether the side to play has a capture that ends the game.
func winsAtOnce(p *movegen.Position) bool {
	return slices.ContainsFunc(p.Generate(movegen.Captures, nil), func(m movegen.Move) bool {
		p.Make(m)
		defer p.Unmake()
		return p.Result().Over()
	})
}
