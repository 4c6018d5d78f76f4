package movegen

import (
	"slices"
	"testing"
)

// Stored policies depend on these numbers.
const (
	origin, destination, aims, scope, spoils, xiangqiKindMotifs = 0, 64, 128, 192, 205, 221

	atMinor, atLooseMinor, atLooseOther = 2, 4, 8
)

func motifsOf(t *testing.T, game, fen, move string) (Motifs, uint16) {
	t.Helper()
	v, _ := Builtin().Variant(game)
	p, err := v.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	m, err := p.Parse(move)
	if err != nil {
		t.Fatal(err)
	}
	return p.Motifs([]Move{m}, nil)[0], uint16(p.At(m.From()).Kind())
}

func TestXiangqisMotifsKeepTheirNumbers(t *testing.T) {
	const fen, cannon = "4k4/9/2n6/7r1/9/c8/9/7N1/R8/3K5 w", 3
	for move, want := range map[string]Motifs{
		// The horse flees the chariot, whose file bars two of its next steps.
		"h3f4": {origin + 4*byChariot, destination, aims, scope + 6},
		// The chariot defends the hanging horse, checks, attacks the loose horse, or takes the cannon.
		"a2h2": {origin, destination, aims + 2, scope + 8},
		"a2e2": {origin, destination + 1, aims + 4*atLooseOther, scope + 12},
		"a2c2": {origin, destination, aims + 4*(atMinor|atLooseMinor), scope + 12},
		"a2a5": {origin, destination, aims, spoils + 2*cannon},
	} {
		got, kind := motifsOf(t, "xiangqi", fen, move)
		for i := range got {
			got[i] -= kind * xiangqiKindMotifs
		}
		if got != want {
			t.Errorf("%s: got %v, want %v", move, got, want)
		}
	}
}

func TestOtherGamesMotifsKeepTheirNumbers(t *testing.T) {
	const losing, check, gain, victim, perKind = 0, 2, 4, 16, 48
	const fen = "6t/7/7/7/2p4/1e5/1R5/7/L6 w"
	v := mustVariant(t, "dongwu")
	elephant, _ := v.ParsePiece("e")
	for move, want := range map[string]Motifs{
		"b3a2": {losing, check, gain, victim},
		"b3b4": {losing, check, gain + uint16(v.Value(elephant)+99)/100, victim + uint16(elephant.Kind())},
	} {
		got, kind := motifsOf(t, "dongwu", fen, move)
		for i := range got {
			got[i] -= kind * perKind
		}
		if got != want {
			t.Errorf("%s: got %v, want %v", move, got, want)
		}
	}
}

func TestAMotifKnowsEveryCheck(t *testing.T) {
	v, _ := Builtin().Variant("xiangqi")
	eachRandomPosition(v, func(p *Position) {
		moves := p.Moves()
		for i, motifs := range p.Motifs(moves, nil) {
			p.Make(moves[i])
			check := p.InCheck()
			p.Unmake()
			if (motifs[1]%xiangqiKindMotifs%2 == 1) != check || int(slices.Max(motifs[:])) >= v.MotifKinds() {
				t.Fatalf("%s: %s has the motifs %v", p.FEN(), p.Text(moves[i]), motifs)
			}
		}
	})
}

func TestQuietChecksAreAllThereAre(t *testing.T) {
	for _, game := range []string{"xiangqi", "feima"} {
		v, _ := Builtin().Variant(game)
		found := 0
		eachRandomPosition(v, func(p *Position) {
			want := slices.DeleteFunc(p.Generate(Quiets, nil), func(m Move) bool { return !p.GivesCheck(m) })
			got := p.QuietChecks([]Move{NoMove})[1:]
			slices.Sort(want)
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("%s: got %v, want %v", p.FEN(), got, want)
			}
			found += len(got)
		})
		if found == 0 {
			t.Errorf("%s had no check", game)
		}
	}
}
