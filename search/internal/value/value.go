// Package value is the scale that all searchers score on: hundredths of a soldier for the side
// to play, and beyond them three bands of wins, in which each ply to the end takes one off.
// A mate is any won game, however its rules say that it is won.
package value

import (
	"math"

	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	// MaxPly is the greatest distance from the root.
	MaxPly = 128
	// DrawingClock is the halfmove clock at which a game that is not won is drawn.
	DrawingClock = 120

	// Mate is the score of a game already won. Only a win that is proved, and whose line is known, is in its band.
	Mate = 32000
	// TableWin tops the band of wins that an endgame table knows, but that the halfmove clock or a repetition may spoil.
	TableWin = Mate - band
	// LikelyWin tops the band of wins that may not hold, as when a perpetual was met by one path only.
	LikelyWin = TableWin - band
	// Decisive is the least score of any band, and above every evaluation.
	Decisive = LikelyWin - band + 1
	band     = 2000

	// Infinite lies beyond every score.
	Infinite = Mate + 1
	// None stands for a score that is not known.
	None = -Infinite - 1

	// logisticScale is the score at which the expectation is tanh(1).
	logisticScale = 600
)

// MateIn returns the score of winning so many plies from the root.
func MateIn(ply int) int { return Mate - ply }

// MatedIn returns the score of losing so many plies from the root.
func MatedIn(ply int) int { return ply - Mate }

// IsDecisive reports whether a score is a win of any band, for either side.
func IsDecisive(score int) bool { return score >= Decisive || score <= -Decisive }

// IsMate reports whether a score is a mate, for either side.
func IsMate(score int) bool { return score > TableWin || score < -TableWin }

// IsLikelyWin reports whether a score is in the lowest band of wins, for the side to play.
func IsLikelyWin(score int) bool { return Decisive <= score && score <= LikelyWin }

// MatePlies returns how far off a mate is.
func MatePlies(score int) int { return Mate - max(score, -score) }

// MateMoves returns in how many full moves a mate wins or, if negative, loses.
func MateMoves(score int) (moves int, ok bool) {
	switch {
	case !IsMate(score):
		return 0, false
	case score > 0:
		return (MatePlies(score) + 1) / 2, true
	}
	return -(MatePlies(score) + 1) / 2, true
}

// Nearer returns a score whose win or loss, if it is one, comes so many plies sooner, or later if they are negative. It stays in its band.
func Nearer(score, plies int) int {
	switch {
	case score >= Decisive:
		top := Mate - (Mate-score)/band*band
		return min(max(score+plies, top-band+1), top)
	case score <= -Decisive:
		return -Nearer(-score, plies)
	}
	return score
}

// Doubted turns a mate into a likely win at the same distance, and leaves any other score alone.
func Doubted(score int) int {
	switch {
	case !IsMate(score):
		return score
	case score < 0:
		return score + Mate - LikelyWin
	}
	return score - Mate + LikelyWin
}

// OfResult scores a game that ends so many plies from the root, for one side.
func OfResult(result movegen.Result, side movegen.Color, ply int) int {
	switch winner, won := result.Winner(); {
	case !won:
		return 0
	case winner == side:
		return MateIn(ply)
	}
	return MatedIn(ply)
}

// Expectation turns a score into an expected result, from -1 to 1. Unlike scores, those can be averaged.
func Expectation(score int) float64 { return math.Tanh(float64(score) / logisticScale) }

// OfExpectation is the reverse of [Expectation].
func OfExpectation(expectation float64) int {
	return int(logisticScale * math.Atanh(min(max(expectation, -0.9999), 0.9999)))
}
