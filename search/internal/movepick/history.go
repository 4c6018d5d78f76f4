package movepick

import "github.com/baiqi-engine/baiqi/movegen"

// historyLimit bounds each history, either way.
const historyLimit = 1 << 14

// maxPieceTo bounds the continuation history; a game with more pairs of piece and point lets some share an index.
const maxPieceTo = 2048

// PieceTo numbers a move by its piece and the point that it goes to.
type PieceTo int

// NullPieceTo stands for a null move, and for the moves before the root.
const NullPieceTo PieceTo = 0

// pieceToHistory is one row of the continuation history: how each move has done after one earlier move.
type pieceToHistory [maxPieceTo]int16

// History is the history heuristic: how often each move has refuted others.
type History struct {
	pieceTo      [64][256]uint16
	rowLength    int
	butterfly    [2][1 << 16]int16     // quiet moves, by side, from and to
	capture      [maxPieceTo][32]int16 // by piece-to and the victim's kind
	continuation []int16               // quiet moves, by an earlier piece-to and their own
}

// adapt keeps the memory of the continuation history, of which a large board takes 8 MiB.
func (h *History) adapt(v *movegen.Variant) {
	h.pieceTo = [64][256]uint16{}
	points := v.Files() * v.Ranks()
	for i, piece := range v.Pieces() {
		for sq := range points {
			h.pieceTo[piece][sq] = uint16(1 + (i*points+sq)%(maxPieceTo-1))
		}
	}
	h.rowLength = min(maxPieceTo, 1+len(v.Pieces())*points)
	// Rows are packed, but typed at full length to spare a bounds check, so the last needs room to overhang.
	size := h.rowLength*h.rowLength + maxPieceTo
	if cap(h.continuation) < size {
		h.continuation = make([]int16, size)
	}
	h.continuation = h.continuation[:size]
	h.Clear()
}

// Clear forgets all that has been learnt.
func (h *History) Clear() {
	h.butterfly, h.capture = [2][1 << 16]int16{}, [maxPieceTo][32]int16{}
	clear(h.continuation)
}

// PieceTo numbers a move that has yet to be made.
func (h *History) PieceTo(p *movegen.Position, m movegen.Move) PieceTo {
	return PieceTo(h.pieceTo[p.At(m.From())%64][m.To()]) % maxPieceTo
}

func (h *History) after(earlier PieceTo) *pieceToHistory {
	return (*pieceToHistory)(h.continuation[int(earlier)*h.rowLength:])
}

func (h *History) ofCapture(p *movegen.Position, m movegen.Move) *int16 {
	return &h.capture[h.PieceTo(p, m)][p.At(m.To()).Kind()%32]
}

// addBonus applies history gravity: the nearer an entry is to its limit, the less a bonus moves it.
func addBonus(entry *int16, bonus int) {
	*entry += int16(bonus - int(*entry)*max(bonus, -bonus)/historyLimit)
}

// quietHistory returns the sum of a quiet move's histories at the picker's node.
func (k *Picker) quietHistory(p *movegen.Position, m movegen.Move) int {
	h := &k.orderer.History
	pieceTo := h.PieceTo(p, m)
	return int(h.butterfly[p.Side()&1][uint16(m)]) + int(k.counter[pieceTo]) + int(k.followUp[pieceTo])
}

func (k *Picker) updateQuiet(p *movegen.Position, m movegen.Move, bonus int) {
	h := &k.orderer.History
	pieceTo := h.PieceTo(p, m)
	addBonus(&h.butterfly[p.Side()&1][uint16(m)], bonus)
	addBonus(&k.counter[pieceTo], bonus)
	addBonus(&k.followUp[pieceTo], bonus)
}

// FailLow notes a move that was searched in vain, as far as there is room.
func (k *Picker) FailLow(m movegen.Move, capture bool) {
	tried := &k.triedQuiets
	if capture {
		tried = &k.triedCaptures
	}
	if len(*tried) < cap(*tried) {
		*tried = append(*tried, m)
	}
}

// FailHigh gives a bonus to the move that caused a beta cutoff, and a malus to those that failed low before it.
func (k *Picker) FailHigh(p *movegen.Position, best movegen.Move, capture bool, depth int) {
	h, params := &k.orderer.History, k.orderer.params
	bonus := min(params.HistoryPerDepth*depth, params.HistoryMaxBonus)
	if capture {
		addBonus(h.ofCapture(p, best), bonus)
	} else {
		k.updateQuiet(p, best, bonus)
		for _, m := range k.triedQuiets {
			k.updateQuiet(p, m, -bonus*params.HistoryMalusPercent/100)
		}
	}
	for _, m := range k.triedCaptures {
		addBonus(h.ofCapture(p, m), -bonus)
	}
}
