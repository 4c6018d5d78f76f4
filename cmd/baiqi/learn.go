package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/learn"
	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/train"
	"github.com/baiqi-engine/baiqi/internal/progress"
)

type learnCommand struct {
	Dir         string        `required:"" help:"The folder for all of the work. The best weights so far are always DIR/best.bqw." placeholder:"DIR"`
	Time        time.Duration `help:"Stop after so long, such as 2h (default: at Ctrl-C)." placeholder:"DURATION"`
	Generations int           `help:"Stop after so many generations." placeholder:"N"`
	From        string        `help:"Begin a new folder with these weights, not the game's own. A related game's network, in a file or by the game's name, is trained until it beats them." placeholder:"FILE|GAME"`
	Shard       string        `help:"Only play part I of N of the next generation's self-play." placeholder:"I/N"`
	playFlags

	Games     uint64        `default:"20000" help:"Games of self-play in each generation."`
	Nodes     uint64        `default:"500" help:"For each move, finish the depth that passes so many nodes."`
	GateGames uint64        `default:"2000" help:"Games in which the new weights meet the best. They are learnt from too."`
	GateTime  time.Duration `default:"2ms" help:"Time for a move in a gate between two architectures."`
	Window    uint64        `default:"30000000" help:"Train on the latest generations that have so many positions. Older games are deleted."`

	Network     string  `help:"Change to this NNUE architecture, as train takes it (default: that of the best weights)." placeholder:"ARCHITECTURE"`
	Policy      int     `help:"Train a policy of this width too (default: that of the best weights, if they have one)." placeholder:"WIDTH"`
	Epochs      int     `default:"2" help:"Passes over the window in each generation."`
	RateScale   float32 `default:"0.5" help:"Scale the learning rate."`
	ResultShare float32 `default:"0.5" help:"How much of the target is what came of the position; the rest is the search's score."`
	Horizon     int     `default:"12" help:"Take what came of it from the scores about so many plies later; with 0, from the result alone."`
	TrustDraws  bool    `help:"Within the horizon, count a draw as an even result."`
	Discount    float32 `help:"Take this share off a lead for each ply of waiting, such as 0.01 in a game that one side nearly always wins." placeholder:"SHARE"`
}

func (*learnCommand) Help() string {
	return `Each generation plays games with the best weights, trains new ones, and keeps them if they win a match.
It runs at low priority. After Ctrl-C or a crash, the same command goes on.

Examples:

    baiqi learn --variant zigui --dir data/zigui --time 2h
    baiqi learn --variant feima --from xiangqi --dir data/feima --time 2h
    baiqi learn --dir data/xiangqi --shard 2/4      # on each of four machines, and then:
    baiqi learn --dir data/xiangqi --generations 1`
}

func (c *learnCommand) Run() (err error) {
	config := learn.Config{
		Dir: c.Dir, Games: c.Games, GateGames: c.GateGames, GateTime: c.GateTime, Window: c.Window, Generations: c.Generations, Policy: c.Policy,
		Train: train.Config{
			Network: c.Network, Epochs: c.Epochs, RateScale: c.RateScale,
			Target: train.Target{ResultShare: c.ResultShare, Horizon: c.Horizon, TrustDraws: c.TrustDraws, Discount: c.Discount},
		},
	}
	if config.Play, err = c.config(c.Nodes, cmp.Or(c.Shard, "1/1")); err != nil {
		return err
	}
	if c.ShortShare > 0 && (c.Horizon == 0 || c.TrustDraws) {
		return errors.New("a short game is stored as drawn, so --short-share needs a --horizon, and no --trust-draws")
	}
	if err := c.begin(&config); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	if c.Time < 0 {
		return errors.New("--time cannot be negative")
	} else if c.Time > 0 {
		ctx, stop = context.WithTimeout(ctx, c.Time)
		defer stop()
	}
	display := progress.New(os.Stderr)
	defer display.Erase()
	out := display.Above(os.Stdout)
	config.Progress = func(stage string, done, total int) { display.Show(done, total, stage) }
	config.Finished = func(g learn.Generation) { fmt.Fprintln(out, g) }
	learn.LowerPriority()
	if c.Shard == "" {
		return learn.Run(ctx, config)
	}
	played, err := learn.PlayShard(ctx, config)
	if err == nil {
		fmt.Fprintf(out, "%d games, %d positions\n", played.Games, played.Positions)
	}
	return err
}

// begin makes --from generation 0 if it is a file for the game, and otherwise the network that training begins with.
func (c *learnCommand) begin(config *learn.Config) (err error) {
	if config.Train.Catalog, err = c.catalog(); err != nil {
		return err
	}
	if given, err := eval.Load(c.From); err == nil && given.Check(config.Play.Variant) == nil {
		config.Start = given
		return nil
	}
	if !strings.EqualFold(c.From, config.Play.Variant.Name()) {
		config.Train.From = c.From
	}
	config.Start, err = eval.For(config.Play.Variant)
	return err
}
