package board

// Relation numbers a fact that follows from several pieces, such as "a horse attacks a Red chariot that nothing defends".
// It is even for a fact of Red's, and one more for the same of Black's. Turning or mirroring the board does not change it.
type Relation uint16

// Relater is a position that lists its relations. Weights depend on their numbers, so a game's never change.
type Relater interface {
	Relations(list []Relation) []Relation
	// RelationKinds is one more than the highest relation.
	RelationKinds() int
}
