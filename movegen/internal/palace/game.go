// Package palace generates moves for the xiangqi family: any pieces on any
// board of up to 192 points, a general that must stay out of check, and at most
// one special rule.
package palace

import (
	"slices"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
)

type game struct {
	*definition.Spec
	gaits   [board.Pieces][]gait
	movers  [2][]mover
	targets []target
	royal   uint64 // a bit for each form of general
	palace  [2]bitboard
	home    [2]bitboard
	hooks
	meter
	surveyor
}

func newGame(spec *definition.Spec) *game {
	g := &game{Spec: spec, targets: make([]target, spec.Size())}
	for side := range board.Color(2) {
		g.palace[side] = setOfZone(spec.Zone(definition.Palace, side))
		g.home[side] = setOfZone(spec.Zone(definition.Home, side))
	}
	for sq := range spec.Points() {
		t := &g.targets[sq]
		t.firsts, t.gaps = make([]uint16, spec.Size()+1), make([]bitboard, spec.Size())
		t.posts = make([]uint64, spec.Size())
		for _, route := range spec.FacingRoutes(sq) {
			t.facing.add(route.To)
			t.gaps[route.To] = setOf(route.Between...)
			t.bearing = t.bearing.or(t.gaps[route.To])
		}
	}
	for piece := range spec.AllPieces() {
		if spec.KindOf(piece).Role == definition.General {
			g.royal |= 1 << piece
		}
		// Sharing a table between the sides, where they move alike, spares the cache.
		g.gaits[piece] = g.gaits[piece^1]
		if g.gaits[piece] == nil || !movesAlike(spec.Routes[piece], spec.Routes[piece^1]) {
			g.gaits[piece] = compileGaits(spec.Routes[piece])
		}
		if spec.Army[spec.InForm(piece, definition.Ordinary)] > 0 {
			g.compileThreats(piece)
		}
		g.movers[piece.Color()] = append(g.movers[piece.Color()], newMover(piece, g.gaits[piece]))
	}
	g.meter, g.surveyor = newMeter(g), newSurveyor(g)
	return g
}

func (g *game) compileThreats(piece board.Piece) {
	for from, routes := range g.Routes[piece] {
		for _, route := range routes {
			if route.Mode&definition.Takes != 0 {
				g.targets[route.To].addThreat(piece, board.Square(from), route)
			}
		}
	}
}

// withRole returns a side's ordinary pieces that have one of the roles.
func (g *game) withRole(side board.Color, roles ...definition.Role) []board.Piece {
	var pieces []board.Piece
	for piece := range g.AllPieces() {
		if kind := g.KindOf(piece); piece.Color() == side && kind.Form == definition.Ordinary && slices.Contains(roles, kind.Role) {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// bothWithRole is withRole for each side.
func (g *game) bothWithRole(roles ...definition.Role) [2][]board.Piece {
	return [2][]board.Piece{g.withRole(board.Red, roles...), g.withRole(board.Black, roles...)}
}

// pair returns both sides' piece of the kind that has a role and a form.
func (g *game) pair(role definition.Role, form definition.Form) [2]board.Piece {
	kind := g.FindKind(role, form)
	return [2]board.Piece{board.NewPiece(kind, board.Red), board.NewPiece(kind, board.Black)}
}

// reaches returns where a rule of movement leads from each point of an empty board, for each side.
func (g *game) reaches(rules ...string) (reaches [2][]bitboard, err error) {
	for side := range board.Color(2) {
		routes, err := g.CompileMoves(board.NewPiece(1, side), rules...)
		if err != nil {
			return reaches, err
		}
		reaches[side] = make([]bitboard, len(routes))
		for from := range routes {
			for _, route := range routes[from] {
				reaches[side][from].add(route.To)
			}
		}
	}
	return reaches, nil
}
