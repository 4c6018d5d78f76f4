package definition

import (
	"fmt"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

// checkRoutes refuses moves that a kind's role, or the game's special rule, cannot work with.
func (c *compiler) checkRoutes(piece board.Piece) error {
	kind, limit, palace := c.KindOf(piece), c.routeLimit(piece), c.Zone(Palace, piece.Color())
	confined := kind.Role == General && kind.Form == Ordinary
	harmless := slices.Contains([]Role{Fox, Ghost, Skin, Small}, kind.Role)
	for from, routes := range c.Routes[piece] {
		if len(routes) > limit {
			return fmt.Errorf("it has %d moves from one point, and may have %d", len(routes), limit)
		}
		for i, route := range routes {
			isFree := route.Mode == Moves|Takes && route.Screens == 0 &&
				!slices.ContainsFunc(routes[:i], func(r Route) bool { return r.To == route.To })
			switch {
			case confined && palace[from] && !palace[route.To]:
				return fmt.Errorf(`a general cannot leave its palace: add "within palace", or empty that zone`)
			case harmless && route.Mode&Takes != 0:
				return fmt.Errorf("a %s piece cannot capture", kind.Role)
			case kind.Role == Cricket && (!isFree || len(route.Between) > 0):
				return fmt.Errorf("a cricket's moves are distinct leaps that capture and are never blocked")
			case c.Special == "troop" && !isFree:
				return fmt.Errorf("a troop's moves are distinct, capture as they move, and hop over nothing")
			}
		}
	}
	return nil
}

func (c *compiler) routeLimit(piece board.Piece) int {
	switch {
	case c.KindOf(piece).Role == Cricket:
		return maxSwarmLeaps
	case c.Special != "troop":
		return maxRoutes
	case c.Army[piece] > 0 && c.Army[piece] < c.armySize(piece.Color()):
		return maxMixedLeaps
	}
	return maxTroopLeaps
}

func (s *Spec) armySize(side board.Color) (size int) {
	for piece := range s.AllPieces() {
		if piece.Color() == side {
			size += s.Army[piece]
		}
	}
	return size
}

// Count returns how many pieces with a role a side starts with.
func (s *Spec) Count(side board.Color, role Role) int {
	count := 0
	for piece := range s.AllPieces() {
		if piece.Color() == side && s.KindOf(piece).Role == role {
			count += s.Army[piece]
		}
	}
	return count
}

func (c *compiler) checkArmies() error {
	if err := c.checkRoles(); err != nil {
		return err
	}
	for side := range board.Color(2) {
		if err := c.checkArmy(side); err != nil {
			return c.source.Errorf("start", "%s %v", side, err)
		}
	}
	switch {
	case c.Special == "hunt" && (c.Enough < 1 || c.Enough > c.Count(board.Black, Small)):
		return c.source.Errorf("enough", "a hunt needs enough, from 1 to the number of small pieces")
	case c.Enough < 0, c.Enough > 0 && c.Family != Plain && c.Special != "hunt":
		return c.source.Errorf("enough", "enough must be 0, except in a hunt or a plain game")
	}
	return nil
}

func (c *compiler) checkRoles() error {
	spirits := []Role{Fox, Ghost, Snake, Skin, Cricket}
	for i, kind := range c.Kinds[1:] {
		key := "pieces." + kind.Text + ".role"
		switch {
		case kind.Form != Ordinary:
		case kind.Role == "" && c.Family == Xiangning:
			return c.source.Errorf(key, "piece %s needs a role: big, medium or small", kind.Text)
		case slices.Contains(spirits, kind.Role) && string(kind.Role) != c.Special:
			return c.source.Errorf(key, "a %s needs special = %[1]q", kind.Role)
		case (slices.Contains(spirits, kind.Role) || kind.Role == General) && c.FindKind(kind.Role, Ordinary) != i+1:
			return c.source.Errorf(key, "only one kind of piece may be the %s", kind.Role)
		}
	}
	if role := Role(c.Special); slices.Contains(spirits, role) && c.FindKind(role, Ordinary) == 0 {
		return c.source.Errorf("special", "the set-up has no piece with the role %q", role)
	}
	return nil
}

func (c *compiler) checkArmy(side board.Color) error {
	total, bigs := c.armySize(side), c.Count(side, Big)
	switch {
	case total == 0:
		return fmt.Errorf("has no piece")
	case c.Family == Xiangqi && c.Count(side, General) != 1:
		return fmt.Errorf("needs exactly one general")
	case c.Family == Xiangqi && c.Count(side, Role(c.Special)) > MaxSpirits:
		return fmt.Errorf("may have at most %d of the %s", MaxSpirits, c.Special)
	case c.FindKind(Royal, Ordinary) != 0 && c.Count(side, Royal) != 1:
		return fmt.Errorf("needs exactly one royal piece, as the game has them")
	case c.Special == "troop" && total > board.MaxLegs:
		return fmt.Errorf("may have at most %d pieces in a troop", board.MaxLegs)
	case c.Special == "hunt" && side == board.Red && bigs == 0:
		return fmt.Errorf("hunts, and needs a big piece")
	case c.Special == "hunt" && side == board.Black && c.Count(side, Small) != total:
		return fmt.Errorf("is hunted, and may have only small pieces")
	case c.Family == Xiangning && c.Special != "hunt" && bigs != 1:
		return fmt.Errorf("needs exactly one big piece in a duel")
	}
	return nil
}
