package search

import "math"

// value is a Monte Carlo result for one side: between -certain and certain an
// expectation, and beyond them a proof, the further out the shorter.
type value int32

const (
	certain value = 1 << 20
	wonNow        = certain + 2*maxPly // the side that the value belongs to has won

	// valueScale is the score at which the expectation is tanh(1).
	valueScale = 600
)

func (v value) won() bool  { return v > certain }
func (v value) lost() bool { return v < -certain }

// expectation is between -1 and 1.
func (v value) expectation() float32 {
	return float32(min(max(v, -certain), certain)) / float32(certain)
}

func expect(expectation float64) value { return value(expectation * float64(certain)) }

// parent returns what the value of a position is to the side that played into it.
func (v value) parent() value {
	switch {
	case v > certain+1:
		return 1 - v
	case v < -certain-1:
		return -1 - v
	}
	return -v
}

func (v value) score() Score {
	switch {
	case v.won():
		return Score(winIn(int(wonNow - v)))
	case v.lost():
		return Score(lossIn(int(wonNow + v)))
	}
	return scoreOfValue(float64(v.expectation()))
}

func valueOfScore(score int) float64 { return math.Tanh(float64(score) / valueScale) }

func scoreOfValue(expectation float64) Score {
	return Score(valueScale * math.Atanh(min(max(expectation, -0.9999), 0.9999)))
}
