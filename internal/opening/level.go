package opening

import (
	"context"
	"math/rand/v2"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search"
)

// handicapTurns bounds what Level may spend on a game that will not come level.
const handicapTurns = 100

// Judge scores positions for an opening.
type Judge struct {
	Engine *search.Engine
	Limits search.Limits
	Margin int // a score within it is level
}

// Level plays on, the side that is behind at its best and the other with random quiet turns, until the position is
// level. It returns the turns that it leaves made, and the size of the score after them: the least that it met.
func (j Judge) Level(ctx context.Context, position *movegen.Position, random *rand.Rand) (played []movegen.Move, tilt int, err error) {
	kept := 0
	for len(played) <= handicapTurns && !position.Result().Over() {
		report, err := j.Engine.Search(ctx, position, j.Limits, nil)
		if err != nil {
			return nil, 0, err
		}
		score, m := int(report.Lines[0].Score), report.Best()
		if size := max(score, -score); len(played) == 0 || size < tilt {
			kept, tilt = len(played), size
		}
		if tilt <= j.Margin {
			break
		}
		if score > 0 {
			if quiets := position.Generate(movegen.Quiets, nil); len(quiets) > 0 {
				m = quiets[random.IntN(len(quiets))]
			}
		}
		position.Make(m)
		played = append(played, m)
	}
	for range played[kept:] {
		position.Unmake()
	}
	return played[:kept], tilt, nil
}
