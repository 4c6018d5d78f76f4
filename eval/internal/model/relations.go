package model

import (
	"math/bits"

	"github.com/baiqi-engine/baiqi/movegen"
)

// termLevels is how many counts of a term a network tells apart. Higher ones share the last.
const termLevels = 64

// relationShape returns the kinds of a game's relations, and the rows that each has. Where its generator
// lists none, each side's count of each linear term is one: a network is slow to find liberties or a formation in placements alone.
func relationShape(v *movegen.Variant, s Shape) (kinds, rows int, fromTerms bool) {
	if kinds = v.RelationKinds(); kinds > 0 {
		return kinds, 1, false
	}
	return 2 * s.Terms, termLevels, true
}

// Relater lists the rows of positions' relations. It lists them afresh: a move changes so many that keeping them up to date would cost as much.
type Relater struct {
	features  *FeatureSet
	relations []movegen.Relation
	counts    movegen.Counts
	regions   []movegen.Region
}

// NewRelater returns a relater for one goroutine.
func (f *FeatureSet) NewRelater() Relater {
	return Relater{features: f, relations: make([]movegen.Relation, 0, Squares), regions: make([]movegen.Region, 0, f.regionKinds)}
}

// AppendRows appends the rows of a position's relations, as a view has them, each times a stride.
func (r *Relater) AppendRows(rows []int32, p *movegen.Position, v *View, stride int) []int32 {
	if r.features.relatesTerms {
		p.Measure(&r.counts)
		for side := range r.counts {
			first := v.relations + (side^v.swap)*termLevels
			for term, count := range r.counts[side][:r.features.Terms] {
				rows = append(rows, int32((first+2*term*termLevels+min(int(count), termLevels-1))*stride))
			}
		}
		if r.features.Regions {
			return r.appendRegions(rows, p, v, stride)
		}
		return rows
	}
	r.relations = p.Relations(r.relations[:0])
	for _, relation := range r.relations {
		rows = append(rows, int32(v.Relation(relation)*stride))
	}
	return rows
}

// appendRegions appends a row for each region's size, and one for each point of those that are located. Their kinds follow the terms'.
func (r *Relater) appendRegions(rows []int32, p *movegen.Position, v *View, stride int) []int32 {
	f := r.features
	r.regions = p.Regions(r.regions[:0])
	for _, region := range r.regions {
		sizes := v.relations + (2*f.Terms+int(region.Kind)^v.swap)*termLevels
		rows = append(rows, int32((sizes+bits.OnesCount64(region.Points)%termLevels)*stride))
		if int(region.Kind) >= f.locatedKinds {
			continue
		}
		places := sizes + f.regionKinds*termLevels
		for points := region.Points; points != 0; points &= points - 1 {
			rows = append(rows, int32((places+int(v.images[bits.TrailingZeros64(points)]))*stride))
		}
	}
	return rows
}

// Through returns the view of a board whose points have first been moved to their images.
func (v *View) Through(images []movegen.Square) View {
	turned := *v
	for sq, image := range images {
		turned.images[sq] = v.images[image]
	}
	return turned
}
