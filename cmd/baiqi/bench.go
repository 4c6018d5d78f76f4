package main

import (
	"fmt"
	"os"

	"github.com/baiqi-engine/baiqi/bench"
	"github.com/baiqi-engine/baiqi/search"
)

type benchCommand struct {
	Variant string `default:"xiangqi" help:"The game, or all."`
	Threads int    `default:"1" help:"Search threads."`
	Search  string `default:"alphabeta" enum:"alphabeta,mcts,auto" help:"The searcher: ${enum}."`
	Nodes   uint64 `help:"Search each position until it finishes a depth with at least so many nodes." placeholder:"N"`
	Peer    string `help:"Print our figures beside those of this Fairy-Stockfish program." placeholder:"PATH"`
	gameFlags
	profileFlags
}

func (*benchCommand) Help() string {
	return `On one thread the count of nodes is the same on every run and CPU.

Examples:

    baiqi bench
    baiqi bench --variant all
    baiqi bench --peer /usr/games/fairy-stockfish
    baiqi bench --variant zigui --profile cpu`
}

func (c *benchCommand) Run() error {
	if c.Threads < 1 {
		return fmt.Errorf("--threads is at least 1, not %d", c.Threads)
	}
	catalog, err := c.catalog()
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	defer c.startProfile()()
	settings := bench.Settings{Threads: c.Threads, Algorithm: search.Algorithm(c.Search), Nodes: c.Nodes}
	var total bench.Result
	switch {
	case c.Peer != "":
		var self string
		if self, err = os.Executable(); err == nil {
			total, err = bench.Compare(ctx, os.Stdout, self, c.Peer)
		}
	case c.Variant == "all":
		total, err = bench.Survey(ctx, os.Stdout, catalog, settings)
	default:
		variant, unknown := catalog.Variant(c.Variant)
		if unknown != nil {
			return unknown
		}
		total, err = bench.Run(ctx, variant, settings)
	}
	if err != nil {
		return err
	}
	if total.Playouts > 0 {
		fmt.Printf("%d playouts, %.0f a second\n", total.Playouts, float64(total.Playouts)/total.Elapsed.Seconds())
	}
	fmt.Println(total)
	return nil
}
