package definition

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

var wayPattern = regexp.MustCompile(`^([1-9](\+[1-9])?|Z|X|XX|jump)$`)

// compileWays returns the routes of a Xiangning piece: a step along every line, and its ways of capturing.
func (g *Grid) compileWays(ways []string) (Routes, error) {
	for _, way := range ways {
		if !wayPattern.MatchString(way) {
			return nil, fmt.Errorf("unknown way of capturing %q: use a number, two joined by +, Z, X, XX or jump", way)
		}
	}
	routes := make(Routes, g.Size())
	headings := g.Headings()
	for from := range g.Points() {
		for i, heading := range headings {
			if to := g.Step(from, heading); to != board.NoSquare {
				routes[from] = append(routes[from], Route{To: to, Mode: Moves})
			}
			for _, turn := range []int{1, len(headings) - 1} {
				for _, way := range ways {
					path := g.wayPath(way, from, heading, headings[(i+turn)%len(headings)])
					routes[from] = addCapture(routes[from], path, way == "jump")
				}
			}
		}
	}
	return routes, nil
}

// wayPath returns the points that a way lands on, NoSquare among them if the board lacks it.
func (g *Grid) wayPath(way string, from board.Square, heading, turned Offset) []board.Square {
	var path []board.Square
	walk := func(steps int, by Offset) {
		for range steps {
			from = g.Step(from, by)
			path = append(path, from)
		}
	}
	switch way {
	case "X", "XX":
		for range len(way) {
			from = g.farCorner(from, heading, turned)
			path = append(path, from)
		}
	case "Z":
		walk(1, heading)
		walk(1, turned)
		walk(1, heading)
	case "jump":
		walk(2, heading)
	default:
		walk(int(way[0]-'0'), heading)
		if _, second, turns := strings.Cut(way, "+"); turns {
			walk(int(second[0]-'0'), turned)
		}
	}
	return path
}

// farCorner crosses the cell or rhombus between two neighbouring headings, if all its lines exist.
func (g *Grid) farCorner(from board.Square, a, b Offset) board.Square {
	left, right := g.Step(from, a), g.Step(from, b)
	if g.Step(left, b) == board.NoSquare || g.Step(right, a) == board.NoSquare || g.cuts[newLink(left, right)] {
		return board.NoSquare
	}
	return g.Shift(from, a.plus(b))
}

func addCapture(routes []Route, path []board.Square, jump bool) []Route {
	if slices.Contains(path, board.NoSquare) {
		return routes
	}
	last := len(path) - 1
	route := Route{To: path[last], Mode: Takes, Between: path[:last], Jump: jump}
	if jump {
		route.Screens = 1
	}
	if slices.ContainsFunc(routes, func(r Route) bool {
		return r.To == route.To && r.Mode == Takes && r.Jump == jump && slices.Equal(r.Between, route.Between)
	}) {
		return routes
	}
	return append(routes, route)
}
