package train

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/movegen"
)

// The teachers are linear, so that a pupil can be as they are together. One has learnt that every game is drawn.
func TestAPupilLearnsItsTeachersMean(t *testing.T) {
	c := config(t, "deer-boar", 150)
	untrained, sceptic := c, c
	untrained.Data, untrained.Epochs, untrained.Out = nil, 0, c.Out+"1"
	sceptic.Target.ResultShare, sceptic.Epochs, sceptic.Out = 1, 10, c.Out+"2"
	teachers := []*eval.Weights{mustRun(t, untrained), mustRun(t, sceptic)}
	c.Teachers, c.Epochs = []string{untrained.Out, sceptic.Out}, 10
	pupil := mustRun(t, c)
	var fromMean, apart float64
	eachPosition(c, func(p *movegen.Position, _ int) {
		first, second := float64(teachers[0].Evaluate(p)), float64(teachers[1].Evaluate(p))
		fromMean += math.Abs(float64(pupil.Evaluate(p)) - (first+second)/2)
		apart += math.Abs(first - second)
	})
	if !(fromMean < apart/8) {
		t.Errorf("in all the pupil is %.0f from the mean of teachers that are %.0f apart", fromMean, apart)
	}
}

func TestBranchesAreNewInEveryEpochAndOtherwiseRepeatable(t *testing.T) {
	for _, game := range []string{"xiangqi", "zigui-hidden", "deer-boar"} {
		c := config(t, game, 40)
		c.Network, c.Teachers = "32", []string{"../weights/" + game + ".bqw"}
		trainer, data := must(newTrainer(&c)), must(indexData(&c))
		l := &loader{config: &c, learner: trainer.learner, teachers: trainer.teachers}
		targets := func(seed uint64) (count int, sum float64) {
			for _, r := range must(l.load(data.extents, seed)) {
				for _, s := range r.samples {
					count, sum = count+1, sum+float64(s.target)
				}
			}
			return count, sum
		}
		count, sum := targets(1)
		_, other := targets(2)
		c.Threads = 1
		if _, again := targets(1); again != sum || other == sum || count > data.positions || count < data.positions*9/10 {
			t.Errorf("%s: %d samples for %d positions; their targets' sum is %v, then %v, and by another seed %v", game, count, data.positions, sum, again, other)
		}
	}
}

func TestTeachersThatCannotBe(t *testing.T) {
	c := config(t, "xiangqi", 4)
	c.Network = "32"
	mustRun(t, c)
	for teacher, cause := range map[string]string{"../weights/zigui.bqw": "zigui", c.Data[0]: "data", c.Out: "overwrite the input", "absent.bqw": "absent.bqw"} {
		c.Teachers = []string{xiangqiWeights, teacher}
		if err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	c.Network, c.Policy, c.Teachers = "", 32, []string{xiangqiWeights}
	if err := c.Check(); err == nil || !strings.Contains(err.Error(), "not a policy") {
		t.Errorf("with a policy: %v", err)
	}
}

func TestAnotherSeedGivesOtherWeights(t *testing.T) {
	c := config(t, "tiger-lion", 4)
	c.Network = "32"
	train := func(seed uint32) []byte {
		c.Seed = seed
		mustRun(t, c)
		return must(os.ReadFile(c.Out))
	}
	if first := train(1); !bytes.Equal(first, train(1)) || bytes.Equal(first, train(2)) {
		t.Error("the weights do not follow the seed")
	}
}
