// Package opening supplies the first turns of engine games, from a file or
// generated, so that deterministic engines do not play one game over and over.
package opening

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/baiqi-engine/baiqi/eval/tablebase"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search"
)

// DefaultPlies is a length at which generated openings seldom repeat.
const DefaultPlies = 8

const (
	// level is the score within which an opening needs no better candidate.
	level = 50
	// candidates bounds the cost where nothing is level.
	candidates = 10
	// walks bounds the tries in a game so short that random play keeps ending it.
	walks = 200
)

// glance is the search that judges a candidate. It counts nodes, not time, to be repeatable.
var glance = search.Limits{Depth: 5, Nodes: 1500}

// Opening is a position and the turns played from it, after which the game is not over.
type Opening struct {
	Start *movegen.Position
	Moves []movegen.Move
}

// Position returns a new position with the opening's turns made.
func (o Opening) Position() *movegen.Position {
	position := o.Start.Clone()
	for _, m := range o.Moves {
		position.Make(m)
	}
	return position
}

// Levelling says how a generator evens the sides' chances.
type Levelling string

// The ways of levelling.
const (
	ByScore   Levelling = ""       // the most level of a few random walks
	NotAtAll  Levelling = "off"    // the first of them
	HoldRed   Levelling = "red"    // by a handicap, in a game that Red nearly always wins
	HoldBlack Levelling = "black"  // likewise
	Uneven    Levelling = "uneven" // by a handicap for either side, in a game that is nearly always drawn
)

// Generator makes varied and roughly level openings. It is not safe for concurrent use.
type Generator struct {
	variant   *movegen.Variant
	seed      uint64
	plies     int
	levelling Levelling
	engine    *search.Engine
}

// NewGenerator returns a generator of openings of so many plies, before any handicap. Close it after use.
func NewGenerator(variant *movegen.Variant, seed uint64, plies int, levelling Levelling) (*Generator, error) {
	options := search.DefaultOptions()
	options.Hash, options.Algorithm, options.NoCache = 1, search.AlphaBeta, true
	options.Tables = new(tablebase.Set) // by them, no opening of a solved game would be level
	engine := search.New()
	if err := engine.Configure(options); err != nil {
		return nil, err
	}
	return &Generator{variant, seed, plies, levelling, engine}, nil
}

// Close frees the generator's memory.
func (g *Generator) Close() { g.engine.Close() }

// Opening returns the opening with an index. It depends on the seed and the index
// alone, so that separate processes can share one series without a word between them.
// In a game with hidden pieces it is a random arrangement in the referee's view, with no turns.
func (g *Generator) Opening(index int) (Opening, error) {
	if g.variant.Traits().Hidden {
		random := newRandom(g.seed, index)
		start, err := g.variant.Arrange(g.variant.RandomArrangement(movegen.Red, random), g.variant.RandomArrangement(movegen.Black, random))
		return Opening{Start: start}, err
	}
	return g.OpeningFrom(g.variant.Start(), index)
}

// OpeningFrom is as [Generator.Opening], from another position. With hidden pieces it adds no turn.
func (g *Generator) OpeningFrom(start *movegen.Position, index int) (Opening, error) {
	if g.variant.Traits().Hidden {
		return Opening{Start: start}, nil
	}
	g.engine.Clear()
	random := newRandom(g.seed, index)
	opening, err := g.bestWalk(start, random)
	switch {
	case err == nil && g.levelling == HoldRed:
		return g.handicap(opening, movegen.Red, random)
	case err == nil && g.levelling == HoldBlack:
		return g.handicap(opening, movegen.Black, random)
	case err == nil && g.levelling == Uneven:
		return g.handicap(opening, movegen.Color(random.IntN(2)), random)
	}
	return opening, err
}

// bestWalk returns the most level of a few random openings, or the first if scores are not to choose.
func (g *Generator) bestWalk(start *movegen.Position, random *rand.Rand) (Opening, error) {
	best, tilt := Opening{Start: start}, math.MaxInt
	for try, judged := 0, 0; try < walks && judged < candidates && tilt > level; try++ {
		position, moves := g.walk(start, random)
		if position.Result().Over() {
			continue
		}
		if g.levelling != ByScore {
			return Opening{best.Start, moves}, nil
		}
		report, err := g.engine.Search(context.Background(), position, glance, nil)
		if err != nil {
			return Opening{}, err
		}
		judged++
		if score := int(report.Lines[0].Score); max(score, -score) < tilt {
			best.Moves, tilt = moves, max(score, -score)
		}
	}
	if tilt == math.MaxInt {
		return Opening{}, fmt.Errorf("%s is always over within %d random plies: ask for shorter openings", g.variant.Name(), g.plies)
	}
	return best, nil
}

// newRandom returns an opening's own stream. ChaCha8's are unrelated even for neighbouring keys.
func newRandom(seed uint64, index int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(index))
	return rand.New(rand.NewChaCha8(key))
}

// walk plays random turns until there are enough or the game is over.
func (g *Generator) walk(start *movegen.Position, random *rand.Rand) (*movegen.Position, []movegen.Move) {
	position := start.Clone()
	var played []movegen.Move
	for len(played) < g.plies && !position.Result().Over() {
		m := sensibleTurn(position, random)
		position.Make(m)
		played = append(played, m)
	}
	return position, played
}

// sensibleTurn picks at random, if it can among the turns that do not plainly
// give a piece away: far more walks then end level, for no search at all.
func sensibleTurn(position *movegen.Position, random *rand.Rand) movegen.Move {
	moves := position.Moves()
	for {
		i := random.IntN(len(moves))
		if len(moves) == 1 || position.SEE(moves[i], 0) {
			return moves[i]
		}
		moves = slices.Delete(moves, i, i+1)
	}
}
