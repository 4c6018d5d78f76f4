// Package xiangning generates moves for the Xiangning hunts and duels, in which
// every piece steps along the lines and the larger ones capture at a distance.
package xiangning

import (
	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
	"github.com/baiqi-engine/baiqi/movegen/internal/oneword"
)

// Specials are the family's rules, which decide who has won.
var Specials = []*definition.Special{&huntRule, &duelRule, &escortedDuelRule}

// traits are those of the whole family, whose games are won by leaving a piece no room.
var traits = definition.Traits{Zugzwang: true, QuietWins: true}

// axis is one direction of the lines: the points joined to the one that is stride higher.
type axis struct {
	joined uint64
	stride uint8
}

type jump struct{ over, to board.Square }

type game struct {
	*definition.Spec
	points         uint64
	axes           [3]axis                // a square board leaves one empty
	drawn          [oneword.Points]uint64 // the neighbours by the definition's own lines, which lie on no axis
	onDrawn        uint64                 // the points that have such
	neighbours     [oneword.Points]uint64
	takes          [board.Pieces]*oneword.Reaches
	jumps          [board.Pieces]*[oneword.Points][]jump // nil for a piece with none
	ways           [board.Pieces][]way
	isBig, isArmed [board.Pieces]bool
}

func newGame(spec *definition.Spec) *game {
	g := &game{Spec: spec}
	headings := spec.Headings()
	for sq := range spec.Points() {
		g.points |= oneword.Bit(sq)
		for i, heading := range headings[:len(headings)/2] {
			if to := spec.Step(sq, heading); to != board.NoSquare {
				g.axes[i] = axis{g.axes[i].joined | oneword.Bit(sq), uint8(to - sq)}
			}
		}
	}
	steps := oneword.Compile(spec.Routes[board.NewPiece(1, board.Red)], definition.Moves) // every piece's are the same
	for sq := range spec.Points() {
		g.neighbours[sq] = steps[sq].Span
		if g.drawn[sq] = steps[sq].Span &^ g.around(oneword.Bit(sq)); g.drawn[sq] != 0 {
			g.onDrawn |= oneword.Bit(sq)
		}
	}
	for piece := range spec.AllPieces() {
		role := spec.KindOf(piece).Role
		g.isBig[piece], g.isArmed[piece] = role == definition.Big, role != definition.Small
		g.takes[piece] = oneword.Compile(spec.Routes[piece], definition.Takes)
		g.ways[piece] = g.waysOf(piece)
		for from, routes := range spec.Routes[piece] {
			for _, route := range routes {
				if !route.Jump {
					continue
				}
				if g.jumps[piece] == nil {
					g.jumps[piece] = new([oneword.Points][]jump)
				}
				g.jumps[piece][from] = append(g.jumps[piece][from], jump{route.Between[0], route.To})
			}
		}
	}
	return g
}

// around returns the points one step from a set.
func (g *game) around(set uint64) (near uint64) {
	for from := set & g.onDrawn; from != 0; from &= from - 1 {
		near |= g.drawn[oneword.First(from)]
	}
	a, b, c := &g.axes[0], &g.axes[1], &g.axes[2]
	return near | (set&a.joined)<<(a.stride%64) | set>>(a.stride%64)&a.joined |
		(set&b.joined)<<(b.stride%64) | set>>(b.stride%64)&b.joined |
		(set&c.joined)<<(c.stride%64) | set>>(c.stride%64)&c.joined
}

// position is what the rules share. Each embeds it, and adds Make and Clone.
type position struct {
	oneword.Board
	game        *game
	armed, bigs [2][]board.Piece // the kinds in play
	// harmless is the key of the last position in which Measure found no capture for the side to play.
	// A leaf is measured just before its captures are asked for.
	harmless uint64
}

func (g *game) newPosition(s *board.State) position {
	p := position{Board: oneword.NewBoard(s), game: g}
	for piece := range g.AllPieces() {
		side := piece.Color()
		if g.Army[piece] > 0 && g.isArmed[piece] {
			p.armed[side] = append(p.armed[side], piece)
			if g.isBig[piece] {
				p.bigs[side] = append(p.bigs[side], piece)
			}
		}
	}
	return p
}

func (p *position) clone() position {
	clone := *p
	clone.State = p.Copy()
	return clone
}

// A jump is compound, with its victim's mark as the detail.
func jumped(m board.Move) board.Square { return board.Mark(board.Detail(m)).Square() }

// play makes a move, and leaves the judging to the rule.
func (p *position) play(m board.Move) {
	p.Begin(m)
	p.Carry(m.From(), m.To())
	if board.Detail(m) != 0 {
		p.Put(jumped(m), board.NoPiece)
		p.ResetHalfmoveClock()
	}
	p.End()
}

// enclosed reports whether some of the side to play's pieces have neither a step nor a capture.
func (p *position) enclosed(pieces uint64) bool {
	return p.game.around(pieces)&^p.Occupied() == 0 && p.prey(pieces, p.ByColor[p.Side.Other()&1]) == 0
}

func (p *position) Cramped(liberties int) bool {
	bigs := p.PointsOf(p.bigs[p.Side&1])
	return bigs != 0 && int(count(p.game.around(bigs)&^p.Occupied())) <= liberties
}

// prey returns which of the victims some of the hunters can capture.
func (p *position) prey(hunters, victims uint64) (found uint64) {
	occupied := p.Occupied()
	for ; hunters != 0; hunters &= hunters - 1 {
		from := oneword.First(hunters)
		piece := p.Points[from] % board.Pieces
		if takes := &p.game.takes[piece][from]; takes.Span&victims&^found != 0 {
			found |= takes.On(occupied)
		}
		if jumps := p.game.jumps[piece]; jumps != nil {
			for _, j := range jumps[from] {
				found |= ^occupied >> (j.to % 64) & 1 << (j.over % 64)
			}
		}
	}
	return found & victims
}

func (p *position) Gain(m board.Move) int { return p.game.Values[p.Points[jumped(m)]] }

// Spell names a jump's victim only where a drawn line offers a plain step between the same two points.
func (p *position) Spell(m board.Move) string {
	if p.game.drawn[m.From()]&oneword.Bit(m.To()) == 0 {
		return p.game.MoveText(m)
	}
	return p.game.MoveText(m) + "x" + p.game.PointName(jumped(m))
}
