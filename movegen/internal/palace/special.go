package palace

import "github.com/baiqi-engine/baiqi/movegen/internal/board"

// special is a rule that is no movement. To add one, give it a file, a line in
// specials, and its name in the family's entry in package definition.
type special interface {
	// admit checks a position from a FEN, and completes what a FEN leaves implied.
	admit(p *position) error
	// restrict says which of the side to play's turns are not plain.
	restrict(p *position) bounds
	// generate adds the turns of the reserved pieces, the captures of immune
	// ones, and all compound turns, and returns the list. The generator comes by
	// value so that it stays on the stack.
	generate(p *position, g generator) []board.Move
	// play changes the board and the marks for any turn.
	play(p *position, m board.Move)
	// hasAftermath reports whether a simple turn might remove or change a piece elsewhere.
	hasAftermath(p *position, m board.Move) bool
	// disarmed returns a side's pieces that may not capture on a point.
	disarmed(p *position, side board.Color, sq board.Square) bitboard
	// meddlers returns the side to play's pieces that can lift or cause a check from afar.
	meddlers(p *position) bitboard

	gain(p *position, m board.Move) int
	spell(p *position, m board.Move) string
}

var specials = map[string]func(*game) (special, error){
	"swap":    newSwap,
	"fox":     newFox,
	"ghost":   newGhost,
	"snake":   newSnake,
	"skin":    newSkin,
	"cricket": newCricket,
}

// inert gives a special rule the defaults that change nothing.
type inert struct{}

func (inert) admit(p *position) error {
	if p.Marks != (board.Marks{}) {
		return errMarks
	}
	return nil
}

func (inert) hasAftermath(*position, board.Move) bool                { return false }
func (inert) restrict(*position) bounds                              { return bounds{} }
func (inert) disarmed(*position, board.Color, board.Square) bitboard { return bitboard{} }
func (inert) meddlers(*position) bitboard                            { return bitboard{} }
func (inert) gain(*position, board.Move) int                         { return 0 }
func (inert) spell(p *position, m board.Move) string                 { return p.legText(m) }
