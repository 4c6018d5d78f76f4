package selfplay

import (
	"context"
	"math/rand/v2"

	"github.com/baiqi-engine/baiqi/internal/corpus"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search"
)

const (
	// An opening is this many random turns, and up to as many again.
	openingTurns = 5
	// One game in so many begins later, after a stretch of near-random play, so that endings and odd material occur.
	wildShare, wildTurns = 4, 60

	// A game is given up once both sides have seen it lost, or dead level, for some turns.
	hopelessScore, hopelessTurns = 2200, 6
	levelScore, levelTurns       = 25, 24
	levelQuiet                   = 30
	// It is drawn after so many quiet turns, unless one side is well ahead.
	staleQuiet, staleScore = 50, 500
	longestGame            = 400
)

// play returns the game that a seed and an index stand for. With the same weights it is always the same.
func play(ctx context.Context, engine *search.Engine, c *Config, index uint64) (*corpus.Game, error) {
	p := opening(c.Variant, rand.New(rand.NewPCG(c.Seed, index)))
	game := &corpus.Game{Seed: c.Seed, Index: index, FEN: p.FEN()}
	engine.Clear()
	var verdict adjudicator
	for len(game.Turns) < longestGame && !p.Result().Over() {
		report, err := think(ctx, engine, p, c.Nodes)
		if err != nil {
			return nil, err
		}
		best, score := report.Best(), report.Lines[0].Score
		turn := corpus.Turn{Text: p.Text(best), Score: corpus.NoScore}
		if _, forced := score.Mate(); !forced && !p.InCheck() && p.Gain(best) == 0 {
			turn.Score = int16(score)
		}
		game.Turns = append(game.Turns, turn)
		if result, decided := verdict.observe(p, int(score)); decided {
			game.Result = result
			return game, nil
		}
		p.Make(best)
	}
	if winner, won := p.Result().Winner(); won {
		game.Result = 1 - 2*int8(winner)
	}
	return game, nil
}

// think finishes the depth during which it passes a number of nodes, since half a depth is wasted work.
func think(ctx context.Context, engine *search.Engine, p *movegen.Position, nodes uint64) (search.Report, error) {
	report, err := engine.Search(ctx, p, search.Limits{SoftNodes: nodes, Nodes: 16 * nodes}, nil)
	if err == nil {
		err = ctx.Err()
	}
	return report, err
}

func opening(v *movegen.Variant, random *rand.Rand) *movegen.Position {
	p := v.Start()
	if v.Traits().Hidden {
		// Shuffles of the game's own arrangements are never refused.
		p, _ = v.Arrange(v.RandomArrangement(movegen.Red, random), v.RandomArrangement(movegen.Black, random))
	}
	turns := openingTurns + random.IntN(openingTurns+1)
	if random.IntN(wildShare) == 0 {
		turns += random.IntN(wildTurns)
	}
	for try := 0; p.Played() < turns && try < 4*turns; try++ {
		moves := p.Moves()
		m := moves[random.IntN(len(moves))]
		if captures := p.Generate(movegen.Captures, nil); len(captures) > 0 && p.Played() > 2*openingTurns && random.IntN(2) == 0 {
			m = captures[random.IntN(len(captures))]
		}
		if p.Holds(m, -100) {
			if p.Make(m); p.Result().Over() {
				p.Unmake()
			}
		}
	}
	return p
}

// adjudicator ends games that have nothing more to teach.
type adjudicator struct{ redAhead, blackAhead, level int }

func (a *adjudicator) observe(p *movegen.Position, score int) (result int8, decided bool) {
	if p.Side() == movegen.Black {
		score = -score
	}
	streak := func(length int, goesOn bool) int {
		if goesOn {
			return length + 1
		}
		return 0
	}
	a.redAhead, a.blackAhead = streak(a.redAhead, score >= hopelessScore), streak(a.blackAhead, score <= -hopelessScore)
	a.level = streak(a.level, max(score, -score) <= levelScore)
	switch {
	case a.redAhead >= hopelessTurns:
		return 1, true
	case a.blackAhead >= hopelessTurns:
		return -1, true
	}
	return 0, a.level >= levelTurns && p.Quiet() >= levelQuiet || p.Quiet() >= staleQuiet && max(score, -score) < staleScore
}
