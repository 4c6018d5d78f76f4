package orthodox

import (
	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/tactics"
)

const byChariot, byCannon, byHorse, byLesser = tactics.ByChariot, tactics.ByCannon, tactics.ByHorse, tactics.ByLesser

// control is one side's attack maps: the points on which it could capture, whatever stands there and however it is pinned.
type control struct {
	by           [tactics.Arms]bitboard
	once, twice  bitboard // by at least so many pieces. Two soldiers count as one
	cannonSlides bitboard
}

// survey fills an empty control.
func (p *position) survey(c *control, us board.Color, occupied bitboard) {
	t := &p.game.tables
	once, twice := p.guardAttacks(us, occupied)
	add := func(points bitboard) bitboard {
		once, twice = once.or(points), twice.or(once.and(points))
		return points
	}
	add(soldierAttacks(p.pieces(soldier, us), us))
	c.by[byLesser] = once
	for pieces := p.pieces(horse, us); pieces.any(); pieces = pieces.rest() {
		c.by[byHorse] = c.by[byHorse].or(add(t.horse[pieces.first()%slots].on(occupied)))
	}
	for pieces := p.pieces(cannon, us); pieces.any(); pieces = pieces.rest() {
		slides, hops := t.sliders(pieces.first(), occupied)
		c.by[byCannon], c.cannonSlides = c.by[byCannon].or(add(hops)), c.cannonSlides.or(slides)
	}
	for pieces := p.pieces(chariot, us); pieces.any(); pieces = pieces.rest() {
		slides, _ := t.sliders(pieces.first(), occupied)
		c.by[byChariot] = c.by[byChariot].or(add(slides))
	}
	c.once, c.twice = once, twice
}

// guardAttacks returns those of a side's general, advisors and elephants. They all keep to one word, so each kind takes a few shifts.
func (p *position) guardAttacks(us board.Color, occupied bitboard) (once, twice bitboard) {
	const rising, falling = files + 1, files - 1 // the diagonals, as shifts to the left
	const innerFiles = (1<<half - 1) &^ fileA &^ (fileA << (files - 1))
	t := &p.game.tables
	home, palace := t.home[us&1], t.palace[us&1].folded()
	advisors, elephants, eyes := p.pieces(advisor, us).folded(), p.pieces(elephant, us).folded(), home.without(occupied).folded()&innerFiles
	steps := t.steps[(general|board.Piece(us))%pieceCodes][p.generals[us&1]%slots].folded()
	var both uint64
	add := func(points uint64) { steps, both = steps|points, both|steps&points }
	add(advisors << rising & palace)
	add(advisors << falling & palace)
	add(advisors >> rising & palace)
	add(advisors >> falling & palace)
	add(elephants << rising & eyes << rising)
	add(elephants << falling & eyes << falling)
	add(elephants >> rising & eyes >> rising)
	add(elephants >> falling & eyes >> falling)
	return home.and(bitboard{steps, steps}), home.and(bitboard{both, both})
}

func soldierAttacks(soldiers bitboard, us board.Color) bitboard {
	const lastRank = half - files
	if us == board.Red {
		return bitboard{soldiers.lo << files, soldiers.hi<<files | soldiers.lo>>lastRank | sideways(soldiers.hi)}.and(everywhere)
	}
	return bitboard{soldiers.lo>>files | soldiers.hi<<lastRank | sideways(soldiers.lo), soldiers.hi >> files}.and(everywhere)
}

func sideways(word uint64) uint64 { return word<<1&^fileA | word&^fileA>>1 }

// armsOn returns a bit for each arm that attacks a point.
func (c *control) armsOn(sq board.Square) int {
	h := tactics.Bit(sq >= half)
	place := int(sq) - h*half
	return c.by[byChariot].bit(h, place)<<byChariot + c.by[byCannon].bit(h, place)<<byCannon +
		c.by[byHorse].bit(h, place)<<byHorse + c.by[byLesser].bit(h, place)<<byLesser
}
