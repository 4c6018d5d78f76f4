package job

import (
	"cmp"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/search/internal/value"
)

// Line is a principal variation and its score.
type Line struct {
	Score int
	PV    []movegen.Move
}

// Answer is what has been found. Its lines, best first, are shared and never changed in place.
type Answer struct {
	Depth, SelDepth int
	Lines           []Line
}

// Best returns the move to play, or NoMove if there is none yet.
func (a *Answer) Best() movegen.Move {
	if len(a.Lines) == 0 {
		return movegen.NoMove
	}
	return a.Lines[0].PV[0]
}

// Score returns the best line's score, or 0 if there is none yet.
func (a *Answer) Score() int {
	if len(a.Lines) == 0 {
		return 0
	}
	return a.Lines[0].Score
}

// Prefer puts a line first, and keeps their number.
func (a *Answer) Prefer(first Line) {
	lines := []Line{first}
	for _, line := range a.Lines {
		if line.PV[0] != first.PV[0] {
			lines = append(lines, Line{min(line.Score, first.Score), line.PV})
		}
	}
	a.Lines = lines[:max(1, len(a.Lines))]
}

// Publish makes new lines the answer, unless the job began with a deeper one. A mate stands only if its
// line ends in the win. Once one has stood, a later depth that misses it does not take it back.
func (j *Job) Publish(depth, selDepth int, lines []Line) {
	if depth < j.Answer.Depth {
		return
	}
	if slices.ContainsFunc(lines, j.isDoubtful) {
		lines = slices.Clone(lines)
		for i, line := range lines {
			if j.isDoubtful(line) {
				lines[i].Score = value.Doubted(line.Score)
			}
		}
		slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.Score, a.Score) })
	}
	j.Answer = Answer{depth, max(depth, selDepth), lines}
	j.settle(lines[0])
}

// Prove adds a mate that was found beside the main search, and ends the job if it is all that was asked for.
func (j *Job) Prove(mate Line) {
	j.settle(mate)
	if j.hasWantedMate() {
		j.Stop()
	}
}

// Claim is Prove for a mate whose line has yet to be played out, and may not end in it.
func (j *Job) Claim(mate Line) {
	if !j.isDoubtful(mate) {
		j.Answer.Depth, j.Answer.SelDepth = max(1, j.Answer.Depth), max(1, j.Answer.SelDepth)
		j.Prove(mate)
	}
}

// settle keeps the shortest mate so far at the head of the answer, and reports the answer.
func (j *Job) settle(line Line) {
	if value.IsMate(line.Score) && line.Score >= j.proved.Score {
		j.proved = line
	}
	if j.proved.Score > max(0, j.Answer.Score()) {
		j.Answer.Prefer(j.proved)
	}
	if j.Report != nil {
		j.Report()
	}
}

func (j *Job) hasWantedMate() bool {
	moves, _ := value.MateMoves(j.Answer.Score())
	return moves > 0 && moves <= j.Limits.Mate
}

// isDoubtful plays a mate's line out before the referee.
func (j *Job) isDoubtful(line Line) bool {
	if !value.IsMate(line.Score) {
		return false
	}
	p, side, plies := j.Root, j.Root.Side(), 0
	for ; plies < len(line.PV) && (plies == 0 || !p.Result().Over()); plies++ {
		p.Make(line.PV[plies])
	}
	end := value.OfResult(p.Result(), side, plies)
	for range plies {
		p.Unmake()
	}
	return plies < len(line.PV) || end*line.Score <= 0 || plies > value.MatePlies(line.Score)
}
