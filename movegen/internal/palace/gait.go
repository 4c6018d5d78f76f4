package palace

import (
	"slices"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
)

// ends is where a piece may go: moves counts on empty points only, and takes on occupied ones.
type ends struct{ moves, takes bitboard }

func (e *ends) include(route definition.Route) {
	if route.Mode&definition.Moves != 0 {
		e.moves.add(route.To)
	}
	if route.Mode&definition.Takes != 0 {
		e.takes.add(route.To)
	}
}

// gate is the leaps that depend on one point.
type gate struct {
	ends
	point board.Square
	jumps bool // the point must be occupied, not empty
}

// strait is a leap that depends on several points.
type strait struct {
	ends
	between, full bitboard // those points, and which of them must be occupied
}

// ray is the slides in one direction. Each mode ends before the first piece on the path, or hops it.
type ray struct {
	ends
	path               bitboard
	heading            definition.Heading
	ascending          bool
	moveHops, takeHops bool
}

// gait is all the routes of one piece from one point.
type gait struct {
	prey    bitboard // every point that it could capture on
	free    ends
	gates   []gate
	rays    []ray
	straits []strait
	uniform bool // it captures as it moves, and hops on no ray
}

// mover is one side's kind of piece.
type mover struct {
	gaits []gait
	prey  bitboard // every point that it could capture on, from any other
	piece board.Piece
}

func newMover(piece board.Piece, gaits []gait) mover {
	m := mover{gaits: gaits, piece: piece}
	for from := range gaits {
		m.prey = m.prey.or(gaits[from].prey)
	}
	return m
}

func compileGaits(routes definition.Routes) []gait {
	gaits := make([]gait, len(routes))
	for from := range routes {
		gaits[from].uniform = true
		for _, route := range routes[from] {
			gaits[from].include(board.Square(from), route)
		}
	}
	return gaits
}

func movesAlike(a, b definition.Routes) bool {
	return slices.EqualFunc(a, b, func(ours, theirs []definition.Route) bool {
		return len(ours) == len(theirs) && includes(ours, theirs) && includes(theirs, ours)
	})
}

func includes(all, some []definition.Route) bool {
	return !slices.ContainsFunc(some, func(r definition.Route) bool {
		return !slices.ContainsFunc(all, func(s definition.Route) bool {
			return r.To == s.To && r.Mode == s.Mode && r.Screens == s.Screens && slices.Equal(r.Between, s.Between)
		})
	})
}

func (g *gait) include(from board.Square, route definition.Route) {
	if route.Mode&definition.Takes != 0 {
		g.prey.add(route.To)
	}
	hops := route.Screens > 0
	g.uniform = g.uniform && route.Mode == definition.Moves|definition.Takes && (!hops || route.Heading == definition.Heading{})
	switch {
	case route.Heading != definition.Heading{}:
		moves, takes := route.Mode&definition.Moves != 0, route.Mode&definition.Takes != 0
		i := slices.IndexFunc(g.rays, func(r ray) bool {
			return r.heading == route.Heading &&
				(!moves || !r.moves.any() || r.moveHops == hops) && (!takes || !r.takes.any() || r.takeHops == hops)
		})
		if i < 0 {
			i, g.rays = len(g.rays), append(g.rays, ray{heading: route.Heading, ascending: route.To > from})
		}
		r := &g.rays[i]
		r.include(route)
		r.path = r.path.or(setOf(route.Between...)).or(singles[route.To])
		r.moveHops, r.takeHops = r.moveHops || moves && hops, r.takeHops || takes && hops
	case len(route.Between) > 1:
		s := strait{between: setOf(route.Between...)}
		if s.include(route); hops {
			s.full = s.between
		}
		g.straits = append(g.straits, s)
	case len(route.Between) > 0:
		i := slices.IndexFunc(g.gates, func(gate gate) bool { return gate.point == route.Between[0] && gate.jumps == hops })
		if i < 0 {
			i, g.gates = len(g.gates), append(g.gates, gate{point: route.Between[0], jumps: hops})
		}
		g.gates[i].include(route)
	default:
		g.free.include(route)
	}
}

// on returns the empty points that the piece can move to, and the occupied ones that it attacks.
func (g *gait) on(occupied bitboard) bitboard {
	if g.uniform {
		reach := g.leaps(occupied)
		for i := range g.rays {
			r := &g.rays[i]
			reach = reach.or(r.takes.and(r.near(r.path.and(occupied))))
		}
		return reach
	}
	reach := choose(occupied, &g.free.takes, &g.free.moves)
	for i := range g.gates {
		if gate := &g.gates[i]; occupied.has(gate.point) == gate.jumps {
			reach = reach.or(choose(occupied, &gate.takes, &gate.moves))
		}
	}
	for i := range g.straits {
		if s := &g.straits[i]; occupied.and(s.between) == s.full {
			reach = reach.or(choose(occupied, &s.takes, &s.moves))
		}
	}
	for i := range g.rays {
		r := &g.rays[i]
		pieces := r.path.and(occupied)
		near := r.near(pieces)
		if !r.moveHops && !r.takeHops {
			reach = reach.or(choose(occupied, &r.takes, &r.moves).and(near))
			continue
		}
		far := r.near(pieces.without(near)).xor(near) // from there to the second piece
		moves, takes := near, near
		if r.moveHops {
			moves = far
		}
		if r.takeHops {
			takes = far
		}
		reach = reach.or(r.moves.and(moves).without(occupied)).or(r.takes.and(takes).and(occupied))
	}
	return reach
}

// leaps returns the points on which the piece could capture without sliding.
func (g *gait) leaps(occupied bitboard) bitboard {
	reach := g.free.takes
	for i := range g.gates {
		if gate := &g.gates[i]; occupied.has(gate.point) == gate.jumps {
			reach = reach.or(gate.takes)
		}
	}
	for i := range g.straits {
		if s := &g.straits[i]; occupied.and(s.between) == s.full {
			reach = reach.or(s.takes)
		}
	}
	return reach
}

// covers returns the points on which the piece could capture, whatever stands there, and its lines of movement up to the first piece.
func (g *gait) covers(occupied bitboard) (takes, slides bitboard) {
	takes = g.leaps(occupied)
	for i := range g.rays {
		r := &g.rays[i]
		pieces := r.path.and(occupied)
		open := r.near(pieces)
		if slides = slides.or(r.moves.and(open)); r.takeHops {
			open = r.near(pieces.without(open)).xor(open)
		}
		takes = takes.or(r.takes.and(open))
	}
	return takes, slides
}

// strikes is on for some victims only. It looks along a ray only if one of them lies there.
func (g *gait) strikes(occupied, victims bitboard) bitboard {
	reach := g.leaps(occupied)
	for i := range g.rays {
		r := &g.rays[i]
		if !r.takes.meets(victims) {
			continue
		}
		pieces := r.path.and(occupied)
		if r.takeHops {
			pieces = pieces.without(r.near(pieces))
		}
		reach = reach.or(r.near(pieces).and(pieces).and(r.takes))
	}
	return reach.and(victims)
}

// near returns the points up to and including the first of some pieces on the ray, and others off it.
func (r *ray) near(pieces bitboard) bitboard {
	if r.ascending {
		return pieces.xor(pieces.minusOne())
	}
	return downTo[pieces.pastLast()]
}

// choose takes the points under the mask from one set, and the others from another.
func choose(mask bitboard, under, others *bitboard) bitboard {
	return bitboard{
		under.lo&mask.lo | others.lo&^mask.lo,
		under.mid&mask.mid | others.mid&^mask.mid,
		under.hi&mask.hi | others.hi&^mask.hi,
	}
}

// downTo is indexed by pastLast: that highest point, and all above it.
var downTo = func() (table [board.Squares]bitboard) {
	for i := range table {
		table[i] = everywhere.xor(below[max(0, i-1)])
	}
	return table
}()
