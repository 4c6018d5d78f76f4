package plain

import (
	"math/bits"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/oneword"
)

const (
	mobility = iota // points that the side attacks, its own pieces aside
	threats         // enemy pieces that it attacks
	loose           // those of them that are not defended
	strike          // it is to play, and there is such a piece
	support         // its own pieces that it defends
	firstGoalTerm
)

// With a royal piece:
const (
	pressure = firstGoalTerm + iota // attacked points next to the enemy's
	shelter                         // own pieces next to its own
	flights                         // points that its own could move to unattacked
)

// With formations:
const (
	closeness = firstGoalTerm + iota // grows as the moves needed for a formation shrink
	oneAstray
	twoAstray
)

func (g *game) Terms() []board.Term {
	terms := []board.Term{
		mobility: {Name: "mobility", Prior: 4},
		threats:  {Name: "threats", Prior: 8},
		loose:    {Name: "loose enemies", Prior: 15},
		strike:   {Name: "strike", Prior: 15},
		support:  {Name: "support", Prior: 5},
	}
	switch {
	case g.royal[board.Red] != board.NoPiece:
		return append(terms, board.Term{Name: "pressure on the royal piece", Prior: 20},
			board.Term{Name: "shelter", Prior: 12}, board.Term{Name: "flights", Prior: 4})
	case g.formations != nil:
		return append(terms, board.Term{Name: "closeness to a formation", Prior: 12},
			board.Term{Name: "one astray", Prior: 150}, board.Term{Name: "two astray", Prior: 40})
	}
	return terms
}

func (p *position) Measure(counts *board.Counts) {
	g, occupied := p.game, p.Occupied()
	var attacks [2]uint64
	for side := range attacks {
		for pieces := p.ByColor[side]; pieces != 0; pieces &= pieces - 1 {
			from := oneword.First(pieces)
			attacks[side] |= g.takes[p.Points[from]%board.Pieces][from].On(occupied)
		}
	}
	for us := range board.Color(2) {
		c, them, own := &counts[us], us.Other(), p.ByColor[us]
		attacked := attacks[us] & p.ByColor[them]
		*c = [board.MaxTerms]int16{
			mobility: count(attacks[us] &^ own),
			threats:  count(attacked),
			loose:    count(attacked &^ attacks[them]),
			support:  count(attacks[us] & own),
		}
		if us == p.Side {
			c[strike] = min(1, c[loose])
		}
		switch {
		case g.royal[us] != board.NoPiece:
			court := p.court(us)
			c[pressure], c[shelter], c[flights] = count(p.court(them)&attacks[us]), count(court&own), count(court&^own&^attacks[them])
		case g.formations != nil:
			astray, moves := p.progress(us)
			c[closeness] = int16(closenessScale / (moves + 2))
			if astray == 1 || astray == 2 {
				c[oneAstray+astray-1] = 1
			}
		}
	}
}

const closenessScale = 256

func (p *position) court(side board.Color) uint64 {
	if royal := p.royal(side); royal != 0 {
		return p.game.touching[oneword.First(royal)]
	}
	return 0
}

func count(set uint64) int16 { return int16(bits.OnesCount64(set)) }
