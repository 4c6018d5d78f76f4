// Package train fits a game's evaluation to the games that `baiqi selfplay` stores: linear
// weights, an NNUE, or a policy. It streams them from disk, so its memory does not grow with them.
package train

import (
	"context"
	"errors"
	"fmt"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/internal/safefile"
	"github.com/baiqi-engine/baiqi/movegen"
)

// Config is one run.
type Config struct {
	Variant *movegen.Variant
	Data    []string // the files of games
	Out     string   // the weight file to write

	// Network is an NNUE's architecture, such as "256" or "512,mirror,outputs=8".
	// If it is empty, it is that of From, or without From the weights are linear.
	Network string
	// From is the network to begin with, if any: a file, or a game's name. It may be narrower, or another game's.
	From    string
	Catalog *movegen.Catalog // where that game is found; nil for the built-in ones

	// Policy, if not 0, is the width of a policy to train instead. The evaluation of From, or else the game's own, is written beside it.
	// Likewise a run that trains an evaluation keeps the policy of From, if that is for the same game, or both are of the xiangqi family.
	Policy int

	Epochs    int     // with none, and no data, the run writes the weights that it would begin with
	RateScale float32 // scales the learning rate; 1 suits a start from nothing
	Target    Target
	Threads   int

	Progress func(Progress) // if not nil, is told of each batch
	Warn     func(error)    // if not nil, is told of damaged data that is left out
}

// Progress is how far a run has come. A loss is the mean squared error of the chance of winning, or a policy's cross entropy.
type Progress struct {
	Epoch           int // from 1
	Done, Positions int // of this epoch. When all are done, the losses are set and the weights are written
	Loss, HeldOut   float64
}

// Run trains. It writes the weights after each epoch, and a checkpoint beside them at least every few minutes.
// A run that was cancelled, which is no error, goes on from there when it is given the same Config.
func Run(ctx context.Context, c Config) (err error) {
	t, err := newTrainer(&c)
	if err != nil {
		return err
	}
	if c.Progress == nil {
		c.Progress = func(Progress) {}
	}
	if c.Warn == nil {
		c.Warn = func(error) {}
	}
	if err := safefile.CheckOutput(c.Out, model.Magic, c.Data...); err != nil {
		return err
	}
	lock, err := safefile.Claim(c.Out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	if c.Epochs == 0 {
		t.initialise(nil)
		return t.writeWeights()
	}
	return t.train(ctx)
}

// Check returns the error that Run would begin with: a setting is out of range, or the network does not suit the game or From.
func (c *Config) Check() error {
	_, err := newTrainer(c)
	return err
}

func (c *Config) checkRanges() error {
	switch {
	case c.Epochs < 0 || c.Target.Horizon < 0:
		return errors.New("the epochs and the horizon cannot be negative")
	case (c.Epochs == 0) != (len(c.Data) == 0):
		return errors.New("give data and at least 1 epoch, or no data and 0 epochs")
	case !(c.RateScale > 0 && c.RateScale <= 100):
		return fmt.Errorf("the learning rate's scale is above 0 and at most 100, not %v", c.RateScale)
	case !(c.Target.ResultShare >= 0 && c.Target.ResultShare <= 1):
		return fmt.Errorf("the result's share is from 0 to 1, not %v", c.Target.ResultShare)
	case !(c.Target.Discount >= 0 && c.Target.Discount < 1):
		return fmt.Errorf("the discount is at least 0 and below 1, not %v", c.Target.Discount)
	case c.Policy != 0 && c.Network != "":
		return errors.New("a run trains a network or a policy, not both")
	case c.Threads < 1:
		return fmt.Errorf("training needs at least 1 thread, not %d", c.Threads)
	}
	return nil
}
