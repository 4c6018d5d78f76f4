package search

import (
	"fmt"

	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/search/internal/mcts"
	"github.com/baiqi-engine/baiqi/search/internal/memory"
	"github.com/baiqi-engine/baiqi/search/internal/proof"
	"github.com/baiqi-engine/baiqi/search/internal/tt"
)

const (
	// Under MCTS the table serves only the quiescence search, and gets one part in so many.
	mctsTableShare = 16
	// So much of the prover's table lies beside Hash. The rest comes out of it, so that private memory stays within Hash and 100 MB.
	proverMiBBeside = 8
)

// hash is the memory that the option Hash sizes. It holds the transposition table and, under MCTS, the tree.
type hash struct {
	block *memory.Block
	table tt.Table
	tree  *mcts.Tree // nil under alpha-beta
	ready bool       // the block is divided between them
	dirty bool       // something has been stored in it
}

// prepare takes the memory, if need be, and divides it for one searcher. The other's contents are lost.
func (h *hash) prepare(mib int, forMCTS bool) error {
	if h.block == nil {
		block, err := memory.New((mib - max(0, proof.TableMiB(mib)-proverMiBBeside)) << 20)
		if err != nil {
			return fmt.Errorf("no memory for a Hash of %d MiB: %w", mib, err)
		}
		h.block = block
	}
	if h.ready && forMCTS == (h.tree != nil) {
		return nil
	}
	h.clear()
	bytes := h.block.Bytes()
	if forMCTS {
		split := len(bytes) / mctsTableShare
		bytes, h.tree = bytes[:split], mcts.NewTree(bytes[split:])
	}
	h.table, h.ready = tt.New(bytes), true
	return nil
}

func (h *hash) newSearch(params *param.Set) {
	h.dirty = true
	h.table.NewSearch(&params.AlphaBeta)
}

func (h *hash) hashfull() int {
	if h.tree != nil {
		return h.tree.Hashfull()
	}
	return h.table.Hashfull()
}

func (h *hash) clear() {
	if h.dirty {
		clear(h.block.Bytes())
	}
	*h = hash{block: h.block}
}

func (h *hash) free() {
	if h.block != nil {
		h.block.Free()
	}
	*h = hash{}
}
