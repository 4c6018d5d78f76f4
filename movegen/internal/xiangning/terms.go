package xiangning

import (
	"math/bits"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

const (
	liberties   = iota // empty points next to the side's big pieces
	room               // empty points two steps from them
	lastLiberty        // they have at most one liberty between them
	cornered           // big pieces with no liberty
	threats            // enemy pieces that it could capture
	strike             // it is to play, and has a capture
	frontier           // empty points next to its pieces
	siege              // its pieces next to an enemy big piece's liberties
)

var terms = []board.Term{
	liberties:   {Name: "liberties", Prior: 14},
	room:        {Name: "room", Prior: 6},
	lastLiberty: {Name: "last liberty", Prior: -60},
	cornered:    {Name: "cornered", Prior: -30},
	threats:     {Name: "threats", Prior: 15},
	strike:      {Name: "strike", Prior: 10},
	frontier:    {Name: "frontier", Prior: 1},
	siege:       {Name: "siege", Prior: 4},
}

func (*game) Terms() []board.Term { return terms }

func (p *position) Measure(counts *board.Counts) {
	g := p.game
	empty := g.points &^ p.Occupied()
	beside := g.around(empty)
	for us := range board.Color(2) {
		c, them := &counts[us], us.Other()
		c[frontier] = count(g.around(p.ByColor[us]) & empty)
		bigs := p.PointsOf(p.bigs[us])
		if bigs == 0 {
			c[liberties], c[room], c[lastLiberty], c[cornered], c[threats], c[strike], counts[them][siege] = 0, 0, 0, 0, 0, 0, 0
			continue
		}
		near := g.around(bigs) & empty
		beyond := g.around(near)
		prey := p.prey(p.PointsOf(p.armed[us]), p.ByColor[them])
		if prey == 0 && us == p.Side {
			p.harmless = p.Key
		}
		c[liberties], c[room] = count(near), count(beyond&empty&^near)
		c[lastLiberty], c[cornered] = flag(near&(near-1) == 0), count(bigs&^beside)
		c[threats], c[strike] = count(prey), flag(prey != 0 && us == p.Side)
		counts[them][siege] = count(beyond & p.ByColor[them])
	}
}

func count(set uint64) int16 { return int16(bits.OnesCount64(set)) }

func flag(set bool) int16 {
	if set {
		return 1
	}
	return 0
}
