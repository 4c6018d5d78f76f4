package tt

import (
	"testing"

	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

const someMove = movegen.Move(0x1234)

func oneBucket() *Table { return &Table{buckets: make([]bucket, 1)} }

func TestAMateIsCountedFromWhereItIsMet(t *testing.T) {
	for _, c := range []struct{ stored, want int }{
		{value.MateIn(9), value.MateIn(7)}, {value.MatedIn(8), value.MatedIn(6)}, {-250, -250},
	} {
		table := oneBucket()
		table.Store(1, NewEntry(c.stored, 4, -30, 12, Lower, true), someMove)
		e, m := table.Probe(1)
		if eval, ok := e.StaticEval(); e.Score(2) != c.want || eval != -30 || !ok || e.Depth() != 12 || e.Bound() != Lower || !e.WasPV() || m != someMove {
			t.Errorf("%d at ply 4 comes back as %d at ply 2, in %#x with the move %#x", c.stored, e.Score(2), e, m)
		}
	}
}

func TestAStaticEvalAloneBoundsNothingAndGivesWay(t *testing.T) {
	table := oneBucket()
	table.NewSearch(&param.AlphaBeta{TTKeepDeeperBy: 1})
	table.Store(1, EvalEntry(0), movegen.NoMove)
	e, _ := table.Probe(1)
	if eval, ok := e.StaticEval(); eval != 0 || !ok || e.Bound()&Exact != 0 {
		t.Errorf("it comes back as %#x", e)
	}
	table.Store(1, NewEntry(70, 0, 0, 0, Upper, false), someMove)
	if e, m := table.Probe(1); e.Score(0) != 70 || e.Bound() != Upper || m != someMove {
		t.Errorf("a search's entry comes back as %#x, with the move %#x", e, m)
	}
}

func TestTheShallowAndTheOldGiveWay(t *testing.T) {
	table := oneBucket()
	store := func(key uint64, depth int) { table.Store(key, NewEntry(0, 0, 0, depth, Lower, false), someMove) }
	store(1, 6)
	table.NewSearch(&param.AlphaBeta{TTKeepDeeperBy: 4, TTDepthPerGeneration: 4})
	for key, depth := range []int{2: 3, 3: 9, 4: 5, 5: 7, 6: 7} {
		if depth > 0 {
			store(uint64(key), depth)
		}
	}
	store(3, 1) // too shallow to replace its own position's
	for key, want := range map[uint64]int{1: Miss.Depth(), 2: Miss.Depth(), 3: 9, 4: 5, 5: 7, 6: 7} {
		if e, _ := table.Probe(key); e.Depth() != want {
			t.Errorf("key %d has depth %d, want %d", key, e.Depth(), want)
		}
	}
}

func TestOnlyAQuickerMateReplacesAMate(t *testing.T) {
	table := oneBucket()
	for _, c := range []struct {
		score int
		bound Bound
		want  int
	}{
		{value.MateIn(9), Lower, value.MateIn(9)},
		{300, Exact, value.MateIn(9)},
		{value.MateIn(5), Upper, value.MateIn(9)},
		{value.MateIn(11), Exact, value.MateIn(9)},
		{value.MateIn(7), Lower, value.MateIn(7)},
	} {
		table.NewSearch(&param.AlphaBeta{})
		table.Store(1, NewEntry(c.score, 0, 0, 20, c.bound, false), someMove)
		if e, _ := table.Probe(1); e.Score(0) != c.want {
			t.Errorf("after %d with bound %d the table has %d, want %d", c.score, c.bound, e.Score(0), c.want)
		}
	}
}

func TestATornSlotIsAMiss(t *testing.T) {
	const first, second = 1 << 24, 2 << 24
	table := oneBucket()
	table.Store(first, NewEntry(0, 0, 0, 5, Exact, false), someMove)
	table.buckets[0][0].keyMove.Store(pack(second, someMove))
	for _, key := range []uint64{first, second} {
		if e, _ := table.Probe(key); e != Miss {
			t.Errorf("key %#x finds %#x", key, e)
		}
	}
}
