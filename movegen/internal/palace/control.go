package palace

import (
	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
	"github.com/baiqi-engine/baiqi/movegen/internal/tactics"
)

var (
	classOfRole = map[definition.Role]tactics.Class{
		definition.General: tactics.General, definition.Advisor: tactics.Advisor, definition.Elephant: tactics.Elephant,
	}
	armOfClass = [tactics.Classes]tactics.Arm{
		tactics.Chariot: tactics.ByChariot, tactics.Cannon: tactics.ByCannon, tactics.Horse: tactics.ByHorse,
		tactics.Soldier: tactics.ByLesser, tactics.Advisor: tactics.ByLesser, tactics.Elephant: tactics.ByLesser, tactics.General: tactics.ByLesser,
	}
)

// surveyor is what relations and motifs need to know of a game.
type surveyor struct {
	classes [board.Pieces]tactics.Class
	// checkers walks an arm's captures backward, by the point of the general that it would check.
	checkers     [2][tactics.ByLesser][]gait
	files, ranks []bitboard // by point
}

func newSurveyor(g *game) surveyor {
	s := surveyor{files: make([]bitboard, g.Size()), ranks: make([]bitboard, g.Size())}
	for side := range s.checkers {
		for arm := range s.checkers[side] {
			s.checkers[side][arm] = make([]gait, g.Size())
		}
	}
	for piece := range g.AllPieces() {
		class := g.classify(piece)
		if s.classes[piece] = class; class != tactics.Harmless && armOfClass[class] != tactics.ByLesser {
			includeBackward(s.checkers[piece.Color()][armOfClass[class]], g.Routes[piece])
		}
	}
	for a := range g.Points() {
		for b := range g.Points() {
			if g.File(a) == g.File(b) {
				s.files[a].add(b)
			} else if g.Rank(a) == g.Rank(b) {
				s.ranks[a].add(b)
			}
		}
	}
	return s
}

// classify goes by how a piece captures, since a role may outlast the moves that go with it.
func (g *game) classify(piece board.Piece) tactics.Class {
	kind, class := g.KindOf(piece), tactics.Harmless
	if guard, ok := classOfRole[kind.Role]; ok {
		return guard
	}
	for _, gait := range g.gaits[piece] {
		for _, r := range gait.rays {
			if r.takeHops {
				return tactics.Cannon
			} else if r.takes.any() {
				return tactics.Chariot
			}
		}
		if gait.prey.any() {
			class = tactics.Soldier
		}
	}
	if class == tactics.Soldier && kind.Value >= strongValue {
		return tactics.Horse
	}
	return class
}

func includeBackward(gaits []gait, routes definition.Routes) {
	for from := range routes {
		for _, route := range routes[from] {
			if to := route.To; route.Mode&definition.Takes != 0 {
				route.To, route.Mode = board.Square(from), definition.Takes
				gaits[to].include(to, route)
			}
		}
	}
}

// control is one side's attack maps: the points on which it could capture, whatever stands there and however it is pinned.
type control struct {
	pieces       [tactics.Classes]bitboard
	by           [tactics.Arms]bitboard
	once, twice  bitboard // by at least so many pieces. Soldiers count as one
	cannonSlides bitboard
}

// survey fills an empty control. A piece that the special rule would keep from checking attacks nothing.
func (p *position) survey(c *control, us board.Color, occupied bitboard) {
	g, armed := p.game, p.armed(p.byColor[us&1], us, p.generals[us.Other()&1])
	var once, twice, bySoldiers bitboard
	for i := range g.movers[us&1] {
		m := &g.movers[us&1][i]
		class, pieces := g.classes[m.piece%board.Pieces], p.byPiece[m.piece%board.Pieces]
		if c.pieces[class] = c.pieces[class].or(pieces); class == tactics.Harmless {
			continue
		}
		by := &c.by[armOfClass[class]]
		for pieces = pieces.and(armed); pieces.any(); pieces = pieces.rest() {
			gait := &m.gaits[pieces.first()]
			var takes, slides bitboard
			if len(gait.rays) == 0 {
				takes = gait.leaps(occupied)
			} else if takes, slides = gait.covers(occupied); class == tactics.Cannon {
				c.cannonSlides = c.cannonSlides.or(slides)
			}
			if *by = by.or(takes); class == tactics.Soldier {
				bySoldiers = bySoldiers.or(takes)
			} else {
				once, twice = once.or(takes), twice.or(once.and(takes))
			}
		}
	}
	c.once, c.twice = once.or(bySoldiers), twice.or(once.and(bySoldiers))
}

// armsOn returns a bit for each arm that attacks a point.
func (c *control) armsOn(sq board.Square) int {
	return c.by[tactics.ByChariot].bit(sq)<<tactics.ByChariot + c.by[tactics.ByCannon].bit(sq)<<tactics.ByCannon +
		c.by[tactics.ByHorse].bit(sq)<<tactics.ByHorse + c.by[tactics.ByLesser].bit(sq)<<tactics.ByLesser
}

// army leaves out the pieces on some points.
func (c *control) army(except bitboard) int {
	count := func(class tactics.Class) int { return c.pieces[class].without(except).count() }
	return tactics.Army(count(tactics.Chariot), count(tactics.Cannon), count(tactics.Horse))
}
