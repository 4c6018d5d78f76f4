package palace

import (
	"math/bits"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

// generator lists one stage of a position's moves. Most moves cannot endanger
// their general, and are listed without a test.
type generator struct {
	stage    board.Stage
	list     []board.Move
	occupied bitboard
	wanted   bitboard // the points on which the stage's simple moves end
	bounds

	evasions bitboard // where an unpinned piece may go: in check, the checker and its way
}

// bounds is what the special rule and the general's safety take out of the plain case.
type bounds struct {
	reserved bitboard // pieces whose moves the special rule lists itself
	immune   bitboard // pieces that a simple move cannot capture
	pinned   bitboard // a move from one of these is tested; the general is one
	suspect  bitboard // a move to one of these is tested
}

func (g *generator) open(p *position, stage board.Stage, list []board.Move) {
	g.stage, g.list, g.occupied, g.evasions = stage, list, p.occupied(), everywhere
	if p.game.restrictor != nil {
		g.bounds = p.game.restrictor.restrict(p)
	}
	if stage&board.Captures != 0 {
		g.wanted = p.byColor[p.Side.Other()&1].without(g.immune)
	}
	if stage&board.Quiets != 0 {
		g.wanted = g.wanted.or(everywhere.xor(g.occupied))
	}
	g.guardGeneral(p)
}

// guardGeneral finds the pins and the check mask. A sniper with one screen too many
// pins those pieces; with one too few, a piece that steps in would give it its screen.
func (g *generator) guardGeneral(p *position) {
	us, them := p.Side&1, p.Side.Other()&1
	ours := p.generals[us]
	t := &p.game.targets[ours]
	g.pinned.add(ours)
	if theirs := p.generals[them]; t.facing.has(theirs) {
		if screens := t.gaps[theirs].and(g.occupied); screens.count() == 1 {
			g.pinned = g.pinned.or(screens)
		}
	}
	for snipers := p.snipers(t, them); snipers.any(); snipers = snipers.rest() {
		from := snipers.first()
		piece, threats := uint64(1)<<(p.Points[from]%board.Pieces), t.threatsFrom(from)
		for i := range threats {
			threat := &threats[i]
			if threat.pieces&piece == 0 {
				continue
			}
			switch threat.between.and(g.occupied).count() - threat.screens {
			case -1:
				g.suspect = g.suspect.or(threat.between)
			case 0:
				g.pinned, g.suspect = g.pinned.or(threat.between), everywhere
				if p.armed(singles[from], them, ours).any() {
					g.evasions = g.evasions.and(threat.between.or(singles[from]))
				}
				if p.game.meddler != nil {
					g.pinned = g.pinned.or(p.game.meddler.meddlers(p))
				}
			case 1:
				g.pinned = g.pinned.or(threat.between)
			}
		}
	}
}

// addMoves lists the legal simple moves from a point to some ends.
func (g *generator) addMoves(p *position, from board.Square, ends bitboard) {
	ends = ends.and(g.wanted)
	doubtful := ends
	if !g.pinned.has(from) {
		ends = ends.and(g.evasions)
		doubtful = ends.and(g.suspect)
	}
	g.addLegal(from, ends.xor(doubtful))
	for ; doubtful.any(); doubtful = doubtful.rest() {
		g.try(p, board.NewMove(from, doubtful.first()))
	}
}

func (g *generator) addLegal(from board.Square, ends bitboard) {
	list := appendMoves(g.list, board.NewMove(from, 0), ends.lo)
	list = appendMoves(list, board.NewMove(from, 64), ends.mid)
	g.list = appendMoves(list, board.NewMove(from, 128), ends.hi)
}

func appendMoves(list []board.Move, base board.Move, word uint64) []board.Move {
	for ; word != 0; word &= word - 1 {
		list = append(list, base+board.Move(bits.TrailingZeros64(word))<<8)
	}
	return list
}

// try lists a move if it is legal.
func (g *generator) try(p *position, m board.Move) {
	if p.safe(m) {
		g.list = append(g.list, m)
	}
}

func (p *position) gait(from board.Square) *gait {
	return &p.game.gaits[p.Points[from]%board.Pieces][from]
}

func (p *position) Generate(stage board.Stage, list []board.Move) []board.Move {
	var g generator
	g.open(p, stage, list)
	// Kind by kind, the branches are easier to predict than point by point.
	movers := p.game.movers[p.Side&1]
	for i := range movers {
		kind := &movers[i]
		pieces := p.byPiece[kind.piece%board.Pieces].without(g.reserved)
		switch {
		case stage != board.Captures:
			for ; pieces.any(); pieces = pieces.rest() {
				from := pieces.first()
				ends := kind.gaits[from].on(g.occupied)
				if g.pinned.bit(from) != 0 || ends.meets(g.suspect) { // in check every point is suspect, which covers the evasions
					g.addMoves(p, from, ends)
				} else {
					g.addLegal(from, ends.and(g.wanted))
				}
			}
		case kind.prey.meets(g.wanted):
			for ; pieces.any(); pieces = pieces.rest() {
				from := pieces.first()
				if gait := &kind.gaits[from]; gait.prey.meets(g.wanted) {
					if victims := gait.strikes(g.occupied, g.wanted); victims.any() {
						g.addMoves(p, from, victims)
					}
				}
			}
		}
	}
	if p.game.special != nil {
		return p.game.special.generate(p, g)
	}
	return g.list
}

func (p *position) Legal(m board.Move) bool {
	us, from, to := p.Side&1, m.From(), m.To()
	if !p.byColor[us].has(from) {
		return false
	}
	if p.game.special != nil && p.isSpecial(m) {
		var g generator
		g.open(p, board.All, p.scratch[:0])
		p.scratch = p.game.special.generate(p, g)
		return slices.Contains(p.scratch, m)
	}
	return board.Detail(m) == 0 && p.gait(from).on(p.occupied()).without(p.byColor[us]).has(to) && p.safe(m)
}

// isSpecial reports whether a move is of those that only the special rule lists.
func (p *position) isSpecial(m board.Move) bool {
	if board.Detail(m) != 0 {
		return true
	}
	if p.game.restrictor == nil {
		return false
	}
	b := p.game.restrictor.restrict(p)
	return b.reserved.has(m.From()) || b.immune.has(m.To())
}

func (p *position) HasLegalMove() bool {
	// The general nearly always has a step.
	from := p.generals[p.Side&1]
	for ends := p.gait(from).free.moves.without(p.occupied()); ends.any(); ends = ends.rest() {
		if p.Legal(board.NewMove(from, ends.first())) {
			return true
		}
	}
	p.scratch = p.Generate(board.All, p.scratch[:0])
	return len(p.scratch) > 0
}
