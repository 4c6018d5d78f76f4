package search

import (
	"testing"

	"github.com/baiqi-engine/baiqi/search/internal/proof"
)

func TestALargeProverTableComesOutOfHash(t *testing.T) {
	for mib, want := range map[int]int{1: 2, 16: 20, 32: 40, 64: 72, 256: 264} {
		var h hash
		if err := h.prepare(mib, false); err != nil {
			t.Fatal(err)
		}
		if got := len(h.block.Bytes())>>20 + proof.TableMiB(mib); got != want {
			t.Errorf("a Hash of %d MiB has tables of %d, want %d", mib, got, want)
		}
		h.free()
	}
}
