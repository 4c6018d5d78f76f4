package train

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/internal/corpus"
	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	// A branch begins at one scored position in so many, and on average gives as many samples.
	branchSpacing = longestRun
	// longestBranch, in plies, keeps the samples near to real play.
	longestBranch = 32
	// temperature is the lead in logits that makes a move e times as likely. It is above the policy's own, as a search meets worse moves than are played.
	temperature = 1.2 * model.LogitScale
	// Without a policy, a move's logit is so many times its gain, and lower by losingLogit if it loses its piece.
	logitPerGain, losingLogit = 4, 3 * model.LogitScale
)

// odds has how likely a move is beside the likeliest, by how far its logit lies below.
var odds = func() (table [4096]float32) {
	for doubt := range table {
		table[doubt] = float32(math.Exp(-float64(doubt) / temperature))
	}
	return table
}()

// teachers are weights whose mean score is to be learnt. Each errs in its own way, so together they know more than
// any one. And where a search is needed to score a game's position, they score new ones for almost nothing.
type teachers struct {
	weights  []*eval.Weights
	checksum uint32
}

func loadTeachers(c *Config) (t teachers, err error) {
	for _, path := range c.Teachers {
		w, err := eval.Load(path)
		if err != nil {
			return t, err
		}
		file, err := w.MarshalBinary()
		if err = cmp.Or(err, w.Check(c.Variant)); err != nil {
			return t, fmt.Errorf("%s: %w", path, err)
		}
		// Any file that ends in its own CRC has the same one.
		t.weights, t.checksum = append(t.weights, w), crc32.Update(t.checksum, crc32.IEEETable, file[:len(file)-crc32.Size])
	}
	return t, nil
}

// brancher makes samples on random lines that branch off the games, as many as those have scored positions.
type brancher struct {
	encoder
	evaluators []*eval.Evaluator
	owed       int // samples

	moves  []movegen.Move
	logits []int
	sums   []float32
}

func (t teachers) newBrancher(e encoder, v *movegen.Variant) *brancher {
	b := &brancher{encoder: e}
	for _, w := range t.weights {
		b.evaluators = append(b.evaluators, w.NewEvaluator(v.Start()))
	}
	return b
}

func (b *brancher) beginExtent() { b.owed = 0 }

func (b *brancher) tell(c *chunk, p *movegen.Position, game *corpus.Game, random *rand.Rand) error {
	for _, turn := range game.Turns {
		m, err := p.Parse(turn.Text)
		if err != nil {
			return err
		}
		if turn.Score != corpus.NoScore {
			if b.owed++; random.IntN(branchSpacing) == 0 {
				b.branch(c, p, random)
			}
		}
		p.Make(m)
	}
	return nil
}

// branch plays on, has the quiet positions scored, and takes its moves back.
func (b *brancher) branch(c *chunk, p *movegen.Position, random *rand.Rand) {
	b.beginGame()
	for _, e := range b.evaluators {
		e.Follow(p)
	}
	plies := 0
	for ; b.owed > 0 && plies < longestBranch && !p.Result().Over(); plies++ {
		m, likeliest := b.draw(p, random)
		if !p.InCheck() && p.Gain(likeliest) == 0 {
			b.encode(c, p, lesson{target: chance(b.meanScore())}, random)
			b.owed--
		}
		p.Make(m)
		b.follow(p.Changes())
		for _, e := range b.evaluators {
			e.Push()
		}
	}
	for range plies {
		p.Unmake()
	}
}

func (b *brancher) meanScore() float32 {
	total := 0
	for _, e := range b.evaluators {
		total += e.Evaluate()
	}
	return float32(total) / float32(len(b.evaluators))
}

// draw picks a move by the first teacher's policy, or else by its exchange.
func (b *brancher) draw(p *movegen.Position, random *rand.Rand) (drawn, likeliest movegen.Move) {
	b.moves = p.Generate(movegen.All, b.moves[:0])
	b.logits = b.evaluators[0].AppendLogits(b.logits[:0], b.moves)
	for _, m := range b.moves[len(b.logits):] {
		logit := logitPerGain * p.Gain(m)
		if !p.SEE(m, 0) {
			logit = -losingLogit
		}
		b.logits = append(b.logits, logit)
	}
	highest, sum := slices.Max(b.logits), float32(0)
	b.sums = b.sums[:0]
	for _, logit := range b.logits {
		sum += odds[min(highest-logit, len(odds)-1)]
		b.sums = append(b.sums, sum)
	}
	index, _ := slices.BinarySearch(b.sums, sum*random.Float32())
	return b.moves[index], b.moves[slices.Index(b.logits, highest)]
}
