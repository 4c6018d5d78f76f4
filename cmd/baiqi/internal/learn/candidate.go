package learn

import (
	"cmp"
	"context"
	"fmt"

	"github.com/baiqi-engine/baiqi/eval"
	"github.com/baiqi-engine/baiqi/eval/train"
)

// training returns the settings that make the next candidate. A network goes on from the
// latest of its architecture, kept or not: a near miss has still learnt from its data.
func (l *learner) training() (train.Config, error) {
	c, champion := l.Train, l.log.champion()
	c.Variant, c.Out, c.Threads, c.Warn = l.Play.Variant, l.weights(len(l.log)+1), l.Play.Threads, l.Play.Warn
	if c.From != "" && champion == 0 {
		if len(l.log) > 0 && l.log[len(l.log)-1].Network != "" {
			c.From = l.weights(len(l.log))
		}
		return c, nil
	}
	best, err := eval.Load(l.weights(champion))
	if err != nil {
		return c, err
	}
	if c.From = ""; best.Architecture() != "" {
		c.From, c.Network = l.weights(champion), cmp.Or(c.Network, best.Architecture())
	}
	for _, g := range l.log[champion:] {
		if g.Network == c.Network && c.Network != "" {
			c.From = l.weights(g.Number)
		}
	}
	return c, nil
}

// raiseCandidate plays the next generation's games, and trains its weights on the window.
func (l *learner) raiseCandidate(ctx context.Context) error {
	played, err := l.selfPlay(ctx, ownGames)
	if err != nil || ctx.Err() != nil {
		return err
	}
	c, err := l.training()
	if err != nil {
		return err
	}
	g := Generation{Number: len(l.log) + 1, Games: played.Games, Positions: played.Positions}
	last, trained, err := l.trainOnWindow(ctx, c, g, "training")
	if err != nil || !trained {
		return err
	}
	g.Window, g.Loss, g.HeldOutLoss = last.Positions, last.Loss, last.HeldOut
	candidate, err := eval.Load(c.Out)
	if err != nil {
		return err
	}
	g.Network = cmp.Or(c.Network, candidate.Architecture())
	l.log = append(l.log, g)
	return l.writeLog(l.log)
}

// teachPolicy trains the last candidate's policy, if it is to have one and that is still to do.
func (l *learner) teachPolicy(ctx context.Context) error {
	best, err := eval.Load(l.weights(l.log.champion()))
	if err != nil {
		return err
	}
	g := &l.log[len(l.log)-1]
	c := train.Config{
		Variant: l.Play.Variant, From: l.weights(g.Number), Out: l.weights(g.Number), Policy: cmp.Or(l.Policy, best.PolicyWidth()),
		Epochs: l.Train.Epochs, RateScale: l.Train.RateScale, Threads: l.Play.Threads, Warn: l.Play.Warn,
	}
	if c.Policy == 0 || g.PolicyLoss > 0 {
		return nil
	}
	last, trained, err := l.trainOnWindow(ctx, c, *g, "policy")
	if err != nil || !trained {
		return err
	}
	g.PolicyLoss = last.HeldOut
	return l.writeLog(l.log)
}

// trainOnWindow runs one stage of a generation's training, and reports whether it came to its end.
func (l *learner) trainOnWindow(ctx context.Context, c train.Config, g Generation, stage string) (last train.Progress, ended bool, err error) {
	// The newest come first, so that the held-out games are ones that no earlier candidate has seen.
	for number := g.Number; number >= l.log[:g.Number-1].windowStart(g.Positions, l.Window); number-- {
		files, err := l.gameFiles(number)
		if err != nil {
			return last, false, err
		}
		c.Data = append(c.Data, files...)
	}
	c.Progress = func(p train.Progress) {
		l.Progress(fmt.Sprintf("generation %d: %s", g.Number, stage), (p.Epoch-1)*p.Positions+p.Done, c.Epochs*p.Positions)
		last = p
	}
	err = train.Run(ctx, c)
	return last, last.Epoch == c.Epochs && last.Done == last.Positions, err
}
