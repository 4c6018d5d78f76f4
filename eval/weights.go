// Package eval judges positions without searching. Its numbers are data:
// [Weights] are either linear, over piece placements and the game's own terms,
// or an NNUE, and may have a policy that rates moves. An [Evaluator] follows a search and updates them incrementally.
package eval

import (
	"embed"
	"fmt"
	"sync"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

//go:embed weights
var builtinFiles embed.FS

// Weights are one game's evaluation. They are immutable, and safe for concurrent use.
type Weights struct {
	model *model.Model

	compile sync.Once
	tables  *linearTables
	layers  *layers
	policy  *policyLayers
}

// untrained returns the weights that follow from a game's definition alone:
// values derived from the pieces' moves, mobility, and progress toward a win.
func untrained(v *movegen.Variant) *Weights {
	return &Weights{model: &model.Model{Game: v.Name(), Identity: v.Identity(), Linear: model.Prior(v)}}
}

// For returns the weights that a game's definition names, or else the built-in ones.
func For(v *movegen.Variant) (*Weights, error) {
	if v.WeightsFile() == "" {
		return Builtin(v), nil
	}
	w, err := Load(v.WeightsFile())
	if err == nil {
		err = w.Check(v)
	}
	if err != nil {
		return nil, fmt.Errorf("the weights that the definition of %s names: %w", v.Name(), err)
	}
	return w, nil
}

// Builtin returns the trained weights for a game's rules, or else the untrained ones.
func Builtin(v *movegen.Variant) *Weights {
	// A game that only changes its parent's set-up has its own name, but the same identity.
	files, _ := builtinFiles.ReadDir("weights") // embedded
	for _, file := range files {
		if path := "weights/" + file.Name(); isBuiltinFor(path, v) {
			data, _ := builtinFiles.ReadFile(path)
			if m, err := model.Decode(data); err == nil && m.Check(v) == nil {
				return &Weights{model: m}
			}
		}
	}
	return untrained(v)
}

func isBuiltinFor(path string, v *movegen.Variant) bool {
	file, err := builtinFiles.Open(path) // which holds nothing to close
	return err == nil && model.IsFor(file, v.Identity())
}

// Load reads a file that `baiqi train` wrote.
func Load(path string) (*Weights, error) {
	m, err := model.Load(path)
	if err != nil {
		return nil, err
	}
	return &Weights{model: m}, nil
}

// MarshalBinary returns the content of a file that [Load] reads.
func (w *Weights) MarshalBinary() ([]byte, error) { return w.model.Encode() }

// Architecture describes an NNUE as `baiqi train --network` does, such as "256,mirror". It is "" for linear weights.
func (w *Weights) Architecture() string {
	if w.model.Network == nil {
		return ""
	}
	return w.model.Network.String()
}

// PolicyWidth returns the width of the weights' policy, as `baiqi train --policy` takes it, or 0 if they have none.
func (w *Weights) PolicyWidth() int {
	if w.model.Policy == nil {
		return 0
	}
	return w.model.Policy.Width
}

// Check returns an error if the weights were made for other rules.
func (w *Weights) Check(v *movegen.Variant) error { return w.model.Check(v) }

// Evaluate returns a position's score for its side to play. The weights must be its game's.
func (w *Weights) Evaluate(p *movegen.Position) int { return w.NewEvaluator(p).Evaluate() }
