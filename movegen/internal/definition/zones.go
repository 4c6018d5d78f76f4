package definition

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

// The zones and lines that rules know by name.
const (
	Palace = "palace"
	Home   = "home"
	Across = "across"
)

// parseZone reads points and rectangles, as in "d1-f3 c2".
func (g *Grid) parseZone(text string) (*Zone, error) {
	var zone Zone
	for _, word := range strings.Fields(text) {
		first, last, isRange := strings.Cut(word, "-")
		if !isRange {
			last = first
		}
		a, err := g.parseCell(first)
		if err != nil {
			return nil, err
		}
		b, err := g.parseCell(last)
		if err != nil {
			return nil, err
		}
		for sq := range g.Points() {
			if spans(g.File(a), g.File(b), g.File(sq)) && spans(g.Rank(a), g.Rank(b), g.Rank(sq)) {
				zone[sq] = true
			}
		}
	}
	return &zone, nil
}

func spans(a, b, x int) bool { return min(a, b) <= x && x <= max(a, b) }

func (g *Grid) turnZone(zone *Zone) *Zone {
	var turned Zone
	for sq := range g.Points() {
		turned[sq] = zone[g.HalfTurn(sq)]
	}
	return &turned
}

// parseLinks reads chains of points, as in "d1-e2-f3 f1-e2-d3".
func (g *Grid) parseLinks(text string) ([]Link, error) {
	var links []Link
	for _, chain := range strings.Fields(text) {
		previous := board.NoSquare
		for name := range strings.SplitSeq(chain, "-") {
			sq, err := g.ParsePoint(name)
			switch {
			case err != nil:
				return nil, err
			case sq == previous || name == chain:
				return nil, fmt.Errorf("%q must join two different points, as in d1-e2", chain)
			case previous != board.NoSquare && !slices.Contains(links, newLink(previous, sq)):
				links = append(links, newLink(previous, sq))
			}
			previous = sq
		}
		if len(links) > maxLinks {
			return nil, fmt.Errorf("more than %d lines", maxLinks)
		}
	}
	return links, nil
}

func (g *Grid) turnLinks(links []Link) []Link {
	var turned []Link
	for _, link := range links {
		if a, b := g.HalfTurn(link[0]), g.HalfTurn(link[1]); g.Exists[a] && g.Exists[b] {
			turned = append(turned, newLink(a, b))
		}
	}
	return turned
}

func (c *compiler) compileZones() error {
	c.Zones = map[string][2]*Zone{}
	for _, name := range slices.Sorted(maps.Keys(c.source.Zones)) {
		zones, err := parseSided(c.source.Zones[name], c.parseZone, c.turnZone)
		if err != nil {
			return c.source.Errorf("zones."+name, "zone %s: %v", name, err)
		}
		if *zones[board.Red] != (Zone{}) || *zones[board.Black] != (Zone{}) {
			c.Zones[name] = zones
		}
	}
	c.Lines = map[string][2][]Link{}
	for _, name := range slices.Sorted(maps.Keys(c.source.Lines)) {
		lines, err := parseSided(c.source.Lines[name], c.parseLinks, c.turnLinks)
		if err != nil {
			return c.source.Errorf("lines."+name, "lines %s: %v", name, err)
		}
		c.Lines[name] = lines
	}
	return nil
}

func parseSided[T *Zone | []Link](text sided, parse func(string) (T, error), turn func(T) T) ([2]T, error) {
	red, err := parse(text.Red)
	if err != nil {
		return [2]T{}, err
	}
	if text.Black == nil {
		return [2]T{red, turn(red)}, nil
	}
	black, err := parse(*text.Black)
	return [2]T{red, black}, err
}

// Zone returns a side's zone. Where the game has no palace or no river, the
// palace and the home are the whole board. Other unknown names give nil.
func (s *Spec) Zone(name string, side board.Color) *Zone {
	if zones, ok := s.Zones[name]; ok {
		return zones[side]
	}
	switch name {
	case Palace, Home:
		return &s.Exists
	case Across:
		var across Zone
		home := s.Zone(Home, side)
		for sq := range s.Points() {
			across[sq] = !home[sq]
		}
		return &across
	}
	return nil
}
