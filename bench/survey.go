package bench

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
)

const gamesPerYardstick = 3

// Survey runs every game of a catalog, and writes a line for each with its speed
// as a multiple of xiangqi's. Xiangqi is timed again before and after every few
// games, so that a machine whose speed drifts still gives true ratios. The total
// leaves those runs out.
func Survey(ctx context.Context, w io.Writer, catalog *movegen.Catalog, settings Settings) (total Result, err error) {
	run := func(name string) (Result, error) {
		v, err := catalog.Variant(name)
		if err != nil {
			return Result{}, err
		}
		return Run(ctx, v, settings)
	}
	before, err := run("xiangqi")
	if err != nil {
		return total, err
	}
	for names := range slices.Chunk(catalog.Names(), gamesPerYardstick) {
		var results []Result
		for _, name := range slices.Concat(names, []string{"xiangqi"}) {
			result, err := run(name)
			if err != nil {
				return total, err
			}
			results = append(results, result)
		}
		after := results[len(names)]
		for i, name := range names {
			speed := results[i].NodesPerSecond()
			fmt.Fprintf(w, "%-20s %9d nodes %9.0f nps %5.2f × xiangqi\n", name, results[i].Nodes, speed, speed/before.Add(after).NodesPerSecond())
			total = total.Add(results[i])
		}
		before = after
	}
	return total, nil
}
