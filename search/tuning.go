package search

import "math"

// Scores are in hundredths of a soldier, depths in turns, and histories within ±historyLimit.
const (
	// The table.
	keepDeeperBy = 4 // a bound does not replace one that is this much deeper
	depthPerAge  = 4

	// The window around the last iteration's score.
	aspirationDepth = 4
	aspirationWidth = 18

	// Pruning of a whole node.
	reverseFutilityDepth  = 8
	reverseFutilityMargin = 80 // a depth
	nullDepth             = 3
	nullReduction         = 3
	nullMarginPerPly      = 200 // of lead over beta, for each further turn of reduction
	nullVerifyDepth       = 12
	unhashedDepth         = 4 // from here a node without a hash move is searched less deep

	// Pruning of one move.
	futilityDepth      = 8
	futilityBase       = 110
	futilityMargin     = 100 // a depth
	historyPruneDepth  = 4
	historyPruneMargin = 3000 // a depth
	quietLossMargin    = 25   // times the depth squared
	captureLossMargin  = 110  // a depth
	recapturesFrom     = 7    // turns into quiescence, less the captures already tried there
	deltaMargin        = 180  // in quiescence, beyond the victim

	// Extensions.
	singularDepth       = 6
	singularMargin      = 2 // a depth
	doubleSingularSlack = 25

	// Reductions, in 1024ths of a turn.
	reductionUnit  = 1024
	reductionBase  = 800
	reductionSlope = 430 // times the logarithms of the depth and of the move's number
	historyPerTurn = 9000

	// Move ordering.
	historyLimit     = 16384
	forcingBonus     = 12000
	historyPerDepth  = 160
	historyMaxBonus  = 1700
	victimWeight     = 16
	goodCaptureSlack = 60 // so that a cannon for a horse counts as even
)

var reductions = func() (table [64][64]int16) {
	for depth := 1; depth < len(table); depth++ {
		for number := 1; number < len(table); number++ {
			// Rounding the logarithms first makes the table the same on every CPU.
			logs := int(math.Round(64*math.Log(float64(depth)))) * int(math.Round(64*math.Log(float64(number))))
			table[depth][number] = int16(reductionBase + reductionSlope*logs/(64*64))
		}
	}
	return table
}()

func baseReduction(depth, number int) int { return int(reductions[min(depth, 63)][min(number, 63)]) }

// lateMoveCount is how many moves are tried before the remaining quiet ones are dropped.
func lateMoveCount(depth int, improving bool) int {
	if improving {
		return 4 + depth*depth
	}
	return 2 + depth*depth/2
}
