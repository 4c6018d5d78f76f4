package tune

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match/stats"
	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/opening"
	"github.com/baiqi-engine/baiqi/internal/param"
	"github.com/baiqi-engine/baiqi/internal/safefile"
	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	stateFormat  = "baiqi tune"
	stateVersion = 1
	maxStateSize = 1 << 20
)

// Terms are what the games of one run have in common.
type Terms struct {
	Conditions
	Only []string `json:"-"` // the parameters and groups to tune, unless there is a setting to try
}

// Conditions are the terms that a state keeps as they are given.
type Conditions struct {
	Base      string        `json:"base,omitempty"`   // settings for both sides, over the game's own
	Try       string        `json:"try,omitempty"`    // settings for the first side, which make the run a test
	Screen    bool          `json:"screen,omitempty"` // each of those is instead measured by itself
	Nodes     uint64        `json:"nodes,omitempty"`
	Time      time.Duration `json:"time_ns,omitempty"`
	Increment time.Duration `json:"increment_ns,omitempty"`
	Seed      uint64        `json:"seed"`

	Level opening.Levelling `json:"level,omitempty"`
}

// State is how far a run has come.
type State struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Game    string `json:"game"`
	Conditions
	Openings int                    `json:"openings"` // that have been begun
	Pairs    stats.Pairs            `json:"pairs"`
	Values   map[string]float64     `json:"values,omitempty"`   // of the tuned parameters
	Screened map[string]stats.Pairs `json:"screened,omitempty"` // by setting
}

func newState(t Terms, v *movegen.Variant) (*State, error) {
	s := &State{Format: stateFormat, Version: stateVersion, Game: v.Name(), Conditions: t.Conditions, Values: map[string]float64{}, Screened: map[string]stats.Pairs{}}
	start, err := param.Parse(v.Tuning(), t.Base, t.Try)
	if err == nil && t.Screen {
		err = checkDistinct(param.Split(t.Try))
	}
	if err != nil || t.Try != "" {
		return s, err
	}
	chosen, err := choose(t.Only)
	for _, p := range chosen {
		s.Values[p.Name] = float64(p.Of(start))
	}
	return s, err
}

// tuned yields the parameters that SPSA moves, in the table's order, with their values.
func (s *State) tuned() iter.Seq2[param.Parameter, float64] {
	return func(yield func(param.Parameter, float64) bool) {
		for _, p := range param.All() {
			if value, ok := s.Values[p.Name]; ok && !yield(p, value) {
				return
			}
		}
	}
}

// Settings returns the tuned values, as a definition's tuning key takes them.
func (s *State) Settings() string {
	var settings []string
	for p, value := range s.tuned() {
		settings = append(settings, p.Setting(int(math.Round(within(p, value)))))
	}
	return strings.Join(settings, " ")
}

// resume takes over a stored state, if there is one. It refuses that of another run.
func (s *State) resume(path string) error {
	data, err := safefile.ReadFile(path, maxStateSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	stored := State{Screened: map[string]stats.Pairs{}}
	names := func(s *State) []string { return slices.Sorted(maps.Keys(s.Values)) }
	switch err := json.Unmarshal(data, &stored); {
	case err != nil:
		return fmt.Errorf("it is damaged, or no state of baiqi tune: %w", err)
	case stored.Format != stateFormat:
		return errors.New("it is no state of baiqi tune")
	case stored.Version > stateVersion:
		return fmt.Errorf("it has version %d, and this program reads version %d", stored.Version, stateVersion)
	case !stored.hasCounts():
		return errors.New("it is damaged: a count is negative, or missing")
	case stored.Game != s.Game || stored.Conditions != s.Conditions:
		return fmt.Errorf("it belongs to another run, of %s with %+v", stored.Game, stored.Conditions)
	case !slices.Equal(names(&stored), names(s)):
		return fmt.Errorf("it belongs to a run with --only %s", strings.Join(names(&stored), ","))
	}
	*s = stored
	return nil
}

func (s *State) hasCounts() bool {
	for _, pairs := range append(slices.Collect(maps.Values(s.Screened)), s.Pairs) {
		if slices.Min(pairs[:]) < 0 {
			return false
		}
	}
	return s.Openings >= 0 && s.Screened != nil
}

func (s *State) save(path string) error {
	data, err := json.MarshalIndent(s, "", "\t")
	if err != nil {
		return err
	}
	return safefile.Replace(path, append(data, '\n'))
}
