package xiangning

import (
	"slices"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/oneword"
)

func (p *position) Generate(stage board.Stage, list []board.Move) []board.Move {
	if stage&board.Captures != 0 && p.harmless != p.Key {
		for hunters := p.PointsOf(p.armed[p.Side&1]); hunters != 0; hunters &= hunters - 1 {
			list = p.appendCaptures(list, oneword.First(hunters))
		}
	}
	if stage&board.Quiets != 0 {
		own, empty := p.ByColor[p.Side&1], p.game.points&^p.Occupied()
		for _, a := range &p.game.axes {
			stride := board.Square(a.stride % 64)
			list = oneword.AppendShifted(list, board.NewMove(0, stride), own&a.joined&(empty>>stride))
			list = oneword.AppendShifted(list, board.NewMove(stride, 0), empty&a.joined&(own>>stride))
		}
		for from := own & p.game.onDrawn; from != 0; from &= from - 1 {
			list = oneword.AppendMoves(list, oneword.First(from), p.game.drawn[oneword.First(from)]&empty)
		}
	}
	return list
}

func (p *position) appendCaptures(list []board.Move, from board.Square) []board.Move {
	piece, occupied, enemies := p.Points[from]%board.Pieces, p.Occupied(), p.ByColor[p.Side.Other()&1]
	if takes := &p.game.takes[piece][from%oneword.Points]; takes.Span&enemies != 0 {
		list = oneword.AppendMoves(list, from, takes.On(occupied)&enemies)
	}
	if jumps := p.game.jumps[piece]; jumps != nil {
		for _, j := range jumps[from%oneword.Points] {
			if enemies&oneword.Bit(j.over) != 0 && occupied&oneword.Bit(j.to) == 0 {
				list = append(list, board.NewCompound(from, j.to, uint16(board.MarkAt(j.over))))
			}
		}
	}
	return list
}

func (p *position) Legal(m board.Move) bool {
	from, to := m.From(), m.To()
	if from|to >= oneword.Points || p.ByColor[p.Side&1]&oneword.Bit(from) == 0 {
		return false
	}
	if board.Detail(m) == 0 && p.Points[to] == board.NoPiece {
		return p.game.neighbours[from]&oneword.Bit(to) != 0
	}
	var captures [16]board.Move
	return slices.Contains(p.appendCaptures(captures[:0], from), m)
}

func (p *position) HasLegalMove() bool {
	us := p.Side & 1
	return p.game.around(p.ByColor[us])&^p.Occupied() != 0 || p.prey(p.PointsOf(p.armed[us]), p.ByColor[us.Other()]) != 0
}

// GivesCheck is true of a move that takes a liberty from an enemy big piece, or comes within range of one.
func (p *position) GivesCheck(m board.Move) bool {
	bigs, to := p.PointsOf(p.bigs[p.Side.Other()&1]), m.To()%oneword.Points
	return (p.game.neighbours[to]|p.game.takes[p.Points[m.From()]%board.Pieces][to].Span)&bigs != 0
}

// SEE looks no further than the capture: a hunter is never recaptured, and a
// duellist's fall ends the game, which the search sees at once.
func (p *position) SEE(m board.Move, threshold int) bool {
	return p.game.Values[p.Points[m.To()]%board.Pieces] >= threshold
}
