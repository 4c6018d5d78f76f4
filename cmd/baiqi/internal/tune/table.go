package tune

import (
	"cmp"
	"context"
	"time"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match/referee"
	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/opening"
	"github.com/baiqi-engine/baiqi/eval/tablebase"
	"github.com/baiqi-engine/baiqi/internal/client"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search"
)

const hashMiB = 8

// adjudication spares the plies that would tell nothing about either side.
var adjudication = referee.Rules{
	Resign:   referee.ResignRule{Count: 3, Score: 1000, TwoSided: true},
	Draw:     referee.DrawRule{From: 30, Count: 10, Score: 60},
	MaxMoves: 150,
}

// table is where one thread plays its games.
type table struct {
	*Config
	engines  [2]*search.Engine
	openings *opening.Generator
}

func newTable(c *Config) (*table, error) {
	openings, err := opening.NewGenerator(c.Variant, c.Seed, opening.DefaultPlies, c.Level)
	return &table{c, [2]*search.Engine{search.New(), search.New()}, openings}, err
}

func (t *table) close() {
	t.openings.Close()
	for _, e := range t.engines {
		e.Close()
	}
}

// playPair has two settings play an opening from both sides, and returns the first one's half points.
func (t *table) playPair(ctx context.Context, index int, settings [2]string) (halfPoints int, err error) {
	first, err := t.openings.Opening(index)
	if err != nil {
		return 0, err
	}
	for i, e := range t.engines {
		options := search.DefaultOptions()
		options.Hash, options.Weights, options.Tuning, options.MoveOverhead, options.NoCache = hashMiB, t.Weights, settings[i], 0, true
		options.Tables = new(tablebase.Set) // no setting bears on what they answer
		if err := cmp.Or(e.Configure(options), e.Prepare(t.Variant)); err != nil {
			return 0, err
		}
	}
	for _, side := range []movegen.Color{movegen.Red, movegen.Black} {
		verdict, err := t.play(ctx, first.Position(), [2]*search.Engine{t.engines[side], t.engines[side.Other()]})
		if err != nil {
			return 0, err
		}
		halfPoints += verdict.HalfPoints(side)
	}
	return halfPoints, nil
}

// play plays a game, Red's engine first. No flag falls, since the machine would be to blame: a side that overruns has only its increment left.
func (t *table) play(ctx context.Context, p *movegen.Position, engines [2]*search.Engine) (referee.Verdict, error) {
	judge, left := referee.Adjudicator{Rules: adjudication}, [2]time.Duration{t.Time, t.Time}
	for _, e := range engines {
		e.Clear()
	}
	for !p.Result().Over() {
		side, limits := p.Side(), search.Limits{Nodes: t.Nodes}
		if t.Time > 0 {
			limits.Clock = &search.Clock{Left: left[side], Increment: t.Increment}
		}
		report, err := engines[side].Search(ctx, p, limits, nil)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return referee.Verdict{}, err
		}
		left[side] = max(0, left[side]-report.Elapsed) + t.Increment
		p.Make(report.Best())
		if verdict, over := judge.Hear(client.Score{Known: true, Value: int(report.Lines[0].Score)}, p); over && !p.Result().Over() {
			return verdict, nil
		}
	}
	return referee.VerdictOf(p.Result()), nil
}
