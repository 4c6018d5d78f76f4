package tune

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baiqi-engine/baiqi/internal/param"
)

// deal gives each of the tried settings to one side, by the toss of a coin. The others then
// cancel out in a setting's score, so every pair of games counts in full for them all.
func (p *pairing) deal(s *State) {
	random := p.random(s.Seed)
	p.settings, p.holders = [2]string{s.Base, s.Base}, map[string]int{}
	for _, setting := range param.Split(s.Try) {
		side := random.IntN(2)
		p.settings[side] += " " + setting
		p.holders[setting] = side
	}
}

// credit counts a pair for each setting, as the side that held it fared.
func (s *State) credit(holders map[string]int, halfPoints int) {
	for setting, side := range holders {
		pairs := s.Screened[setting]
		pairs[[2]int{halfPoints, len(pairs) - 1 - halfPoints}[side]]++
		s.Screened[setting] = pairs
	}
}

// checkDistinct refuses two values for one parameter, of which a side could hold only one.
func checkDistinct(settings []string) error {
	var names []string
	for _, setting := range settings {
		name, _, _ := strings.Cut(setting, "=")
		if slices.Contains(names, strings.ToLower(name)) {
			return fmt.Errorf("a screening takes one value for each parameter, and %s has two", name)
		}
		names = append(names, strings.ToLower(name))
	}
	return nil
}
