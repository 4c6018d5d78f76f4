// Package tune plays pairs of games between two settings of the search's parameters, all in
// one process: to test one setting against another, to screen many at once, or to find a better one by SPSA.
package tune

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match/stats"
	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/internal/safefile"
	"github.com/baiqi-engine/baiqi/movegen"
)

// Config is one run. All but the terms may change when it is resumed.
type Config struct {
	Terms
	Variant *movegen.Variant
	Weights *eval.Weights // nil for the built-in ones
	Path    string        // of the state; "" to keep none
	Pairs   int
	Rate    float64     // of SPSA: the part of a perturbation by which one more win moves a value, at the end
	SPRT    *stats.SPRT // if not nil, ends a test as soon as it decides
	Threads int

	Progress func(*State)
}

// run is what a run's threads share.
type run struct {
	*Config
	mutex   sync.Mutex
	state   *State
	playing int // pairs
}

// Run plays the pairs that the state still lacks. Cancelling the context keeps every finished one, and is no error.
func Run(ctx context.Context, c Config) (_ *State, err error) {
	r := &run{Config: &c}
	if r.state, err = newState(c.Terms, c.Variant); err != nil {
		return nil, err
	}
	if c.Path != "" {
		lock, lockErr := safefile.Claim(c.Path)
		if lockErr != nil {
			return nil, lockErr
		}
		defer func() { err = errors.Join(err, lock.Close()) }()
		if err := r.state.resume(c.Path); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Path, err)
		}
	}
	working, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var threads sync.WaitGroup
	for range c.Threads {
		threads.Go(func() {
			if err := r.playAll(working); err != nil {
				fail(err)
			}
		})
	}
	if threads.Wait(); ctx.Err() != nil {
		return r.state, nil
	}
	return r.state, context.Cause(working)
}

func (r *run) playAll(ctx context.Context) error {
	table, err := newTable(r.Config)
	if err != nil {
		return err
	}
	defer table.close()
	for next, ok := r.claim(); ok; next, ok = r.claim() {
		halfPoints, err := table.playPair(ctx, next.opening, next.settings)
		if err == nil {
			err = r.record(next, halfPoints)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pairing is two settings, and what is to be learnt if the first wins.
type pairing struct {
	opening  int
	settings [2]string
	steps    map[string]float64 // by parameter, for each game that the first wins more than it loses
	holders  map[string]int     // by screened setting, which side has it
}

// random returns the pairing's own generator, so that a resumed run deals the same settings.
func (p *pairing) random(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(p.opening)))
}

func (r *run) claim() (next pairing, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	s := r.state
	begun := s.Pairs.Count() + r.playing
	if begun >= r.Pairs || r.SPRT != nil && r.SPRT.Verdict(s.Pairs) != stats.Undecided {
		return pairing{}, false
	}
	next = pairing{opening: s.Openings, settings: [2]string{s.Base + " " + s.Try, s.Base}}
	if s.Screen {
		next.deal(s)
	} else {
		next.perturb(s, newGains(begun, r.Pairs, r.Rate))
	}
	s.Openings++
	r.playing++
	return next, true
}

func (r *run) record(played pairing, halfPoints int) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.playing--
	r.state.Pairs[halfPoints]++
	r.state.step(played.steps, halfPoints-2)
	r.state.credit(played.holders, halfPoints)
	r.Progress(r.state)
	if r.Path == "" {
		return nil
	}
	return r.state.save(r.Path)
}
