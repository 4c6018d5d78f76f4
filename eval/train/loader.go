package train

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/baiqi-engine/baiqi/internal/corpus"
	"github.com/baiqi-engine/baiqi/movegen"
)

// sample is one position. What its numbers and its group mean is the learner's affair.
type sample struct {
	target float32 // the side to play's chance of winning
	side   movegen.Color
	group  uint8
	start  int32
	ends   [5]int32 // of the parts of its numbers
}

// run is samples from one game that are learnt from together.
type run struct {
	samples []sample
	numbers []int32
}

// chunk is the samples of one extent.
type chunk struct {
	samples   []sample
	numbers   []int32
	runStarts []int
}

func (c *chunk) beginRun() { c.runStarts = append(c.runStarts, len(c.samples)) }

// lesson is what a game says of one of its positions.
type lesson struct {
	target float32 // if it was scored
	move   movegen.Move
}

// encoder turns a game's positions into samples. It is shown what every move changes.
type encoder interface {
	beginGame()
	follow(changes []movegen.Change)
	encode(c *chunk, p *movegen.Position, taught lesson, random *rand.Rand)
}

// loader replays extents. It keeps its memory from one pool to the next.
type loader struct {
	config  *Config
	learner learner
	heldOut bool // it takes those games, and not the others
	chunks  []chunk
	runs    []run
}

// load returns the shuffled runs of some extents. They depend only on the seed, and are valid until the next call.
func (l *loader) load(extents []extent, seed uint64) ([]run, error) {
	l.chunks = append(l.chunks, make([]chunk, max(0, len(extents)-len(l.chunks)))...)
	errs := make([]error, len(extents))
	parallel(l.config.Threads, func(thread int) {
		encoder := l.learner.newEncoder()
		for i := thread; i < len(extents); i += l.config.Threads {
			if err := l.replay(extents[i], &l.chunks[i], encoder, rand.New(rand.NewPCG(seed, uint64(i)))); err != nil {
				errs[i] = fmt.Errorf("%s: %w", extents[i].path, err)
				return
			}
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	l.runs = l.runs[:0]
	for _, c := range l.chunks[:len(extents)] {
		end := len(c.samples)
		for _, start := range slices.Backward(c.runStarts) {
			l.runs, end = append(l.runs, run{c.samples[start:end], c.numbers}), start
		}
	}
	shuffle(l.runs, rand.New(rand.NewPCG(seed, uint64(len(extents)))))
	return l.runs, nil
}

func (l *loader) replay(e extent, c *chunk, encoder encoder, random *rand.Rand) error {
	file, err := os.Open(e.path)
	if err != nil {
		return err
	}
	records := make([]byte, e.end-e.start)
	_, err = file.ReadAt(records, e.start)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	c.samples, c.numbers, c.runStarts = c.samples[:0], c.numbers[:0], c.runStarts[:0]
	var targets []float32
	number := e.firstGame - 1
	return corpus.Decode(records, func(game *corpus.Game) error {
		if number++; isHeldOut(number) != l.heldOut {
			return nil
		}
		p, err := l.config.Variant.ParseFEN(game.FEN)
		if err != nil {
			return err
		}
		targets = slices.Grow(targets[:0], len(game.Turns))[:len(game.Turns)]
		l.config.Target.chances(targets, game, p.Side())
		encoder.beginGame()
		for i, turn := range game.Turns {
			m, err := p.Parse(turn.Text)
			if err != nil {
				return err
			}
			if turn.Score != corpus.NoScore || l.config.Policy > 0 {
				encoder.encode(c, p, lesson{targets[i], m}, random)
			}
			p.Make(m)
			encoder.follow(p.Changes())
		}
		return nil
	})
}
