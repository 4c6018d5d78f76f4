// Package tactics numbers the relations and motifs of the xiangqi family. Both of its generators
// use these numbers, so that a relative can begin with what xiangqi's weights know. Stored weights depend on them.
package tactics

// Class is the xiangqi piece that a kind fights most like.
type Class int

// The classes, in the order of xiangqi's own kinds.
const (
	Harmless Class = iota // it never captures
	Advisor
	Elephant
	Cannon
	General
	Horse
	Soldier
	Chariot
	Classes
)

// Arm is what tells attacks apart.
type Arm int

// The arms. A set of them has a bit for each.
const (
	ByChariot Arm = iota
	ByCannon
	ByHorse
	ByLesser // soldiers, advisors, elephants and the general
	Arms
)

// roomLevels is how many counts of safe moves are told apart.
const roomLevels = 13

// Bit compiles to no branch.
func Bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
