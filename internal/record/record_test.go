package record

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/baiqi-engine/baiqi/movegen"
)

func TestEveryGameReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range movegen.Builtin().Names() {
		v, _ := movegen.Builtin().Variant(name)
		game := &Game{Start: v.Start()}
		for p := v.Start(); len(game.Turns) < 60 && p.HasTurn(); {
			moves := p.Moves()
			move := moves[random.IntN(len(moves))]
			game.Turns = append(game.Turns, Turn{Move: move, Comment: "+0.10/3 0.1s"})
			p.Make(move)
		}
		var text bytes.Buffer
		if err := Write(&text, game); err != nil {
			t.Fatal(err)
		}
		got, err := NewReader(strings.NewReader(text.String()), movegen.Builtin()).Next()
		if err != nil || !reflect.DeepEqual(got.Turns, game.Turns) {
			t.Fatalf("%s: %v\n%s", name, err, &text)
		}
	}
}
