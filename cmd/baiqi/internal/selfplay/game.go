package selfplay

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/tablebase"
	"github.com/baiqi-engine/baiqi/internal/corpus"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search"
)

const (
	// detourCost is what a side may give up so as not to repeat a position.
	detourCost  = 100
	longestGame = 400
	shortGame   = 60
)

// table is where one thread plays its games.
type table struct {
	*Config
	// players has the engine with Weights, and then any rival. One engine that plays both sides searches deeper, by its own table.
	players    []*player
	endings    *tablebase.Set
	retrograde *movegen.Retrograde // nil unless the game has tables
}

type player struct {
	engine *search.Engine
	limits search.Limits
}

func newTable(c *Config) (*table, error) {
	// It finishes the depth that passes the nodes, since half a depth is wasted work.
	limits := search.Limits{SoftNodes: c.Nodes, Nodes: 16 * c.Nodes}
	if c.MoveTime > 0 {
		limits = search.Limits{MoveTime: c.MoveTime}
	}
	t, sides := &table{Config: c}, []*eval.Weights{c.Weights}
	// The tables of a solved game would leave its evaluation nothing to do, and so nothing to learn from.
	t.endings = cmp.Or(c.Tables, tablebase.Builtin())
	if _, solved := t.endings.Probe(c.Variant.Start()); solved {
		t.endings = new(tablebase.Set)
	}
	if t.endings.MaxPieces(c.Variant) > 0 {
		t.retrograde, _ = c.Variant.Retrograde() // a game that has none has no ending to start from
	}
	if c.Rival != nil {
		sides = append(sides, c.Rival)
	}
	for _, weights := range sides {
		engine, options := search.New(), search.DefaultOptions()
		options.Hash, options.Weights, options.NoCache = 2, weights, true
		options.Tables = t.endings
		if err := engine.Configure(options); err != nil {
			return nil, err
		}
		t.players = append(t.players, &player{engine, limits})
	}
	return t, nil
}

func (t *table) close() {
	for _, p := range t.players {
		p.engine.Close()
	}
}

// play returns the game that a number stands for. With the same seed, weights and nodes it is always the same.
func (t *table) play(ctx context.Context, index uint64) (*corpus.Game, error) {
	players := uint64(len(t.players))
	for _, p := range t.players {
		p.engine.Clear()
	}
	random, turns := rand.New(rand.NewPCG(t.Seed, index/players)), longestGame
	if t.ShortShare > 0 && t.Rival == nil && random.Float64() < t.ShortShare {
		turns = shortGame
	}
	p, err := t.open(ctx, turns == longestGame, random)
	if err != nil {
		return nil, err
	}
	game := &corpus.Game{Seed: t.Seed, Index: index, FEN: p.FEN()}
	verdict := adjudicator{tables: t.endings}
	// The search is not shown the game's past, of which an evaluation knows nothing.
	present, seen := p.Clone(), map[uint64]bool{}
	for len(game.Turns) < turns && !p.Result().Over() {
		seen[p.Key()] = true
		best, score, err := t.players[(index+uint64(p.Side()))%players].choose(ctx, present, seen)
		if err != nil {
			return nil, err
		}
		turn := corpus.Turn{Text: p.Text(best), Score: corpus.NoScore}
		// Forced ends are kept: without them the data would show only the dangers that were escaped.
		if !p.InCheck() && p.Gain(best) == 0 {
			turn.Score = int16(score)
		}
		game.Turns = append(game.Turns, turn)
		if result, decided := verdict.observe(p, int(score)); decided {
			game.Result = result
			return game, t.endings.Err()
		}
		p.Make(best)
		present.Make(best)
		present.ForgetHistory()
	}
	if winner, won := p.Result().Winner(); won {
		game.Result = 1 - 2*int8(winner)
	}
	return game, nil
}

// open returns the position that a game begins in, which may be a late one only if the game is to be played out.
func (t *table) open(ctx context.Context, playedOut bool, random *rand.Rand) (*movegen.Position, error) {
	// Most endings would tell nothing about a rival.
	if playedOut && t.retrograde != nil && t.Rival == nil && random.IntN(endingShare) == 0 {
		if p := ending(t.Variant, t.retrograde, random); p != nil {
			return p, nil
		}
	}
	// In a match, no clock may make the two games of a pair begin differently.
	judge := &player{t.players[0].engine, search.Limits{SoftNodes: t.Nodes, Nodes: 16 * t.Nodes}}
	p := wander(t.Variant, playedOut, random)
	if aim := level; t.Level || t.Uneven {
		if t.Uneven {
			aim = uneven(random)
		}
		if err := judge.steer(ctx, p, aim, random); err != nil {
			return nil, err
		}
		if t.Rival != nil {
			judge.engine.Clear() // its table and histories would be a head start
		}
	}
	p.ForgetHistory()
	return p, nil
}

// choose returns a position's score and the move to play. A move back to an earlier position gives way to any other that is nearly as good.
func (pl *player) choose(ctx context.Context, p *movegen.Position, seen map[uint64]bool) (movegen.Move, search.Score, error) {
	repeats := func(m movegen.Move) bool {
		p.Make(m)
		defer p.Unmake()
		return seen[p.Key()]
	}
	best, score, err := pl.think(ctx, p, nil)
	if err != nil || !repeats(best) {
		return best, score, err
	}
	detour, detourScore, err := pl.think(ctx, p, slices.DeleteFunc(p.Moves(), repeats))
	if detourScore >= score-detourCost {
		best = detour
	}
	return best, score, err
}

// think returns the best of some moves, or of all if none is given, and its score.
func (pl *player) think(ctx context.Context, p *movegen.Position, among []movegen.Move) (movegen.Move, search.Score, error) {
	limits := pl.limits
	limits.Moves = among
	report, err := pl.engine.Search(ctx, p, limits, nil)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return movegen.NoMove, 0, err
	}
	return report.Best(), report.Lines[0].Score, nil
}
