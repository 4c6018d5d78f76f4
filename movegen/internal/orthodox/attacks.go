package orthodox

import "github.com/baiqi-engine/baiqi/movegen/internal/board"

// exposed reports whether a general on a point would be in check from, or face,
// those pieces of a side that are among the survivors.
func (p *position) exposed(sq board.Square, by board.Color, occupied, survivors bitboard) bool {
	t := &p.game.tables
	slides, hops := t.sliders(sq, occupied)
	return slides.and(p.pieces(chariot, by).or(p.pieces(general, by))).
		or(hops.and(p.pieces(cannon, by))).
		or(t.horseSources[sq%slots].on(occupied).and(p.pieces(horse, by))).
		or(t.stepSources[(soldier|board.Piece(by))%pieceCodes][sq%slots].and(p.pieces(soldier, by))).
		meets(survivors)
}

// safe is the legality test: whether a pseudo-legal move leaves its own general out of check.
func (p *position) safe(from, to board.Square) bool {
	ours := p.generals[p.Side&1]
	if from == ours {
		ours = to
	}
	occupied := p.occupied().xor(singles[from]).or(singles[to])
	return !p.exposed(ours, p.Side.Other(), occupied, everywhere.xor(singles[to]))
}

// reach returns the points that a piece attacks or can move to, whoever stands there.
func (p *position) reach(piece board.Piece, from board.Square, occupied bitboard) bitboard {
	t := &p.game.tables
	switch piece &^ 1 {
	case chariot:
		slides, _ := t.sliders(from, occupied)
		return slides
	case cannon:
		slides, hops := t.sliders(from, occupied)
		return slides.without(occupied).or(hops.and(occupied))
	case horse:
		return t.horse[from%slots].on(occupied)
	case elephant:
		return t.elephant[piece.Color()][from%slots].on(occupied)
	}
	return t.steps[piece%pieceCodes][from%slots]
}

func (p *position) Legal(m board.Move) bool {
	from, to := m.From(), m.To()
	piece := p.Points[from]
	return board.Detail(m) == 0 && p.byColor[p.Side&1].has(from) &&
		p.reach(piece, from, p.occupied()).without(p.byColor[p.Side&1]).has(to) && p.safe(from, to)
}

func (p *position) GivesCheck(m board.Move) bool {
	from, to := m.From(), m.To()
	theirs, touched := p.generals[p.Side.Other()&1], singles[from].or(singles[to])
	if !touched.meets(p.game.influence[theirs%slots]) {
		return false
	}
	movers := &p.byPiece[p.Points[from]%pieceCodes]
	*movers = movers.xor(touched)
	check := p.exposed(theirs, p.Side, p.occupied().xor(singles[from]).or(singles[to]), everywhere)
	*movers = movers.xor(touched)
	return check
}

func (p *position) SEE(m board.Move, threshold int) bool {
	from, to := m.From(), m.To()
	surplus := p.game.values[p.Points[to]%pieceCodes] - threshold
	p.seeOccupied = p.occupied().xor(singles[from])
	return surplus >= 0 && board.SEE(p, to, p.Side, surplus, p.game.values[p.Points[from]%pieceCodes])
}

func (p *position) PopLeastValuableAttacker(to board.Square, by board.Color) (int, bool) {
	t, left := &p.game.tables, p.seeOccupied
	to, by = to%slots, by&1
	lift := func(kind board.Piece, sources bitboard) bool {
		sources = sources.and(p.pieces(kind, by)).and(left)
		if sources.any() {
			p.seeOccupied = left.xor(singles[sources.first()])
		}
		return sources.any()
	}
	switch {
	case lift(soldier, t.stepSources[soldier|board.Piece(by)][to]):
		return p.game.values[soldier], true
	case lift(advisor, t.stepSources[advisor|board.Piece(by)][to]):
		return p.game.values[advisor], true
	case t.home[by].has(to) && lift(elephant, t.elephant[by][to].on(left)):
		return p.game.values[elephant], true
	case lift(horse, t.horseSources[to].on(left)):
		return p.game.values[horse], true
	}
	switch slides, hops := t.sliders(to, left); {
	case lift(cannon, hops):
		return p.game.values[cannon], true
	case lift(chariot, slides):
		return p.game.values[chariot], true
	}
	return p.game.values[general], lift(general, t.stepSources[general|board.Piece(by)][to])
}
