package search

import (
	"time"

	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	// horizon is how many more turns the side is assumed to play on its present time.
	horizon = 28
	// stretch is how many times its share a troubled search may take.
	stretch = 5
	// With fewer overheads than this to use, part of the increment is saved, so that one hiccup of the system loses no game.
	reserve = 5
)

// budget is a search's time. It starts no iteration after soft, and stops in the middle of one at hard.
type budget struct{ soft, hard time.Duration }

const forever = time.Duration(1 << 60)

func newBudget(limits Limits, overhead time.Duration) budget {
	b := budget{forever, forever}
	if c := limits.Clock; c != nil {
		turns := time.Duration(horizon)
		if c.MovesToGo > 0 {
			turns = min(turns, time.Duration(c.MovesToGo))
		}
		left, increment := min(max(c.Left, 0), forever/horizon), min(max(c.Increment, 0), forever/horizon)
		// Later turns will each lose some overhead too, unless the increment pays for it.
		usable := max(0, left-overhead-min(left/2, max(0, overhead-increment)*(turns-1)/2))
		income := increment * 3 / 4
		if usable/reserve < overhead {
			income = time.Duration(float64(income) * float64(usable/reserve) / float64(overhead))
		}
		share := usable/turns + income
		b.hard = min(share*stretch, usable*2/3)
		b.soft = min(share*3/4, b.hard)
	}
	if limits.MoveTime > 0 {
		b.hard = min(b.hard, max(limits.MoveTime-overhead, limits.MoveTime*9/10))
	}
	return b
}

// trend follows how the best move and its score change from one iteration to the next.
type trend struct {
	best         movegen.Move
	stable       int // iterations with the same best move
	mean, recent int
}

func (t *trend) observe(best movegen.Move, score int) {
	if t.best == movegen.NoMove {
		t.mean = score
	}
	if t.stable++; best != t.best {
		t.best, t.stable = best, 0
	}
	t.mean, t.recent = (t.mean+t.recent)/2, score
}

// urgency scales the soft limit. It is high when the best move is new, when its
// score is falling, and when it took only a small share of the nodes.
func (t *trend) urgency(share float64) float64 {
	novelty := 1.3 - 0.06*float64(min(t.stable, 8))
	worry := min(max(1+float64(t.mean-t.recent)/150, 0.85), 1.5)
	return novelty * worry * (2 - 1.4*share)
}
