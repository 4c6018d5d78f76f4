package alphabeta

import (
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/job"
	"github.com/baiqi-engine/baiqi/search/internal/probe"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

// lineOf returns a copy of a root move's line. A mate's is carried on toward its end, since one that only failed high has none.
func (s *searcher) lineOf(root rootMove) job.Line {
	line := job.Line{Score: root.score, PV: slices.Clone(root.pv)}
	if value.IsMate(line.Score) {
		line.PV = probe.Complete(s.Job, s.followMate(line.PV, value.MatePlies(line.Score)))
	}
	return line
}

// followMate extends a line from the root to at most so many plies, for as long as the table knows the way.
func (s *searcher) followMate(pv []movegen.Move, plies int) []movegen.Move {
	p := s.Position
	for _, m := range pv {
		p.Make(m)
	}
	for len(pv) < plies && !p.Result().Over() {
		m := s.mateMove()
		if m == movegen.NoMove {
			break
		}
		pv = append(pv, m)
		p.Make(m)
	}
	for range pv {
		p.Unmake()
	}
	return pv
}

// mateMove returns the table's move for a side that mates, and for one that is mated the move that holds out longest.
func (s *searcher) mateMove() movegen.Move {
	p := s.Position
	if e, m := s.Table.Probe(p.Key()); e.HasMate() && e.Score(0) > 0 && m != movegen.NoMove && p.Legal(m) {
		return m
	}
	defence, longest := movegen.NoMove, 0
	s.Scratch = p.Generate(movegen.All, s.Scratch[:0])
	for _, m := range s.Scratch {
		if score := s.mateAfter(m); score < 0 && value.MatePlies(score) > longest {
			defence, longest = m, value.MatePlies(score)
		}
	}
	return defence
}

// resumeMate claims the shortest mate that an earlier search left in the table. Even the first
// iteration would search that deep, and so could be stopped before it had found the mate again.
func (s *searcher) resumeMate() {
	var known rootMove
	for i, m := range s.Job.Moves {
		if score := s.mateAfter(m); score > known.score {
			known = rootMove{pv: s.Job.Moves[i : i+1], score: score}
		}
	}
	if known.score > 0 && s.Position.DrawClock()+value.MatePlies(known.score) <= value.DrawingClock && !s.Job.HasRepeated() {
		s.Job.Claim(s.lineOf(known))
	}
}

// mateAfter returns the score of a move if the table has a mate after it, for either side, and otherwise 0.
func (s *searcher) mateAfter(m movegen.Move) int {
	s.Position.Make(m)
	e, _ := s.Table.Probe(s.Position.Key())
	s.Position.Unmake()
	if !e.HasMate() {
		return 0
	}
	return -e.Score(1)
}
