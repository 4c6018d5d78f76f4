package alphabeta

import (
	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/job"
	"github.com/baiqi-engine/baiqi/search/internal/tt"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

// provePerpetualWin makes a mate of a win that rests on the perpetual rules, which alpha-beta can only call likely.
func (s *searcher) provePerpetualWin() {
	var mate job.Line
	var proved bool
	if s.rootDepth == 1 {
		mate, proved = s.prover.Reconfirm(s.winningMove)
	} else if answer := &s.Job.Answer; value.IsLikelyWin(answer.Score()) {
		mate, proved = s.prover.Confirm(answer.Best(), s.winningMove)
	}
	if proved {
		s.Job.Claim(s.lineOf(rootMove{pv: mate.PV, score: mate.Score}))
	}
}

// winningMove is a [proof.Adviser]. Where the table has no win, it searches for one.
func (s *searcher) winningMove(ply int) movegen.Move {
	for depth := 1; !s.Stopped; depth++ {
		e, m := s.Table.Probe(s.Position.Key())
		if e.Score(0) >= value.Decisive && e.Bound()&tt.Lower != 0 && m != movegen.NoMove && s.Position.Legal(m) {
			return m
		}
		if depth > s.Params.StrategyDepth {
			break
		}
		s.search(value.Decisive-1, value.Decisive, depth, ply, cutNode)
	}
	return movegen.NoMove
}
