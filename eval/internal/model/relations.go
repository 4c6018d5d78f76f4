package model

import "github.com/baiqi-engine/baiqi/movegen"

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
}

// NewRelater returns a relater for one goroutine.
func (f *FeatureSet) NewRelater() Relater {
	return Relater{features: f, relations: make([]movegen.Relation, 0, Squares)}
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
		return rows
	}
	r.relations = p.Relations(r.relations[:0])
	for _, relation := range r.relations {
		rows = append(rows, int32(v.Relation(relation)*stride))
	}
	return rows
}
