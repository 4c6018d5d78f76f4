package palace

import (
	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/tactics"
)

func (*position) RelationKinds() int { return tactics.RelationKinds }

func (p *position) Relations(list []board.Relation) []board.Relation {
	var controls [2]control
	var armies [2]int
	occupied := p.occupied()
	for us := range board.Color(2) {
		p.survey(&controls[us], us, occupied)
	}
	for us := range board.Color(2) {
		ours, theirs := &controls[us], &controls[us.Other()&1]
		barred := p.byColor[us].or(theirs.once)
		armies[us] = ours.army(bitboard{})
		list = append(list,
			tactics.Force(us, armies[us], ours.pieces[tactics.Soldier].count(), theirs.pieces[tactics.Advisor].count(), theirs.pieces[tactics.Elephant].count()),
			tactics.Loose(us, ours.army(ours.once)),
			tactics.Room(us, tactics.ByChariot, ours.by[tactics.ByChariot].without(barred).count()),
			tactics.Room(us, tactics.ByCannon, ours.cannonSlides.without(barred.or(occupied)).count()),
			tactics.Room(us, tactics.ByHorse, ours.by[tactics.ByHorse].without(barred).count()))
		list = p.appendKingAttack(list, us, ours, theirs)
		for victims := p.byColor[us].and(theirs.once); victims.any(); victims = victims.rest() {
			sq := victims.first()
			list = append(list, tactics.Threat(us, p.classAt(sq), theirs.armsOn(sq), ours.once.bit(sq)+ours.twice.bit(sq)))
		}
	}
	return append(list, tactics.Imbalance(p.Side, armies[p.Side&1], armies[p.Side.Other()&1]))
}

func (p *position) classAt(sq board.Square) tactics.Class {
	return p.game.classes[p.Points[sq]%board.Pieces]
}

func (p *position) appendKingAttack(list []board.Relation, us board.Color, ours, theirs *control) []board.Relation {
	g, them, occupied := p.game, us.Other()&1, p.occupied()
	king, own, enemies := p.generals[them], p.byColor[us&1], p.byColor[them]
	checksOf := func(arm tactics.Arm, moves bitboard) board.Relation {
		var ends bitboard
		if checkers := &g.checkers[us&1][arm][king]; moves.meets(checkers.prey) {
			posts, _ := checkers.covers(occupied)
			ends = moves.and(posts)
		}
		return tactics.Checks(us, arm, ends.without(theirs.once).count(), ends.meets(theirs.once))
	}
	list = append(list,
		tactics.Flights(us, g.gaits[p.Points[king]%board.Pieces][king].leaps(occupied).without(enemies.or(ours.once)).count()),
		// A palace may be the whole board.
		tactics.Siege(us, ours.once.and(g.palace[them]).and(g.vicinity[king]).without(theirs.twice).count()),
		checksOf(tactics.ByChariot, ours.by[tactics.ByChariot].without(own)),
		checksOf(tactics.ByCannon, ours.cannonSlides.without(occupied).or(ours.by[tactics.ByCannon].and(enemies))),
		checksOf(tactics.ByHorse, ours.by[tactics.ByHorse].without(own)))

	snipers := ours.pieces[tactics.Chariot].or(ours.pieces[tactics.Cannon]).or(ours.pieces[tactics.General])
	for snipers = snipers.and(g.files[king].or(g.ranks[king])); snipers.any(); snipers = snipers.rest() {
		from, line := snipers.first(), &g.files[king]
		onRank := g.ranks[king].has(from)
		if onRank {
			line = &g.ranks[king]
		}
		screens := below[max(from, king)].xor(below[min(from, king)+1]).and(*line).and(occupied)
		list = append(list, tactics.Sniper(us, p.classAt(from), onRank, screens.count(), screens.and(own).count()))
	}
	return list
}
