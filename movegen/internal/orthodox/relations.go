package orthodox

import (
	"math/bits"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/tactics"
)

func classOf(piece board.Piece) tactics.Class { return tactics.Class(piece.Kind()) }

func (*position) RelationKinds() int { return tactics.RelationKinds }

// Relations name no point, so their weights stay in the cache, and little data will teach them.
func (p *position) Relations(list []board.Relation) []board.Relation {
	var controls [2]control
	occupied := p.occupied()
	for us := range board.Color(2) {
		p.survey(&controls[us], us, occupied)
	}
	for us := range board.Color(2) {
		ours, theirs := &controls[us], &controls[us.Other()&1]
		list = p.appendMobility(list, us, ours, theirs)
		list = p.appendKingAttack(list, us, ours, theirs)
	}
	return p.appendThreats(p.appendMaterial(list), &controls)
}

func (p *position) appendMaterial(list []board.Relation) []board.Relation {
	us, them := p.Side&1, p.Side.Other()&1
	ours, theirs := p.army(us, bitboard{}), p.army(them, bitboard{})
	return append(list, tactics.Imbalance(us, ours, theirs), p.forceOf(us, ours), p.forceOf(them, theirs))
}

func (p *position) forceOf(us board.Color, army int) board.Relation {
	guards := func(kind board.Piece) int { return bits.OnesCount64(p.pieces(kind, us.Other()).folded()) }
	return tactics.Force(us, army, p.pieces(soldier, us).count(), guards(advisor), guards(elephant))
}

// army leaves out the pieces on some points.
func (p *position) army(us board.Color, except bitboard) int {
	count := func(kind board.Piece) int { return p.pieces(kind, us).without(except).count() }
	return tactics.Army(count(chariot), count(cannon), count(horse))
}

func (p *position) appendMobility(list []board.Relation, us board.Color, ours, theirs *control) []board.Relation {
	barred := p.byColor[us&1].or(theirs.once)
	return append(list,
		tactics.Loose(us, p.army(us, ours.once)),
		tactics.Room(us, byChariot, ours.by[byChariot].without(barred).count()),
		tactics.Room(us, byCannon, ours.cannonSlides.without(barred.or(p.occupied())).count()),
		tactics.Room(us, byHorse, ours.by[byHorse].without(barred).count()))
}

func (p *position) appendKingAttack(list []board.Relation, us board.Color, ours, theirs *control) []board.Relation {
	t, them, occupied := &p.game.tables, us.Other()&1, p.occupied()
	king, own, enemies := p.generals[them]%slots, p.byColor[us&1], p.byColor[them]
	checksOf := func(arm tactics.Arm, ends bitboard) board.Relation {
		return tactics.Checks(us, arm, ends.without(theirs.once).count(), ends.meets(theirs.once))
	}
	slides, hops := t.sliders(king, occupied)
	list = append(list,
		tactics.Flights(us, t.steps[general|board.Piece(them)][king].without(enemies.or(ours.once)).count()),
		tactics.Siege(us, ours.once.and(t.palace[them]).without(theirs.twice).count()),
		checksOf(byChariot, slides.and(ours.by[byChariot]).without(own)),
		checksOf(byCannon, hops.and(ours.cannonSlides.without(occupied).or(ours.by[byCannon].and(enemies)))),
		checksOf(byHorse, t.horseSources[king].on(occupied).and(ours.by[byHorse]).without(own)))

	inLine := p.pieces(chariot, us).or(p.pieces(cannon, us)).or(p.pieces(general, us)).and(t.lines[king])
	for ; inLine.any(); inLine = inLine.rest() {
		from := inLine.first()
		screens := t.between[king][from%slots].and(occupied)
		list = append(list, tactics.Sniper(us, classOf(p.Points[from]), t.points[king].rankMask.has(from), screens.count(), screens.and(own).count()))
	}
	return list
}

func (p *position) appendThreats(list []board.Relation, controls *[2]control) []board.Relation {
	victims := p.byColor[board.Red].and(controls[board.Black].once).or(p.byColor[board.Black].and(controls[board.Red].once))
	// Closing the gap between the words lets one loop take both, with one exit to mispredict.
	for victims = (bitboard{victims.lo | victims.hi<<half, victims.hi >> (64 - half)}); victims.any(); victims = victims.rest() {
		sq := bits.TrailingZeros64(victims.lo)
		sq += sq >> 6 * bits.TrailingZeros64(victims.hi)
		victim, h := p.Points[uint8(sq)], tactics.Bit(sq >= half)
		place := sq - h*half
		by, defence := &controls[victim.Color().Other()].by, &controls[victim.Color()]
		attackers := by[byChariot].bit(h, place)<<byChariot + by[byCannon].bit(h, place)<<byCannon +
			by[byHorse].bit(h, place)<<byHorse + by[byLesser].bit(h, place)<<byLesser
		list = append(list, tactics.Threat(victim.Color(), classOf(victim), attackers, defence.once.bit(h, place)+defence.twice.bit(h, place)))
	}
	return list
}
