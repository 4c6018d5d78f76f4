package eval_test

import (
	"fmt"
	"log"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/movegen"
)

func Example() {
	xiangqi, err := movegen.Builtin().Variant("xiangqi")
	if err != nil {
		log.Fatal(err)
	}
	// Black gives odds of a chariot.
	position, err := xiangqi.ParseFEN("1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("Red leads:", eval.Builtin(xiangqi).Evaluate(position) > 300)
	// Output: Red leads: true
}
