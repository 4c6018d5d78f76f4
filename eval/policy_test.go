package eval

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

func withRandomPolicy(w *Weights, v *movegen.Variant) *Weights {
	const width = 32
	random, f, m := rand.New(rand.NewPCG(1, 1)), model.NewPolicyFeatures(v, model.NoFlip), *w.model
	m.Policy = &model.Policy{
		Width: width, Inputs: randomNumbers(random, f.Inputs()*width, 30), Biases: randomNumbers(random, width, 200),
		Departures: randomNumbers(random, f.Inputs()*width, 100), Arrivals: randomNumbers(random, f.Inputs()*width, 100),
		Motifs: randomNumbers(random, f.Motifs(), 500),
	}
	return &Weights{model: &m}
}

func TestAMovesLogitDoesNotDependOnTheOthersListed(t *testing.T) {
	for i, name := range movegen.Builtin().Names() {
		v, random := mustVariant(t, name), rand.New(rand.NewPCG(uint64(i), 7))
		p := v.Start()
		for e := withRandomPolicy(untrained(v), v).NewEvaluator(p); p.Plies() < 60 && !p.Result().Over(); e.Push() {
			moves := p.Moves()
			logits, chosen := e.AppendLogits(nil, moves), random.IntN(len(moves))
			if alone := e.AppendLogits(nil, moves[chosen:][:1]); len(logits) != len(moves) || !slices.Equal(alone, logits[chosen:][:1]) {
				t.Fatalf("%s %s: move %d has %v alone, and all have %v", name, p.FEN(), chosen, alone, logits)
			}
			p.Make(moves[chosen])
		}
	}
}

func TestAPolicyIsStoredAndChecked(t *testing.T) {
	v := mustVariant(t, "zigui")
	if logits := untrained(v).NewEvaluator(v.Start()).AppendLogits(nil, v.Start().Moves()); len(logits) > 0 {
		t.Errorf("without a policy, the logits are %v", logits)
	}
	w := withRandomPolicy(untrained(v), v)
	file, err := w.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	if m, err := model.Decode(file); err != nil || !reflect.DeepEqual(m, w.model) || m.Check(v) != nil {
		t.Errorf("the file does not give the same weights back: %v", err)
	}
	if w.model.Policy.Motifs = w.model.Policy.Motifs[1:]; w.Check(v) == nil {
		t.Error("a policy that lacks a motif is accepted")
	}
}
