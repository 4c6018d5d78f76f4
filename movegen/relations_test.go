package movegen

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// Stored networks depend on these numbers.
const (
	loosePieces, flights, checks, snipers, room, siege, sideKinds = 384, 411, 416, 434, 506, 545, 2256

	byChariot, byCannon, byHorse, byLesser = 1, 2, 4, 8
)

func threat(kind, arms, defenders int) int { return 3*(16*kind+arms) + defenders }

// An army counts 9 for a chariot, 3 for a cannon and 1 for a horse.
func force(army, soldiers, enemyAdvisors, enemyElephants int) int {
	return 555 + 36*army + 9*soldiers + 3*enemyAdvisors + enemyElephants
}

func imbalance(army, enemyArmy int) int { return 1527 + 27*army + enemyArmy }

func TestRelationsKeepTheirNumbers(t *testing.T) {
	const advisor, general, horse = 1, 4, 5
	v, _ := Builtin().Variant("xiangqi")
	for fen, want := range map[string][2][]int{
		"3k5/4a4/9/4n4/4P4/9/9/4C4/9/1r1AK4 w": {
			// The cannon is loose, and has 10 safe moves.
			{threat(advisor, byChariot, 1), loosePieces + 3, flights + 2, checks, checks + 6, checks + 12, room, room + 13 + 5, room + 26, siege, force(3, 1, 1, 0), imbalance(3, 10)},
			// The chariot and the horse are loose. The chariot has an unsafe check, and one screen on the rank.
			{threat(horse, byCannon|byLesser, 0), loosePieces + 9 + 1, flights + 2, checks + 1, checks + 6, checks + 12, snipers + 12 + 3, room + 5, room + 13, room + 26 + 6, siege + 1, force(10, 0, 1, 0)},
		},
		"2b1k1b2/9/4p4/1N7/9/9/9/C8/9/3K5 w": {
			// The cannon has safe checks from a10 and e3, and the horse from c9 and d8.
			{loosePieces + 3 + 1, flights + 3, checks, checks + 6 + 4, checks + 12 + 4, room, room + 13 + 8, room + 26 + 6, siege + 1, force(4, 0, 0, 2), imbalance(4, 0)},
			{loosePieces, flights + 2, checks, checks + 6, checks + 12, room, room + 13, room + 26, siege, force(0, 1, 0, 0)},
		},
		"2b1k1b2/9/4p4/9/9/9/4C4/4B4/4R4/4K4 b": {
			// The cannon has one screen, and checks from anywhere on its file. Behind it the chariot has three screens, and the general more.
			{loosePieces + 3, flights + 2, checks, checks + 6 + 5, checks + 12, snipers + 24 + 3, snipers + 9 + 2, snipers + 48 + 9 + 2, room + 4, room + 13 + 5, room + 26, siege + 2, force(12, 0, 0, 2)},
			{threat(general, byCannon, 0), loosePieces, flights + 2, checks, checks + 6, checks + 12, snipers + 48 + 9 + 1, room, room + 13, room + 26, siege, force(0, 1, 0, 1), imbalance(0, 12)},
		},
	} {
		p, err := v.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		var got [2][]int
		for _, r := range p.Relations(nil) {
			got[r%2] = append(got[r%2], int(r/2))
		}
		for side := range got {
			slices.Sort(got[side])
			if slices.Sort(want[side]); !slices.Equal(got[side], want[side]) {
				t.Errorf("%s, %v: got %v, want %v", fen, Color(side), got[side], want[side])
			}
		}
	}
	if v.RelationKinds() != 2*sideKinds {
		t.Errorf("%d kinds", v.RelationKinds())
	}
}

func eachRandomPosition(v *Variant, visit func(*Position)) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10 {
		for p := v.Start(); !p.Result().Over() && p.Plies() < 300; p.Make(p.Moves()[random.IntN(len(p.Moves()))]) {
			visit(p)
		}
	}
}

func TestEveryCaptureIsAThreat(t *testing.T) {
	v, _ := Builtin().Variant("xiangqi")
	arms := map[Role]int{Chariot: byChariot, Cannon: byCannon, Horse: byHorse}
	eachRandomPosition(v, func(p *Position) {
		for _, m := range p.Generate(Captures, nil) {
			victim, arm := p.At(m.To()), arms[v.Role(p.At(m.From()))]
			if arm == 0 {
				arm = byLesser
			}
			if !slices.ContainsFunc(p.Relations(nil), func(r Relation) bool {
				return Color(r%2) == victim.Color() && int(r/2/3/16) == victim.Kind() && int(r/2/3)&arm != 0
			}) {
				t.Fatalf("%s: %s is no threat", p.FEN(), p.Text(m))
			}
		}
	})
}

func otherCase(r rune) rune {
	if unicode.IsUpper(r) {
		return unicode.ToLower(r)
	}
	return unicode.ToUpper(r)
}

func TestRelationsTurnWithTheBoard(t *testing.T) {
	v, _ := Builtin().Variant("xiangqi")
	eachRandomPosition(v, func(p *Position) {
		board := []rune(strings.Map(otherCase, strings.Fields(p.FEN())[0]))
		slices.Reverse(board)
		turned, err := v.ParseFEN(string(board) + []string{" b", " w"}[p.Side()])
		if err != nil {
			t.Fatal(err)
		}
		ours, theirs := p.Relations(nil), turned.Relations(nil)
		for i := range theirs {
			theirs[i] ^= 1
		}
		slices.Sort(ours)
		if slices.Sort(theirs); !slices.Equal(ours, theirs) || int(slices.Max(ours)) >= v.RelationKinds() {
			t.Fatalf("%s has %v, and turned %v", p.FEN(), ours, theirs)
		}
	})
}

func TestBothGeneratorsFindTheSameTactics(t *testing.T) {
	// Another chase rule makes it another game, which the general generator plays.
	path := filepath.Join(t.TempDir(), "relative.toml")
	if err := os.WriteFile(path, []byte("version = 1\nname = 'relative'\nparent = 'xiangqi'\nchase = 'major'"), 0o600); err != nil {
		t.Fatal(err)
	}
	catalog, err := Builtin().Load(path)
	if err != nil {
		t.Fatal(err)
	}
	relative, err := catalog.Variant("relative")
	if err != nil || relative.Identity() == xiangqiMovement {
		t.Fatal("it is not a relative", err)
	}
	eachRandomPosition(mustVariant(t, "xiangqi"), func(p *Position) {
		q := mustPlay(t, relative, p.FEN(), "")
		want, got := p.Relations(nil), q.Relations(nil)
		slices.Sort(want)
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("%s: got the relations %v, want %v", p.FEN(), got, want)
		}
		if want, got := p.Motifs(p.Moves(), nil), q.Motifs(p.Moves(), nil); !slices.Equal(got, want) {
			t.Fatalf("%s: got the motifs %v, want %v", p.FEN(), got, want)
		}
	})
}

func TestAPieceIsClassedByHowItCaptures(t *testing.T) {
	const harmless, cannon, horse, soldier, chariot = 0, 3, 5, 6, 7
	const jiefang, fox = "3k5/9/9/9/R%s7/9/9/9/9/4K4 w", "4k6/*9*/11/*9*/*R%s7*/*9*/*9*/11/*9*/5K5 w"
	for _, c := range []struct {
		game, fen, victim string
		class             int
	}{
		{"jiefang", jiefang, "y", chariot}, {"jiefang", jiefang, "g", cannon}, {"jiefang", jiefang, "m", horse}, {"jiefang", jiefang, "i", soldier},
		{"liaozhai-ghost", fox, "g", harmless}, {"liaozhai-fox", fox, "+r", soldier},
	} {
		p := mustPlay(t, mustVariant(t, c.game), fmt.Sprintf(c.fen, c.victim), "")
		if want := Relation(2*threat(c.class, byChariot, 0) + 1); !slices.Contains(p.Relations(nil), want) {
			t.Errorf("%s, %s: %v lacks %d", c.game, c.victim, p.Relations(nil), want)
		}
	}
}

func TestEveryGamesTacticsAreWithinTheirKinds(t *testing.T) {
	for _, name := range Builtin().Names() {
		v := mustVariant(t, name)
		if v.RelationKinds() == 0 {
			continue
		}
		eachRandomPosition(v, func(p *Position) {
			tooHigh := func(m Motifs) bool { return int(slices.Max(m[:])) >= v.MotifKinds() }
			if int(slices.Max(p.Relations(nil))) >= v.RelationKinds() || slices.ContainsFunc(p.Motifs(p.Moves(), nil), tooHigh) {
				t.Fatal(name, p.FEN())
			}
		})
	}
}
