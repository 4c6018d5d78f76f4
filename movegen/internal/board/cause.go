package board

// Cause is why a game has ended. The zero value means that it has not.
type Cause uint8

// The ways in which a game ends.
const (
	Checkmate Cause = iota + 1
	NoTurn
	RoyalCaptured
	Enclosed
	TooFewPieces
	Formation
	GeneralsFace
	PerpetualCheck
	PerpetualChase
	Repetition
	QuietLimit
)

var causeNames = [...]string{
	Checkmate:      "checkmate",
	NoTurn:         "no legal turn",
	RoyalCaptured:  "royal piece captured",
	Enclosed:       "enclosed",
	TooFewPieces:   "too few pieces",
	Formation:      "formation",
	GeneralsFace:   "facing generals",
	PerpetualCheck: "perpetual check",
	PerpetualChase: "perpetual chase",
	Repetition:     "repetition",
	QuietLimit:     "120 quiet turns",
}

func (c Cause) String() string { return causeNames[c] }
