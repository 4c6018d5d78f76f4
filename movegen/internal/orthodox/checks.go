package orthodox

import "github.com/baiqi-engine/baiqi/movegen/internal/board"

// checkHints says which quiet moves could give check, so that GivesCheck need be asked of few.
type checkHints struct {
	starts bitboard                 // any move of a piece on these
	ends   [pieceCodes / 2]bitboard // by kind
}

func (p *position) findCheckHints(h *checkHints, occupied bitboard) {
	t, us := &p.game.tables, p.Side&1
	theirs := p.generals[us.Other()&1] % slots
	leaps := t.horseSources[theirs].attacks[0]
	var platforms bitboard // where a piece would be a cannon's screen
	snipers := p.pieces(chariot, us).or(p.pieces(cannon, us)).and(t.lines[theirs]).or(p.pieces(horse, us).and(leaps))
	for ; snipers.any(); snipers = snipers.rest() {
		way := t.between[theirs][snipers.first()%slots]
		if h.starts = h.starts.or(way).or(singles[snipers.first()]); !way.meets(occupied) {
			platforms = platforms.or(way)
		}
	}
	slides, hops := t.sliders(theirs, occupied)
	for kind := range h.ends {
		h.ends[kind] = platforms
	}
	h.ends[chariot.Kind()] = slides.or(platforms)
	h.ends[cannon.Kind()] = hops.or(platforms)
	h.ends[horse.Kind()] = leaps.or(platforms)
	h.ends[soldier.Kind()] = t.stepSources[(soldier|board.Piece(us))%pieceCodes][theirs].or(platforms)
}

// from returns the empty points on which a piece might give check.
func (h *checkHints) from(piece board.Piece, sq board.Square) bitboard {
	if h.starts.has(sq) {
		return everywhere
	}
	return h.ends[piece.Kind()%len(h.ends)]
}

func (p *position) QuietChecks(list []board.Move) []board.Move {
	var hints checkHints
	occupied := p.occupied()
	p.findCheckHints(&hints, occupied)
	movers := p.byColor[p.Side&1]
	if !hints.ends[advisor.Kind()].any() { // with no screen to give, the guards can only uncover a check
		movers = movers.without(p.pieces(advisor, p.Side).or(p.pieces(elephant, p.Side)).or(p.pieces(general, p.Side)).without(hints.starts))
	}
	for ; movers.any(); movers = movers.rest() {
		from := movers.first()
		piece := p.Points[from]
		for ends := p.reach(piece, from, occupied).without(occupied).and(hints.from(piece, from)); ends.any(); ends = ends.rest() {
			if m := board.NewMove(from, ends.first()); p.GivesCheck(m) && p.safe(from, m.To()) {
				list = append(list, m)
			}
		}
	}
	return list
}
