package movegen_test

import (
	"fmt"
	"log"

	"github.com/baiqi-engine/baiqi/movegen"
)

func Example() {
	game, err := movegen.Builtin().Variant("xiangqi")
	if err != nil {
		log.Fatal(err)
	}
	position := game.Start()
	turn, err := position.Parse("h3e3")
	if err != nil {
		log.Fatal(err)
	}
	position.Make(turn)
	fmt.Println(position.FEN())
	fmt.Println(len(position.Moves()), "replies")
	// Output:
	// rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1
	// 45 replies
}

func ExampleCatalog_Load() {
	catalog, err := movegen.Builtin().Load("../docs/examples")
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"minixiangqi", "wolves"} {
		game, err := catalog.Variant(name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(name, len(game.Start().Moves()))
	}
	// Output:
	// minixiangqi 19
	// wolves 8
}
