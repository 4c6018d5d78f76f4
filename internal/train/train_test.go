package train

import (
	"bytes"
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/internal/selfplay"
	"github.com/baiqi-engine/baiqi/movegen"
)

func config(t *testing.T, game string) Config {
	t.Helper()
	v, err := movegen.Builtin().Variant(game)
	if err != nil {
		t.Fatal(err)
	}
	data := filepath.Join(t.TempDir(), "data")
	if _, err := selfplay.Run(t.Context(), selfplay.Config{Variant: v, Path: data, Games: 40, Shards: 1, Nodes: 20, Threads: 2}, func(selfplay.Tally) {}); err != nil {
		t.Fatal(err)
	}
	return Config{Variant: v, Data: []string{data}, Out: data + ".bqw", Epochs: 4, ResultShare: 0.5, Threads: 2}
}

// The trainer's floats and the engine's integers must be the same function, for both sides and every way of flipping the board.
func TestTheEnginePlaysWhatWasTrained(t *testing.T) {
	for _, game := range []string{"qibing", "tiger-lion", "langchiwa"} {
		c := config(t, game)
		for _, c.Width = range []int{0, 32} {
			set, err := loadSamples(&c)
			if err != nil {
				t.Fatal(err)
			}
			trainer := newTrainer(&c, set)
			first := trainer.runEpoch(t.Context(), set.training, 0, 6)
			for epoch := 1; epoch < 5; epoch++ {
				trainer.runEpoch(t.Context(), set.training, epoch, 6)
			}
			if last := trainer.runEpoch(t.Context(), set.training, 5, 6); last >= first {
				t.Errorf("%s, width %d: the loss went from %f to %f", game, c.Width, first, last)
			}
			if err := trainer.write(&c); err != nil {
				t.Fatal(err)
			}
			weights, err := eval.Load(c.Out)
			if err != nil {
				t.Fatal(err)
			}
			for p := c.Variant.Start(); !p.Result().Over() && p.Played() < 40; p.Make(p.Moves()[p.Played()%len(p.Moves())]) {
				s := set.addPosition(p, true, chance(float32(weights.Evaluate(p))))
				if gap := math.Sqrt(float64(trainer.passes[0](s, 0, trainer.weights, nil))); gap > 0.02 {
					t.Fatalf("%s, width %d, %s: the chances differ by %f", game, c.Width, p.FEN(), gap)
				}
			}
		}
	}
}

func TestAResumedRunIsTheSameRun(t *testing.T) {
	c := config(t, "tiger-lion")
	c.Width = 32
	run := func(stopAfter int) (epochs int, weights []byte) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		if err := Run(ctx, c, func(e Epoch) {
			if epochs++; e.Number == stopAfter {
				stop()
			}
		}); err != nil {
			t.Fatal(err)
		}
		weights, _ = os.ReadFile(c.Out)
		return epochs, weights
	}
	_, whole := run(0)
	run(3)
	other := c
	other.Epochs++
	if err := Run(t.Context(), other, func(Epoch) {}); err == nil || !strings.Contains(err.Error(), "other data or settings") {
		t.Errorf("another run's checkpoint: %v", err)
	}
	if epochs, resumed := run(0); epochs != 1 || !bytes.Equal(resumed, whole) {
		t.Errorf("the resumed run took %d epochs; same weights: %t", epochs, bytes.Equal(resumed, whole))
	}
}
