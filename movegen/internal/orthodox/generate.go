package orthodox

import (
	"math/bits"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

// constraints finds pins and a check mask, so that moves are legal as generated. A pinned
// piece, the general among them, must have each move tested; any other may move to exactly
// the allowed points. In check those are the evasions: the checker and its way.
func (p *position) constraints(occupied bitboard) (pinned, allowed bitboard) {
	t, them := &p.game.tables, p.Side.Other()
	ours := p.generals[p.Side&1] % slots
	pinned, allowed = singles[ours], everywhere

	cannons := p.pieces(cannon, them)
	snipers := p.pieces(chariot, them).or(p.pieces(general, them)).or(cannons).and(t.lines[ours]).
		or(p.pieces(horse, them).and(t.horseSources[ours].attacks[0]))
	for ; snipers.any(); snipers = snipers.rest() {
		sniper := snipers.first()
		way := t.between[ours][sniper%slots]
		screens := way.and(occupied)
		spare := screens.count()
		if cannons.has(sniper) {
			spare--
		}
		switch spare {
		case -1: // a piece that steps in would be the cannon's screen
			allowed = allowed.without(way)
		case 0:
			pinned, allowed = pinned.or(screens), allowed.and(way.xor(screens).or(singles[sniper]))
		case 1:
			pinned = pinned.or(screens)
		}
	}
	if p.Check {
		soldiers := t.stepSources[(soldier|board.Piece(them))%pieceCodes][ours].and(p.pieces(soldier, them))
		for ; soldiers.any(); soldiers = soldiers.rest() {
			allowed = allowed.and(singles[soldiers.first()])
		}
	}
	return pinned, allowed
}

func (p *position) Generate(stage board.Stage, list []board.Move) []board.Move {
	t, us := &p.game.tables, p.Side&1
	occupied := p.occupied()
	var targets bitboard
	if stage&board.Captures != 0 {
		targets = p.byColor[us.Other()]
	}
	if stage&board.Quiets != 0 {
		targets = targets.or(everywhere.xor(occupied))
	}
	pinned, allowed := p.constraints(occupied)
	allowed = allowed.and(targets)
	free := p.byColor[us].without(pinned)

	for pieces := p.pieces(chariot, us).and(free); pieces.any(); pieces = pieces.rest() {
		from := pieces.first()
		slides, _ := t.sliders(from, occupied)
		list = appendMoves(list, from, slides.and(allowed))
	}
	for pieces := p.pieces(cannon, us).and(free); pieces.any(); pieces = pieces.rest() {
		from := pieces.first()
		slides, hops := t.sliders(from, occupied)
		list = appendMoves(list, from, slides.without(occupied).or(hops.and(occupied)).and(allowed))
	}
	for pieces := p.pieces(horse, us).and(free); pieces.any(); pieces = pieces.rest() {
		from := pieces.first()
		list = appendMoves(list, from, t.horse[from%slots].on(occupied).and(allowed))
	}
	for pieces := p.pieces(soldier, us).or(p.pieces(advisor, us)).and(free); pieces.any(); pieces = pieces.rest() {
		from := pieces.first()
		list = appendMoves(list, from, t.steps[p.Points[from]%pieceCodes][from%slots].and(allowed))
	}
	for pieces := p.pieces(elephant, us).and(free); pieces.any(); pieces = pieces.rest() {
		from := pieces.first()
		list = appendMoves(list, from, t.elephant[us][from%slots].on(occupied).and(allowed))
	}
	for pieces := p.byColor[us].and(pinned); pieces.any(); pieces = pieces.rest() {
		from := pieces.first()
		for ends := p.reach(p.Points[from], from, occupied).and(targets); ends.any(); ends = ends.rest() {
			if to := ends.first(); p.safe(from, to) {
				list = append(list, board.NewMove(from, to))
			}
		}
	}
	return list
}

func appendMoves(list []board.Move, from board.Square, ends bitboard) []board.Move {
	for word := ends.lo; word != 0; word &= word - 1 {
		list = append(list, board.Move(from)|board.Move(bits.TrailingZeros64(word))<<8)
	}
	for word := ends.hi; word != 0; word &= word - 1 {
		list = append(list, board.Move(from)|board.Move(half+bits.TrailingZeros64(word))<<8)
	}
	return list
}

func (p *position) HasLegalMove() bool {
	// The general nearly always has a step.
	from := p.generals[p.Side&1]
	for ends := p.reach(p.Points[from], from, bitboard{}).without(p.byColor[p.Side&1]); ends.any(); ends = ends.rest() {
		if p.safe(from, ends.first()) {
			return true
		}
	}
	var list [128]board.Move
	return len(p.Generate(board.All, list[:0])) > 0
}
