package eval

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

func mustVariant(t testing.TB, name string) *movegen.Variant {
	t.Helper()
	v, err := movegen.Builtin().Variant(name)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func randomNumbers(random *rand.Rand, count, spread int) []int16 {
	numbers := make([]int16, count)
	for i := range numbers {
		numbers[i] = int16(random.IntN(2*spread) - spread)
	}
	return numbers
}

func randomNetwork(t testing.TB, v *movegen.Variant, random *rand.Rand) *Weights {
	numbers := func(count, spread int) []int16 { return randomNumbers(random, count, spread) }
	// It has every option that the game allows.
	var f *model.FeatureSet
	for _, text := range []string{"32", "64,relations=32", "64,relations=32,regions", "32,mirror,general,outputs=3", "32,mirror,general,guards", "64,mirror,general,guards,relations=32"} {
		a, err := model.ParseArchitecture(text)
		if err != nil {
			t.Fatal(err)
		}
		if richer, err := model.NewFeatureSet(v, a, model.NoFlip); err == nil && richer.Inputs() < 200_000 {
			f = richer
		}
	}
	return &Weights{model: &model.Model{Game: v.Name(), Identity: v.Identity(), Network: &model.Network{
		Architecture: f.Architecture, OutputScale: model.MinOutputScale,
		Inputs: numbers(f.Inputs()*f.Width, 60), Biases: numbers(f.Width, 100), Relations: numbers(f.Relations()*f.RelationWidth, 20),
		Outputs: numbers(f.OutputBuckets*2*f.Width, 100), Offsets: make([]int32, f.OutputBuckets),
	}}}
}

func TestIncrementalMatchesFresh(t *testing.T) {
	for i, name := range movegen.Builtin().Names() {
		v, random := mustVariant(t, name), rand.New(rand.NewPCG(uint64(i), 7))
		for _, w := range []*Weights{untrained(v), Builtin(v), randomNetwork(t, v, random)} {
			p := v.Start()
			e, fresh := w.NewEvaluator(p), w.NewEvaluator(p)
			for step := 0; step < 1000 && !p.Result().Over(); step++ {
				switch moves := p.Moves(); {
				case p.Plies() > 0 && random.IntN(3) == 0:
					p.Unmake()
					e.Pop()
				case random.IntN(20) == 0 && p.MakeNullMove():
					e.Push()
				default:
					p.Make(moves[random.IntN(len(moves))])
					e.Push()
				}
				// Skipping most positions leaves the lazy accumulators several moves to catch up on.
				if fresh.Follow(p); random.IntN(3) == 0 && e.Evaluate() != fresh.Evaluate() {
					t.Fatalf("%s %q %s: %d incrementally, %d afresh", name, w.Architecture(), p.FEN(), e.Evaluate(), fresh.Evaluate())
				}
			}
		}
	}
}

// With mirroring, a position and its mirror image are one to a side whose general is off the middle file.
func TestMirrorImagesScoreAlike(t *testing.T) {
	v := mustVariant(t, "xiangqi")
	w := randomNetwork(t, v, rand.New(rand.NewPCG(1, 1)))
	score := func(fen string) int {
		p, err := v.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		return w.Evaluate(p)
	}
	left, right := score("3k1ab2/4a4/2n6/p8/6r2/2C6/9/1N7/R8/5K3 w"), score("2ba1k3/4a4/6n2/8p/2r6/6C2/9/7N1/8R/3K5 w")
	if other := score("2bak4/4a4/6n2/8p/2r6/6C2/9/7N1/8R/3K5 w"); left != right || left == other {
		t.Errorf("mirror images score %d and %d, and another position %d", left, right, other)
	}
}

// The trainer varies a sample by a symmetry without moving its pieces.
func TestRegionsFollowASymmetry(t *testing.T) {
	v := mustVariant(t, "monkey-hare")
	f, err1 := model.NewFeatureSet(v, model.Architecture{Width: 32, OutputBuckets: 1, RelationWidth: 32, Regions: true}, model.NoFlip)
	left, err2 := v.ParseFEN("ssssss/ssssss/s1ss1s/1s4/3s2/sB1B2 w")
	right, err3 := v.ParseFEN("ssssss/ssssss/s1ss1s/4s1/2s3/2B1Bs w")
	if err := errors.Join(err1, err2, err3); err != nil {
		t.Fatal(err)
	}
	relater, plain := f.NewRelater(), f.BucketView(0, movegen.Red)
	rows := func(p *movegen.Position, view *model.View) []int32 {
		return slices.Sorted(slices.Values(relater.AppendRows(nil, p, view, 1)))
	}
	mirrored := plain.Through(model.NoFlip.Images(v, true))
	if got, want := rows(left, &mirrored), rows(right, plain); !slices.Equal(got, want) || slices.Equal(got, rows(left, plain)) {
		t.Errorf("through the mirror %v, and in its image %v", got, want)
	}
}

func TestUntrainedWeightsKnowWhatIsGood(t *testing.T) {
	for _, c := range []struct{ game, why, better, worse string }{
		{"xiangqi", "a chariot over a horse", "3k5/9/9/9/9/9/9/R8/9/4K4", "3k5/9/9/9/9/9/9/N8/9/4K4"},
		{"xiangqi", "a crossed soldier", "3k5/9/9/6P2/9/9/9/9/9/4K4", "3k5/9/9/9/9/9/6P2/9/9/4K4"},
		{"zigui", "more strokes", "3k3/7/7/7/3M3/7/7/3K3", "3k3/7/7/7/3Y3/7/7/3K3"},
		{"langchiwa", "a free wolf", "ss4/ss4/6/3B2/6/6", "6/6/6/ss4/1s4/Bs4"},
		{"dongwu", "an animal near the den", "l5t/3R3/7/7/7/7/7/7/7", "l5t/7/7/7/7/7/7/3R3/7"},
	} {
		v := mustVariant(t, c.game)
		better, err1 := v.ParseFEN(c.better)
		worse, err2 := v.ParseFEN(c.worse)
		if err1 != nil || err2 != nil {
			t.Fatal(err1, err2)
		}
		if w := untrained(v); w.Evaluate(better) <= w.Evaluate(worse) {
			t.Errorf("%s does not prefer %s: %d against %d", c.game, c.why, w.Evaluate(better), w.Evaluate(worse))
		}
	}
}

func TestEveryEmbeddedFileIsUsed(t *testing.T) {
	paths, err := filepath.Glob("weights/*.bqw")
	if err != nil || len(paths) == 0 {
		t.Fatal("no weights", err)
	}
	for _, path := range paths {
		w, err := Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if v := mustVariant(t, strings.TrimSuffix(filepath.Base(path), ".bqw")); !reflect.DeepEqual(Builtin(v).model, w.model) {
			t.Errorf("%s is not what %s plays with: %v", path, v.Name(), w.Check(v))
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	v := mustVariant(t, "zigui")
	good, err := untrained(v).model.Encode()
	if err != nil {
		t.Fatal(err)
	}
	altered := func(at int, resum bool) []byte {
		file := slices.Clone(good)
		if file[at]++; resum {
			binary.LittleEndian.PutUint32(file[len(file)-4:], crc32.ChecksumIEEE(file[:len(file)-4]))
		}
		return file
	}
	for cause, file := range map[string][]byte{
		"not a Baiqi": []byte("hello"), "cut short": good[:20], "checksum": altered(100, false),
		"version 4": altered(4, true), "past the limits": altered(6, true), "another definition": altered(8, true),
		"numbers are damaged": altered(17, true),
	} {
		path := filepath.Join(t.TempDir(), "weights")
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		w, err := Load(path)
		if err == nil {
			err = w.Check(v)
		}
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	if err := untrained(v).Check(mustVariant(t, "dongwu")); err == nil || !strings.Contains(err.Error(), "zigui") {
		t.Errorf("another game's weights: %v", err)
	}
}

func FuzzWeightFile(f *testing.F) {
	v := mustVariant(f, "langchiwa")
	for _, w := range []*Weights{untrained(v), randomNetwork(f, v, rand.New(rand.NewPCG(1, 1))), withRandomPolicy(untrained(v), v)} {
		file, err := w.model.Encode()
		if err != nil {
			f.Fatal(err)
		}
		f.Add(file[:len(file)-4])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		m, err := model.Decode(binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body)))
		if w := (&Weights{model: m}); err == nil && w.Check(v) == nil {
			if score := w.Evaluate(v.Start()); score > maxScore || score < -maxScore {
				t.Errorf("score %d", score)
			}
			w.NewEvaluator(v.Start()).AppendLogits(nil, v.Start().Moves())
		}
	})
}
