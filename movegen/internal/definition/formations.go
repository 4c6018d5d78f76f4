package definition

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

const maxFormations = 16 // for one number of pieces

func (c *compiler) compileFormations() error {
	for _, key := range slices.Sorted(maps.Keys(c.source.Formations)) {
		texts := c.source.Formations[key]
		count, err := strconv.Atoi(key)
		if err != nil || count < 1 || count > c.Size() || key != strconv.Itoa(count) || c.Family != Plain || len(texts) > maxFormations {
			return c.source.Errorf("formations."+key, "a plain game lists up to %d formations under each number of pieces", maxFormations)
		}
		for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
			zones, err := c.parseFormation(text, count)
			if err != nil {
				return c.source.Errorf("formations."+key, "formation %q: %v", text, err)
			}
			if *c.turnZone(&c.Exists) != c.Exists {
				return c.source.Errorf("formations."+key, "Black's formations are Red's turned half round, so the missing points must be symmetric")
			}
			for _, zone := range zones {
				c.Formations[board.Red] = append(c.Formations[board.Red], zone)
				c.Formations[board.Black] = append(c.Formations[board.Black], c.turnZone(zone))
			}
		}
	}
	return nil
}

func (g *Grid) parseFormation(text string, count int) ([]*Zone, error) {
	if text == "row" {
		return g.rows(count), nil
	}
	zone, err := g.parseZone(text)
	if err != nil {
		return nil, err
	}
	if zone.size() != count {
		return nil, fmt.Errorf("it has %d points, not %d", zone.size(), count)
	}
	return []*Zone{zone}, nil
}

// rows returns every unbroken straight or diagonal row of a length.
func (g *Grid) rows(length int) []*Zone {
	var rows []*Zone
	for from := range g.Points() {
		for _, heading := range []Offset{{1, 0}, {1, 1}, {0, 1}, {-1, 1}} {
			var row Zone
			row[from] = true
			for distance, sq := range g.Slide(from, heading) {
				row[sq] = distance < length
			}
			if row.size() == length {
				rows = append(rows, &row)
			}
		}
	}
	return rows
}

func (z *Zone) size() int {
	size := 0
	for _, in := range z {
		if in {
			size++
		}
	}
	return size
}
