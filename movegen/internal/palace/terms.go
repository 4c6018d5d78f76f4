package palace

import (
	"slices"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
)

const (
	pressure  = iota // strong pieces that aim next to the enemy general, blocked or not
	nearness         // pieces within two steps of it
	raid             // pieces across the river, times the guards that the enemy has lost
	firstKind        // the mobility of each strong kind follows

	strongValue = 300 // the mobility of lesser pieces is left to their placement
	// Mobility is reckoned by the empty points among a piece's legs and eyes, and
	// this far along its slides. Listing its moves would take a quarter of the search's time.
	elbowRoom = 2
)

// meter is what Measure needs to know of a game.
type meter struct {
	terms       []board.Term
	strong      [2][]strongPiece
	guards      [2][]board.Piece
	guardsAtSet [2]int
	court       []bitboard // by the general's point, those next to it
	vicinity    []bitboard
}

type strongPiece struct {
	piece  board.Piece
	stance []stance // by point
}

type stance struct{ room, prey bitboard }

func newStrongPiece(g *game, piece board.Piece) strongPiece {
	s := strongPiece{piece, make([]stance, g.Size())}
	for from, routes := range g.Routes[piece] {
		s.stance[from].prey = g.gaits[piece][from].prey
		for _, route := range routes {
			if route.Heading == (definition.Heading{}) && route.Screens == 0 {
				s.stance[from].room = s.stance[from].room.or(setOf(route.Between...))
			} else if route.Screens == 0 && len(route.Between) < elbowRoom {
				s.stance[from].room.add(route.To)
			}
		}
	}
	return s
}

func newMeter(g *game) meter {
	m := meter{
		terms: []board.Term{
			pressure: {Name: "pressure on the general", Prior: 12},
			nearness: {Name: "pieces near the general", Prior: 20},
			raid:     {Name: "raid on the guards", Prior: 10},
		},
		guards: g.bothWithRole(definition.Advisor, definition.Elephant),
		court:  make([]bitboard, g.Size()), vicinity: make([]bitboard, g.Size()),
	}
	for index, kind := range g.Kinds {
		isBlockable := func(gait gait) bool { return len(gait.gates)+len(gait.rays) > 0 }
		if kind.Value >= strongValue && len(m.terms) < board.MaxTerms && slices.ContainsFunc(g.gaits[board.NewPiece(index, board.Red)], isBlockable) {
			for side := range board.Color(2) {
				m.strong[side] = append(m.strong[side], newStrongPiece(g, board.NewPiece(index, side)))
			}
			m.terms = append(m.terms, board.Term{Name: kind.Name.En + " mobility", Prior: 8})
		}
	}
	for side, guards := range m.guards {
		for _, guard := range guards {
			m.guardsAtSet[side] += g.Army[guard]
		}
	}
	for centre := range g.Points() {
		for sq := range g.Points() {
			if g.Distance(centre, sq) <= 1 {
				m.court[centre].add(sq)
			}
			if g.Distance(centre, sq) <= 2 {
				m.vicinity[centre].add(sq)
			}
		}
	}
	return m
}

func (m *meter) Terms() []board.Term { return m.terms }

func (p *position) Measure(counts *board.Counts) {
	g, occupied := p.game, p.occupied()
	for us := range board.Color(2) {
		them, own := us.Other(), p.byColor[us]
		court, pressing := g.court[p.generals[them]], 0
		for i := range g.strong[us] {
			strong, mobility := &g.strong[us][i], 0
			for pieces := p.byPiece[strong.piece%board.Pieces]; pieces.any(); pieces = pieces.rest() {
				stance := &strong.stance[pieces.first()]
				mobility += stance.room.without(occupied).count()
				if stance.prey.meets(court) {
					pressing++
				}
			}
			counts[us][firstKind+i] = int16(mobility)
		}
		counts[us][pressure] = int16(pressing)
		counts[us][nearness] = int16(own.and(g.vicinity[p.generals[them]]).count())
		counts[us][raid] = int16(own.without(g.home[us]).count() * (g.guardsAtSet[them] - p.all(g.guards[them]).count()))
	}
}
