package plain

import (
	"strings"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
	"github.com/baiqi-engine/baiqi/movegen/internal/oneword"
)

// Hidden pieces lie face down until their owner turns them up.
var hiddenRule = definition.Special{
	Name: "hidden",
	Forms: func(kind definition.Kind) []definition.Kind {
		return []definition.Kind{kind.InForm(definition.Hidden, "~"+kind.Text)}
	},
	Extra: []definition.Kind{
		{Text: unknownLetter, Name: definition.Text{En: "face-down piece", Zh: "暗子"}, Glyphs: "?", Form: definition.Unknown, Height: 1},
	},
	Letter: unknownLetter,
	Marks:  []board.MarkName{board.PoolMark},
	// A face-down piece has no routes, but is one move from having them.
	Value: func(s *definition.Spec, kind *definition.Kind) (int, bool) {
		if kind.Form == definition.Unknown {
			return 3 * definition.SmallValue, true
		}
		return s.Kinds[kind.Base].Value * 7 / 8, kind.Form == definition.Hidden
	},
	Traits: definition.Traits{Hidden: true},
	New:    func(s *definition.Spec) (board.Game, error) { return newHiding(newGame(s)), nil },
}

const unknownLetter = "U"

// A move that shows such a piece is compound, with the piece's kind as its
// detail: turning one up, where From equals To, and capturing an unknown one.
// An unknown piece gives one move for each kind that it might be.
type hiding struct {
	*game
	faceUp   [board.Pieces]board.Piece
	faceDown [2][]board.Piece // by side, the unknown piece among them
	unknown  int              // the kind
}

func newHiding(g *game) *hiding {
	h := &hiding{game: g, unknown: g.FindKind("", definition.Unknown)}
	for piece := range g.AllPieces() {
		h.faceUp[piece] = g.InForm(piece, definition.Ordinary)
		if h.faceUp[piece] != piece || h.isUnknown(piece) {
			h.faceDown[piece.Color()] = append(h.faceDown[piece.Color()], piece)
		}
	}
	return h
}

func (h *hiding) isUnknown(piece board.Piece) bool { return piece.Kind() == h.unknown }

type hiddenPosition struct {
	position
	hiding *hiding
}

func (h *hiding) Setup(s *board.State) (board.Rules, error) {
	return &hiddenPosition{h.newPosition(s), h}, nil
}

func (p *hiddenPosition) Clone() board.Rules { return &hiddenPosition{p.clone(), p.hiding} }

func (p *hiddenPosition) shown(m board.Move) board.Piece {
	return board.NewPiece(int(board.Detail(m)), p.Points[m.To()].Color())
}

// Generate spells out the captures of unknown pieces, and adds the turnings-up.
func (p *hiddenPosition) Generate(stage board.Stage, list []board.Move) []board.Move {
	h, us, first := p.hiding, p.Side&1, len(list)
	faceDown := p.PointsOf(h.faceDown[us])
	list = p.appendMoves(list, p.ByColor[us]&^faceDown, stage)
	if p.ByPiece[board.NewPiece(h.unknown, us.Other())] != 0 {
		for i := len(list) - 1; i >= first; i-- {
			if m := list[i]; h.isUnknown(p.Points[m.To()]) {
				list[i] = list[len(list)-1]
				list = p.appendGuesses(list[:len(list)-1], m.From(), m.To())
			}
		}
	}
	for ; faceDown != 0 && stage&board.Quiets != 0; faceDown &= faceDown - 1 {
		sq := oneword.First(faceDown)
		if piece := p.Points[sq] % board.Pieces; h.isUnknown(piece) {
			list = p.appendGuesses(list, sq, sq)
		} else {
			list = append(list, board.NewCompound(sq, sq, uint16(h.faceUp[piece].Kind())))
		}
	}
	return list
}

func (p *hiddenPosition) appendGuesses(list []board.Move, from, to board.Square) []board.Move {
	for piece, count := range p.pool {
		if count > 0 {
			list = append(list, board.NewCompound(from, to, uint16(board.Piece(piece).Kind())))
		}
	}
	return list
}

func (p *hiddenPosition) Legal(m board.Move) bool {
	switch {
	case !p.movesOwnPiece(m):
		return false
	case m.From() == m.To():
		return p.mayReveal(m)
	case p.hiding.isUnknown(p.Points[m.To()]):
		return p.mayReveal(m) && p.position.Legal(board.NewMove(m.From(), m.To()))
	}
	return p.position.Legal(m)
}

func (p *hiddenPosition) HasLegalMove() bool {
	p.scratch = p.Generate(board.All, p.scratch[:0])
	return len(p.scratch) > 0
}

func (p *hiddenPosition) GivesCheck(m board.Move) bool {
	return p.aimsAtRoyal(p.hiding.faceUp[p.Points[m.From()]%board.Pieces], m.To())
}

// mayReveal reports whether the piece on the move's To could be what its detail says.
func (p *hiddenPosition) mayReveal(m board.Move) bool {
	h, piece := p.hiding, p.Points[m.To()]
	if board.Detail(m) >= board.Pieces/2 {
		return false
	}
	if h.isUnknown(piece) {
		return p.pool[p.shown(m)] > 0
	}
	return piece != h.faceUp[piece] && p.shown(m) == h.faceUp[piece]
}

func (p *hiddenPosition) Make(m board.Move) {
	if board.Detail(m) == 0 {
		p.position.Make(m)
		return
	}
	p.Begin(m)
	shown := p.shown(m)
	if p.hiding.isUnknown(p.Points[m.To()]) {
		p.pool[shown]--
		p.Key ^= poolKey(shown, p.pool[shown])
	}
	if m.From() == m.To() {
		p.Put(m.To(), shown)
		p.ResetHalfmoveClock()
	} else {
		p.Carry(m.From(), m.To())
	}
	p.End()
	p.judge()
}

// Unmake also returns to the pool what the move took from it.
func (p *hiddenPosition) Unmake() {
	changes := p.Changes()
	if old := changes[len(changes)-1].Old; p.hiding.isUnknown(old) {
		p.pool[board.NewPiece(int(board.Detail(p.Move)), old.Color())]++
	}
	p.position.Unmake()
}

// poolKey stands for the nth unknown piece of a kind, on a point that no board has.
func poolKey(piece board.Piece, nth uint8) uint64 {
	return board.Zobrist(piece, oneword.Points+board.Square(nth))
}

func (p *hiddenPosition) Gain(m board.Move) int {
	if m.From() == m.To() {
		return 0
	}
	return p.game.Values[p.Points[m.To()]]
}

func (p *hiddenPosition) Spell(m board.Move) string {
	text := p.game.MoveText(m)
	if p.hiding.isUnknown(p.Points[m.To()]) {
		text += strings.ToLower(p.game.KindOf(p.shown(m)).Text)
	}
	return text
}

func (p *hiddenPosition) Pool() []board.Piece {
	var pool []board.Piece
	for piece, count := range p.pool {
		for range count {
			pool = append(pool, board.Piece(piece))
		}
	}
	return pool
}

func (p *hiddenPosition) Disguise(changes []board.Change, pool []board.Piece) {
	var delta uint64
	for _, c := range changes {
		old := p.Points[c.Square]
		p.Points[c.Square] = c.New
		p.Toggle(old, oneword.Bit(c.Square))
		p.Toggle(c.New, oneword.Bit(c.Square))
		delta ^= board.Zobrist(old, c.Square) ^ board.Zobrist(c.New, c.Square)
	}
	for piece := range p.pool {
		for p.pool[piece] > 0 {
			p.pool[piece]--
			delta ^= poolKey(board.Piece(piece), p.pool[piece])
		}
	}
	for _, piece := range pool {
		delta ^= poolKey(piece, p.pool[piece])
		p.pool[piece]++
	}
	p.Rekey(delta)
	p.judgeBoth()
}
