package train

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

func trainedPolicy(t *testing.T, game string) (Config, *trainer, *policyLearner) {
	c := config(t, game, 8)
	c.Policy, c.RateScale, c.Threads, c.Progress = 32, 10, 1, func(Progress) {}
	trainer := must(newTrainer(&c))
	if err := trainer.train(t.Context()); err != nil {
		t.Fatal(err)
	}
	policy := trainer.learner.(*policyLearner)
	policy.symmetries = policy.symmetries[:1]
	return c, trainer, policy
}

func logitsOf(w *eval.Weights, p *movegen.Position) []int {
	return w.NewEvaluator(p).AppendLogits(nil, p.Moves())
}

func TestTheEngineRatesMovesAsWasTrained(t *testing.T) {
	for _, game := range []string{"xiangqi", "qibing", "langchiwa", "zigui-hidden"} {
		c, trainer, policy := trainedPolicy(t, game)
		for _, part := range policy.parts(&model.Policy{}) {
			dequantise(part.weights, quantiseAll(part.weights, part.scale), 1/part.scale)
		}
		evaluator, encoder, spread := must(eval.Load(c.Out)).NewEvaluator(c.Variant.Start()), trainer.newEncoder(), 0
		eachPosition(c, func(p *movegen.Position, _ int) {
			evaluator.Follow(p)
			moves, total := p.Moves(), 0.0
			logits := evaluator.AppendLogits(nil, moves)
			for _, logit := range logits {
				total += math.Exp(float64(logit-logits[0]) / model.LogitScale)
			}
			var one chunk
			encoder.encode(&one, p, lesson{move: moves[0]}, rand.New(rand.NewPCG(1, 1)))
			if loss := trainer.sweep([]run{{one.samples, one.numbers}}, false); math.Abs(loss-math.Log(total)) > 0.01 {
				t.Fatalf("%s %s: the first move's loss is %f in training, and %f in play", game, p.FEN(), loss, math.Log(total))
			}
			spread = max(spread, slices.Max(logits)-slices.Min(logits))
		})
		if spread < model.LogitScale/4 {
			t.Errorf("%s: the logits lie within %d, so any would agree", game, spread)
		}
	}
}

func TestAPolicysGradientsMatchFiniteDifferences(t *testing.T) {
	c, trainer, policy := trainedPolicy(t, "xiangqi")
	checkGradients(t, trainer, policy.tables(), must((&loader{config: &c, learner: policy}).load(must(indexData(&c)).extents, 1)))
}

func TestAnEvaluationAndAPolicyEachKeepTheOther(t *testing.T) {
	c := config(t, "tiger-lion", 6)
	p := c.Variant.Start()
	c.Network, c.RateScale = "32", 10
	plain := mustRun(t, c)
	c.Network, c.From, c.Policy = "", c.Out, 32
	guided := mustRun(t, c)
	if guided.PolicyWidth() != 32 || guided.Architecture() != "32" || guided.Evaluate(p) != plain.Evaluate(p) {
		t.Errorf("a policy of %d has changed the score from %d to %d", guided.PolicyWidth(), plain.Evaluate(p), guided.Evaluate(p))
	}
	if logits := logitsOf(guided, p); slices.Min(logits) == slices.Max(logits) {
		t.Fatalf("the logits %v are all alike", logits)
	}
	c.Policy = 0
	if next := mustRun(t, c); !slices.Equal(logitsOf(next, p), logitsOf(guided, p)) || next.Evaluate(p) == guided.Evaluate(p) {
		t.Errorf("more training has changed the logits from %v to %v, or not the score", logitsOf(guided, p), logitsOf(next, p))
	}
	c.Policy, c.Data, c.Epochs = 32, nil, 0
	if begun := mustRun(t, c); !slices.Equal(logitsOf(begun, p), logitsOf(guided, p)) {
		t.Errorf("a policy with the logits %v goes on from %v", logitsOf(guided, p), logitsOf(begun, p))
	}
	c.Variant, c.Policy = variant("tiger-bear"), 0
	if sibling := mustRun(t, c); sibling.PolicyWidth() != 0 {
		t.Error("another game has taken the policy along")
	}
}

func TestAPositionWithVeryManyMovesKeepsTheOneThatWasPlayed(t *testing.T) {
	v := variant("wusong")
	learner, p, random := must(newPolicyLearner(v, 32, nil, 1)), v.Start(), rand.New(rand.NewPCG(1, 1))
	for len(p.Moves()) <= 1+mostRivals {
		if p.Make(p.Moves()[random.IntN(len(p.Moves()))]); p.Result().Over() {
			p = v.Start()
		}
	}
	learner.symmetries = learner.symmetries[:1]
	for _, m := range p.Moves() {
		var c chunk
		learner.newEncoder().encode(&c, p, lesson{move: m}, random)
		s := c.samples[0]
		moves := c.numbers[s.ends[policyInputs]:]
		arrival := learner.features.BucketView(0, p.Side()).Input(p.At(m.From()), m.To())
		if len(moves) != (1+mostRivals)*numbersPerMove || int(moves[int(s.group)*numbersPerMove+1]) != arrival {
			t.Fatalf("%s is number %d of %d", p.Text(m), s.group, len(moves)/numbersPerMove)
		}
	}
}

func TestPoliciesThatCannotBe(t *testing.T) {
	for cause, c := range map[string]Config{
		"multiple of 32": {Policy: 40}, "not -32": {Policy: -32}, "not both": {Policy: 32, Network: "32"}, "own weights": {Policy: 32, From: "xiangqi"},
	} {
		c.Variant, c.RateScale, c.Threads = variant("zigui"), 1, 1
		if err := c.Check(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestARelativeTakesXiangqisPolicyAlong(t *testing.T) {
	logits := func(game, fen string) []int {
		c := Config{Variant: variant(game), From: "xiangqi", Out: filepath.Join(t.TempDir(), "out"), RateScale: 1, Threads: 1}
		return slices.Sorted(slices.Values(logitsOf(mustRun(t, c), must(c.Variant.ParseFEN(fen)))))
	}
	// Feima's sides share their inputs, and jiefang's do not.
	for _, side := range []string{" w", " b"} {
		want := logits("xiangqi", "2b6/9/b3k4/9/2N6/4P4/9/4K4/9/9"+side)
		for game, board := range map[string]string{
			"feima": "***1*1***/2b6/9/b3k4/9/2N6/4P4/9/4K4/9/9/***1*1***", "jiefang": "2b6/9/b3k4/9/2N6/4P4/9/4K4/9/9",
		} {
			if got := logits(game, board+side); !slices.Equal(got, want) || want[0] == want[len(want)-1] {
				t.Errorf("%s%s: got %v, want %v", game, side, got, want)
			}
		}
	}
	unrelated := Config{Variant: variant("zigui"), From: "xiangqi", Out: filepath.Join(t.TempDir(), "out"), RateScale: 1, Threads: 1}
	if mustRun(t, unrelated).PolicyWidth() != 0 {
		t.Error("zigui has taken it too")
	}
}
