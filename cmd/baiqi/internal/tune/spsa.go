package tune

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/baiqi-engine/baiqi/internal/param"
)

// Spall's exponents, by which steps and perturbations shrink, and the part of a run that keeps the first steps from being wild.
const stepDecay, perturbationDecay, stability = 0.602, 0.101, 0.1

// lastPerturbation is a part of a parameter's range. A run of some thousand pairs cannot see a finer one.
const lastPerturbation = 0.1

// gains are the sizes of one iteration of SPSA, in parts of each parameter's range.
type gains struct{ perturbation, step float64 }

func newGains(iteration, iterations int, rate float64) gains {
	k, n := float64(iteration+1), float64(iterations)
	wider := math.Pow(n/k, perturbationDecay)
	longer := math.Pow((stability*n+n)/(stability*n+k), stepDecay)
	return gains{lastPerturbation * wider, lastPerturbation * rate * longer / wider}
}

// perturb moves every tuned parameter up for one side and down for the other, each at random. So one pair of games says a little about them all.
func (p *pairing) perturb(s *State, g gains) {
	random := p.random(s.Seed)
	p.steps = map[string]float64{}
	for parameter, value := range s.tuned() {
		span := float64(parameter.Max-parameter.Min) * float64(2*random.IntN(2)-1)
		p.steps[parameter.Name] = span * g.step
		// Rounding at random lets a whole number be tuned by fractions.
		dither := random.Float64()
		for side, offset := range [2]float64{span * g.perturbation, -span * g.perturbation} {
			p.settings[side] += " " + parameter.Setting(int(math.Floor(within(parameter, value+offset)+dither)))
		}
	}
}

// step moves the values toward the side that won.
func (s *State) step(steps map[string]float64, wins int) {
	for parameter, value := range s.tuned() {
		s.Values[parameter.Name] = within(parameter, value+steps[parameter.Name]*float64(wins))
	}
}

func within(p param.Parameter, value float64) float64 {
	return min(max(value, float64(p.Min)), float64(p.Max))
}

// choose returns the parameters that have one of some names, or are in a group that has.
func choose(names []string) (chosen []param.Parameter, _ error) {
	for _, name := range names {
		before := len(chosen)
		for _, p := range param.All() {
			if strings.EqualFold(name, p.Name) || strings.EqualFold(name, p.Group) {
				chosen = append(chosen, p)
			}
		}
		if len(chosen) == before {
			return nil, fmt.Errorf("the search has no parameter or group %.40q: baiqi tune --list names them", name)
		}
	}
	return slices.Clip(chosen), nil
}
