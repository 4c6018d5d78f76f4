package orthodox

import (
	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/tactics"
)

func (*position) MotifKinds() int { return tactics.MotifKinds }

// Motifs go by the attack maps from before the move, and so miss what it uncovers, but for a check.
func (p *position) Motifs(moves []board.Move, list []board.Motifs) []board.Motifs {
	var ours, theirs control
	occupied, us, them := p.occupied(), p.Side&1, p.Side.Other()&1
	p.survey(&ours, us, occupied)
	p.survey(&theirs, them, occupied)
	attacked := p.byColor[us].and(theirs.once)
	barred, hanging := p.byColor[us].or(theirs.once), attacked.without(ours.once)
	chariots, minors := p.pieces(chariot, them), p.pieces(cannon, them).or(p.pieces(horse, them))
	looseMinors, looseOthers := minors.without(theirs.once), p.byColor[them].without(theirs.once.or(minors).or(chariots))
	var hints checkHints
	p.findCheckHints(&hints, occupied)

	for len(moves) > 0 {
		from := moves[0].From()
		piece, vacated := p.Points[from], occupied.xor(singles[from])
		class, before, defended := classOf(piece), p.reach(piece, from, occupied), &ours.twice
		if class == tactics.Cannon { // it does not attack the points that it slides to
			defended = &ours.once
		}
		mayCheck := hints.from(piece, from).or(occupied)
		leaving := class.Origin(theirs.armsOn(from), ours.once.has(from), before.meets(attacked))
		for ; len(moves) > 0 && moves[0].From() == from; moves = moves[1:] {
			to := moves[0].To()
			attackers, after := theirs.armsOn(to), p.reach(piece, to, vacated)
			fresh, last := after.without(before), class.Scope(after.without(barred).count())
			if victim := p.Points[to]; victim != board.NoPiece {
				last = class.Spoils(classOf(victim), attackers != 0)
			}
			targets := tactics.Targets(fresh.meets(chariots), fresh.meets(minors), fresh.meets(looseMinors), fresh.meets(looseOthers))
			list = append(list, board.Motifs{
				leaving,
				class.Destination(attackers, defended.has(to), mayCheck.has(to) && p.GivesCheck(moves[0])),
				class.Aims(targets, after.without(singles[from]).meets(hanging), attackers != 0),
				last,
			})
		}
	}
	return list
}
