package movegen

import "github.com/baiqi-engine/baiqi/movegen/internal/board"

// Relation numbers a fact that follows from several pieces, such as a threat, or a check that could be given. An NNUE takes these as inputs.
// It is even for a fact of Red's and one more for the same of Black's, however the board is turned.
type Relation uint16

// RelationKinds returns one more than the highest of the game's relations, or 0 if it has none.
func (v *Variant) RelationKinds() int {
	if relater, ok := v.start.rules.(board.Relater); ok {
		return relater.RelationKinds()
	}
	return 0
}

// Relations appends the position's relations to list.
func (p *Position) Relations(list []Relation) []Relation {
	if relater, ok := p.rules.(board.Relater); ok {
		return recast[Relation](relater.Relations(recast[board.Relation](list)))
	}
	return list
}
