package train

import (
	"cmp"
	"errors"
	"fmt"
	"math"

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

// adoptInputs gives each bucket its own inputs where the buckets are alike, and otherwise those of the start position's.
func (n *nnueLearner) adoptInputs(v *movegen.Variant, o *origin, source *model.FeatureSet) {
	f, images := n.features, overlay(v, o.variant)
	alike := f.Buckets == source.Buckets && f.GeneralBuckets == source.GeneralBuckets && f.GuardBuckets == source.GuardBuckets
	for viewer := range movegen.Color(f.Perspectives) {
		from := source.View(source.KeyOf(o.variant.Start()), viewer)
		for _, piece := range v.Pieces() {
			twin, scale := counterpart(v, o.variant, piece)
			for bucket := range f.Buckets {
				if alike {
					from = source.BucketView(bucket, viewer)
				}
				for sq, image := range images {
					row := n.inputs.row(n.inputs.own.parameters, f.BucketView(bucket, viewer).Input(piece, movegen.Square(sq)))
					dequantise(row, o.Inputs[from.Input(twin, image)*o.Width:][:o.Width], scale/model.InputScale)
				}
			}
		}
	}
}

// adoptRelations keeps a game's own. Another game's mean nothing here, but the neurons expect what they usually add:
// so what they add at the start goes to every count of the first term, of which a position always has one.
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
	case v.Identity() == o.variant.Identity() && f.Flip == o.Flip:
		for row := range f.Relations() {
			add(row, row)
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

// namesake returns the other game's piece with the same letter, or NoPiece.
func namesake(v, other *movegen.Variant, piece movegen.Piece) movegen.Piece {
	for _, candidate := range other.Pieces() {
		if other.Look(candidate).FEN == v.Look(piece).FEN {
			return candidate
		}
	}
	return movegen.NoPiece
}

// counterpart returns the other game's piece that one is most like, and how much of it that one is
// worth: its namesake, or else the nearest in value, or a general for any form of a general.
func counterpart(v, other *movegen.Variant, piece movegen.Piece) (twin movegen.Piece, scale float32) {
	if twin = namesake(v, other, piece); twin != movegen.NoPiece {
		return twin, 1
	}
	least := math.Inf(1)
	for _, candidate := range other.Pieces() {
		ratio := float64(v.Value(piece)) / float64(other.Value(candidate))
		if gap := math.Abs(math.Log(ratio)); candidate.Color() == piece.Color() && gap < least {
			twin, scale, least = candidate, float32(ratio), gap
		}
	}
	return twin, scale
}

// overlay maps each point to one of the other game's board, so that the set-ups of the pieces that both have coincide.
func overlay(v, other *movegen.Variant) []movegen.Square {
	files, ranks := footprint(v, other)
	otherFiles, otherRanks := footprint(other, v)
	images := make([]movegen.Square, v.Files()*v.Ranks())
	for sq := range images {
		file, rank := files.project(sq%v.Files(), otherFiles, other.Files()), ranks.project(sq/v.Files(), otherRanks, other.Ranks())
		images[sq] = movegen.Square(rank*other.Files() + file)
	}
	return images
}

type span struct{ first, last int }

func (s span) project(at int, onto span, limit int) int {
	if s.first < s.last {
		at = onto.first + int(math.Round(float64((at-s.first)*(onto.last-onto.first))/float64(s.last-s.first)))
	}
	return min(max(at, 0), limit-1)
}

// footprint bounds the starting points of the pieces that another game has too.
func footprint(v, other *movegen.Variant) (files, ranks span) {
	files, ranks = span{v.Files(), 0}, span{v.Ranks(), 0}
	start := v.Start()
	for sq := range v.Files() * v.Ranks() {
		if piece := start.At(movegen.Square(sq)); piece != movegen.NoPiece && namesake(v, other, piece) != movegen.NoPiece {
			file, rank := sq%v.Files(), sq/v.Files()
			files, ranks = span{min(files.first, file), max(files.last, file)}, span{min(ranks.first, rank), max(ranks.last, rank)}
		}
	}
	return files, ranks
}
