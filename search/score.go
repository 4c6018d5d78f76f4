package search

import "github.com/baiqi-engine/baiqi/movegen"

// Score is how good a position is for its side to play. Unless it is a [Score.Mate],
// it counts in hundredths of a xiangqi soldier.
type Score int

const (
	maxPly = 128

	infinity = 32001
	mate     = 32000 // less the distance in turns
	// A perpetual is lost up to a whole cycle beyond the deepest ply.
	decisive = mate - 4*maxPly
	noScore  = -32002
)

// Mate returns in how many of its own turns the side to play wins or, if
// negative, loses. It reports false for any score that is no forced end.
func (s Score) Mate() (turns int, ok bool) {
	switch {
	case s >= decisive:
		return (mate - int(s) + 1) / 2, true
	case s <= -decisive:
		return -(mate + int(s) + 1) / 2, true
	}
	return 0, false
}

func winIn(ply int) int  { return mate - ply }
func lossIn(ply int) int { return ply - mate }

func isDecisive(score int) bool { return score >= decisive || score <= -decisive }

// scoreOf values a result, reached so many turns from the root, for one side.
func scoreOf(result movegen.Result, side movegen.Color, ply int) int {
	switch winner, won := result.Winner(); {
	case !won:
		return 0
	case winner == side:
		return winIn(ply)
	}
	return lossIn(ply)
}
