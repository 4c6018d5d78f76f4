package main

import (
	"fmt"

	"github.com/baiqi-engine/baiqi/internal/train"
)

type trainCommand struct {
	Data        []string `arg:"" help:"Files that selfplay wrote."`
	Variant     string   `default:"xiangqi" help:"The game."`
	Out         string   `required:"" help:"The weight file to write, for EvalFile." placeholder:"FILE"`
	Network     int      `help:"Train a network with a hidden layer this wide, not linear weights." placeholder:"WIDTH"`
	Epochs      int      `default:"20" help:"Passes over the data."`
	ResultShare float32  `default:"0.25" help:"How much of the target is the game's result; the rest is the search's score."`
	Threads     int      `help:"Threads (default: one for each core)." placeholder:"N"`
	gameFlags
}

func (*trainCommand) Help() string {
	return `The weights and a checkpoint are written after each epoch. After Ctrl-C or a crash, the same command goes on.

Examples:

    baiqi train --variant zigui --out zigui.bqw zigui.bqd
    baiqi train --network 128 --out xiangqi.bqw xiangqi-*.bqd`
}

func (c *trainCommand) Run() error {
	variant, err := c.variant(c.Variant)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	return train.Run(ctx, train.Config{
		Variant: variant, Data: c.Data, Out: c.Out, Width: c.Network,
		Epochs: c.Epochs, ResultShare: c.ResultShare, Threads: threadsOrCores(c.Threads),
	}, func(e train.Epoch) {
		fmt.Printf("epoch %d of %d: loss %.5f over %d positions, held out %.5f\n", e.Number, c.Epochs, e.Loss, e.Positions, e.HeldOutLoss)
	})
}
