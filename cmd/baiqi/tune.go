package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match/stats"
	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/tune"
	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/internal/progress"
	"github.com/baiqi-engine/baiqi/movegen"
)

type tuneCommand struct {
	Variant string    `default:"xiangqi" help:"The game."`
	List    bool      `help:"Only list the parameters, with the game's values and their ranges."`
	Only    []string  `default:"AlphaBeta" help:"Tune these parameters, and those of these groups." placeholder:"NAME"`
	Set     string    `help:"Begin with these settings, as in \"LMRBase=700 DeltaMargin=150\"." placeholder:"SETTINGS"`
	Try     string    `help:"Do not tune, but match these settings against the game's own and --set." placeholder:"SETTINGS"`
	SPRT    []float64 `help:"With --try, stop when the games decide between these two leads in Elo." placeholder:"LOW,HIGH"`
	Screen  bool      `help:"With --try, measure each of its settings by itself, all in the same games."`
	State   string    `help:"Keep the work in this file, and go on from it." placeholder:"FILE"`

	Pairs     int           `default:"5000" help:"How many pairs of games."`
	Nodes     uint64        `default:"10000" help:"Nodes for each move."`
	Clock     time.Duration `help:"In place of --nodes, each side's time for a game, such as 2s." placeholder:"DURATION"`
	Increment time.Duration `help:"Time added to the clock for each move." placeholder:"DURATION"`
	Rate      float64       `default:"0.005" help:"How far one game moves the values."`
	Seed      uint64        `default:"1" help:"Another seed gives other games."`
	Threads   int           `help:"Games at a time (default: one for each core)." placeholder:"N"`
	EvalFile  string        `help:"Play with these weights, not the built-in ones." placeholder:"FILE"`
	levelFlag
	gameFlags
}

func (*tuneCommand) Help() string {
	return `The result is a line for the game's definition. With --state, the same command goes on after Ctrl-C or a crash.

Examples:

    baiqi tune --list
    baiqi tune --variant zigui --state zigui.tune
    baiqi tune --variant tiger-lion --level uneven
    baiqi tune --only Clock --clock 2s --increment 20ms --state clock.tune
    baiqi tune --try "LMRBase=700" --sprt 0,8 --pairs 20000
    baiqi tune --try "LMRBase=700 DeltaMargin=150 MoveHorizon=20" --screen`
}

func (c *tuneCommand) Run() error {
	variant, err := c.variant(c.Variant)
	if err != nil {
		return err
	}
	if c.List {
		return c.list(variant)
	}
	config, err := c.config(variant)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	display := progress.New(os.Stderr)
	config.Progress = func(s *tune.State) { display.Show(s.Pairs.Count(), c.Pairs, standing(s, config.SPRT)) }
	state, err := tune.Run(ctx, config)
	if display.Erase(); err != nil {
		return err
	}
	if fmt.Println(standing(state, config.SPRT)); c.Try == "" {
		fmt.Printf("tuning = %q\n", state.Settings())
	}
	return printScreened(state)
}

// printScreened lists a screening's settings, the best first.
func printScreened(s *tune.State) error {
	settings := slices.Sorted(maps.Keys(s.Screened))
	slices.SortStableFunc(settings, func(a, b string) int { return cmp.Compare(s.Screened[b].Estimate().Elo, s.Screened[a].Estimate().Elo) })
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, setting := range settings {
		fmt.Fprintf(table, "%s\t%s\n", setting, leadText(s.Screened[setting]))
	}
	return table.Flush()
}

func leadText(pairs stats.Pairs) string {
	lead := pairs.Estimate()
	return fmt.Sprintf("Elo %+.1f (95%%: %+.1f to %+.1f)", lead.Elo, lead.Low, lead.High)
}

func (c *tuneCommand) config(v *movegen.Variant) (config tune.Config, err error) {
	config = tune.Config{Variant: v, Path: c.State, Pairs: c.Pairs, Rate: c.Rate, Threads: threadsOrCores(c.Threads)}
	config.Only, config.Conditions = c.Only, tune.Conditions{Base: c.Set, Try: c.Try, Screen: c.Screen, Time: c.Clock, Increment: c.Increment, Seed: c.Seed, Level: c.levelling()}
	switch {
	case c.Pairs < 1 || c.Nodes < 1 || !(0 < c.Rate && c.Rate <= 1):
		return config, errors.New("--pairs and --nodes are at least 1, and --rate is above 0 and at most 1")
	case c.Clock < 0 || c.Increment < 0 || c.Increment > 0 && c.Clock == 0:
		return config, errors.New("--clock and --increment cannot be negative, and the second needs the first")
	case c.SPRT != nil && (len(c.SPRT) != 2 || c.Try == ""):
		return config, errors.New("--sprt takes two leads, such as 0,8, and needs --try")
	case c.Screen && (c.Try == "" || c.SPRT != nil):
		return config, errors.New("--screen needs --try, and takes no --sprt")
	case c.Clock == 0:
		config.Nodes = c.Nodes
	}
	if c.SPRT != nil {
		config.SPRT = &stats.SPRT{Elo0: c.SPRT[0], Elo1: c.SPRT[1], Alpha: 0.05, Beta: 0.05}
		err = config.SPRT.Check()
	}
	if err == nil && c.EvalFile != "" {
		config.Weights, err = eval.Load(c.EvalFile)
	}
	return config, err
}

func (c *tuneCommand) list(v *movegen.Variant) error {
	set, err := param.Parse(v.Tuning(), c.Set)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "group\tparameter\tvalue\tfrom\tto")
	for _, p := range param.All() {
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\n", p.Group, p.Name, p.Of(set), p.Min, p.Max)
	}
	return table.Flush()
}

func standing(s *tune.State, test *stats.SPRT) string {
	text := fmt.Sprintf("%d pairs", s.Pairs.Count())
	if s.Try != "" && !s.Screen && s.Pairs.Count() > 0 {
		text += fmt.Sprintf(" %v: %s", s.Pairs, leadText(s.Pairs))
	}
	if test != nil {
		text += fmt.Sprintf(", LLR %.2f: %s", test.LLR(s.Pairs), test.Verdict(s.Pairs))
	}
	return text
}
