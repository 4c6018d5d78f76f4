package movegen

import "github.com/baiqi-engine/baiqi/movegen/internal/board"

// Region is a set of points that bears on a side's fortunes, such as the pieces that it threatens. An NNUE takes these as inputs.
type Region struct {
	Kind   uint8  // even for Red's, and one more for the same of Black's
	Points uint64 // a bit for each Square
}

// RegionKinds returns one more than the highest kind of the game's regions, or 0 if it has none.
// Those from located on are large, and only their sizes matter.
func (v *Variant) RegionKinds() (all, located int) {
	if mapper, ok := v.start.rules.(board.Mapper); ok {
		return mapper.RegionKinds()
	}
	return 0, 0
}

// Regions appends the position's regions to list.
func (p *Position) Regions(list []Region) []Region {
	if mapper, ok := p.rules.(board.Mapper); ok {
		return recast[Region](mapper.Regions(recast[board.Region](list)))
	}
	return list
}
