package opening

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search"
)

const startBoard = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func generator(t *testing.T, name string, seed uint64) *Generator {
	g := must(NewGenerator(must(movegen.Builtin().Variant(name)), seed, DefaultPlies, ByScore))
	t.Cleanup(g.Close)
	return g
}

func TestEveryGameHasRepeatableAndVariedOpenings(t *testing.T) {
	for _, name := range movegen.Builtin().Names() {
		t.Run(name, func(t *testing.T) {
			g := generator(t, name, 1)
			var fens []string
			for index := range 3 {
				position := must(g.Opening(index)).Position()
				if position.Result().Over() {
					t.Errorf("opening %d is over: %s", index, position.FEN())
				}
				fens = append(fens, position.FEN())
			}
			if again := must(generator(t, name, 1).Opening(2)).Position().FEN(); again != fens[2] {
				t.Errorf("an opening depends on those before it: %s, then %s", fens[2], again)
			}
			fens = append(fens, must(generator(t, name, 2).Opening(0)).Position().FEN())
			slices.Sort(fens)
			if len(slices.Compact(fens)) != 4 {
				t.Errorf("openings repeat: %q", fens)
			}
		})
	}
}

func TestOpeningsAreMoreLevelThanTheirWalks(t *testing.T) {
	g, judge := generator(t, "xiangqi", 1), search.New()
	defer judge.Close()
	tilt := func(position *movegen.Position) int {
		score := int(must(judge.Search(t.Context(), position, search.Limits{Nodes: 10_000}, nil)).Lines[0].Score)
		return min(max(score, -score), 1000)
	}
	const count = 30
	chosen, unchosen := 0, 0
	for index := range count {
		chosen += tilt(must(g.Opening(index)).Position())
		if position, _ := g.walk(g.variant.Start(), newRandom(1, index)); position.HasLegalMove() {
			unchosen += tilt(position)
		}
	}
	t.Logf("mean tilt by a longer search: %d, against %d unselected", chosen/count, unchosen/count)
	if 3*chosen > 2*unchosen {
		t.Error("the selection hardly helps")
	}
}

func parse(text string, variant *movegen.Variant) (*Book, error) {
	return Parse([]byte(text), movegen.Builtin(), variant, 100, func(error) {})
}

func TestPositionsWithMovesInAnyEncoding(t *testing.T) {
	const text = startBoard + " w - - 0 1 moves h2e2 h9g7\n" + startBoard + " b\n"
	wide := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	for _, file := range []string{text, strings.ReplaceAll(text, "\n", "\r"), wide} {
		book := must(parse(file, must(movegen.Builtin().Variant("xiangqi"))))
		if book.Len() != 2 || len(book.lines[0].moves) != 2 || book.lines[1].fen != startBoard+" b - - 0 1" {
			t.Errorf("%q gives %v", file, book.lines)
		}
	}
}

func TestEveryGamesFENIsAnOpening(t *testing.T) {
	for _, name := range movegen.Builtin().Names() {
		variant := must(movegen.Builtin().Variant(name))
		p, random := variant.Start(), newRandom(1, 0)
		for range 40 {
			if book, err := parse(p.FEN()+"\n"+p.FEN()+" id \"x\";", variant); err != nil || book.Len() != 2 || book.lines[1].fen != p.FEN() {
				t.Fatalf("%s: %s gives %v, %v", name, p.FEN(), book, err)
			}
			moves := p.Moves()
			if p.Make(moves[random.IntN(len(moves))]); p.Result().Over() {
				break
			}
		}
	}
}

func TestParseEPD(t *testing.T) {
	xiangqi := must(movegen.Builtin().Variant("xiangqi"))
	book := must(parse("\ufeff# two\r\n"+startBoard+" b - - bm h8e8; id \"x\";\r\n\r\n"+startBoard+" w - - 3 9", xiangqi))
	for i, want := range []string{" b - - 0 1", " w - - 3 9"} {
		if got := must(book.Opening(i)).Position().FEN(); got != startBoard+want || book.Len() != 2 {
			t.Errorf("opening %d of %d is %s", i, book.Len(), got)
		}
	}
	for text, want := range map[string]string{
		"":                            "no openings",
		startBoard + "\n4k4/9/3K5 w":  "line 2",
		"R2k5/R8/9/9/9/9/9/9/9/4K4 b": "already over",
	} {
		if _, err := parse(text, xiangqi); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	hidden := must(movegen.Builtin().Variant("zigui-hidden"))
	if _, err := parse(hidden.Start().View(movegen.Red).FEN(), hidden); err == nil {
		t.Error("a player's view was taken for an opening")
	}
}

func TestParsePGN(t *testing.T) {
	catalog := movegen.Builtin()
	xiangqi := must(catalog.Variant("xiangqi"))
	const games = "[Event \"a\"]\n\n1. 炮二平五 马８进７ 2. 马二进三 *\n\n[FEN \"3k5/R8/R8/9/9/9/9/9/9/4K4 w\"]\n[Format \"ICCS\"]\n\n1. A7-D7 1-0\n"
	book := must(Parse([]byte(games), catalog, xiangqi, 2, nil))
	if book.Len() != 2 || len(must(book.Opening(0)).Moves) != 2 || len(must(book.Opening(1)).Moves) != 0 {
		t.Errorf("got %+v; want two turns of the first game, and not the mate of the second", book.lines)
	}
	if _, err := parse("[Variant \"qibing\"]\n\n*\n", xiangqi); err == nil {
		t.Error("another game's opening was accepted")
	}
}

func FuzzParse(f *testing.F) {
	xiangqi := must(movegen.Builtin().Variant("xiangqi"))
	f.Add([]byte(startBoard + " w - - 0 1 bm a1a2;\n#\n" + startBoard))
	f.Fuzz(func(t *testing.T, data []byte) {
		book, err := parse(string(data), xiangqi)
		for i := 0; err == nil && i < book.Len(); i++ {
			if !must(book.Opening(i)).Position().HasLegalMove() {
				t.Errorf("opening %d has no turn", i)
			}
		}
	})
}

// redsLeads returns the mean of Red's scores in some openings, and the mean of their sizes.
func redsLeads(t *testing.T, variant string, levelling Levelling) (mean, meanSize int) {
	t.Helper()
	const openings = 16
	g := generator(t, variant, 1)
	g.levelling = levelling
	for index := range openings {
		position := must(g.Opening(index)).Position()
		score := int(must(g.engine.Search(t.Context(), position, glance, nil)).Lines[0].Score)
		lead := min(max(score, -2000), 2000) * (1 - 2*int(position.Side()))
		mean, meanSize = mean+lead, meanSize+max(lead, -lead)
	}
	return mean / openings, meanSize / openings
}

func TestAHandicapCutsTheFavouritesLead(t *testing.T) {
	before, _ := redsLeads(t, "eagle-eagle", NotAtAll)
	if after, _ := redsLeads(t, "eagle-eagle", HoldRed); after > before-200 {
		t.Errorf("Red leads by %d, and with a handicap by %d", before, after)
	}
}

func TestUnevenOpeningsGiveEitherSideALead(t *testing.T) {
	_, before := redsLeads(t, "tiger-tiger", ByScore)
	if red, after := redsLeads(t, "tiger-tiger", Uneven); after < before+100 || max(red, -red) >= after {
		t.Errorf("a side leads by %d, and in uneven openings by %d, of which Red's lead is %d", before, after, red)
	}
}
