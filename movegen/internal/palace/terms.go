package palace

import (
	"slices"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
)

const (
	pressure  = iota // points near the enemy general that strong pieces reach
	nearness         // pieces within two steps of it
	raid             // pieces across the river, times the guards that the enemy has lost
	firstKind        // the mobility of each strong kind follows

	strongValue = 300 // the mobility of lesser pieces is left to their placement
)

// meter is what Measure needs to know of a game.
type meter struct {
	terms       []board.Term
	strong      []int // kinds
	guards      [2][]board.Piece
	guardsAtSet [2]int
	court       []bitboard // by the general's point, those next to it
	vicinity    []bitboard
}

func newMeter(g *game) meter {
	m := meter{
		terms: []board.Term{
			pressure: {Name: "pressure on the general", Prior: 10},
			nearness: {Name: "pieces near the general", Prior: 20},
			raid:     {Name: "raid on the guards", Prior: 10},
		},
		guards: g.bothWithRole(definition.Advisor, definition.Elephant),
		court:  make([]bitboard, g.Size()), vicinity: make([]bitboard, g.Size()),
	}
	for index, kind := range g.Kinds {
		isBlockable := func(gait gait) bool { return len(gait.gates)+len(gait.rays) > 0 }
		if kind.Value >= strongValue && len(m.terms) < board.MaxTerms && slices.ContainsFunc(g.gaits[board.NewPiece(index, board.Red)], isBlockable) {
			m.strong = append(m.strong, index)
			m.terms = append(m.terms, board.Term{Name: kind.Name.En + " mobility", Prior: 4})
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
		for i, kind := range g.strong {
			piece, mobility := board.NewPiece(kind, us)%board.Pieces, 0
			for pieces := p.byPiece[piece]; pieces.any(); pieces = pieces.rest() {
				reach := g.gaits[piece][pieces.first()].on(occupied).without(own)
				mobility += reach.count()
				if reach.meets(court) {
					pressing += reach.and(court).count()
				}
			}
			counts[us][firstKind+i] = int16(mobility)
		}
		counts[us][pressure] = int16(pressing)
		counts[us][nearness] = int16(own.and(g.vicinity[p.generals[them]]).count())
		counts[us][raid] = int16(own.without(g.home[us]).count() * (g.guardsAtSet[them] - p.all(g.guards[them]).count()))
	}
}
