package board

// Motifs numbers four facts of a move, such as "a chariot leaves a horse's attack". None names a side or a point.
type Motifs [4]uint16

// Tactician is a position that knows more of its moves than SEE and GivesCheck tell of each.
type Tactician interface {
	// Motifs appends those of some moves. Weights depend on their numbers, so a game's never change.
	Motifs(moves []Move, list []Motifs) []Motifs
	// MotifKinds is one more than the highest motif.
	MotifKinds() int
}

// CheckFinder is a position that lists its quiet checks sooner than by asking of every quiet move.
type CheckFinder interface {
	QuietChecks(list []Move) []Move
}
