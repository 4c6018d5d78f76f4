package eval

import (
	"github.com/baiqi-engine/baiqi/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	pieceCodes = 64
	squares    = 256
	fullPhase  = 256
)

// tally packs three sums, so that one addition serves them all: the pieces on the
// board in 8 bits, then Red's lead on a full board and on an empty one in 28 bits each.
type tally int64

func newTally(weight model.Tapered, side movegen.Color) tally {
	t := tally(weight.Full)<<8 + tally(weight.Empty)<<36
	if side == movegen.Black {
		return -t
	}
	return t
}

func (t tally) pieces() int { return int(uint8(t)) }
func (t tally) full() int   { return int(t << 28 >> 36) }
func (t tally) empty() int  { return int((t + 1<<35) >> 36) }

type linear struct {
	placements [pieceCodes][squares]tally
	terms      [2][]tally
	tempo      [2]tally
	phases     [squares]int // by the number of pieces
}

func newLinear(weights model.Linear, v *movegen.Variant) *linear {
	l, shape := &linear{}, model.ShapeOf(v)
	for _, piece := range v.Pieces() {
		for sq := range movegen.Square(shape.Points) {
			l.placements[piece][sq] = newTally(weights[shape.Placement(piece, sq)], piece.Color()) + 1
		}
	}
	for side := range movegen.Color(2) {
		for term := range shape.Terms {
			l.terms[side] = append(l.terms[side], newTally(weights[shape.Term(side, term)], side))
		}
		l.tempo[side] = newTally(weights[shape.Tempo(side)], side)
	}
	for pieces := range l.phases {
		l.phases[pieces] = min(fullPhase, pieces*fullPhase/shape.Army)
	}
	return l
}

func (l *linear) output(t tally, counts *movegen.Counts, side movegen.Color) int {
	t += l.tempo[side&1]
	reds := l.terms[movegen.Red]
	blacks, redCounts, blackCounts := l.terms[movegen.Black][:len(reds)], counts[movegen.Red][:len(reds)], counts[movegen.Black][:len(reds)]
	for i := range reds {
		t += reds[i]*tally(redCounts[i]) + blacks[i]*tally(blackCounts[i])
	}
	phase := l.phases[t.pieces()]
	return (t.full()*phase + t.empty()*(fullPhase-phase)) / fullPhase * (1 - 2*int(side))
}
