package train

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

// origin is a network to begin with, and the game that it is for.
type origin struct {
	*model.Network
	policy  *model.Policy
	variant *movegen.Variant
}

// modelOf returns the weights in a file or, if there is none, those of the game with that name.
func modelOf(name string, catalog *movegen.Catalog) (*model.Model, error) {
	m, loadErr := model.Load(name)
	v, err := catalog.Variant(name)
	if loadErr == nil || err != nil {
		return m, loadErr
	}
	return ownModel(v)
}

func ownModel(v *movegen.Variant) (*model.Model, error) {
	weights, err := eval.For(v)
	if err != nil {
		return nil, err
	}
	file, err := weights.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return model.Decode(file)
}

// loadOrigin reads a network, and finds its game.
func loadOrigin(c *Config) (*origin, error) {
	catalog := cmp.Or(c.Catalog, movegen.Builtin())
	m, err := modelOf(c.From, catalog)
	if err != nil {
		return nil, err
	}
	v := c.Variant
	if m.Identity != v.Identity() {
		v, err = catalog.Variant(m.Game)
	}
	if err == nil {
		err = m.Check(v)
	}
	if err == nil && m.Network == nil {
		err = errors.New("only a network can be trained further, and those weights are linear")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.From, err)
	}
	return &origin{m.Network, m.Policy, v}, nil
}

// adopt sets the parameters to stand for a network. It may be smaller, and so grow into this one, or
// another game's: a relative of xiangqi learns far sooner from xiangqi's network than from nothing.
func (n *nnueLearner) adopt(v *movegen.Variant, o *origin) error {
	f := n.features
	if o.Width > f.Width {
		return fmt.Errorf("the network to begin with has width %d, and cannot shrink to %d", o.Width, f.Width)
	}
	source, err := model.NewFeatureSet(o.variant, o.Architecture, o.Flip)
	if err != nil {
		return err
	}
	n.inherited = o.Width
	dequantise(n.biases.own.parameters, o.Biases, 1.0/model.InputScale)
	for bucket := range f.OutputBuckets {
		from, outputs := (2*bucket+1)*o.OutputBuckets/(2*f.OutputBuckets), n.outputs.row(n.outputs.own.parameters, bucket)
		for half := range 2 {
			dequantise(outputs[half*f.Width:], o.Outputs[(2*from+half)*o.Width:][:o.Width], 1/float32(o.OutputScale))
		}
		n.offsets.own.parameters[bucket] = float32(o.Offsets[from]) / float32(model.InputScale*o.OutputScale)
	}
	n.adoptInputs(v, o, source)
	n.adoptRelations(v, o, source)
	n.inputs.factorise()
	n.relations.factorise()
	return nil
}

// adoptInputs gives each bucket the inputs of the one that is most like it.
func (n *nnueLearner) adoptInputs(v *movegen.Variant, o *origin, source *model.FeatureSet) {
	f, start := n.features, source.KeyOf(o.variant.Start())
	for viewer := range movegen.Color(f.Perspectives) {
		for bucket := range f.Buckets {
			from := source.ViewLike(f, bucket, start, viewer)
			for twin := range twins(v, o.variant, f.BucketView(bucket, viewer), from) {
				row := n.inputs.row(n.inputs.own.parameters, twin.input)
				dequantise(row, o.Inputs[twin.source*o.Width:][:o.Width], twin.scale/model.InputScale)
			}
		}
	}
}

// adoptRelations keeps those of the game itself, or of its kin. Another game's mean nothing here, but the neurons expect
// what they usually add: so what they add at the start goes to every count of the first term, of which a position always has one.
func (n *nnueLearner) adoptRelations(v *movegen.Variant, o *origin, source *model.FeatureSet) {
	f, width := n.features, min(o.RelationWidth, n.features.RelationWidth)
	add := func(row, from int) {
		parameters := n.relations.row(n.relations.own.parameters, row)
		for i, x := range o.Relations[from*o.RelationWidth:][:width] {
			parameters[i] += float32(x) / model.InputScale
		}
	}
	switch {
	case width == 0:
	case areKin(v, o.variant):
		for viewer := range movegen.Color(f.Perspectives) {
			for r := range movegen.Relation(f.RelationKinds) {
				add(f.BucketView(0, viewer).Relation(r), source.BucketView(0, viewer).Relation(r))
			}
		}
	case v.Identity() == o.variant.Identity() && f.Flip == o.Flip:
		// Either network may lack the regions, whose kinds come last.
		own, sources := f.RelationKinds*f.RowsPerKind, source.RelationKinds*f.RowsPerKind
		for viewer := range f.Perspectives {
			for row := range min(own, sources) {
				add(viewer*own+row, viewer*sources+row)
			}
		}
	case f.RowsPerKind > 1:
		start, relater := o.variant.Start(), source.NewRelater()
		for viewer := range f.Perspectives {
			for _, from := range relater.AppendRows(nil, start, source.View(source.KeyOf(start), movegen.Color(viewer)), 1) {
				for count := range f.RowsPerKind {
					add(viewer*f.RelationKinds*f.RowsPerKind+count, int(from))
				}
			}
		}
	}
}

// areKin reports whether two games' relations and motifs mean the same, as they do throughout the xiangqi family.
func areKin(v, other *movegen.Variant) bool {
	return v.RelationKinds() > 0 && v.RelationKinds() == other.RelationKinds()
}

// policyFor returns the origin's policy as a game can use it, or nil.
func (o *origin) policyFor(v *movegen.Variant) *model.Policy {
	old := o.policy
	if old == nil || v.Identity() == o.variant.Identity() {
		return old
	}
	if !areKin(v, o.variant) {
		return nil
	}
	f, source, width := model.NewPolicyFeatures(v, flipOf(v)), model.NewPolicyFeatures(o.variant, old.Flip), old.Width
	rows := func() []int16 { return make([]int16, f.Inputs()*width) }
	p := &model.Policy{Width: width, Flip: f.Flip, Biases: old.Biases, Inputs: rows(), Departures: rows(), Arrivals: rows()}
	for viewer := range movegen.Color(f.Perspectives) {
		p.Motifs = append(p.Motifs, old.Motifs[source.FirstMotif(viewer):][:v.MotifKinds()]...)
		for twin := range twins(v, o.variant, f.BucketView(0, viewer), source.BucketView(0, viewer)) {
			to, from := twin.input*width, twin.source*width
			copy(p.Inputs[to:], old.Inputs[from:][:width])
			copy(p.Departures[to:], old.Departures[from:][:width])
			copy(p.Arrivals[to:], old.Arrivals[from:][:width])
		}
	}
	return p
}
