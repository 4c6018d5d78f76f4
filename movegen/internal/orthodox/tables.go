package orthodox

import (
	"math/rand/v2"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
)

// leaper is a magic bitboard for a piece with at most four points that block it.
type leaper struct {
	gates   bitboard
	magic   uint64
	attacks [16]bitboard
}

func (l *leaper) index(occupied bitboard) uint64 {
	// Gates lie too close together for the two words to share a bit.
	return (occupied.lo&l.gates.lo | occupied.hi&l.gates.hi) * l.magic >> 60
}

func (l *leaper) on(occupied bitboard) bitboard { return l.attacks[l.index(occupied)] }

type tables struct {
	sliderTables

	horse, horseSources [slots]leaper
	elephant            [2][slots]leaper
	steps, stepSources  [pieceCodes][slots]bitboard // of generals, advisors and soldiers

	lines     [slots]bitboard        // a point's rank and file
	between   [slots][slots]bitboard // from a point: the way to a slider, or the leg of a horse
	influence [slots]bitboard        // the points that bear on whether a point is attacked
	palace    [2]bitboard
	home      [2]bitboard
}

// leap is one route of a leaper, seen from either end.
type leap struct{ gate, end bitboard }

func (t *tables) build(spec *definition.Spec) {
	t.buildSliders()
	random := rand.New(rand.NewPCG(1, 1))
	var arrivals [points][]leap
	for from := range spec.Points() {
		for side := range board.Color(2) {
			for _, kind := range []board.Piece{general, advisor, soldier} {
				piece := kind | board.Piece(side)
				for _, route := range spec.Routes[piece][from] {
					t.steps[piece][from] = t.steps[piece][from].or(singles[route.To])
					t.stepSources[piece][route.To] = t.stepSources[piece][route.To].or(singles[from])
				}
			}
			t.elephant[side][from] = newLeaper(leapsOf(spec.Routes[elephant|board.Piece(side)][from]), random)
			if spec.Zone(definition.Palace, side)[from] {
				t.palace[side] = t.palace[side].or(singles[from])
			}
		}
		t.horse[from] = newLeaper(leapsOf(spec.Routes[horse][from]), random)
		for _, route := range spec.Routes[horse][from] {
			leg := singles[route.Between[0]]
			arrivals[route.To] = append(arrivals[route.To], leap{leg, singles[from]})
			t.between[route.To][from] = leg
		}
		for _, route := range spec.Routes[chariot][from] {
			t.lines[from] = t.lines[from].or(singles[route.To])
			for _, sq := range route.Between {
				t.between[from][route.To] = t.between[from][route.To].or(singles[sq])
			}
		}
	}
	for sq := range spec.Points() {
		sources := newLeaper(arrivals[sq], random)
		t.horseSources[sq] = sources
		t.influence[sq] = t.lines[sq].or(sources.gates).or(sources.attacks[0])
	}
	t.home = [2]bitboard{{lo: everywhere.lo}, {hi: everywhere.hi}}
}

func leapsOf(routes []definition.Route) []leap {
	leaps := make([]leap, len(routes))
	for i, route := range routes {
		leaps[i] = leap{singles[route.Between[0]], singles[route.To]}
	}
	return leaps
}

// newLeaper tries sparse multipliers until one gives each pattern of gates a slot of its own.
func newLeaper(leaps []leap, random *rand.Rand) leaper {
	var l leaper
	for _, leap := range leaps {
		l.gates = l.gates.or(leap.gate)
	}
	patterns := []bitboard{{}}
	for gates := l.gates; gates.any(); gates = gates.rest() {
		for _, pattern := range patterns {
			patterns = append(patterns, pattern.or(singles[gates.first()]))
		}
	}
	for !l.separates(patterns) {
		l.magic = random.Uint64() & random.Uint64() & random.Uint64()
	}
	for _, pattern := range patterns {
		attacks := &l.attacks[l.index(pattern)]
		for _, leap := range leaps {
			if !leap.gate.meets(pattern) {
				*attacks = attacks.or(leap.end)
			}
		}
	}
	return l
}

func (l *leaper) separates(patterns []bitboard) bool {
	var taken uint16
	for _, pattern := range patterns {
		slot := uint16(1) << l.index(pattern)
		if taken&slot != 0 {
			return false
		}
		taken |= slot
	}
	return true
}
