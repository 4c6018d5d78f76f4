package board

// Game is a definition compiled into one family's tables. It is immutable.
type Game interface {
	// Setup returns the position with a given state, or why the game cannot have it.
	Setup(s *State) (Rules, error)
	// Terms names what Rules.Measure counts.
	Terms() []Term
}

// Rules is a position of one family. Only Unmake, Clone and Measure may be
// called once the state's Cause is set.
type Rules interface {
	// Base returns the embedded state.
	Base() *State
	Clone() Rules

	// Generate appends the legal moves of a stage, each once.
	Generate(stage Stage, list []Move) []Move
	// Legal reports whether Generate would list m, which may be any value.
	Legal(m Move) bool
	// HasLegalMove reports whether Generate would list anything.
	HasLegalMove() bool
	// Make plays a legal move, and sets the state's Check and Cause.
	Make(m Move)
	Unmake()
	// Edit replaces the contents of some points and the side to play, forgets the history, and
	// judges the position as Setup does. It reports whether a quiet move can lead to it.
	Edit(changes []Change, side Color) bool

	// GivesCheck guesses, without making m, whether it threatens the royal piece.
	GivesCheck(m Move) bool
	// SEE guesses whether a simple move gains at least threshold once the recaptures on its point are over.
	SEE(m Move, threshold int) bool
	// Measure counts the game's terms for both sides.
	Measure(counts *Counts)
}

// The interfaces below are for the positions that have a use for them.

// Gainer is a position with compound moves.
type Gainer interface {
	// Gain returns the material that one wins: above zero exactly for those of the Captures stage.
	Gain(m Move) int
}

// Encloser is a position that a side can lose by having its big pieces enclosed.
type Encloser interface {
	// Cramped reports whether the side to play has big pieces, with no more than so many liberties among them.
	Cramped(liberties int) bool
}

// Speller is a position with compound moves of which from and to do not say all.
type Speller interface {
	Spell(m Move) string
}

// Swarmer is a position whose turns may move several pieces, so that one turn
// has several spellings.
type Swarmer interface {
	// Swarms visits every set of two legs or more that makes a legal turn in
	// some order. Sets that give the same position come with the same Move.
	Swarms(visit func(m Move, legs []Leg))
	// InOrder reports whether a set from Swarms can be played as it is ordered.
	InOrder(legs []Leg) bool
}

// Concealer is a position with pieces that only their owner knows.
type Concealer interface {
	// Pool returns what the unknown pieces are, in order of kind.
	Pool() []Piece
	// Disguise replaces the pool, and the pieces on some face-down points, as if
	// it had been so since the halfmove clock was last reset.
	Disguise(changes []Change, pool []Piece)
}

// Status is a passing state that a special rule puts a piece in, or "" for none.
type Status string

// StatusReporter is a position in which pieces can have a status.
type StatusReporter interface {
	// Status is asked only of a point that holds a piece.
	Status(sq Square) Status
}
