// Package kernel is the network's inner loops: in AVX2 assembly where the CPU
// has it, and otherwise in Go that gives identical numbers. GODEBUG=cpu.avx2=off
// chooses Go. Every slice's length is a multiple of 32.
package kernel

const ceiling = 255

func updateGo(dst, src, plus, minus1, minus2 []int16) {
	src, plus, minus1, minus2 = src[:len(dst)], plus[:len(dst)], minus1[:len(dst)], minus2[:len(dst)]
	for i := range dst {
		dst[i] = src[i] + plus[i] - minus1[i] - minus2[i]
	}
}

func activateGo(sums, weights []int16) (total int32) {
	weights = weights[:len(sums)]
	for i, sum := range sums {
		clipped := min(max(sum, 0), ceiling)
		total += int32(clipped*weights[i]) * int32(clipped)
	}
	return total
}
