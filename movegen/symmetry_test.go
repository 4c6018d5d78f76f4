package movegen

import "testing"

func TestSymmetries(t *testing.T) {
	for name, want := range map[string][2]int{ // how many keep the sides, and how many swap them
		"xiangqi": {2, 2}, "jiefang": {1, 0}, "zigui": {1, 1}, "langchiwa": {8, 0}, "eagle-owl": {4, 0}, "elephant-camel": {8, 8},
	} {
		var got [2]int
		for _, s := range mustVariant(t, name).Symmetries() {
			if s.SwapsSides {
				got[1]++
			} else {
				got[0]++
			}
		}
		if got != want {
			t.Errorf("%s has %v, want %v", name, got, want)
		}
	}
}
