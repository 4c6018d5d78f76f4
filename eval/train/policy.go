package train

import (
	"math/rand/v2"
	"slices"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	policyRate  = 1e-2
	policyDecay = 0.02
	// policyOutputLimit is on a row's own weights and on its factor's, which together must fit.
	policyOutputLimit = float32(model.MaxOutput) / model.PolicyOutputScale / 2
	// motifUnit is the logit of a motif's weight of 1. It lets those few weights move further in a step.
	motifUnit = 4
)

// policyLearner trains a model.Policy in floats, to give the move that was played the greatest likelihood.
type policyLearner struct {
	features   model.PolicyFeatures
	symmetries []movegen.Symmetry // those that keep the sides

	inputs, biases, departures, arrivals, motifs *table
	inherited                                    bool
}

// newPolicyLearner goes on from an earlier policy of the same game and width, if it is given one.
func newPolicyLearner(v *movegen.Variant, width int, earlier *model.Policy, threads int) (*policyLearner, error) {
	if err := model.CheckPolicyWidth(width); err != nil {
		return nil, err
	}
	f := model.NewPolicyFeatures(v, flipOf(v))
	if err := (model.Architecture{Width: width}).CheckSize(3*int64(f.Inputs()), 0); err != nil {
		return nil, err
	}
	byPlacement := tableShape{1, f.Perspectives * f.Pieces, f.Points, width}
	l := &policyLearner{
		features: f, symmetries: sideKeepingSymmetries(v),
		inputs:     newTable(byPlacement, threads, policyDecay, inputLimit),
		biases:     newTable(tableShape{1, 1, 1, width}, threads, 0, unlimited),
		departures: newTable(byPlacement, threads, policyDecay, policyOutputLimit),
		arrivals:   newTable(byPlacement, threads, policyDecay, policyOutputLimit),
		motifs:     newTable(tableShape{1, 1, 1, f.Motifs()}, threads, policyDecay, inputLimit),
	}
	if earlier != nil && earlier.Width == width && earlier.Flip == f.Flip {
		l.adopt(earlier)
	}
	return l, nil
}

// policyPart ties a table to its numbers in a model, and their scale there.
type policyPart struct {
	*table
	numbers *[]int16
	scale   float32
}

func (l *policyLearner) parts(p *model.Policy) []policyPart {
	return []policyPart{
		{l.inputs, &p.Inputs, model.InputScale},
		{l.biases, &p.Biases, model.InputScale},
		{l.departures, &p.Departures, model.PolicyOutputScale},
		{l.arrivals, &p.Arrivals, model.PolicyOutputScale},
		{l.motifs, &p.Motifs, motifUnit * model.LogitScale},
	}
}

func (l *policyLearner) adopt(p *model.Policy) {
	l.inherited = true
	for _, part := range l.parts(p) {
		dequantise(part.own.parameters, *part.numbers, 1/part.scale)
		part.factorise()
	}
}

func (l *policyLearner) export(m *model.Model) {
	m.Policy = &model.Policy{Width: l.inputs.width, Flip: l.features.Flip}
	for _, part := range l.parts(m.Policy) {
		*part.numbers = quantiseAll(part.weights, part.scale)
	}
}

func (l *policyLearner) tables() tables {
	return tables{l.inputs, l.biases, l.departures, l.arrivals, l.motifs}
}

func (l *policyLearner) blocks() (blocks []*block) {
	for _, t := range l.tables() {
		blocks = slices.Concat(blocks, []*block{t.own}, t.sharedBlocks())
	}
	return blocks
}

func (l *policyLearner) rate() float32                      { return policyRate }
func (l *policyLearner) expand()                            { l.tables().expand() }
func (l *policyLearner) update(s step, thread, threads int) { l.tables().update(s, thread, threads) }

// initialise tells the neurons apart by their inputs. Every move begins as likely as any other.
func (l *policyLearner) initialise([]run) {
	if l.inherited {
		return
	}
	random := rand.New(rand.NewPCG(1, 1))
	fillNormal(l.inputs.own.parameters, 0, 0.04, random)
	fillNormal(l.biases.own.parameters, 0.3, 0, random)
}
