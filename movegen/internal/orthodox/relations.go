package orthodox

import (
	"math/bits"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

// Where each group of one side's relations begins. The comment lists the factors of its size, and a count stops at the highest that fits.
const (
	threats     = 0                                  // a piece's kind, the arms that attack it, its defenders
	loosePieces = threats + pieceCodes/2*(1<<arms)*3 // the undefended chariots, cannons and horses
	flights     = loosePieces + armies               // the enemy general's free steps
	checks      = flights + 5                        // the arm, its safe checks, whether it has an unsafe one
	snipers     = checks + 3*3*2                     // a chariot, cannon or general in line with the enemy's; by file or rank; the screens; ours among them
	room        = snipers + 3*2*4*3                  // the arm, and its safe moves
	siege       = room + 3*roomLevels                // the points of the enemy palace that are attacked, and not defended twice
	force       = siege + 10                         // the chariots, cannons and horses; the soldiers; the enemy's advisors and elephants
	imbalance   = force + armies*4*3*3               // the chariots, cannons and horses of the side to play, and the enemy's
	sideKinds   = imbalance + armies*armies

	roomLevels = 13
	armies     = 3 * 3 * 3
)

func relation(kind int, us board.Color) board.Relation { return board.Relation(2*kind + int(us)) }

func (*position) RelationKinds() int { return 2 * sideKinds }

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

// appendMaterial is for what no sum of values can say, such as that a chariot cannot beat the full guards.
func (p *position) appendMaterial(list []board.Relation) []board.Relation {
	us, them := p.Side&1, p.Side.Other()&1
	ours, theirs := p.army(us, bitboard{}), p.army(them, bitboard{})
	return append(list, relation(imbalance+armies*ours+theirs, us), p.forceOf(us, ours), p.forceOf(them, theirs))
}

func (p *position) forceOf(us board.Color, army int) board.Relation {
	guards := func(kind board.Piece) int { return min(2, bits.OnesCount64(p.pieces(kind, us.Other()).folded())) }
	return relation(force+9*(4*army+min(3, p.pieces(soldier, us).count()))+3*guards(advisor)+guards(elephant), us)
}

// army numbers a side's counts of chariots, cannons and horses, but for those on some points.
func (p *position) army(us board.Color, except bitboard) int {
	count := func(kind board.Piece) int { return min(2, p.pieces(kind, us).without(except).count()) }
	return 9*count(chariot) + 3*count(cannon) + count(horse)
}

func (p *position) appendMobility(list []board.Relation, us board.Color, ours, theirs *control) []board.Relation {
	roomOf := func(arm, moves int) board.Relation { return relation(room+arm*roomLevels+min(moves, roomLevels-1), us) }
	barred := p.byColor[us&1].or(theirs.once)
	return append(list,
		relation(loosePieces+p.army(us, ours.once), us),
		roomOf(byChariot, ours.by[byChariot].without(barred).count()/2),
		roomOf(byCannon, ours.cannonSlides.without(barred.or(p.occupied())).count()/2),
		roomOf(byHorse, ours.by[byHorse].without(barred).count()))
}

func (p *position) appendKingAttack(list []board.Relation, us board.Color, ours, theirs *control) []board.Relation {
	t, them, occupied := &p.game.tables, us.Other()&1, p.occupied()
	king, own, enemies := p.generals[them]%slots, p.byColor[us&1], p.byColor[them]
	checksOf := func(arm int, ends bitboard) board.Relation {
		return relation(checks+6*arm+2*min(2, ends.without(theirs.once).count())+bit(ends.meets(theirs.once)), us)
	}
	slides, hops := t.sliders(king, occupied)
	list = append(list,
		relation(flights+t.steps[general|board.Piece(them)][king].without(enemies.or(ours.once)).count(), us),
		relation(siege+ours.once.and(t.palace[them]).without(theirs.twice).count(), us),
		checksOf(byChariot, slides.and(ours.by[byChariot]).without(own)),
		checksOf(byCannon, hops.and(ours.cannonSlides.without(occupied).or(ours.by[byCannon].and(enemies)))),
		checksOf(byHorse, t.horseSources[king].on(occupied).and(ours.by[byHorse]).without(own)))

	inLine := p.pieces(chariot, us).or(p.pieces(cannon, us)).or(p.pieces(general, us)).and(t.lines[king])
	for ; inLine.any(); inLine = inLine.rest() {
		from := inLine.first()
		piece, screens := p.Points[from]&^1, t.between[king][from%slots].and(occupied)
		line := 2*(bit(piece == cannon)+2*bit(piece == general)) + bit(t.points[king].rankMask.has(from))
		list = append(list, relation(snipers+12*line+3*min(3, screens.count())+min(2, screens.and(own).count()), us))
	}
	return list
}

func (p *position) appendThreats(list []board.Relation, controls *[2]control) []board.Relation {
	victims := p.byColor[board.Red].and(controls[board.Black].once).or(p.byColor[board.Black].and(controls[board.Red].once))
	// Closing the gap between the words lets one loop take both, with one exit to mispredict.
	for victims = (bitboard{victims.lo | victims.hi<<half, victims.hi >> (64 - half)}); victims.any(); victims = victims.rest() {
		sq := bits.TrailingZeros64(victims.lo)
		sq += sq >> 6 * bits.TrailingZeros64(victims.hi)
		victim, h := p.Points[uint8(sq)], bit(sq >= half)
		place := sq - h*half
		by, defence := &controls[victim.Color().Other()].by, &controls[victim.Color()]
		attackers := by[byChariot].bit(h, place)<<byChariot + by[byCannon].bit(h, place)<<byCannon +
			by[byHorse].bit(h, place)<<byHorse + by[byLesser].bit(h, place)<<byLesser
		defenders := defence.once.bit(h, place) + defence.twice.bit(h, place)
		list = append(list, relation(threats+3*(victim.Kind()<<arms|attackers)+defenders, victim.Color()))
	}
	return list
}

// bit compiles to no branch.
func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
