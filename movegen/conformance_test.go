package movegen

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var deep = flag.Bool("deep", false, "check the perft counts that take minutes too")

const quickPerftLimit = 150_000_000

type conformanceCase struct {
	FEN    string            `json:"fen"`
	Result string            `json:"result"`
	Count  int               `json:"count"`
	Turns  *string           `json:"turns"`
	Perft2 *uint64           `json:"perft2"`
	After  map[string]string `json:"after"`
}

func TestConformance(t *testing.T) {
	for _, name := range Builtin().Names() {
		t.Run(name, func(t *testing.T) {
			for _, line := range readLines(t, "testdata/conformance/"+name+".jsonl") {
				var c conformanceCase
				if err := json.Unmarshal([]byte(line), &c); err != nil {
					t.Fatal(err)
				}
				checkCase(t, mustVariant(t, name), c)
			}
		})
	}
}

func checkCase(t *testing.T, v *Variant, c conformanceCase) {
	t.Helper()
	p := mustPlay(t, v, c.FEN, "")
	if got := p.FEN(); got != c.FEN {
		t.Errorf("%s prints as %s", c.FEN, got)
	}
	if got := p.Result().String(); got != c.Result {
		t.Errorf("%s: result %s, want %s", c.FEN, got, c.Result)
	}
	turns := sortedTexts(p)
	if len(turns) != c.Count || c.Turns != nil && strings.Join(turns, " ") != *c.Turns {
		t.Errorf("%s: %d turns, want %d: %v", c.FEN, len(turns), c.Count, turns)
	}
	if c.Perft2 != nil && p.Perft(2) != *c.Perft2 {
		t.Errorf("%s: perft 2 is %d, want %d", c.FEN, p.Perft(2), *c.Perft2)
	}
	for turn, want := range c.After {
		if got := mustPlay(t, v, c.FEN, turn).FEN(); got != want {
			t.Errorf("%s after %s:\n got %s\nwant %s", c.FEN, turn, got, want)
		}
	}
}

func sortedTexts(p *Position) []string {
	var texts []string
	for _, m := range p.Moves() {
		texts = append(texts, p.Text(m))
	}
	slices.Sort(texts)
	return texts
}

func checkPerft(t *testing.T, p *Position, counts []string) {
	t.Helper()
	for i, text := range counts {
		want, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		if want > quickPerftLimit && !*deep {
			return
		}
		if got := p.Perft(i + 1); got != want {
			t.Errorf("%s: perft %d is %d, want %d", p.FEN(), i+1, got, want)
		}
	}
}

func TestPerftFromEveryStart(t *testing.T) {
	var names []string
	for _, line := range readLines(t, "testdata/conformance/perft.tsv") {
		fields := strings.Split(line, "\t")
		names = append(names, fields[0])
		t.Run(fields[0], func(t *testing.T) {
			p := mustVariant(t, fields[0]).Start()
			if p.FEN() != fields[1] {
				t.Errorf("the start is %s, want %s", p.FEN(), fields[1])
			}
			checkPerft(t, p, fields[2:])
		})
	}
	if !slices.Equal(names, Builtin().Names()) {
		t.Errorf("the games are %v, want %v", Builtin().Names(), names)
	}
}

func TestXiangqiPerft(t *testing.T) {
	for _, line := range readLines(t, "testdata/perft.epd") {
		fields := strings.Split(line, ";")
		counts := fields[1:]
		for i := range counts {
			counts[i] = strings.TrimPrefix(counts[i], fmt.Sprintf("D%d ", i+1))
		}
		checkPerft(t, mustPlay(t, mustVariant(t, "xiangqi"), fields[0], ""), counts)
	}
}

func TestExamplePerft(t *testing.T) {
	catalog, err := Builtin().Load("../docs/examples")
	if err != nil {
		t.Fatal(err)
	}
	for name, counts := range map[string]map[int]uint64{
		"minixiangqi": {5: 2666905},
		"wolves":      {1: 8, 2: 34, 3: 270, 4: 2150, 5: 15622, 6: 122488},
	} {
		v, err := catalog.Variant(name)
		if err != nil {
			t.Fatal(err)
		}
		for depth, want := range counts {
			if got := v.Start().Perft(depth); got != want {
				t.Errorf("%s: perft %d is %d, want %d", name, depth, got, want)
			}
		}
	}
}

func TestXiangqiHasTheTunedGenerator(t *testing.T) {
	if got := mustVariant(t, "xiangqi").Identity(); got != xiangqiMovement {
		t.Errorf("xiangqi's movement is %#x, and xiangqiMovement is %#x", got, xiangqiMovement)
	}
}

func BenchmarkPerft(b *testing.B) {
	for _, name := range []string{"xiangqi", "zhonghua", "liaozhai-fox", "zigui", "deer-deer"} {
		b.Run(name, func(b *testing.B) {
			p := mustVariant(b, name).Start()
			for b.Loop() {
				p.Perft(4)
			}
		})
	}
}
