package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/internal/safefile"
	"github.com/baiqi-engine/baiqi/movegen"
)

const (
	// An epoch has at least so many batches, within these sizes.
	leastBatches, smallestBatch, largestBatch = 256, 256, 8192
	// Each thread has a gradient of its own, and more would only add to the work of summing them.
	maxThreads = 8

	// The learning rate rises over some steps, and falls along half a cosine to a share of its height.
	warmUpSteps = 32
	finalRate   = 0.02

	checkpointInterval = time.Minute
)

// learner is a kind of model. Its weights, which evaluate positions, are sums of its parameters, which the optimiser moves.
type learner interface {
	blocks() []*block // of parameters, in a checkpoint's order
	rate() float32
	// initialise readies the parameters for a first step on the runs.
	initialise(runs []run)
	// expand computes the weights from the parameters.
	expand()
	newEncoder() encoder
	newPass(thread int) pass
	// update does one thread's share of moving the parameters against the passes' gradients, and the weights with them.
	update(s step, thread, threads int)
	export(m *model.Model)
}

// pass is one thread's work on a batch.
type pass interface {
	// sweep returns the sum of a run's losses. If it is to learn, it adds to the thread's gradient.
	sweep(r run, learn bool) float32
}

type trainer struct {
	learner
	config       *Config
	architecture model.Architecture // zero but for an NNUE
	kept         model.Model        // the part of the weights that is not trained
	passes       []pass
	mark
}

func newTrainer(c *Config) (t *trainer, err error) {
	if err := c.checkRanges(); err != nil {
		return nil, err
	}
	t, threads := &trainer{config: c}, min(c.Threads, maxThreads)
	if c.Policy != 0 {
		err = t.beginPolicy(threads)
	} else {
		err = t.beginEvaluation(threads)
	}
	if err != nil {
		return nil, err
	}
	for thread := range threads {
		t.passes = append(t.passes, t.newPass(thread))
	}
	return t, nil
}

func (t *trainer) beginPolicy(threads int) error {
	c := t.config
	var m *model.Model
	var err error
	if c.From == "" {
		m, err = ownModel(c.Variant)
	} else {
		m, err = modelOf(c.From, cmp.Or(c.Catalog, movegen.Builtin()))
	}
	if err != nil {
		return err
	}
	if err := m.Check(c.Variant); err != nil {
		return fmt.Errorf("%s: a policy is added to the game's own weights: %w", c.From, err)
	}
	t.kept = *m
	t.learner, err = newPolicyLearner(c.Variant, c.Policy, m.Policy, threads)
	return err
}

func (t *trainer) beginEvaluation(threads int) (err error) {
	c := t.config
	var from *origin
	if c.From != "" {
		if from, err = loadOrigin(c); err != nil {
			return err
		}
		t.architecture, t.kept.Policy = from.Architecture, from.policyFor(c.Variant)
		if from.variant.Identity() != c.Variant.Identity() {
			// The rest may rely on what only that game has.
			t.architecture = model.Architecture{Width: from.Width, OutputBuckets: from.OutputBuckets, RelationWidth: from.RelationWidth}
			regions, _ := c.Variant.RegionKinds()
			t.architecture.Regions = from.Regions && regions > 0
		}
	}
	if c.Network != "" {
		if t.architecture, err = model.ParseArchitecture(c.Network); err != nil {
			return err
		}
	}
	if t.architecture.Width == 0 {
		t.learner = newLinearLearner(c.Variant, threads)
		return nil
	}
	nnue, err := newNNUELearner(c.Variant, t.architecture, threads)
	if t.learner = nnue; err != nil || from == nil {
		return err
	}
	return nnue.adopt(c.Variant, from)
}

func (t *trainer) plan(data *dataset) plan {
	c, parameters := t.config, 0
	for _, b := range t.blocks() {
		parameters += len(b.parameters)
	}
	var options string
	if t.architecture.Width > 0 {
		_, options, _ = strings.Cut(t.architecture.String(), ",")
	}
	if c.Target.Discount != 0 {
		options += fmt.Sprint(";", c.Target.Discount)
	}
	return plan{
		basicPlan{
			c.Variant.Identity(), uint64(data.positions), uint64(parameters),
			uint32(t.architecture.Width), uint32(c.Epochs), uint32(c.Target.Horizon), c.Target.ResultShare, c.RateScale,
		},
		refinements{crc32.ChecksumIEEE([]byte(options)), c.Target.TrustDraws},
	}
}

// train stops only between pools, whose order depends only on the epoch's number, so that a resumed run is the same run.
func (t *trainer) train(ctx context.Context) error {
	c := t.config
	data, err := indexData(c)
	if err != nil {
		return err
	}
	checkpoint, plan := c.Out+".checkpoint", t.plan(data)
	if t.mark, err = loadCheckpoint(checkpoint, plan, t.blocks()); err != nil {
		return err
	}
	heldOut, err := (&loader{config: c, learner: t.learner, heldOut: true}).load(data.heldOutExtents(), 0)
	if err != nil {
		return err
	}
	pools, saved := &loader{config: c, learner: t.learner}, time.Now()
	for t.epoch < c.Epochs {
		if ctx.Err() != nil || time.Since(saved) > checkpointInterval {
			if err := saveCheckpoint(checkpoint, plan, t.mark, t.blocks()); err != nil || ctx.Err() != nil {
				return err
			}
			saved = time.Now()
		}
		ended, err := t.learnPool(data, pools)
		if err == nil && ended {
			err = t.endEpoch(data, heldOut)
		}
		if err != nil {
			return err
		}
	}
	if err := os.Remove(checkpoint); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// learnPool trains on the next pool, and reports whether that was the epoch's last.
func (t *trainer) learnPool(data *dataset, l *loader) (ended bool, err error) {
	pools, done := data.pools(t.epoch), 0
	if t.pool >= len(pools) {
		return false, errDamagedCheckpoint
	}
	for _, pool := range pools[:t.pool] {
		for _, e := range pool {
			done += e.training
		}
	}
	runs, err := l.load(pools[t.pool], uint64(t.epoch)<<32|uint64(t.pool))
	if err != nil {
		return false, err
	}
	if t.steps == 0 {
		t.initialise(runs)
	}
	t.expand()
	for batchSize := min(max(data.positions/leastBatches, smallestBatch), largestBatch); len(runs) > 0; {
		t.config.Progress(Progress{Epoch: t.epoch + 1, Done: done, Positions: data.positions})
		count, size := 0, 0
		for ; count < len(runs) && size < batchSize; count++ {
			size += len(runs[count].samples)
		}
		t.loss += t.sweep(runs[:count], true)
		t.steps++
		s := newStep(t.steps, t.learningRate(float64(done)/float64(data.positions)))
		parallel(len(t.passes), func(thread int) { t.update(s, thread, len(t.passes)) })
		runs, done = runs[count:], done+size
	}
	t.pool++
	return t.pool == len(pools), nil
}

func (t *trainer) learningRate(ofEpoch float64) float32 {
	elapsed := (float64(t.epoch) + ofEpoch) / float64(t.config.Epochs)
	share := min(1, float64(t.steps)/warmUpSteps) * (finalRate + (1-finalRate)*(1+math.Cos(math.Pi*elapsed))/2)
	return t.config.RateScale * t.rate() * float32(share)
}

func (t *trainer) endEpoch(data *dataset, heldOut []run) error {
	if err := t.writeWeights(); err != nil {
		return err
	}
	size := 0
	for _, r := range heldOut {
		size += len(r.samples)
	}
	t.config.Progress(Progress{t.epoch + 1, data.positions, data.positions, t.loss / float64(data.positions), t.sweep(heldOut, false) / float64(size)})
	t.mark = mark{epoch: t.epoch + 1, steps: t.steps}
	return nil
}

func (t *trainer) writeWeights() error {
	m := t.kept
	m.Game, m.Identity = t.config.Variant.Name(), t.config.Variant.Identity()
	t.expand()
	t.export(&m)
	file, err := m.Encode()
	if err != nil {
		return err
	}
	return safefile.Replace(t.config.Out, file)
}

// sweep shares runs out among the threads, and returns the sum of their losses.
func (t *trainer) sweep(runs []run, learn bool) (total float64) {
	threads := len(t.passes)
	losses := make([]float64, threads)
	parallel(threads, func(thread int) {
		var loss float64
		for _, r := range runs[thread*len(runs)/threads : (thread+1)*len(runs)/threads] {
			loss += float64(t.passes[thread].sweep(r, learn))
		}
		losses[thread] = loss
	})
	for _, loss := range losses {
		total += loss
	}
	return total
}

func parallel(threads int, work func(thread int)) {
	var others sync.WaitGroup
	for thread := 1; thread < threads; thread++ {
		others.Go(func() { work(thread) })
	}
	work(0)
	others.Wait()
}
