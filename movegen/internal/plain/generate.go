package plain

import (
	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/oneword"
)

// ends returns the points, among the empty ones and the victims given, that the piece on a point can go to.
func (p *position) ends(from board.Square, empty, victims uint64) (ends uint64) {
	g, piece, occupied := p.game, p.Points[from]%board.Pieces, p.Occupied()
	takes := &g.takes[piece][from%oneword.Points]
	if !g.twoModes[piece] {
		empty, victims = 0, victims|empty
	}
	if takes.Span&victims != 0 {
		ends = takes.On(occupied) & victims
	}
	if empty != 0 {
		ends |= g.moves[piece][from%oneword.Points].On(occupied) & empty
	}
	return ends
}

func (p *position) Generate(stage board.Stage, list []board.Move) []board.Move {
	return p.appendMoves(list, p.ByColor[p.Side&1], stage)
}

func (p *position) appendMoves(list []board.Move, pieces uint64, stage board.Stage) []board.Move {
	var empty, victims uint64
	if stage&board.Quiets != 0 {
		empty = p.game.points &^ p.Occupied()
	}
	if stage&board.Captures != 0 {
		victims = p.ByColor[p.Side.Other()&1]
	}
	for ; pieces != 0; pieces &= pieces - 1 {
		from := oneword.First(pieces)
		list = oneword.AppendMoves(list, from, p.ends(from, empty, victims))
	}
	return list
}

// movesOwnPiece reports whether any value is a move of the side to play, from and to points in range.
func (p *position) movesOwnPiece(m board.Move) bool {
	return m.From()|m.To() < oneword.Points && p.ByColor[p.Side&1]&oneword.Bit(m.From()) != 0
}

func (p *position) Legal(m board.Move) bool {
	return board.Detail(m) == 0 && p.movesOwnPiece(m) &&
		p.ends(m.From(), p.game.points&^p.Occupied(), p.ByColor[p.Side.Other()&1])&oneword.Bit(m.To()) != 0
}

func (p *position) HasLegalMove() bool {
	p.scratch = p.Generate(board.All, p.scratch[:0])
	return len(p.scratch) > 0
}

func (p *position) GivesCheck(m board.Move) bool { return p.aimsAtRoyal(p.Points[m.From()], m.To()) }

// aimsAtRoyal reports whether a piece on a point has a route to the enemy's royal piece, blocked or not.
func (p *position) aimsAtRoyal(piece board.Piece, from board.Square) bool {
	return p.game.takes[piece%board.Pieces][from%oneword.Points].Span&p.royal(p.Side.Other()) != 0
}

func (p *position) SEE(m board.Move, threshold int) bool {
	from, to := m.From(), m.To()
	victim := p.Points[to] % board.Pieces
	surplus := p.game.Values[victim] - threshold
	p.seeOccupied = p.Occupied() &^ oneword.Bit(from) &^ oneword.Bit(to)
	return surplus >= 0 &&
		(p.game.isRoyal[victim] || board.SEE(p, to, p.Side, surplus, p.game.Values[p.Points[from]%board.Pieces]))
}

func (p *position) PopLeastValuableAttacker(to board.Square, by board.Color) (value int, ok bool) {
	var cheapest uint64
	for attackers := p.attackers(to, by, p.seeOccupied); attackers != 0; attackers &= attackers - 1 {
		if v := p.game.Values[p.Points[oneword.First(attackers)]%board.Pieces]; cheapest == 0 || v < value {
			cheapest, value = attackers&-attackers, v
		}
	}
	p.seeOccupied ^= cheapest
	return value, cheapest != 0
}
