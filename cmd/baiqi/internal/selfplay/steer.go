package selfplay

import (
	"context"
	"math/rand/v2"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/opening"
	"github.com/baiqi-engine/baiqi/movegen"
)

// lead is the range of Red's scores that an opening is steered into.
type lead struct{ middle, margin int }

var level = lead{margin: 300}

const (
	// An uneven opening favours either side by about as much as is hard to hold, or to win with.
	leastUneven, mostUneven, unevenMargin = 150, 600, 100
	// An idle turn that passes the lead by more than this is taken back.
	ruinous = 1000
	// steeringTurns bounds what is spent on a game that will not be steered.
	steeringTurns = 100
)

func uneven(random *rand.Rand) lead {
	return lead{(leastUneven + random.IntN(mostUneven-leastUneven)) * (1 - 2*random.IntN(2)), unevenMargin}
}

// steer plays on, the side that has more than the lead allows idly and the other at its best, and leaves the nearest position that
// it meets. It trusts the scores, so as to be cheap; where they are wrong, the game that follows teaches just that.
func (pl *player) steer(ctx context.Context, p *movegen.Position, aim lead, random *rand.Rand) error {
	kept, least, idled := 0, 0, false
	for turn := 0; turn <= steeringTurns && !p.Result().Over(); turn++ {
		m, score, err := pl.think(ctx, p, nil)
		if err != nil {
			return err
		}
		surplus := int(score) - aim.middle*(1-2*int(p.Side()))
		if miss := max(surplus, -surplus); turn == 0 || miss < least {
			kept, least = p.Plies(), miss
		}
		if least <= aim.margin {
			break
		}
		if idled && surplus > ruinous {
			p.Unmake()
			m = opening.IdleTurn(p, random)
		} else if idled = surplus > 0; idled {
			m = opening.IdleTurn(p, random)
		}
		p.Make(m)
	}
	for p.Plies() > kept {
		p.Unmake()
	}
	return nil
}
