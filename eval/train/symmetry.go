package train

import (
	"slices"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

func hasSymmetry(v *movegen.Variant, images []movegen.Square, swapsSides bool) bool {
	return slices.ContainsFunc(v.Symmetries(), func(s movegen.Symmetry) bool { return s.SwapsSides == swapsSides && slices.Equal(s.Images, images) })
}

// flipOf returns the flip by which Black's game is Red's, if there is one.
func flipOf(v *movegen.Variant) model.Flip {
	for _, flip := range []model.Flip{model.FlipRanks, model.HalfTurn} {
		if hasSymmetry(v, flip.Images(v, false), true) {
			return flip
		}
	}
	return model.NoFlip
}

func sideKeepingSymmetries(v *movegen.Variant) []movegen.Symmetry {
	return slices.DeleteFunc(v.Symmetries(), func(s movegen.Symmetry) bool { return s.SwapsSides })
}
