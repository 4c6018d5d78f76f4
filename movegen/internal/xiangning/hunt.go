package xiangning

import (
	"errors"
	"math/bits"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
)

// In a hunt Red's big pieces must thin out Black's small ones before those enclose them.
var huntRule = definition.Special{
	Name: "hunt",
	CheckArmy: func(s *definition.Spec, side board.Color) error {
		switch {
		case side == board.Red && s.Count(side, definition.Big) == 0:
			return errors.New("hunts, and needs a big piece")
		case side == board.Black && s.Count(side, definition.Small) != s.ArmySize(side):
			return errors.New("is hunted, and may have only small pieces")
		}
		return nil
	},
	CheckEnough: func(s *definition.Spec) error {
		if s.Enough < 1 || s.Enough > s.Count(board.Black, definition.Small) {
			return errors.New("a hunt needs enough, from 1 to the number of small pieces")
		}
		return nil
	},
	Traits: traits,
	New:    func(s *definition.Spec) (board.Game, error) { return hunt{newGame(s)}, nil },
}

type hunt struct{ *game }

type huntPosition struct{ position }

func (h hunt) Setup(s *board.State) (board.Rules, error) {
	p := &huntPosition{h.newPosition(s)}
	p.judge()
	return p, nil
}

func (p *huntPosition) Edit(changes []board.Change, side board.Color) bool {
	p.Rearrange(changes, side)
	p.judge()
	return true
}

func (p *huntPosition) Clone() board.Rules { return &huntPosition{p.clone()} }

func (p *huntPosition) Make(m board.Move) {
	p.play(m)
	p.judge()
}

func (p *huntPosition) judge() {
	if bits.OnesCount64(p.ByColor[board.Black]) < p.game.Enough {
		p.Win(board.Red, board.TooFewPieces)
	} else if p.Side == board.Red && p.enclosed(p.PointsOf(p.bigs[board.Red])) {
		p.Win(board.Black, board.Enclosed)
	}
}
