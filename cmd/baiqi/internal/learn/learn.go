// Package learn improves a game's weights by generations of self-play, training and a gating match.
package learn

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"time"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/selfplay"
	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/train"
	"github.com/baiqi-engine/baiqi/internal/safefile"
)

// Config is how to learn. All of it but the game may change from one run to the next.
type Config struct {
	Dir   string
	Start *eval.Weights // generation 0, if the folder is new

	Play        selfplay.Config // its game, nodes, levelling, threads and warnings; and the shard for PlayShard
	Train       train.Config    // its network, epochs, learning rate and target; and From, if a related game's network is to beat generation 0
	Policy      int             // the width of a policy to train too; 0 for that of the best weights, if they have one
	Games       uint64          // of self-play in each generation
	GateGames   uint64
	GateTime    time.Duration // for a move, when the gate compares two architectures
	Window      uint64        // train on the latest generations that have so many positions
	Generations int           // stop after so many; 0 for no limit

	Progress func(stage string, done, total int)
	Finished func(Generation)
}

type learner struct {
	*Config
	folder
	log history
}

// Run goes on from where the folder's last run stopped. Cancelling the context keeps all work, and is no error.
func Run(ctx context.Context, c Config) (err error) {
	l, err := open(&c)
	if err != nil {
		return err
	}
	lock, err := safefile.Lock(l.path(lockName))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()
	// Another run may have ended since the log was read, or crashed before it had published.
	if l.log, err = l.readLog(); err != nil {
		return err
	}
	if err := l.publish(); err != nil {
		return err
	}
	for count := 0; count < c.Generations || c.Generations == 0; count++ {
		if !l.log.awaitsGate() {
			if err := l.raiseCandidate(ctx); err != nil || ctx.Err() != nil {
				return err
			}
		}
		if err := l.teachPolicy(ctx); err != nil || ctx.Err() != nil {
			return err
		}
		if err := l.gate(ctx); err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

// PlayShard plays a part of the next generation's self-play, which Run then finds done.
func PlayShard(ctx context.Context, c Config) (selfplay.Tally, error) {
	l, err := open(&c)
	if err != nil {
		return selfplay.Tally{}, err
	}
	if l.log.awaitsGate() {
		return selfplay.Tally{}, fmt.Errorf("generation %d still awaits its gate: finish it first, without --shard", len(l.log))
	}
	return l.selfPlay(ctx, fmt.Sprintf("shard-%d", c.Play.Shard+1))
}

// open refuses bad settings before any time is spent, and gives a new folder its generation 0.
func open(c *Config) (l *learner, err error) {
	l = &learner{Config: c, folder: folder(c.Dir)}
	if c.Games < 2 || c.GateGames < 2 || c.GateTime <= 0 || c.Generations < 0 {
		return nil, errors.New("the games and the gate's games are at least 2, the gate's time is above 0, and the generations are not negative")
	}
	// A folder keeps its generation 0, so none is begun while the weights to begin with are in doubt.
	if c.Train.From != "" {
		origin := train.Config{Variant: c.Play.Variant, From: c.Train.From, Catalog: c.Train.Catalog, RateScale: 1, Threads: 1}
		if err := origin.Check(); err != nil {
			return nil, err
		}
	}
	if c.Policy != 0 {
		policy := train.Config{Variant: c.Play.Variant, Policy: c.Policy, RateScale: 1, Threads: 1}
		if err := policy.Check(); err != nil {
			return nil, err
		}
	}
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return nil, err
	}
	if err := l.begin(c.Start, c.Play.Variant); err != nil {
		return nil, err
	}
	if l.log, err = l.readLog(); err != nil {
		return nil, err
	}
	training, err := l.training()
	if err != nil {
		return nil, err
	}
	training.Data = []string{l.games(len(l.log)+1, ownGames)}
	return l, training.Check()
}

// selfPlay has the best weights play the next generation's games, less those that any of its files has.
func (l *learner) selfPlay(ctx context.Context, part string) (selfplay.Tally, error) {
	number := len(l.log) + 1
	c, err := l.playing(l.log.champion(), number, "self-play", l.Games)
	if err != nil {
		return selfplay.Tally{}, err
	}
	if c.Path = l.games(number, part); part == ownGames {
		if c.Elsewhere, err = l.gameFiles(number); err != nil {
			return selfplay.Tally{}, err
		}
	}
	return selfplay.Run(ctx, c)
}

// playing returns the settings for a stage in which one generation's weights play.
func (l *learner) playing(player, number int, stage string, games uint64) (c selfplay.Config, err error) {
	c = l.Play
	if c.Weights, err = eval.Load(l.weights(player)); err != nil {
		return c, err
	}
	// The seed follows from the weights, so that a new folder begun from trained ones does not repeat their openings.
	file, err := os.ReadFile(l.weights(player))
	seed := fnv.New64a()
	fmt.Fprint(seed, stage, number, string(file))
	c.Seed, c.Games = seed.Sum64(), games
	c.Progress = func(t selfplay.Tally) {
		l.Progress(fmt.Sprintf("generation %d: %s", number, stage), int(t.Games), int((games+c.Shards-1)/c.Shards))
	}
	return c, err
}

// gate matches the last candidate against the best weights, and keeps it if it scores more than half.
// Its games are as good as any to learn from, so a long match costs little.
func (l *learner) gate(ctx context.Context) error {
	g := &l.log[len(l.log)-1]
	c, err := l.playing(g.Number, g.Number, "gate", l.GateGames&^1)
	if err != nil {
		return err
	}
	if c.Rival, err = eval.Load(l.weights(l.log.champion())); err != nil {
		return err
	}
	// Equal nodes are fair under any load, but only between weights of equal speed.
	if c.Path = l.games(g.Number, gateGames); c.Weights.Architecture() != c.Rival.Architecture() || c.Weights.PolicyWidth() != c.Rival.PolicyWidth() {
		c.MoveTime = l.GateTime
	}
	played, err := selfplay.Run(ctx, c)
	if err != nil || ctx.Err() != nil {
		return err
	}
	g.Gate = newGate(l.log.champion(), played, c.MoveTime > 0)
	if err := l.writeLog(l.log); err != nil {
		return err
	}
	l.Finished(*g)
	return l.publish()
}

// publish brings the folder into line with the log: the best weights under their name, and no games from before the window.
func (l *learner) publish() error {
	best, err := os.ReadFile(l.weights(l.log.champion()))
	if err != nil {
		return err
	}
	if err := safefile.Replace(l.path(bestName), best); err != nil {
		return err
	}
	for number := range l.log.windowStart(0, l.Window) {
		if err := l.removeGames(number); err != nil {
			return err
		}
	}
	return nil
}
