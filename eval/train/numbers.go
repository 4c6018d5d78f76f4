package train

import (
	"math"
	"math/rand/v2"
)

func quantise(x, scale float32) int16 {
	return int16(min(max(math.Round(float64(x*scale)), -math.MaxInt16), math.MaxInt16))
}

func quantiseAll(floats []float32, scale float32) []int16 {
	numbers := make([]int16, len(floats))
	for i, x := range floats {
		numbers[i] = quantise(x, scale)
	}
	return numbers
}

func dequantise(floats []float32, numbers []int16, scale float32) {
	for i, x := range numbers {
		floats[i] = float32(x) * scale
	}
}

func fillNormal(floats []float32, mean, spread float64, random *rand.Rand) {
	for i := range floats {
		floats[i] = float32(mean + spread*random.NormFloat64())
	}
}
