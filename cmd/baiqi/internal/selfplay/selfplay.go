// Package selfplay makes training data by having the engine play itself.
package selfplay

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match/stats"
	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/tablebase"
	"github.com/baiqi-engine/baiqi/internal/corpus"
	"github.com/baiqi-engine/baiqi/internal/safefile"
	"github.com/baiqi-engine/baiqi/movegen"
)

// Config is one run.
type Config struct {
	Variant *movegen.Variant
	Weights *eval.Weights // nil for the built-in ones
	// Rival, if not nil, makes the run a match as well. Games 2N and 2N+1 then share an opening, and Weights has Red in the first.
	Rival  *eval.Weights
	Tables *tablebase.Set // nil for the built-in ones
	Path   string
	// Elsewhere names more files, such as other shards', whose games count as played.
	Elsewhere []string
	Seed      uint64
	Games     uint64 // numbered from 0, over all shards
	// This run plays the games whose number leaves Shard when divided by Shards.
	Shard, Shards uint64
	Nodes         uint64
	MoveTime      time.Duration // if not zero, limits each search in place of Nodes
	Level         bool          // the side that an opening favours plays at random until it no longer does
	Uneven        bool          // either side plays at random until the other leads
	// ShortShare of the games are stopped in the middlegame, and stored as drawn. A match has none.
	ShortShare float64
	Threads    int

	Progress func(Tally) // is told of each game
	Warn     func(error) // is told of damaged data
}

// Tally counts the run's games that are stored.
type Tally struct {
	Games, Positions uint64
	Red, Black       uint64      // wins
	Pairs            stats.Pairs // what Weights took from Rival
}

// ledger knows which of a run's games are stored.
type ledger struct {
	Tally
	results map[uint64]int8 // by the game's number
}

func (l *ledger) add(game *corpus.Game) {
	if _, known := l.results[game.Index]; known {
		return
	}
	l.results[game.Index] = game.Result
	l.Games++
	l.Positions += uint64(game.Positions())
	l.Red += uint64(max(game.Result, 0))
	l.Black += uint64(max(-game.Result, 0))
	if _, paired := l.results[game.Index^1]; paired {
		l.Pairs[2+l.results[game.Index&^1]-l.results[game.Index|1]]++
	}
}

// run is what a run's threads share.
type run struct {
	*Config
	mutex  sync.Mutex
	stored ledger
	file   *safefile.Log
	next   uint64
}

// Run appends the games that the file still lacks. Cancelling the context keeps every finished one, and is no error.
func Run(ctx context.Context, c Config) (tally Tally, err error) {
	r := &run{Config: &c, stored: ledger{results: map[uint64]int8{}}, next: c.Shard}
	if r.file, err = safefile.OpenLog(c.Path); err != nil {
		return tally, err
	}
	defer func() { err = errors.Join(err, r.file.Close()) }()
	if err := r.resume(); err != nil {
		return tally, err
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
		return r.stored.Tally, nil
	}
	return r.stored.Tally, context.Cause(working)
}

func (r *run) playAll(ctx context.Context) error {
	table, err := newTable(r.Config)
	if err != nil {
		return err
	}
	defer table.close()
	for index, ok := r.claim(); ok; index, ok = r.claim() {
		game, err := table.play(ctx, index)
		if err == nil {
			err = r.store(game)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) claim() (index uint64, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for played := true; played; r.next += r.Shards {
		index = r.next
		_, played = r.stored.results[index]
	}
	return index, index < r.Games
}

func (r *run) store(game *corpus.Game) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if _, err := r.file.Write(game.Encode()); err != nil {
		return err
	}
	r.stored.add(game)
	r.Progress(r.stored.Tally)
	return nil
}

// resume notes the games of this seed that are stored, and cuts off a torn last record. An empty file gets its header.
func (r *run) resume() error {
	for _, path := range r.Elsewhere {
		if _, err := r.note(path); err != nil {
			return err
		}
	}
	intact, err := r.note(r.Path)
	if err != nil {
		return err
	}
	if intact == 0 {
		_, err = r.file.Write(corpus.Header{Game: r.Variant.Name(), Identity: r.Variant.Identity()}.Encode())
		return err
	}
	return r.file.Truncate(intact)
}

func (r *run) note(path string) (intact int64, err error) {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return 0, err
	}
	return corpus.ReadFile(path, corpus.Header{Game: r.Variant.Name(), Identity: r.Variant.Identity()}, func(record corpus.Record) {
		if record.Seed == r.Seed {
			r.stored.add(record.Game)
		}
	}, r.Warn)
}
