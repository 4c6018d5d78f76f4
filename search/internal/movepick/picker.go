package movepick

import (
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
)

// A quiet move's score carries its doubt in so many low bits.
const doubtBits, greatestDoubt = 12, 1<<12 - 1

type stage uint8

const (
	ttMove stage = iota
	generateCaptures
	goodCaptures
	killerMove
	generateQuiets
	quiets
	badCaptures
)

// Picker hands out a node's moves, best first. It generates each stage only when
// it is reached, since most nodes are cut off before.
type Picker struct {
	SkipQuiets bool // hand out no more quiet moves
	ChecksOnly bool // of those
	AskPolicy  bool // about the quiet moves, if the weights have one

	orderer           *Orderer
	counter, followUp *pieceToHistory // the continuation histories, one and two plies back

	stage          stage
	ttMove, killer movegen.Move
	pending        []Scored
	badCaptures    []movegen.Move
	nextBad        int
	doubt          int // of the last quiet move

	triedQuiets, triedCaptures []movegen.Move
}

// AtRoot puts the picker at a node with no moves before it.
func (k *Picker) AtRoot() {
	k.counter = k.orderer.after(NullPieceTo)
	k.followUp = k.counter
}

// Below puts the picker at the node that a move leads to from its parent's.
func (k *Picker) Below(parent *Picker, move PieceTo) {
	k.counter, k.followUp = k.orderer.after(move), parent.counter
}

// Start begins the node's moves. Those given may be illegal, or NoMove.
func (k *Picker) Start(fromTable, killer movegen.Move) {
	k.stage, k.ttMove, k.killer, k.SkipQuiets = ttMove, fromTable, killer, false
	k.ChecksOnly, k.AskPolicy = false, false
	k.badCaptures, k.nextBad = k.badCaptures[:0], 0
	k.triedQuiets, k.triedCaptures = k.triedQuiets[:0], k.triedCaptures[:0]
}

// AtBadCaptures reports whether the last move handed out, and all that remain, are captures that lose by SEE.
func (k *Picker) AtBadCaptures() bool { return k.stage == badCaptures }

// Next returns the next legal move, or NoMove.
func (k *Picker) Next(p *movegen.Position) movegen.Move {
	switch k.stage {
	case ttMove:
		k.stage = generateCaptures
		if k.ttMove != movegen.NoMove {
			k.prefetch(p, k.ttMove)
			if p.Legal(k.ttMove) {
				return k.ttMove
			}
		}
		fallthrough
	case generateCaptures:
		k.stage = goodCaptures
		k.scoreCaptures(p)
		fallthrough
	case goodCaptures:
		for len(k.pending) > 0 {
			m := k.takeBest().Move()
			if p.SEE(m, -k.orderer.params.GoodCaptureMargin) {
				return m
			}
			k.badCaptures = append(k.badCaptures, m)
		}
		fallthrough
	case killerMove:
		k.stage = generateQuiets
		if !k.SkipQuiets && k.killer != movegen.NoMove && k.killer != k.ttMove {
			k.prefetch(p, k.killer)
			if p.Legal(k.killer) && p.Gain(k.killer) == 0 {
				return k.killer
			}
		}
		fallthrough
	case generateQuiets:
		k.stage = quiets
		if !k.SkipQuiets {
			k.scoreQuiets(p)
		}
		fallthrough
	case quiets:
		if len(k.pending) > 0 && !k.SkipQuiets {
			best := k.takeBest()
			k.doubt = best.Score() & greatestDoubt
			k.prefetch(p, best.Move())
			return best.Move()
		}
		k.stage = badCaptures
	}
	if k.nextBad == len(k.badCaptures) {
		return movegen.NoMove
	}
	k.nextBad++
	return k.badCaptures[k.nextBad-1]
}

// prefetch hides the table's cache miss behind the checking, pruning and making of a move.
func (k *Picker) prefetch(p *movegen.Position, m movegen.Move) {
	k.orderer.table.Prefetch(p.KeyAfter(m))
}

// scoreCaptures ranks by the most valuable victim, with capture history in place of the least valuable attacker.
func (k *Picker) scoreCaptures(p *movegen.Position) {
	o := k.orderer
	o.generated = p.Generate(movegen.Captures, o.generated[:0])
	pending := k.pending[:0]
	for _, m := range o.generated {
		if m != k.ttMove {
			k.prefetch(p, m)
			pending = append(pending, WithScore(m, o.params.VictimWeight*p.Gain(m)+int(*o.ofCapture(p, m))/2))
		}
	}
	k.pending = pending
}

// scoreQuiets ranks by history and the policy, with checks early.
func (k *Picker) scoreQuiets(p *movegen.Position) {
	o := k.orderer
	logits, top, checkBonus := o.logits[:0], 0, o.params.CheckBonus
	if k.ChecksOnly {
		o.generated, checkBonus = p.QuietChecks(o.generated[:0]), 0
	} else {
		o.generated = p.Generate(movegen.Quiets, o.generated[:0])
	}
	if k.AskPolicy {
		logits = o.evaluator.AppendLogits(logits, o.generated)
	}
	if o.logits, k.AskPolicy = logits, len(logits) > 0; k.AskPolicy {
		top = slices.Max(logits)
	}
	if o.quietWins || k.AskPolicy { // a policy knows what checks are worth
		checkBonus = 0
	}
	pending, butterfly, counter, followUp := k.pending[:0], &o.butterfly[p.Side()&1], k.counter, k.followUp
	for i, m := range o.generated {
		if m == k.ttMove || m == k.killer {
			continue
		}
		pieceTo, doubt := o.PieceTo(p, m), 0
		score := int(butterfly[uint16(m)]) + int(counter[pieceTo]) + int(followUp[pieceTo])
		if i < len(logits) {
			doubt = min(top-logits[i], greatestDoubt)
		}
		if checkBonus > 0 && p.GivesCheck(m) {
			score += checkBonus
		}
		pending = append(pending, WithScore(m, (score-doubt*o.params.DoubtOrderWeight)<<doubtBits|doubt))
	}
	k.pending = pending
}

// Merit returns the history of the quiet move that was last handed out, and what the policy adds to that.
func (k *Picker) Merit(p *movegen.Position, m movegen.Move) int {
	merit := k.quietHistory(p, m)
	if params := k.orderer.params; k.stage == quiets && k.AskPolicy {
		merit += (params.UsualDoubt - k.doubt) * params.DoubtMeritWeight
	}
	return merit
}

// takeBest is one pass of a selection sort, because most nodes use few of their moves. The loop has no branch to mispredict.
func (k *Picker) takeBest() Scored {
	last := len(k.pending) - 1
	best, rest := k.pending[last], k.pending[:last]
	for i, s := range rest {
		rest[i], best = min(s, best), max(s, best)
	}
	k.pending = rest
	return best
}
