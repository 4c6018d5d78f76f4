package kernel

import "golang.org/x/sys/cpu"

// Update sets dst to src + plus - minus1 - minus2.
func Update(dst, src, plus, minus1, minus2 []int16) {
	if cpu.X86.HasAVX2 {
		last := len(dst) - 1
		_, _, _, _ = src[last], plus[last], minus1[last], minus2[last]
		updateAVX2(&dst[0], &src[0], &plus[0], &minus1[0], &minus2[0], len(dst))
	} else {
		updateGo(dst, src, plus, minus1, minus2)
	}
}

// Activate returns the sum of each weight times the square of its sum, clipped to 0–255.
func Activate(sums, weights []int16) int32 {
	if cpu.X86.HasAVX2 {
		return activateAVX2(&sums[0], &weights[:len(sums)][0], len(sums))
	}
	return activateGo(sums, weights)
}

//go:noescape
func updateAVX2(dst, src, plus, minus1, minus2 *int16, n int)

//go:noescape
func activateAVX2(sums, weights *int16, n int) int32
