package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/selfplay"
	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/internal/progress"
)

// playFlags is embedded by the commands that play games to learn from.
type playFlags struct {
	Variant    string  `default:"xiangqi" help:"The game."`
	Level      bool    `help:"Level each opening first, for a game that one side nearly always wins." xor:"lead"`
	Uneven     bool    `help:"Give either side a lead in each opening, for a game that is nearly always drawn." xor:"lead"`
	ShortShare float64 `help:"Stop this share of the games after 60 turns, for more middlegames. Such data needs a --horizon, and no --trust-draws." placeholder:"SHARE"`
	Threads    int     `help:"Games at a time (default: one for each core)." placeholder:"N"`
	gameFlags
	tablebaseFlags
}

func (f playFlags) config(nodes uint64, shard string) (selfplay.Config, error) {
	config := selfplay.Config{Nodes: nodes, Level: f.Level, Uneven: f.Uneven, ShortShare: f.ShortShare, Threads: threadsOrCores(f.Threads), Warn: warn}
	_, err := fmt.Sscanf(shard+"\n", "%d/%d\n", &config.Shard, &config.Shards)
	if err != nil || config.Shard < 1 || config.Shard > config.Shards {
		return config, fmt.Errorf("--shard is I/N with I from 1 to N, not %q", shard)
	}
	if config.Shard--; nodes < 1 || nodes > 1<<40 {
		return config, fmt.Errorf("--nodes is from 1 to 2^40, not %d", nodes)
	}
	if !(f.ShortShare >= 0 && f.ShortShare <= 1) {
		return config, fmt.Errorf("--short-share is from 0 to 1, not %v", f.ShortShare)
	}
	if config.Variant, err = f.variant(f.Variant); err != nil {
		return config, err
	}
	config.Tables, err = f.tablesOf(config.Variant)
	return config, err
}

type selfplayCommand struct {
	Out      string `required:"" help:"The data file. If it exists, the games that it lacks are added." placeholder:"FILE"`
	Games    uint64 `default:"10000" help:"How many games, over all shards."`
	Nodes    uint64 `default:"2000" help:"For each move, finish the depth that passes so many nodes."`
	Seed     uint64 `default:"1" help:"Another seed gives other games."`
	Shard    string `default:"1/1" help:"Play only part I of N." placeholder:"I/N"`
	EvalFile string `help:"Play with these weights, not the built-in ones." placeholder:"FILE"`
	Rival    string `help:"Play pairs of games against these weights, and give the Elo over them." placeholder:"FILE"`
	playFlags
	profileFlags
}

func (*selfplayCommand) Help() string {
	return `Each game is on disk when it ends. After Ctrl-C or a crash, the same command goes on.

Examples:

    baiqi selfplay --variant zigui --games 5000 --out zigui.bqd
    baiqi selfplay --games 100000 --shard 2/4 --out xiangqi-2.bqd
    baiqi selfplay --eval-file new.bqw --rival old.bqw --out match.bqd`
}

func (c *selfplayCommand) Run() error {
	config, err := c.config(c.Nodes, c.Shard)
	if err != nil {
		return err
	}
	config.Path, config.Seed, config.Games = c.Out, c.Seed, c.Games
	if c.EvalFile != "" {
		if config.Weights, err = eval.Load(c.EvalFile); err != nil {
			return err
		}
	}
	if c.Rival != "" {
		if config.Rival, err = eval.Load(c.Rival); err != nil {
			return err
		}
	}
	ctx, stop := interruptible()
	defer stop()
	defer c.startProfile()()
	display := progress.New(os.Stderr)
	config.Progress = func(t selfplay.Tally) {
		display.Show(int(t.Games), int((c.Games+config.Shards-1)/config.Shards), fmt.Sprintf("%d games, %d positions", t.Games, t.Positions))
	}
	t, err := selfplay.Run(ctx, config)
	if display.Erase(); err != nil {
		return err
	}
	fmt.Printf("%d games, %d positions: Red won %d, Black %d, and %d were drawn\n", t.Games, t.Positions, t.Red, t.Black, t.Games-t.Red-t.Black)
	if lead := t.Pairs.Estimate(); config.Rival != nil {
		fmt.Printf("Elo over the rival: %+.1f (95%%: %+.1f to %+.1f)\n", lead.Elo, lead.Low, lead.High)
	}
	return nil
}

func threadsOrCores(threads int) int {
	if threads < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return threads
}
