package tune

import (
	"context"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match/stats"
	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/opening"
	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/movegen"
)

func config(t *testing.T, pairs int) Config {
	v, err := movegen.Builtin().Variant("xiangqi")
	if err != nil {
		t.Fatal(err)
	}
	terms := Terms{Conditions{Nodes: 300, Seed: 1}, []string{"LMRBase", "proof"}}
	return Config{Terms: terms, Variant: v, Pairs: pairs, Rate: 0.01, Threads: 1, Progress: func(*State) {}}
}

func mustRun(ctx context.Context, t *testing.T, c Config) *State {
	t.Helper()
	s, err := Run(ctx, c)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// The games are made up here: a setting is the stronger the nearer it is to one point.
func TestSPSAFindsAnOptimum(t *testing.T) {
	const pairs = 4000
	c := config(t, pairs)
	c.Only = []string{"LMRPV", "NullMoveReduction"}
	s, _ := newState(c.Terms, c.Variant)
	strength := func(settings string) float64 {
		set, err := param.Parse(settings)
		if err != nil {
			t.Fatal(err)
		}
		return -math.Pow(float64(set.LMRPV-2200)/3000, 2) - math.Pow(float64(set.NullMoveReduction-2)/5, 2)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range pairs {
		p, wins := pairing{opening: i}, 0
		p.perturb(s, newGains(i, pairs, c.Rate))
		for range 2 {
			if wins--; random.Float64() < 0.5+strength(p.settings[0])-strength(p.settings[1]) {
				wins += 2
			}
		}
		s.step(p.steps, wins)
	}
	if math.Abs(s.Values["LMRPV"]-2200) > 300 || !strings.Contains(s.Settings(), "NullMoveReduction=2") {
		t.Errorf("the run ends at %v", s.Values)
	}
}

// These games are made up too: one setting wins a tenth of them, one loses a tenth, and one does nothing.
func TestScreeningTellsSettingsApart(t *testing.T) {
	c := config(t, 4000)
	c.Try, c.Screen = "LMRPV=1, LMRBase=2 LMRCheck=3", true
	worth := map[string]float64{"LMRPV=1": 0.1, "LMRBase=2": -0.1, "LMRCheck=3": 0}
	s, _ := newState(c.Terms, c.Variant)
	strength := func(settings string) (sum float64) {
		for _, setting := range param.Split(settings) {
			sum += worth[setting]
		}
		return sum
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range c.Pairs {
		p, halfPoints := pairing{opening: i}, 0
		p.deal(s)
		for range 2 {
			if random.Float64() < 0.5+strength(p.settings[0])-strength(p.settings[1]) {
				halfPoints += 2
			}
		}
		s.credit(p.holders, halfPoints)
	}
	for setting, want := range worth {
		if got := stats.ExpectedScore(s.Screened[setting].Estimate().Elo) - 0.5; math.Abs(got-want) > 0.02 {
			t.Errorf("%s is worth %.3f, want %.1f", setting, got, want)
		}
	}
}

func TestAScreeningGoesOnAndTakesEachParameterOnce(t *testing.T) {
	c := config(t, 1)
	c.Try, c.Screen, c.Path = "LMRPV=1 LMRBase=2", true, filepath.Join(t.TempDir(), "state")
	mustRun(t.Context(), t, c)
	c.Pairs = 3
	if s := mustRun(t.Context(), t, c); len(s.Screened) != 2 || s.Screened["LMRPV=1"].Count() != 3 {
		t.Errorf("the settings have %v", s.Screened)
	}
	c.Try = "LMRPV=1 lmrpv=2"
	if _, err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), "has two") {
		t.Errorf("the error is %v", err)
	}
}

func TestAnInterruptedRunGoesOnAsIfItWereNot(t *testing.T) {
	c := config(t, 6)
	whole := mustRun(t.Context(), t, c)
	if start, _ := newState(c.Terms, c.Variant); reflect.DeepEqual(start.Values, whole.Values) {
		t.Fatal("no value has moved")
	}
	ctx, interrupt := context.WithCancel(t.Context())
	c.Path, c.Progress = filepath.Join(t.TempDir(), "state"), func(*State) { interrupt() }
	if part := mustRun(ctx, t, c); part.Pairs.Count() != 1 {
		t.Fatalf("%d pairs were played before the interruption", part.Pairs.Count())
	}
	if resumed := mustRun(t.Context(), t, c); !reflect.DeepEqual(resumed, whole) {
		t.Errorf("got %+v, want %+v", resumed, whole)
	}
}

func TestATestRejectsABadSetting(t *testing.T) {
	c := config(t, 500)
	c.Try, c.Threads = "GoodCaptureMargin=0 LMRBase=2000 LateMoveBase=1 LateMovePercent=30 ReverseFutilityMargin=20 FutilityBase=0 FutilityMargin=30 RecapturesFrom=2", 2
	c.Nodes, c.SPRT = 1000, &stats.SPRT{Elo0: 0, Elo1: 100, Alpha: 0.01, Beta: 0.01}
	if s := mustRun(t.Context(), t, c); c.SPRT.Verdict(s.Pairs) == stats.H1 || s.Pairs.Count() == c.Pairs || s.Pairs[2] == s.Pairs.Count() {
		t.Errorf("the pairs are %v", s.Pairs)
	}
}

func TestAHandicapLengthensTheOpenings(t *testing.T) {
	c := config(t, 1)
	for level, longer := range map[opening.Levelling]bool{opening.ByScore: false, opening.Uneven: true} {
		c.Level = level
		table, err := newTable(&c)
		if err != nil {
			t.Fatal(err)
		}
		longest := 0
		for index := range 4 {
			first, err := table.openings.Opening(index)
			if err != nil {
				t.Fatal(err)
			}
			longest = max(longest, len(first.Moves))
		}
		if table.close(); longest > opening.DefaultPlies != longer {
			t.Errorf("level %q: the longest has %d turns", level, longest)
		}
	}
}

func TestGamesOnAClock(t *testing.T) {
	c := config(t, 1)
	c.Nodes, c.Time, c.Increment = 0, 10*time.Millisecond, 100*time.Microsecond
	if s := mustRun(t.Context(), t, c); s.Pairs.Count() != 1 {
		t.Errorf("the pairs are %v", s.Pairs)
	}
}

func TestAForeignStateIsLeftAlone(t *testing.T) {
	c := config(t, 1)
	c.Path = filepath.Join(t.TempDir(), "state")
	mustRun(t.Context(), t, c)
	own, _ := os.ReadFile(c.Path)
	for _, edit := range [][3]string{
		{"{", "[Event", "damaged"},
		{"baiqi tune", "notes", "no state"},
		{`"version": 1`, `"version": 2`, "version 2"},
		{`"openings": 1`, `"openings": -1`, "negative"},
		{`"nodes": 300`, `"nodes": 301`, "another run"},
		{`"nodes": 300`, `"nodes": 300, "level": "uneven"`, "another run"},
		{"LMRBase", "LMRSlope", "--only"},
	} {
		foreign := strings.Replace(string(own), edit[0], edit[1], 1)
		if err := os.WriteFile(c.Path, []byte(foreign), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := Run(t.Context(), c)
		if after, _ := os.ReadFile(c.Path); err == nil || !strings.Contains(err.Error(), edit[2]) || string(after) != foreign {
			t.Errorf("with %s: the error is %v, and the file\n%s", edit[1], err, after)
		}
	}
}
