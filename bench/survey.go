package bench

import (
	"context"
	"fmt"
	"io"

	"github.com/baiqi-engine/baiqi/movegen"
)

// Survey runs every game of a catalog, and writes a line for each with its speed
// as a multiple of xiangqi's. Xiangqi is timed again between the others, so that
// a machine whose speed drifts still gives true ratios. The total leaves those runs out.
func Survey(ctx context.Context, w io.Writer, catalog *movegen.Catalog, settings Settings) (total Result, err error) {
	const gamesPerYardstick = 4
	run := func(name string) (Result, error) {
		v, err := catalog.Variant(name)
		if err != nil {
			return Result{}, err
		}
		return Run(ctx, v, settings)
	}
	var yardstick Result
	for i, name := range catalog.Names() {
		if i%gamesPerYardstick == 0 {
			if yardstick, err = run("xiangqi"); err != nil {
				return total, err
			}
		}
		result := yardstick
		if name != "xiangqi" {
			if result, err = run(name); err != nil {
				return total, err
			}
		}
		total = total.Add(result)
		fmt.Fprintf(w, "%-20s %9d nodes %9.0f nps %5.2f × xiangqi\n",
			name, result.Nodes, result.NodesPerSecond(), result.NodesPerSecond()/yardstick.NodesPerSecond())
	}
	return total, nil
}
