package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKernelsMatchPlainGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		length, spread := 32*(1+trial%9), []int{300, 1 << 15}[trial%2]
		var rows [4][]int16
		for i := range rows {
			for range length {
				rows[i] = append(rows[i], int16(random.IntN(2*spread)-spread))
			}
		}
		got, want := make([]int16, length), make([]int16, length)
		Update(got, rows[0], rows[1], rows[2], rows[3])
		if updateGo(want, rows[0], rows[1], rows[2], rows[3]); !slices.Equal(got, want) {
			t.Fatalf("Update differs at length %d", length)
		}
		if got, want := Activate(rows[0], rows[1]), activateGo(rows[0], rows[1]); got != want {
			t.Fatalf("Activate gives %d, want %d", got, want)
		}
	}
}
