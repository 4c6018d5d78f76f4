package train

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/baiqi-engine/baiqi/internal/corpus"
)

// The data stays on disk as games, in which a position takes a few bytes. An epoch shuffles extents of
// consecutive games, replays a pool of them at a time into samples, and shuffles those.
const (
	extentSize = 4096 // positions, at least

	// One game in so many is held out. Whole games, because a game's positions resemble each other.
	heldOutShare = 32
	// A policy's sample is about so many times as large as an evaluation's.
	policyBulk = 8
	// heldOutSize is enough positions to measure a loss by. They come from the first files.
	heldOutSize = 100_000
)

// poolExtents bounds the memory. Tests lower it.
var poolExtents = 256

func isHeldOut(game int) bool { return game%heldOutShare == 1 }

// extent is where some consecutive games lie.
type extent struct {
	path              string
	start, end        int64
	firstGame         int // counted over all the files
	training, heldOut int // positions
}

// dataset is an index of the data files.
type dataset struct {
	extents   []extent
	positions int // to train on
	poolSize  int // in extents
}

func indexData(c *Config) (*dataset, error) {
	d, games, heldOut := &dataset{poolSize: poolExtents}, 0, 0
	if c.Policy > 0 {
		d.poolSize = max(1, poolExtents/policyBulk)
	}
	for _, path := range c.Data {
		_, err := corpus.ReadFile(path, corpus.Header{Game: c.Variant.Name(), Identity: c.Variant.Identity()}, func(r corpus.Record) {
			last := len(d.extents) - 1
			if last < 0 || d.extents[last].path != path || d.extents[last].end != r.Start || d.extents[last].training >= extentSize {
				d.extents, last = append(d.extents, extent{path: path, start: r.Start, firstGame: games}), last+1
			}
			e, positions := &d.extents[last], r.Positions()
			if c.Policy > 0 {
				positions = len(r.Turns)
			}
			if e.end = r.End; isHeldOut(games) {
				e.heldOut, heldOut = e.heldOut+positions, heldOut+positions
			} else {
				e.training, d.positions = e.training+positions, d.positions+positions
			}
			games++
		}, c.Warn)
		if err != nil {
			return nil, err
		}
	}
	if d.positions == 0 || heldOut == 0 {
		return nil, fmt.Errorf("%d games are too few to train on", games)
	}
	return d, nil
}

// pools divides an epoch's extents, in an order that depends only on its number, into pools of about one size.
func (d *dataset) pools(epoch int) [][]extent {
	extents := slices.Clone(d.extents)
	shuffle(extents, rand.New(rand.NewPCG(uint64(epoch), 0)))
	count := (len(extents) + d.poolSize - 1) / d.poolSize
	return slices.Collect(slices.Chunk(extents, (len(extents)+count-1)/count))
}

func (d *dataset) heldOutExtents() []extent {
	count := 0
	for positions := 0; count < len(d.extents) && positions < heldOutSize; count++ {
		positions += d.extents[count].heldOut
	}
	return d.extents[:count]
}

func shuffle[T run | extent](s []T, random *rand.Rand) {
	random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}
