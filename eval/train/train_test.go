package train

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/internal/corpus"
	"github.com/baiqi-engine/baiqi/internal/safefile"
	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	everyOption    = "64,mirror,general,guards,outputs=8,relations=32"
	xiangqiWeights = "../weights/xiangqi.bqw"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func variant(name string) *movegen.Variant { return must(movegen.Builtin().Variant(name)) }

// config returns a run on games of random moves, scored by the built-in weights.
func config(t *testing.T, game string, games int) Config {
	v, random := variant(game), rand.New(rand.NewPCG(1, 1))
	file, evaluator := corpus.Header{Game: game, Identity: v.Identity()}.Encode(), eval.Builtin(v).NewEvaluator(v.Start())
	for range games {
		p := v.Start()
		g := corpus.Game{FEN: p.FEN()}
		for evaluator.Follow(p); !p.Result().Over() && p.Plies() < 100; evaluator.Push() {
			moves, score := p.Moves(), int16(evaluator.Evaluate())
			if random.IntN(4) == 0 {
				score = corpus.NoScore
			}
			m := moves[random.IntN(len(moves))]
			g.Turns = append(g.Turns, corpus.Turn{Text: p.Text(m), Score: score})
			p.Make(m)
		}
		file = append(file, g.Encode()...)
	}
	data := filepath.Join(t.TempDir(), "data")
	if err := os.WriteFile(data, file, 0o600); err != nil {
		t.Fatal(err)
	}
	return Config{Variant: v, Data: []string{data}, Out: data + ".bqw", Epochs: 4, RateScale: 1, Threads: 2, Warn: func(error) {}}
}

func mustRun(t *testing.T, c Config) *eval.Weights {
	t.Helper()
	if err := Run(t.Context(), c); err != nil {
		t.Fatal(err)
	}
	return must(eval.Load(c.Out))
}

// eachPosition visits the scored positions of a run's data.
func eachPosition(c Config, visit func(p *movegen.Position, score int)) {
	must(corpus.ReadFile(c.Data[0], corpus.Header{Identity: c.Variant.Identity()}, func(r corpus.Record) {
		p := c.Variant.Start()
		for _, turn := range r.Turns {
			if turn.Score != corpus.NoScore {
				visit(p, int(turn.Score))
			}
			p.Make(must(p.Parse(turn.Text)))
		}
	}, c.Warn))
}

// The trainer's floats and the engine's integers must be the same function, for both sides and every way of flipping the board.
func TestTheEnginePlaysWhatWasTrained(t *testing.T) {
	for game, networks := range map[string][]string{
		"qibing": {"", "32"}, "tiger-lion": {"", "32,relations=32,regions"}, "langchiwa": {"", "32,outputs=1", "64,relations=32", "32,relations=32,regions"}, "xiangqi": {everyOption, "32,relations=32"},
	} {
		c := config(t, game, 12)
		for _, c.Network = range networks {
			var losses []float64
			c.Progress = func(p Progress) {
				if p.Done == p.Positions {
					losses = append(losses, p.Loss)
				}
			}
			trainer := must(newTrainer(&c))
			if err := trainer.train(t.Context()); err != nil || len(losses) != 4 || losses[3] >= losses[0] {
				t.Fatalf("%s %q: the losses are %v: %v", game, c.Network, losses, err)
			}
			// Rounded as in the file, since the errors of many weights add up.
			round := func(weights []float32, scale float32) { dequantise(weights, quantiseAll(weights, scale), 1/scale) }
			switch l := trainer.learner.(type) {
			case *linearLearner:
				round(l.weights, 1)
			case *nnueLearner:
				l.symmetries = l.symmetries[:1]
				var exported model.Model
				l.export(&exported)
				round(l.outputs.weights, float32(exported.Network.OutputScale))
				for _, table := range []*table{l.inputs, l.biases, l.relations} {
					round(table.weights, model.InputScale)
				}
			}
			// Given the engine's own scores as targets, the trainer finds nothing to learn.
			evaluator, encoder, samples := must(eval.Load(c.Out)).NewEvaluator(c.Variant.Start()), trainer.newEncoder(), &chunk{}
			eachPosition(c, func(p *movegen.Position, _ int) {
				evaluator.Follow(p)
				*samples = chunk{}
				encoder.beginGame()
				encoder.encode(samples, p, lesson{target: chance(float32(evaluator.Evaluate()))}, rand.New(rand.NewPCG(1, 1)))
				if gap := math.Sqrt(trainer.sweep([]run{{samples.samples, samples.numbers}}, false)); gap > 0.002 {
					t.Fatalf("%s %q, %s: the chances differ by %f", game, c.Network, p.FEN(), gap)
				}
			})
		}
	}
}

func trainedNNUE(t *testing.T) (Config, *trainer, *nnueLearner, []run) {
	c := config(t, "xiangqi", 6)
	c.Network, c.Threads, c.Epochs, c.Progress = everyOption, 1, 1, func(Progress) {}
	trainer := must(newTrainer(&c))
	if err := trainer.train(t.Context()); err != nil {
		t.Fatal(err)
	}
	nnue, extents := trainer.learner.(*nnueLearner), must(indexData(&c)).extents
	nnue.symmetries = nnue.symmetries[:1]
	runs := must((&loader{config: &c, learner: nnue}).load(extents, 1))
	return c, trainer, nnue, slices.Concat(runs, must((&loader{config: &c, learner: nnue, heldOut: true}).load(extents, 1)))
}

func TestRunsOfDifferencesStandForTheirPositions(t *testing.T) {
	c, trainer, _, runs := trainedNNUE(t)
	encoder, alone, positions := trainer.newEncoder(), 0.0, 0
	eachPosition(c, func(p *movegen.Position, score int) {
		var one chunk
		encoder.beginGame()
		encoder.encode(&one, p, lesson{target: chance(float32(score))}, rand.New(rand.NewPCG(1, 1)))
		alone += trainer.sweep([]run{{one.samples, one.numbers}}, false)
		positions++
	})
	if together := trainer.sweep(runs, false); math.Abs(together/alone-1) > 1e-4 || len(runs) > positions/3 {
		t.Errorf("%d runs have a loss of %f, and their %d positions one of %f", len(runs), together, positions, alone)
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	_, trainer, nnue, runs := trainedNNUE(t)
	nnue.loss = squaredError // whose slope is its loss's own
	checkGradients(t, trainer, nnue.tables(), runs)
}

func checkGradients(t *testing.T, trainer *trainer, all tables, runs []run) {
	t.Helper()
	trainer.sweep(runs, true)
	random := rand.New(rand.NewPCG(1, 1))
	for i, table := range all {
		const stride = 1e-3
		weights, direction, want := slices.Clone(table.weights), make([]float32, len(table.weights)), 0.0
		for j, slope := range table.gradients[0] {
			direction[j] = float32(math.Copysign(stride*random.Float64(), float64(slope)))
			want += float64(slope * direction[j])
		}
		lossAt := func(sign float32) float64 {
			for j := range weights {
				table.weights[j] = weights[j] + sign*direction[j]
			}
			defer copy(table.weights, weights)
			return trainer.sweep(runs, false)
		}
		if got := (lossAt(1) - lossAt(-1)) / 2; !(math.Abs(got/want-1) < 0.02) {
			t.Errorf("table %d: the loss moves by %g, and its gradient says %g", i, got, want)
		}
	}
}

func TestANetworkHeedsLargeErrorsLessAndLopsidedPositionsMore(t *testing.T) {
	pull := func(score, miss float32) float32 {
		_, slope := robustError(score, chance(score)-miss)
		return slope
	}
	if small, large := pull(0, 0.1), pull(0, 0.4); small <= 0 || large < 2*small || large > 2.2*small || pull(0, -0.4) > -0.999*large {
		t.Errorf("errors of 0.1, 0.4 and -0.4 pull by %g, %g and %g", small, large, pull(0, -0.4))
	}
	if even, lopsided := pull(0, 0.1), pull(4000, 0.1); lopsided < even/3 {
		t.Errorf("an error pulls by %g in an even position, and by %g in a won one", even, lopsided)
	}
}

func TestAResumedRunIsTheSameRun(t *testing.T) {
	defer func(was int) { poolExtents = was }(poolExtents)
	poolExtents = 1
	c := config(t, "xiangqi", 130)
	c.Network, c.Epochs = "32,relations=32", 2
	run := func(stopIn int) (first Progress, weights []byte) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		c.Progress = func(p Progress) {
			if first.Epoch == 0 {
				first = p
			}
			if p.Epoch == stopIn {
				stop()
			}
		}
		if err := Run(ctx, c); err != nil {
			t.Fatal(err)
		}
		return first, must(os.ReadFile(c.Out))
	}
	_, whole := run(0)
	run(2)
	trusting, discounting := c, c
	trusting.Target.TrustDraws, discounting.Target.Discount = true, 0.01
	for _, other := range []Config{trusting, discounting} {
		if err := Run(t.Context(), other); err == nil || !strings.Contains(err.Error(), "other data or settings") {
			t.Errorf("the checkpoint of a run without %+v: %v", other.Target, err)
		}
	}
	if first, resumed := run(0); first.Epoch != 2 || first.Done == 0 || !bytes.Equal(resumed, whole) {
		t.Errorf("the run went on from %+v; same weights: %t", first, bytes.Equal(resumed, whole))
	}
	if left := must(filepath.Glob(c.Out + ".*")); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestNoFileIsRuined(t *testing.T) {
	c := config(t, "tiger-lion", 4)
	data, dir := must(os.ReadFile(c.Data[0])), filepath.Dir(c.Out)
	link, copied := filepath.Join(dir, "link"), filepath.Join(dir, "copy")
	if err := errors.Join(os.Link(c.Data[0], link), os.WriteFile(copied, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	lock := must(safefile.Lock(c.Out + ".lock"))
	for out, cause := range map[string]string{link: "overwrite the input", copied: "another kind", c.Out: "another process"} {
		c.Out = out
		if err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	if err := lock.Close(); err != nil || !bytes.Equal(must(os.ReadFile(link)), data) || !bytes.Equal(must(os.ReadFile(copied)), data) {
		t.Error("the data has changed", err)
	}
}

func TestDamagedDataIsNamedAndTheRestUsed(t *testing.T) {
	c := config(t, "tiger-lion", 8)
	whole := must(indexData(&c)).positions
	data := must(os.ReadFile(c.Data[0]))
	data[len(data)/2]++
	if err := os.WriteFile(c.Data[0], data, 0o600); err != nil {
		t.Fatal(err)
	}
	var warnings []error
	var last Progress
	c.Warn, c.Progress = func(err error) { warnings = append(warnings, err) }, func(p Progress) { last = p }
	if mustRun(t, c); len(warnings) != 1 || last.Positions >= whole || last.Positions < whole-100 {
		t.Errorf("%d of %d positions are left, with the warnings %v", last.Positions, whole, warnings)
	}
}

func TestArchitecturesThatCannotBe(t *testing.T) {
	for _, c := range []struct{ game, network, from, cause string }{
		{"xiangqi", "48", "", "multiple of 32"},
		{"xiangqi", "wide", "", "width first"},
		{"xiangqi", "32,mirrored", "", "options are"},
		{"xiangqi", "32,relations=64", "", "up to the network's width"},
		{"xiangqi", "32,outputs=0", "", "from 1 to"},
		{"xiangqi", "1024,general,guards", "", "past the limits"},
		{"xiangqi", "32", xiangqiWeights, "cannot shrink"},
		{"xiangqi", "32,relations=32,regions", "", "no regions"},
		{"tiger-lion", "32,regions", "", "needs relations"},
		{"tiger-lion", "32,general", "", "no general"},
		{"tiger-lion", "32,guards", "", "no advisors"},
	} {
		config := Config{Variant: variant(c.game), Network: c.network, From: c.from, RateScale: 1, Threads: 1}
		if err := config.Check(); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s %s: got %v, want %q", c.game, c.network, err, c.cause)
		}
	}
}

func TestTargets(t *testing.T) {
	const even, ahead = 0.5, 0.7310586 // the chances at scores of 0 and 400
	turns := []corpus.Turn{{Score: 0}, {Score: corpus.NoScore}, {Score: 400}}
	for _, c := range []struct {
		result      int8
		target      Target
		first, last float32
	}{
		{1, Target{}, even, ahead},
		{1, Target{ResultShare: 0.5}, even / 2, ahead / 2},
		{0, Target{ResultShare: 1}, even, even},
		{-1, Target{ResultShare: 1, Discount: 0.5}, even + 0.5/4, 1},
		{-1, Target{ResultShare: 1, Horizon: 2}, (1 + ahead) / 2, 1},
		{0, Target{ResultShare: 1, Horizon: 2}, ahead, ahead},
		{0, Target{ResultShare: 1, Horizon: 2, TrustDraws: true}, (even + ahead) / 2, even},
	} {
		got := make([]float32, len(turns))
		c.target.chances(got, &corpus.Game{Result: c.result, Turns: turns}, movegen.Black)
		if math.Abs(float64(got[0]-c.first))+math.Abs(float64(got[2]-c.last)) > 1e-5 {
			t.Errorf("result %d, %+v: %v, want %v and %v", c.result, c.target, got, c.first, c.last)
		}
	}
}

func TestANetworkLosesNothingByGrowing(t *testing.T) {
	xiangqi, hunt := config(t, "xiangqi", 4), config(t, "langchiwa", 4)
	for _, growth := range []struct {
		Config
		from, to string
	}{
		{xiangqi, "32,relations=32", "96,general,guards,outputs=8,relations=64"},
		{xiangqi, "32,mirror,general", "32,mirror,general,guards"},
		{xiangqi, "32,guards", "32,general,guards"},
		{hunt, "32,relations=32", "64,relations=64,regions"},
	} {
		c, from, to := growth.Config, growth.from, growth.to
		c.Network = from
		small := mustRun(t, c)
		grown := c
		grown.Data, grown.Epochs, grown.From, grown.Out, grown.Network = nil, 0, c.Out, c.Out+"2", to
		large := mustRun(t, grown)
		eachPosition(c, func(p *movegen.Position, _ int) {
			if was, is := small.Evaluate(p), large.Evaluate(p); max(was-is, is-was) > 1 {
				t.Fatalf("%s to %s, %s: %d has become %d", from, to, p.FEN(), was, is)
			}
		})
	}
}

// Xiangqi's network, laid over a relative's larger board, must judge xiangqi's own pieces there as it did at home.
// The generals stand where they began, since that is the bucket that it takes along.
func TestATransplantKeepsWhatItKnew(t *testing.T) {
	evaluate := func(from, game, fen string) int {
		c := Config{Variant: variant(game), From: from, Out: filepath.Join(t.TempDir(), "out"), RateScale: 1, Threads: 1}
		return mustRun(t, c).Evaluate(must(c.Variant.ParseFEN(fen)))
	}
	const foxEnding = "5k5/*4a4*/11/*2N6*/*9*/*9*/*6p2*/11/*9*/2R2K5 b"
	c := config(t, "xiangqi", 4)
	for _, same := range []struct{ network, home, away string }{
		{"32,mirror,general", "4k4/4a4/9/2N6/9/9/6p2/9/9/1R2K4 b", foxEnding},
		{"32,outputs=1,relations=32", "4k4/4a4/3n5/2N6/9/9/6p2/9/9/4K4 b", "5k5/*4a4*/4n6/*2N6*/*9*/*9*/*6p2*/11/*9*/5K5 b"},
	} {
		c.Network = same.network
		mustRun(t, c)
		if home, away := evaluate(c.Out, "xiangqi", same.home), evaluate(c.Out, "liaozhai-fox", same.away); away != home || home == 0 {
			t.Errorf("%s: %d, and in xiangqi %d", same.network, away, home)
		}
	}
	// A hunt's relations do not carry over to its sibling, but what they add at the start does.
	start := variant("deer-deer").Start().FEN()
	if home, away := evaluate("deer-deer", "deer-deer", start), evaluate("deer-deer", "deer-goat", start); away != home || home == 0 {
		t.Errorf("deer-goat: %d, and in deer-deer %d", away, home)
	}
	// Jiefang's two pieces are only like xiangqi's.
	for game, fen := range map[string]string{"jiefang": "4k4/4l4/9/2N6/9/9/6i2/9/9/1R2K4 b", "liaozhai-fox": foxEnding} {
		if score := evaluate(xiangqiWeights, game, fen); score > -400 {
			t.Errorf("%s: %d for a lost ending", game, score)
		}
	}
}
