package main

import (
	"fmt"
	"os"

	"github.com/baiqi-engine/baiqi/eval/train"
	"github.com/baiqi-engine/baiqi/internal/progress"
)

type trainCommand struct {
	Data        []string `arg:"" optional:"" help:"Files that selfplay wrote."`
	Variant     string   `default:"xiangqi" help:"The game."`
	Out         string   `required:"" help:"The weight file to write, for EvalFile." placeholder:"FILE"`
	Network     string   `help:"Train an NNUE, not linear weights: a width, and any of ,mirror ,general ,guards ,outputs=N ,relations=N ,regions." placeholder:"ARCHITECTURE"`
	From        string   `help:"Begin with this network, which may be narrower, or a related game's: a file, or a game's name." placeholder:"FILE|GAME"`
	Policy      int      `help:"Train a policy of this width, which rates moves for the search, and keep the evaluation of --from, or else the game's own." placeholder:"WIDTH"`
	Epochs      int      `default:"20" help:"Passes over the data. With 0 and no data, write the weights that training begins with."`
	RateScale   float32  `default:"1" aliases:"pace" help:"Scale the learning rate."`
	ResultShare float32  `default:"0.25" help:"How much of the target is what came of the position; the rest is the search's score."`
	Horizon     int      `help:"Take what came of it from the scores about so many plies later, not from the result alone." placeholder:"PLIES"`
	TrustDraws  bool     `help:"Within the horizon, count a draw as an even result."`
	Discount    float32  `help:"Take this share off a lead for each ply of waiting, such as 0.01 in a game that one side nearly always wins." placeholder:"SHARE"`
	Threads     int      `help:"Threads (default: one for each core)." placeholder:"N"`
	profileFlags
	gameFlags
}

func (*trainCommand) Help() string {
	return `The weights are written after each epoch, and a checkpoint every minute. After Ctrl-C or a crash, the same command goes on.

Examples:

    baiqi train --variant zigui --out zigui.bqw zigui.bqd
    baiqi train --network 256,relations=64 --out xiangqi.bqw xiangqi-*.bqd
    baiqi train --variant feima --from xiangqi --rate-scale 0.3 --out feima.bqw feima.bqd
    baiqi train --policy 64 --from xiangqi.bqw --epochs 1 --out guided.bqw xiangqi-*.bqd
    baiqi train --variant zigui --epochs 0 --out untrained.bqw`
}

func (c *trainCommand) Run() error {
	catalog, err := c.catalog()
	if err != nil {
		return err
	}
	variant, err := catalog.Variant(c.Variant)
	if err != nil {
		return err
	}
	if c.Network == "0" {
		c.Network = "" // no width is no network
	}
	ctx, stop := interruptible()
	defer stop()
	defer c.startProfile()()
	display := progress.New(os.Stderr)
	defer display.Erase()
	return train.Run(ctx, train.Config{
		Variant: variant, Data: c.Data, Out: c.Out, Network: c.Network, From: c.From, Catalog: catalog, Policy: c.Policy,
		Epochs: c.Epochs, RateScale: c.RateScale, Threads: threadsOrCores(c.Threads),
		Target: train.Target{ResultShare: c.ResultShare, Horizon: c.Horizon, TrustDraws: c.TrustDraws, Discount: c.Discount},
		Warn:   warn,
		Progress: func(p train.Progress) {
			if p.Done < p.Positions {
				display.Show(p.Done, p.Positions, fmt.Sprintf("epoch %d of %d", p.Epoch, c.Epochs))
				return
			}
			fmt.Fprintf(display.Above(os.Stdout), "epoch %d of %d: loss %.5f over %d positions, held out %.5f\n", p.Epoch, c.Epochs, p.Loss, p.Positions, p.HeldOut)
		},
	})
}

func warn(err error) { fmt.Fprintln(os.Stderr, "baiqi: warning:", err) }
