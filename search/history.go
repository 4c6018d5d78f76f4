package search

import "github.com/baiqi-engine/baiqi/movegen"

// maxArrivals bounds the continuation table; a game with more lets some share a number.
const maxArrivals = 2048

// history is how often each move has refuted others. An arrival is a piece and the point that it goes to.
type history struct {
	arrivals      [64][256]uint16 // from 1; 0 stands for no move
	count         int
	quiets        [2][1 << 16]int16 // by side, from and to
	captures      [maxArrivals][32]int16
	continuations []int16 // by an earlier arrival, then this one
}

// adapt readies the history for a game. It keeps its memory, of which a large board takes 8 MiB.
func (h *history) adapt(v *movegen.Variant) {
	h.arrivals = [64][256]uint16{}
	points := v.Files() * v.Ranks()
	for i, piece := range v.Pieces() {
		for sq := range points {
			h.arrivals[piece][sq] = uint16(1 + (i*points+sq)%(maxArrivals-1))
		}
	}
	h.count = min(maxArrivals, 1+len(v.Pieces())*points)
	size := h.count*h.count + maxArrivals
	if cap(h.continuations) < size {
		h.continuations = make([]int16, size)
	}
	h.continuations = h.continuations[:size]
	h.clear()
}

func (h *history) clear() {
	h.quiets, h.captures = [2][1 << 16]int16{}, [maxArrivals][32]int16{}
	clear(h.continuations)
}

func (h *history) arrival(p *movegen.Position, m movegen.Move) int {
	return int(h.arrivals[p.At(m.From())%64][m.To()]) % maxArrivals
}

// sequels is the history of each arrival as the answer to, or the follower of, one earlier arrival.
type sequels [maxArrivals]int16

func (h *history) after(arrival int) *sequels { return (*sequels)(h.continuations[arrival*h.count:]) }

func (h *history) capture(p *movegen.Position, m movegen.Move) *int16 {
	return &h.captures[h.arrival(p, m)][p.At(m.To()).Kind()%32]
}

// nudge moves a history toward a limit, more slowly the nearer it is.
func nudge(value *int16, bonus int) {
	*value += int16(bonus - int(*value)*max(bonus, -bonus)/historyLimit)
}

func (w *worker) quietHistory(f *frame, m movegen.Move) int {
	arrival := w.history.arrival(w.position, m)
	return int(w.history.quiets[w.position.Side()&1][uint16(m)]) + int(f.answers[arrival]) + int(f.followers[arrival])
}

func (w *worker) nudgeQuiet(f *frame, m movegen.Move, bonus int) {
	arrival := w.history.arrival(w.position, m)
	nudge(&w.history.quiets[w.position.Side()&1][uint16(m)], bonus)
	nudge(&f.answers[arrival], bonus)
	nudge(&f.followers[arrival], bonus)
}

// learn rewards the move that caused a cutoff, and blames those tried before it.
func (w *worker) learn(f *frame, best movegen.Move, depth int) {
	bonus := min(historyPerDepth*depth, historyMaxBonus)
	if w.position.Gain(best) > 0 {
		nudge(w.history.capture(w.position, best), bonus)
	} else {
		f.killer = best
		w.nudgeQuiet(f, best, bonus)
		for _, m := range f.triedQuiets {
			w.nudgeQuiet(f, m, -bonus)
		}
	}
	for _, m := range f.triedCaptures {
		nudge(w.history.capture(w.position, m), -bonus)
	}
}
