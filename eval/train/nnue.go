package train

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	networkRate  = 2e-3
	networkDecay = 0.6
	// One count of a term is rare, so its own weights decay faster, toward those that all its counts share.
	countDecay = 1
	// inputLimit, on an input's own weight and on each of its factors, keeps the 16-bit accumulators far from overflowing.
	inputLimit  = 1.9
	outputLimit = float32(model.MaxOutput) / model.MinOutputScale
)

// nnueLearner trains a model.Network in floats.
type nnueLearner struct {
	features   *model.FeatureSet
	symmetries []movegen.Symmetry // those that keep the sides
	loss       func(score, target float32) (loss, slope float32)

	inputs, biases, outputs, offsets, relations *table
	inherited                                   int // how many neurons come from the network that it began with
}

func newNNUELearner(v *movegen.Variant, a model.Architecture, threads int) (*nnueLearner, error) {
	if a.Mirror && !hasSymmetry(v, model.NoFlip.Images(v, true), false) {
		return nil, fmt.Errorf("%s is not the same game in a mirror", v.Name())
	}
	f, err := model.NewFeatureSet(v, a, flipOf(v))
	if err != nil {
		return nil, err
	}
	if err := a.CheckSize(int64(f.Inputs()), int64(f.Relations())); err != nil {
		return nil, err
	}
	relationDecay := float32(networkDecay)
	if f.RowsPerKind > 1 {
		relationDecay = countDecay
	}
	return &nnueLearner{
		features: f, loss: robustError, symmetries: sideKeepingSymmetries(v),
		inputs:    newTable(tableShape{f.Buckets, f.Perspectives * f.Pieces, f.Points, a.Width}, threads, networkDecay, inputLimit),
		biases:    newTable(tableShape{1, 1, 1, a.Width}, threads, 0, unlimited),
		outputs:   newTable(tableShape{1, a.OutputBuckets, 1, 2 * a.Width}, threads, 0, outputLimit),
		offsets:   newTable(tableShape{1, a.OutputBuckets, 1, 1}, threads, 0, unlimited),
		relations: newTable(tableShape{1, f.Perspectives * f.RelationKinds, f.RowsPerKind, a.RelationWidth}, threads, relationDecay, inputLimit),
	}, nil
}

func (n *nnueLearner) tables() tables {
	return tables{n.inputs, n.biases, n.outputs, n.offsets, n.relations}
}

func (n *nnueLearner) blocks() []*block {
	return slices.Concat([]*block{n.inputs.own, n.biases.own, n.outputs.own, n.offsets.own}, n.inputs.sharedBlocks(),
		[]*block{n.relations.own}, n.relations.sharedBlocks())
}

func (n *nnueLearner) rate() float32 { return networkRate }

// initialise gives the new neurons random weights. Beside inherited ones they begin with no say in the output,
// so that a network loses nothing by growing. Inputs that the runs lack stay zero, which keeps the file small.
func (n *nnueLearner) initialise(runs []run) {
	random := rand.New(rand.NewPCG(1, 1))
	fill := func(numbers []float32, mean, spread float64) { fillNormal(numbers, mean, spread, random) }
	shared := n.inputs.byPoint
	seen := make([]bool, n.inputs.groups*n.inputs.points)
	for _, r := range runs {
		for _, s := range r.samples {
			for _, row := range r.numbers[s.start:s.ends[blackRows]] {
				seen[int(row)%len(seen)] = true
			}
		}
	}
	for row := range seen {
		switch {
		case !seen[row]:
		case shared != nil:
			fill(n.inputs.row(shared.parameters, row)[n.inherited:], 0, 0.02)
		default:
			fill(n.inputs.row(n.inputs.own.parameters, row)[n.inherited:], 0, 0.02)
		}
	}
	for piece := range n.inputs.groups {
		fill(n.inputs.row(n.inputs.byGroup.parameters, piece)[n.inherited:], 0, 0.02)
	}
	fill(n.biases.own.parameters[n.inherited:], 0.3, 0)
	if n.inherited == 0 {
		fill(n.outputs.own.parameters, 0, 0.1)
	}
}

func (n *nnueLearner) expand()                            { n.tables().expand() }
func (n *nnueLearner) update(s step, thread, threads int) { n.tables().update(s, thread, threads) }

func (n *nnueLearner) export(m *model.Model) {
	// The finest scale at which every output weight fits.
	largest := max(slices.Max(n.outputs.weights), -slices.Min(n.outputs.weights))
	scale := int(max(model.MinOutputScale, min(model.MaxOutputScale, model.MaxOutput/largest)))
	m.Network = &model.Network{
		Architecture: n.features.Architecture, Flip: n.features.Flip, OutputScale: scale,
		Inputs:    quantiseAll(n.inputs.weights, model.InputScale),
		Biases:    quantiseAll(n.biases.weights, model.InputScale),
		Outputs:   quantiseAll(n.outputs.weights, float32(scale)),
		Relations: quantiseAll(n.relations.weights, model.InputScale),
	}
	for _, offset := range n.offsets.weights {
		m.Network.Offsets = append(m.Network.Offsets, int32(offset*model.InputScale*float32(scale)))
	}
}
