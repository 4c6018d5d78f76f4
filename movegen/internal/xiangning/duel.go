package xiangning

import (
	"errors"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
)

// In a duel a side loses when its one big piece is captured or enclosed.
// An escorted one is not enclosed while a small piece of its own can make way.
var (
	duelRule         = describeDuel("duel", false)
	escortedDuelRule = describeDuel("escorted-duel", true)
)

func describeDuel(name string, escorted bool) definition.Special {
	return definition.Special{
		Name: name,
		Value: func(_ *definition.Spec, kind *definition.Kind) (int, bool) {
			return definition.RoyalValue, kind.Role == definition.Big
		},
		CheckArmy: func(s *definition.Spec, side board.Color) error {
			if s.Count(side, definition.Big) != 1 {
				return errors.New("needs exactly one big piece in a duel")
			}
			return nil
		},
		Traits: traits,
		New:    func(s *definition.Spec) (board.Game, error) { return duel{newGame(s), escorted}, nil },
	}
}

type duel struct {
	*game
	escorted bool
}

type duelPosition struct {
	position
	escorted bool
}

func (d duel) Setup(s *board.State) (board.Rules, error) {
	p := &duelPosition{d.newPosition(s), d.escorted}
	p.judgeBoth()
	return p, nil
}

func (p *duelPosition) Edit(changes []board.Change, side board.Color) bool {
	p.Rearrange(changes, side)
	p.judgeBoth()
	return true
}

// judgeBoth is judge for a position that no move has led to, in which either big piece may be gone.
func (p *duelPosition) judgeBoth() {
	if p.PointsOf(p.bigs[p.Side.Other()]) == 0 {
		p.Win(p.Side, board.RoyalCaptured)
	} else {
		p.judge()
	}
}

func (p *duelPosition) Clone() board.Rules { return &duelPosition{p.clone(), p.escorted} }

func (p *duelPosition) Make(m board.Move) {
	p.play(m)
	p.judge()
}

// judge decides whether the side to play has lost, and whether its big piece is under attack.
func (p *duelPosition) judge() {
	them := p.Side.Other() & 1
	switch big := p.PointsOf(p.bigs[p.Side&1]); {
	case big == 0:
		p.Win(them, board.RoyalCaptured)
	case p.enclosed(big) && (!p.escorted || p.escortIsStuck(big)):
		p.Win(them, board.Enclosed)
	default:
		p.Check = p.prey(p.PointsOf(p.armed[them]), big) != 0
	}
}

func (p *duelPosition) escortIsStuck(big uint64) bool {
	g, us := p.game, p.Side&1
	escort := g.around(big) & p.ByColor[us] &^ p.PointsOf(p.armed[us])
	return g.around(escort)&^p.Occupied() == 0
}
