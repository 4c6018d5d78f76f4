package orthodox

import "github.com/baiqi-engine/baiqi/movegen/internal/board"

// Where each group of one kind of piece's motifs begins. The comment lists the factors of its size.
const (
	origin      = 0                       // the arms that attack it, whether it is defended, whether it defends a piece under attack
	destination = origin + 4<<arms        // the arms that attack it, whether it is defended, whether the move checks
	aims        = destination + 4<<arms   // the four kinds of target that it newly attacks, whether it defends a hanging piece, whether it is attacked
	scope       = aims + 4<<4             // its safe moves from there
	spoils      = scope + roomLevels      // in place of those, the kind that it captures, and whether that is defended
	kindMotifs  = spoils + pieceCodes/2*2 // in all
)

func (*position) MotifKinds() int { return pieceCodes / 2 * kindMotifs }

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
		first, before, defended := piece.Kind()*kindMotifs, p.reach(piece, from, occupied), &ours.twice
		if piece&^1 == cannon { // it does not attack the points that it slides to
			defended = &ours.once
		}
		mayCheck := hints.from(piece, from).or(occupied)
		leaving := uint16(first + origin + 4*theirs.armsOn(from) + 2*bit(ours.once.has(from)) + bit(before.meets(attacked)))
		for ; len(moves) > 0 && moves[0].From() == from; moves = moves[1:] {
			to := moves[0].To()
			attackers, after := theirs.armsOn(to), p.reach(piece, to, vacated)
			fresh, last := after.without(before), scope+min(after.without(barred).count(), roomLevels-1)
			if victim := p.Points[to]; victim != board.NoPiece {
				last = spoils + 2*victim.Kind() + bit(attackers != 0)
			}
			targets := bit(fresh.meets(chariots)) + 2*bit(fresh.meets(minors)) + 4*bit(fresh.meets(looseMinors)) + 8*bit(fresh.meets(looseOthers))
			list = append(list, board.Motifs{
				leaving,
				uint16(first + destination + 4*attackers + 2*bit(defended.has(to)) + bit(mayCheck.has(to) && p.GivesCheck(moves[0]))),
				uint16(first + aims + 4*targets + 2*bit(after.without(singles[from]).meets(hanging)) + bit(attackers != 0)),
				uint16(first + last),
			})
		}
	}
	return list
}
