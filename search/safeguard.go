package search

import (
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
)

// safeguard makes a search that may not have seen two turns ahead take a win in
// one, and avoid a loss in one if it can.
func (j *job) safeguard() {
	p, lines := j.root, j.latest.Lines
	if lines[0].Score == Score(winIn(1)) {
		return
	}
	if i := slices.IndexFunc(j.moves, func(m movegen.Move) bool { return wins(p, m) }); i >= 0 {
		j.prefer(Line{Score(winIn(1)), j.moves[i : i+1]})
		return
	}
	for _, line := range lines {
		if !loses(p, line.Moves[0]) {
			j.prefer(line)
			return
		}
	}
	for i, m := range j.moves {
		if j.outOfTime() {
			return
		}
		if !loses(p, m) {
			j.prefer(Line{max(lines[0].Score, 1-decisive), j.moves[i : i+1]})
			return
		}
	}
}

// outOfTime bounds the safeguard in games with very many turns; no other limit cuts it short.
func (j *job) outOfTime() bool {
	used, running := j.onClock()
	return running && j.limits.Clock != nil && used > j.limits.Clock.Left*3/4
}

// prefer puts a line first, and keeps their number.
func (j *job) prefer(first Line) {
	lines := []Line{first}
	for _, line := range j.latest.Lines {
		if line.Moves[0] != first.Moves[0] {
			lines = append(lines, Line{min(line.Score, first.Score), line.Moves})
		}
	}
	j.latest.Lines = lines[:len(j.latest.Lines)]
}

func wins(p *movegen.Position, m movegen.Move) bool {
	mover := p.Side()
	p.Make(m)
	defer p.Unmake()
	winner, won := p.Result().Winner()
	return won && winner == mover
}

func loses(p *movegen.Position, m movegen.Move) bool {
	mover := p.Side()
	p.Make(m)
	defer p.Unmake()
	if result := p.Result(); result.Over() {
		winner, won := result.Winner()
		return won && winner != mover
	}
	return slices.ContainsFunc(p.Moves(), func(reply movegen.Move) bool { return wins(p, reply) })
}
