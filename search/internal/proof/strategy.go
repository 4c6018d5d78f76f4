package proof

import (
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/job"
	"github.com/baiqi-engine/baiqi/search/internal/value"
	"github.com/baiqi-engine/baiqi/search/internal/worker"
)

const (
	// mostStrategyNodes bounds the time of one proof, and the memory of its maps.
	mostStrategyNodes = 1 << 19
	// A walk that has met no position again has this for the ply of the earliest, and one that met the game's past has beforeRoot.
	noPly, beforeRoot = value.MaxPly, -1
)

// Adviser returns a move that seems to win in the worker's position, which is at a ply, or NoMove.
type Adviser func(ply int) movegen.Move

// strategy proves a win in which the defender could check or chase for ever, if the rules allowed it. The attacker keeps
// to one move in each position. The defender tries every path, round each cycle until the referee ends it, so that the length is exact.
type strategy struct {
	*worker.Worker
	attacker movegen.Color
	advise   Adviser
	lastNode uint64

	moves   map[uint64]movegen.Move // the attacker's; they last from one search to the next
	settled map[uint64]step         // positions that lie on no cycle, and so are the same by any path
	path    [value.MaxPly]uint64
}

// step is the length of a win, and its next move. It has none at the end, or where the main table's mate takes over.
type step struct {
	plies int
	move  movegen.Move
}

// prove returns the win from the root, with its line as far as the main table's mate.
func (s *strategy) prove(nodes uint64) (mate job.Line, ok bool) {
	s.lastNode = s.Nodes + min(nodes, mostStrategyNodes)
	s.settled = map[uint64]step{}
	next, _, ok := s.walk(0)
	mate.Score = value.MateIn(next.plies)
	ok = ok && s.Position.DrawClock()+next.plies <= value.DrawingClock
	for s.lastNode += mostStrategyNodes; ok && next.move != movegen.NoMove; next, _, ok = s.walk(len(mate.PV)) {
		s.Make(len(mate.PV), next.move)
		mate.PV = append(mate.PV, next.move)
	}
	for range mate.PV {
		s.Unmake()
	}
	s.settled = nil
	return mate, ok
}

// walk returns the longest that the defender can hold out, and the earliest ply whose position came again on the way.
func (s *strategy) walk(ply int) (longest step, earliest int, won bool) {
	if s.Stopped || s.Nodes > s.lastNode || ply >= value.DrawingClock {
		return step{}, noPly, false
	}
	p, key := s.Position, s.Position.Key()
	s.path[ply], earliest = key, noPly
	if first := slices.Index(s.path[:ply], key); first >= 0 {
		earliest = first
	}
	if result := p.Result(); result.Over() {
		isPerpetual := result.Cause() == movegen.PerpetualCheck || result.Cause() == movegen.PerpetualChase
		if isPerpetual && (earliest == noPly || !slices.Contains(s.path[earliest+1:ply], key)) {
			earliest = beforeRoot
		}
		return step{}, earliest, ply > 0 && value.OfResult(result, s.attacker, 0) > 0
	}
	if known, ok := s.settled[key]; ok {
		return known, earliest, true
	}

	try := func(m movegen.Move) bool {
		s.Make(ply, m)
		after, met, won := s.walk(ply + 1)
		s.Unmake()
		if earliest = min(earliest, met); after.plies >= longest.plies {
			longest = step{after.plies + 1, m}
		}
		return won
	}
	if p.Side() == s.attacker {
		m, plies := s.attack(ply)
		if m == movegen.NoMove {
			return step{plies: plies}, earliest, plies > 0
		}
		won = try(m)
	} else {
		picker := &s.Stack[ply].Picker
		picker.Start(movegen.NoMove, movegen.NoMove)
		won = true
		for m := picker.Next(p); won && m != movegen.NoMove; m = picker.Next(p) {
			won = try(m)
		}
	}
	if won && earliest > ply {
		s.settled[key] = longest
	}
	return longest, earliest, won
}

// attack returns the attacker's move, or else the plies of a mate that the main table has, or neither.
func (s *strategy) attack(ply int) (m movegen.Move, plies int) {
	key := s.Position.Key()
	if m, ok := s.moves[key]; ok && s.Position.Legal(m) {
		return m, 0
	}
	m = s.advise(ply)
	if e, _ := s.Table.Probe(key); e.HasMate() && e.Score(0) > 0 {
		return movegen.NoMove, value.MatePlies(e.Score(0))
	}
	if m != movegen.NoMove {
		s.moves[key] = m
	}
	return m, 0
}

// Confirm tries to prove that a root move wins, where alpha-beta has only found that likely. It keeps to a share of the nodes.
func (r *Prover) Confirm(first movegen.Move, advise Adviser) (mate job.Line, ok bool) {
	due := (r.Worker.Nodes - r.nodes) * uint64(r.Params.StrategyProofPercent) / 100
	if due < 2*r.strategyNodes+leastStint { // an attempt with fewer nodes than the failed ones had would hardly do better
		return job.Line{}, false
	}
	r.strategy.attacker, r.strategy.moves = r.attacker, map[uint64]movegen.Move{r.Position.Key(): first}
	if mate, ok = r.proveStrategy(due-r.strategyNodes, advise); !ok {
		r.strategy.moves = nil
	}
	return mate, ok
}

// Reconfirm proves again, with the game's past as it now is, a win that an earlier search confirmed.
func (r *Prover) Reconfirm(advise Adviser) (mate job.Line, ok bool) {
	m := r.strategy.moves[r.Position.Key()]
	if !slices.Contains(r.Job.Moves, m) {
		return job.Line{}, false
	}
	if mate, ok = r.proveStrategy(mostStrategyNodes, advise); !ok && r.Stopped {
		r.Job.Answer.Prefer(job.Line{Score: value.Decisive, PV: []movegen.Move{m}}) // better than what a search so short has found
	}
	return mate, ok
}

func (r *Prover) proveStrategy(nodes uint64, advise Adviser) (mate job.Line, ok bool) {
	before := r.Worker.Nodes
	r.strategy.Worker, r.strategy.advise = r.Worker, advise
	mate, ok = r.strategy.prove(nodes)
	r.strategyNodes += r.Worker.Nodes - before
	r.nodes += r.Worker.Nodes - before
	return mate, ok
}
