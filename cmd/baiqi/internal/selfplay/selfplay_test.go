package selfplay

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/train"
	"github.com/baiqi-engine/baiqi/internal/corpus"
	"github.com/baiqi-engine/baiqi/internal/safefile"
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search"
)

func config(t *testing.T, game string) Config {
	t.Helper()
	v, err := movegen.Builtin().Variant(game)
	if err != nil {
		t.Fatal(err)
	}
	return Config{Variant: v, Path: filepath.Join(t.TempDir(), "data"), Seed: 1, Games: 6, Shards: 1, Nodes: 50, Threads: 1,
		Progress: func(Tally) {}, Warn: func(err error) { t.Error(err) }}
}

func mustRun(t *testing.T, c Config) (Tally, []byte) {
	t.Helper()
	tally, err := Run(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(c.Path)
	if err != nil {
		t.Fatal(err)
	}
	return tally, data
}

func TestATornFileIsResumed(t *testing.T) {
	c := config(t, "tiger-lion")
	tally, whole := mustRun(t, c)
	if tally.Games != 6 || tally.Positions == 0 {
		t.Fatalf("%+v", tally)
	}
	for _, torn := range [][]byte{whole, whole[:len(whole)-1], whole[:len(whole)/2], append(bytes.Clone(whole[:len(whole)/2]), make([]byte, 5000)...)} {
		if err := os.WriteFile(c.Path, torn, 0o600); err != nil {
			t.Fatal(err)
		}
		if again, data := mustRun(t, c); again != tally || !bytes.Equal(data, whole) {
			t.Errorf("resumed from %d bytes: %+v, want %+v", len(torn), again, tally)
		}
	}
}

func TestShardsAddUp(t *testing.T) {
	whole, _ := mustRun(t, config(t, "zigui"))
	var games, positions uint64
	for shard := range uint64(4) {
		c := config(t, "zigui")
		c.Shard, c.Shards, c.Threads = shard, 4, 2
		part, _ := mustRun(t, c)
		games, positions = games+part.Games, positions+part.Positions
	}
	if games != whole.Games || positions != whole.Positions {
		t.Errorf("the shards have %d games and %d positions, the whole %+v", games, positions, whole)
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	_, otherGame := mustRun(t, config(t, "langchiwa"))
	c := config(t, "tiger-lion")
	for cause, data := range map[string][]byte{"not Baiqi": []byte("my notes"), "langchiwa": otherGame} {
		if err := os.WriteFile(c.Path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Run(t.Context(), c)
		if after, _ := os.ReadFile(c.Path); err == nil || !strings.Contains(err.Error(), cause) || !bytes.Equal(after, data) {
			t.Errorf("got %v, want %q and the file unchanged", err, cause)
		}
	}
}

func TestADamagedGameIsPlayedAgain(t *testing.T) {
	c := config(t, "tiger-lion")
	tally, damaged := mustRun(t, c)
	damaged[60]++
	if err := os.WriteFile(c.Path, damaged, 0o600); err != nil {
		t.Fatal(err)
	}
	warnings := 0
	c.Warn = func(error) { warnings++ }
	if again, data := mustRun(t, c); again != tally || warnings != 1 || !bytes.HasPrefix(data, damaged) || len(data) > len(damaged)*3/2 {
		t.Errorf("%+v, want %+v; %d warnings; %d bytes have become %d", again, tally, warnings, len(damaged), len(data))
	}
}

func TestASecondWriterIsRefused(t *testing.T) {
	c := config(t, "tiger-lion")
	second := c
	c.Progress = func(Tally) {
		if _, err := Run(t.Context(), second); !errors.Is(err, safefile.ErrLocked) {
			t.Errorf("got %v", err)
		}
	}
	mustRun(t, c)
}

func TestAMatchTellsTheStrongerWeights(t *testing.T) {
	c := config(t, "xiangqi")
	untrained := filepath.Join(t.TempDir(), "untrained")
	err := train.Run(t.Context(), train.Config{Variant: c.Variant, Network: "32", Out: untrained, RateScale: 1, Threads: 1})
	if err == nil {
		c.Rival, err = eval.Load(untrained)
	}
	if err != nil {
		t.Fatal(err)
	}
	if tally, _ := mustRun(t, c); tally.Pairs[0]+tally.Pairs[1] > 0 || tally.Pairs[4] < 2 {
		t.Errorf("against random weights the pairs are %v", tally.Pairs)
	}
}

func TestEqualWeightsSplitEveryPair(t *testing.T) {
	for _, uneven := range []bool{false, true} {
		c := config(t, "xiangqi")
		c.Games, c.Level, c.Uneven = 40, !uneven, uneven
		c.Rival = eval.Builtin(c.Variant)
		if tally, _ := mustRun(t, c); tally.Pairs[2] != 20 {
			t.Errorf("uneven %v: the pairs are %v", uneven, tally.Pairs)
		}
	}
}

func TestShortGamesEndInTheMiddlegame(t *testing.T) {
	c := config(t, "xiangqi")
	c.Games, c.ShortShare = 40, 0.5
	mustRun(t, c)
	stopped, longer := 0, 0
	_, err := corpus.ReadFile(c.Path, corpus.Header{Game: c.Variant.Name(), Identity: c.Variant.Identity()}, func(r corpus.Record) {
		if len(r.Turns) == shortGame && r.Result == 0 {
			stopped++
		} else if len(r.Turns) > shortGame {
			longer++
		}
	}, c.Warn)
	if err != nil || stopped < 8 || longer < 4 {
		t.Errorf("%d games were stopped, and %d went on: %v", stopped, longer, err)
	}
}

func TestLevellingCutsALead(t *testing.T) {
	engine := search.New()
	defer engine.Close()
	pl := &player{engine, search.Limits{SoftNodes: 500}}
	p, err := config(t, "xiangqi").Variant.ParseFEN("1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w")
	if err == nil {
		err = pl.steer(t.Context(), p, level, rand.New(rand.NewPCG(1, 1)))
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, score, err := pl.think(t.Context(), p, nil); err != nil || p.Plies() == 0 || int(max(score, -score)) > 2*level.margin {
		t.Errorf("after %d turns a chariot's lead is %d: %v", p.Plies(), score, err)
	}
}

func TestUnevenOpeningsDecideADrawishGame(t *testing.T) {
	decided := func(uneven bool) uint64 {
		c := config(t, "tiger-lion")
		c.Games, c.Nodes, c.Uneven = 100, 100, uneven
		tally, err := Run(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		if uneven && min(tally.Red, tally.Black) == 0 {
			t.Errorf("only one side was given the lead: %+v", tally)
		}
		return tally.Red + tally.Black
	}
	if plain, uneven := decided(false), decided(true); uneven < 2*plain {
		t.Errorf("%d uneven games were decided, and %d plain ones", uneven, plain)
	}
}
