package learn

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/selfplay"
	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/train"
	"github.com/baiqi-engine/baiqi/internal/safefile"
	"github.com/baiqi-engine/baiqi/movegen"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func config(t *testing.T, game string) Config {
	v := must(movegen.Builtin().Variant(game))
	return Config{
		Dir: filepath.Join(t.TempDir(), "a [folder]"), Start: eval.Builtin(v),
		Play:  selfplay.Config{Variant: v, Nodes: 20, Shards: 1, Threads: 1, Warn: func(err error) { t.Error(err) }},
		Train: train.Config{Epochs: 2, RateScale: 0.5, Target: train.Target{ResultShare: 0.5}},
		Games: 8, GateGames: 4, GateTime: time.Millisecond, Window: 1 << 30, Generations: 2,
		Progress: func(string, int, int) {}, Finished: func(Generation) {},
	}
}

func untrained(t *testing.T, v *movegen.Variant) *eval.Weights {
	path := filepath.Join(t.TempDir(), "untrained.bqw")
	if err := train.Run(t.Context(), train.Config{Variant: v, Out: path, RateScale: 1, Threads: 1}); err != nil {
		t.Fatal(err)
	}
	return must(eval.Load(path))
}

func mustRun(t *testing.T, c Config) history {
	t.Helper()
	if err := Run(t.Context(), c); err != nil {
		t.Fatal(err)
	}
	return must(folder(c.Dir).readLog())
}

func content(c Config, name string) []byte { return must(os.ReadFile(filepath.Join(c.Dir, name))) }

func TestAnInterruptedRunEndsTheSame(t *testing.T) {
	whole, broken := config(t, "tiger-lion"), config(t, "tiger-lion")
	// With a policy from the start, no gate is timed.
	guided := train.Config{Variant: whole.Play.Variant, Out: filepath.Join(t.TempDir(), "guided.bqw"), Policy: 32, RateScale: 1, Threads: 1}
	if err := train.Run(t.Context(), guided); err != nil {
		t.Fatal(err)
	}
	whole.Start = must(eval.Load(guided.Out))
	broken.Start = whole.Start
	want := mustRun(t, whole)
	stages, done := map[string]bool{}, 0
	broken.Finished = func(Generation) { done++ }
	for done < 2 {
		ctx, stop := context.WithCancel(t.Context())
		broken.Generations, broken.Progress = 2-done, func(stage string, _, _ int) {
			stages[stage] = true
			stop()
		}
		if err := Run(ctx, broken); err != nil {
			t.Fatal(err)
		}
	}
	if got := must(folder(broken.Dir).readLog()); len(stages) != 8 || len(got) != 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("stopped in %v, the log is\n%v, not\n%v", stages, got, want)
	}
	if !bytes.Equal(content(broken, "0002.bqw"), content(whole, "0002.bqw")) {
		t.Error("the weights differ")
	}
}

func TestTheGateKeepsOnlyWhatWins(t *testing.T) {
	// A new network that has seen eight games is no match for counting the pieces.
	c := config(t, "dongwu")
	builtin := c.Start.Architecture()
	c.Start, c.Train.Network, c.Generations = untrained(t, c.Play.Variant), builtin, 1
	if g := mustRun(t, c)[0]; g.Gate.Kept || !g.Gate.Timed || g.Network != builtin || !bytes.Equal(content(c, bestName), content(c, "0000.bqw")) {
		t.Errorf("%v, %+v", g, g.Gate)
	}
	// The loser goes on only while its architecture is asked for.
	for network, from := range map[string]string{builtin: folder(c.Dir).weights(1), "32": "", "": ""} {
		c.Train.Network = network
		if training := must(must(open(&c)).training()); training.From != from || training.Network != network {
			t.Errorf("network %q goes on as %q from %q", network, training.Network, training.From)
		}
	}
	// Nor is it a match for one that goes on from the built-in network.
	next := config(t, "dongwu")
	next.Start, next.Train.From, next.GateGames, next.Generations = must(eval.Load(folder(c.Dir).weights(1))), "dongwu", 40, 1
	if g := mustRun(t, next)[0]; !g.Gate.Kept || g.Gate.Timed || !bytes.Equal(content(next, bestName), content(next, "0001.bqw")) {
		t.Errorf("%v, %+v", g, g.Gate)
	}
}

func TestANewPolicyIsGatedOnAClock(t *testing.T) {
	c := config(t, "zigui")
	c.Start, c.Policy, c.Generations = untrained(t, c.Play.Variant), 32, 1
	if g := mustRun(t, c)[0]; !g.Gate.Timed || g.PolicyLoss <= 0 || must(eval.Load(folder(c.Dir).weights(1))).PolicyWidth() != 32 {
		t.Errorf("%v, %+v", g, g.Gate)
	}
}

func TestShardsSpareTheRunTheirGames(t *testing.T) {
	whole, sharded := config(t, "zigui"), config(t, "zigui")
	whole.Generations, sharded.Generations = 1, 1
	for shard := range uint64(3) { // the fourth is lost
		part := sharded
		part.Play.Shard, part.Play.Shards = shard, 4
		if played := must(PlayShard(t.Context(), part)); played.Games != 2 {
			t.Fatalf("%+v", played)
		}
	}
	played := 0
	sharded.Progress = func(stage string, _, _ int) {
		if strings.HasSuffix(stage, "self-play") {
			played++
		}
	}
	if got, want := mustRun(t, sharded)[0], mustRun(t, whole)[0]; played != 2 || got.Games != 8 || got.Positions != want.Positions {
		t.Errorf("the run played %d games, and made %v, not %v", played, got, want)
	}
}

func TestOldGamesLeaveTheWindow(t *testing.T) {
	c := config(t, "tiger-lion")
	c.Window, c.Generations = 1, 3
	log := mustRun(t, c)
	var kept []int
	for number := range 4 {
		if len(must(folder(c.Dir).gameFiles(number))) > 0 {
			kept = append(kept, number)
		}
	}
	if !slices.Equal(kept, []int{3}) || uint64(log[2].Window) > log[2].Positions {
		t.Errorf("the games of %v are kept, after %v", kept, log[2])
	}
	if start := log.windowStart(0, log[2].Positions+log[2].Gate.Positions+1); start != 2 {
		t.Errorf("a window just past the last generation starts at %d", start)
	}
}

func TestRefusals(t *testing.T) {
	c := config(t, "tiger-lion")
	refused := func(c Config, cause string) {
		t.Helper()
		c.Progress = func(string, int, int) { t.Errorf("%s: work began", cause) }
		if err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	bad := c
	bad.Train.Network = "32,general"
	refused(bad, "no general")

	bad = config(t, "zigui")
	bad.Dir = c.Dir
	refused(bad, "another game's folder")

	lock := must(safefile.Lock(filepath.Join(c.Dir, lockName)))
	refused(c, "another process")

	if err := errors.Join(lock.Close(), os.WriteFile(filepath.Join(c.Dir, logName), []byte(`{"version":2}`), 0o600)); err != nil {
		t.Fatal(err)
	}
	refused(c, "version 2")

	c.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(c.Dir, bestName), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	refused(c, "would be overwritten")
}

func TestASiblingsNetworkIsTrainedWhileTheGamesOwnPlays(t *testing.T) {
	c := config(t, "tiger-lynx")
	c.Train.From, c.Generations = "tiger-lion", 1
	sibling := eval.Builtin(must(movegen.Builtin().Variant(c.Train.From)))
	if log := mustRun(t, c); sibling.Architecture() == "" || log[0].Network != sibling.Architecture() {
		t.Errorf("the first candidate is %q, and the sibling's network %q", log[0].Network, sibling.Architecture())
	}
	if !bytes.Equal(content(c, "0000.bqw"), must(c.Start.MarshalBinary())) {
		t.Error("generation 0 is not the game's own")
	}
}
