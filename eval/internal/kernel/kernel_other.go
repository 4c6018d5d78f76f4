//go:build !amd64

package kernel

// Update sets dst to src + plus - minus1 - minus2.
func Update(dst, src, plus, minus1, minus2 []int16) { updateGo(dst, src, plus, minus1, minus2) }

// Activate returns the sum of each weight times the square of its sum, clipped to 0–255.
func Activate(sums, weights []int16) int32 { return activateGo(sums, weights) }
