package board

// Region is a set of points that bears on a side's fortunes, such as the pieces that it threatens.
type Region struct {
	Kind   uint8 // even for Red's, and one more for the same of Black's
	Points uint64
}

// Mapper is a position that lists its regions. Weights depend on their numbers, so a game's never change.
type Mapper interface {
	Regions(list []Region) []Region
	// RegionKinds is one more than the highest kind. Those from located on are large, and only their sizes matter.
	RegionKinds() (all, located int)
}
