package bench_test

import (
	"context"
	"fmt"
	"log"

	"github.com/baiqi-engine/baiqi/bench"
	"github.com/baiqi-engine/baiqi/movegen"
)

func Example() {
	game, err := movegen.Builtin().Variant("langchiwa")
	if err != nil {
		log.Fatal(err)
	}
	result, err := bench.Run(context.Background(), game, bench.Settings{Nodes: 1000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Nodes >= 1000, result.NodesPerSecond() > 0)
	// Output: true true
}
