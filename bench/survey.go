package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/baiqi-engine/baiqi/movegen"
)

const surveyNodes = 200_000

// Survey runs every game of a catalog, and writes a line for each with its speed
// as a multiple of xiangqi's. A game's positions take turns with xiangqi's, so
// that a machine whose speed drifts still gives true ratios. The total leaves those out.
func Survey(ctx context.Context, w io.Writer, catalog *movegen.Catalog, settings Settings) (total Result, err error) {
	settings.Nodes = cmp.Or(settings.Nodes, surveyNodes)
	xiangqi, err := movegen.Builtin().Variant("xiangqi")
	if err != nil {
		return total, err
	}
	for _, name := range catalog.Names() {
		v, err := catalog.Variant(name)
		if err != nil {
			return total, err
		}
		results, err := alternate(ctx, settings, v, xiangqi)
		if err != nil {
			return total, err
		}
		speed := results[0].NodesPerSecond()
		fmt.Fprintf(w, "%-20s %9d nodes %9.0f nps %5.2f × xiangqi\n", name, results[0].Nodes, speed, speed/results[1].NodesPerSecond())
		total = total.plus(results[0])
	}
	return total, nil
}
