package search

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/tablebase"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/job"
)

func TestEveryGamePlaysItselfToAnEnd(t *testing.T) {
	skipIfShort(t)
	engines := [2]*Engine{newEngine(t, AlphaBeta, smallHash), newEngine(t, MCTS, smallHash)}
	for i, name := range movegen.Builtin().Names() {
		p := position(t, name, "", "")
		for !p.Result().Over() {
			p.Make(mustSearch(t, engines[(i+int(p.Side()))%2], p, Limits{Nodes: 300}).Best())
		}
		if p.Plies() < 3 {
			t.Errorf("%s ended after %d plies: %s", name, p.Plies(), p.Result().Reason())
		}
	}
}

func TestOneThreadRepeatsExactly(t *testing.T) {
	skipIfShort(t)
	for _, algorithm := range searchers {
		for _, game := range []string{"xiangqi", "liaozhai-cricket", "zigui-hidden", "deer-fox"} {
			e, p := newEngine(t, algorithm, smallHash), position(t, game, "", "")
			first := mustSearch(t, e, p, Limits{Nodes: 40_000})
			e.Clear()
			second := mustSearch(t, e, p, Limits{Nodes: 40_000})
			if first.Nodes != 40_000 || second.Nodes != first.Nodes || !reflect.DeepEqual(first.Lines, second.Lines) {
				t.Errorf("%s, %s: %+v, then %+v", algorithm, game, first, second)
			}
		}
	}
}

// A busy machine may start a helper late, so the search is lengthened until all have had their share.
func TestThreadsShareTheWork(t *testing.T) {
	const threads, fewest, most = 3, 100_000, 3_200_000
	for _, algorithm := range searchers {
		for _, game := range []string{"xiangqi", "zigui-hidden", "langchiwa"} {
			e := newEngine(t, algorithm, func(o *Options) { o.Threads = threads })
			for limit := uint64(fewest); ; limit *= 2 {
				report := mustSearch(t, e, position(t, game, "", ""), Limits{Nodes: limit})
				least, sum := limit, uint64(0)
				for _, w := range e.workers {
					least, sum = min(least, w.Nodes), sum+w.Nodes
				}
				if report.Nodes != sum || sum < limit || sum > limit+threads*job.PollInterval {
					t.Fatalf("%s, %s: searched %d nodes of %d, and reported %d", algorithm, game, sum, limit, report.Nodes)
				}
				if least >= limit/(4*threads) {
					break
				}
				if limit >= most {
					t.Fatalf("%s, %s: one worker searched only %d nodes of %d", algorithm, game, least, limit)
				}
			}
		}
	}
}

func TestThreadsOutgrowATree(t *testing.T) {
	e := newEngine(t, MCTS, func(o *Options) { o.Threads, o.Hash = 3, 1 })
	// A depth stands for a count of playouts. How many fit in a limit of nodes depends on how the threads interleave.
	report := mustSearch(t, e, position(t, "xiangqi", "", ""), Limits{Depth: 12})
	if report.Depth < 12 || report.HashFull < 500 {
		t.Errorf("depth %d: %d playouts fill %d per mille", report.Depth, report.Playouts, report.HashFull)
	}
}

func TestNoAllocationPerNode(t *testing.T) {
	skipIfShort(t)
	for _, algorithm := range searchers {
		for _, game := range []string{"xiangqi", "liaozhai-fox", "liaozhai-cricket", "liaozhai-skin", "wusong", "zigui", "monkey-squirrel"} {
			e, p := newEngine(t, algorithm, func(o *Options) { o.NoCache = true }), position(t, game, "", "")
			const nodes = 60_000
			allocations := testing.AllocsPerRun(1, func() {
				e.Clear()
				if _, err := e.Search(t.Context(), p, Limits{Nodes: nodes}, nil); err != nil {
					t.Fatal(err)
				}
			})
			if allocations > nodes/100 {
				t.Errorf("%s, %s: %.0f allocations in %d nodes", algorithm, game, allocations, nodes)
			}
		}
	}
}

func TestMultiPV(t *testing.T) {
	for _, algorithm := range searchers {
		e := newEngine(t, algorithm, func(o *Options) { o.MultiPV = 3 })
		for _, c := range []struct {
			game, fen string
			want      int
		}{{"xiangqi", "", 3}, {"zigui-hidden", "", 3}, {"xiangqi", "5k3/9/9/9/9/9/9/9/9/3K5 w", 2}} {
			lines := mustSearch(t, e, position(t, c.game, c.fen, ""), Limits{Depth: 4}).Lines
			firsts := map[movegen.Move]bool{}
			for _, line := range lines {
				firsts[line.Moves[0]] = true
			}
			if len(firsts) != c.want || !slices.IsSortedFunc(lines, func(a, b Line) int { return int(b.Score - a.Score) }) {
				t.Errorf("%s, %s: %v, want %d different lines, best first", algorithm, c.game, lines, c.want)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for _, algorithm := range searchers {
		e, p := newEngine(t, algorithm, nil), position(t, "xiangqi", "", "")
		if got := mustSearch(t, e, p, Limits{Depth: 5}).Depth; got != 5 {
			t.Errorf("%s: depth %d, want 5", algorithm, got)
		}
		only := p.Moves()[7:9]
		if got := mustSearch(t, e, p, Limits{Depth: 5, Moves: only}).Best(); !slices.Contains(only, got) {
			t.Errorf("%s plays %s, which it was not offered", algorithm, p.Text(got))
		}
		// These would never return if their limit were ignored.
		mustSearch(t, e, p, Limits{MoveTime: 5 * time.Millisecond})
		mustSearch(t, e, p, Limits{Clock: &Clock{Left: -time.Second, MovesToGo: 1}})
		mustSearch(t, e, p, Limits{Clock: &Clock{Left: 300 * time.Millisecond}})
		mustSearch(t, e, p, Limits{SoftNodes: 1000})
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		if report, err := e.Search(cancelled, p, Limits{Infinite: true}, nil); err != nil || !p.Legal(report.Best()) {
			t.Errorf("%s: a cancelled search gives %+v, %v", algorithm, report, err)
		}
	}
}

func TestPonderingWaitsForTheHit(t *testing.T) {
	for _, algorithm := range searchers {
		e, p := newEngine(t, algorithm, nil), position(t, "xiangqi", "", "")
		hit, done := make(chan struct{}), make(chan Report)
		go func() {
			report, _ := e.Search(t.Context(), p.Clone(), Limits{Ponder: hit, Clock: &Clock{Left: time.Millisecond}}, nil)
			done <- report
		}()
		select {
		case <-done:
			t.Fatalf("%s answered before the hit", algorithm)
		case <-time.After(50 * time.Millisecond):
		}
		close(hit)
		if !p.Legal((<-done).Best()) {
			t.Errorf("%s has no legal turn after the hit", algorithm)
		}
	}
}

func TestLowSkillVariesItsPlay(t *testing.T) {
	e, p := newEngine(t, AlphaBeta, func(o *Options) { o.Skill = 0 }), position(t, "xiangqi", "", "")
	played := map[movegen.Move]bool{}
	for range 60 {
		report := mustSearch(t, e, p, Limits{})
		played[report.Best()] = true
		if report.Depth != 1 || len(report.Lines) != 1 {
			t.Fatalf("a beginner reports %+v", report)
		}
	}
	if len(played) < 3 {
		t.Errorf("a beginner plays only %d different turns", len(played))
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	e, options := New(), DefaultOptions()
	options.Threads = 0
	if err := e.Configure(options); err == nil || !strings.Contains(err.Error(), "Threads") {
		t.Errorf("no threads: %v", err)
	}
	other := eval.Builtin(position(t, "zigui", "", "").Variant())
	e = newEngine(t, Auto, func(o *Options) { o.Weights = other })
	if _, err := e.Search(t.Context(), position(t, "xiangqi", "", ""), Limits{Depth: 1}, nil); err == nil {
		t.Error("another game's weights were used")
	}
}

func BenchmarkWusongFourPlies(b *testing.B) {
	e, p := newEngine(b, AlphaBeta, func(o *Options) { o.NoCache, o.Tables = true, new(tablebase.Set) }), position(b, "wusong", "", "")
	for b.Loop() {
		e.Clear()
		mustSearch(b, e, p, Limits{Depth: 4})
	}
}

// BenchmarkShortSearch shows the fixed cost of a call, which self-play pays at every move.
func BenchmarkShortSearch(b *testing.B) {
	e, p := newEngine(b, AlphaBeta, nil), position(b, "xiangqi", "", "h3e3 h10g8 h1g3 i10h10 i1h1 g7g6 c4c5 b10c8")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := e.Search(b.Context(), p, Limits{SoftNodes: 100}, nil); err != nil {
			b.Fatal(err)
		}
	}
}
