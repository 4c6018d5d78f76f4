package correction

import (
	"math/rand/v2"
	"testing"

	"github.com/baiqi-engine/baiqi/movegen"
)

func adapted(t *testing.T, game string) (*History, *movegen.Position) {
	t.Helper()
	v, err := movegen.Builtin().Variant(game)
	if err != nil {
		t.Fatal(err)
	}
	h := new(History)
	h.Adapt(v)
	return h, v.Start()
}

func TestAKeyFollowsEveryKindOfTurn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, game := range movegen.Builtin().Names() {
		h, p := adapted(t, game)
		for key := h.KeyOf(p); p.Plies() < 100 && !p.Result().Over(); {
			moves := p.Moves()
			p.Make(moves[random.IntN(len(moves))])
			if key = h.After(key, p.Changes()); key != h.KeyOf(p) {
				t.Fatalf("%s: the key is out at %s", game, p.FEN())
			}
		}
	}
}

func TestCorrectionsAreBoundedAndForOneSide(t *testing.T) {
	h, p := adapted(t, "xiangqi")
	key := h.KeyOf(p)
	for range 1000 {
		h.Learn(key, movegen.Red, 1<<30)
	}
	if red, black := h.Sum(key, movegen.Red), h.Sum(key, movegen.Black); red != likenesses*limit/grain || black != 0 {
		t.Errorf("Red's correction is %d, and Black's %d", red, black)
	}
	if h.Clear(); h.Sum(key, movegen.Red) != 0 {
		t.Error("a correction has outlasted Clear")
	}
}
