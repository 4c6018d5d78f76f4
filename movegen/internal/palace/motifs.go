package palace

import (
	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/tactics"
)

func (*position) MotifKinds() int { return tactics.MotifKinds }

// Motifs go by the attack maps from before the move, and take a compound turn for the simple move between its two points.
func (p *position) Motifs(moves []board.Move, list []board.Motifs) []board.Motifs {
	var ours, theirs control
	occupied, us, them := p.occupied(), p.Side&1, p.Side.Other()&1
	p.survey(&ours, us, occupied)
	p.survey(&theirs, them, occupied)
	attacked := p.byColor[us].and(theirs.once)
	barred, hanging := p.byColor[us].or(theirs.once), attacked.without(ours.once)
	chariots, minors := theirs.pieces[tactics.Chariot], theirs.pieces[tactics.Cannon].or(theirs.pieces[tactics.Horse])
	looseMinors, looseOthers := minors.without(theirs.once), p.byColor[them].without(theirs.once.or(minors).or(chariots))

	for len(moves) > 0 {
		from := moves[0].From()
		gaits, vacated := p.game.gaits[p.Points[from]%board.Pieces], occupied.xor(singles[from])
		class, before, defended := p.classAt(from), gaits[from].on(occupied), &ours.twice
		if class == tactics.Cannon || class == tactics.Harmless { // they do not attack the points that they move to
			defended = &ours.once
		}
		leaving := class.Origin(theirs.armsOn(from), ours.once.has(from), before.meets(attacked))
		for ; len(moves) > 0 && moves[0].From() == from; moves = moves[1:] {
			to := moves[0].To()
			attackers, after := theirs.armsOn(to), gaits[to].on(vacated)
			fresh, last := after.without(before), class.Scope(after.without(barred).count())
			if p.byColor[them].has(to) {
				last = class.Spoils(p.classAt(to), attackers != 0)
			}
			targets := tactics.Targets(fresh.meets(chariots), fresh.meets(minors), fresh.meets(looseMinors), fresh.meets(looseOthers))
			list = append(list, board.Motifs{
				leaving,
				class.Destination(attackers, defended.has(to), p.GivesCheck(moves[0])),
				class.Aims(targets, after.without(singles[from]).meets(hanging), attackers != 0),
				last,
			})
		}
	}
	return list
}
