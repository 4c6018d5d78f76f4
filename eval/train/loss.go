package train

import (
	"math"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
)

const (
	// Past smallError, an error's pull grows only as its square root. A large one is mostly a later blunder's doing.
	smallError = 0.018
	// leastSteepness is added to the sigmoid's, so that a lopsided position still teaches.
	leastSteepness = 0.18
)

func chance(score float32) float32 {
	return float32(1 / (1 + math.Exp(float64(-score/model.ScoreScale))))
}

// squaredError returns a score's loss, and its slope by the score.
func squaredError(score, target float32) (loss, slope float32) {
	p := chance(score)
	return (p - target) * (p - target), 2 * (p - target) * p * (1 - p) / model.ScoreScale
}

// robustError returns the same loss, and the slope that a network follows instead. Its scale does not matter to Adam.
func robustError(score, target float32) (loss, slope float32) {
	p := chance(score)
	miss := p - target
	pull := miss / float32(math.Sqrt(math.Abs(float64(miss))+smallError))
	return miss * miss, pull * (p*(1-p) + leastSteepness) / model.ScoreScale
}
