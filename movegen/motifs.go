package movegen

import (
	"slices"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

// Motifs numbers four tactical facts of a move, such as what attacks the point that it goes to. A policy takes these as inputs.
// None names a side or a point.
type Motifs [4]uint16

// Where a game's generator knows no better, each kind of piece has these motifs.
const (
	losingMotif = 0 // by SEE, or not
	checkMotif  = losingMotif + 2
	gainMotif   = checkMotif + 2
	victimMotif = gainMotif + gainLevels
	kindMotifs  = victimMotif + board.Pieces/2

	gainLevels, gainStep = 12, 100
)

// MotifKinds returns one more than the highest of the game's motifs.
func (v *Variant) MotifKinds() int {
	if tactician, ok := v.start.rules.(board.Tactician); ok {
		return tactician.MotifKinds()
	}
	return (1 + len(v.Pieces())/2) * kindMotifs
}

// Motifs appends those of some legal moves to list.
func (p *Position) Motifs(moves []Move, list []Motifs) []Motifs {
	if tactician, ok := p.rules.(board.Tactician); ok {
		return recast[Motifs](tactician.Motifs(recast[board.Move](moves), recast[board.Motifs](list)))
	}
	for _, m := range moves {
		first, gain := uint16(p.At(m.From()).Kind()*kindMotifs), min(max(p.Gain(m)+gainStep-1, 0)/gainStep, gainLevels-1)
		motifs := Motifs{first + losingMotif, first + checkMotif, first + gainMotif + uint16(gain), first + victimMotif + uint16(p.At(m.To()).Kind())}
		if !p.SEE(m, 0) {
			motifs[0]++
		}
		if p.GivesCheck(m) {
			motifs[1]++
		}
		list = append(list, motifs)
	}
	return list
}

// QuietChecks appends the legal moves that capture nothing, and of which [Position.GivesCheck] holds.
func (p *Position) QuietChecks(list []Move) []Move {
	if finder, ok := p.rules.(board.CheckFinder); ok && p.state.Cause == 0 {
		return recast[Move](finder.QuietChecks(recast[board.Move](list)))
	}
	first := len(list)
	list = p.Generate(Quiets, list)
	return list[:first+len(slices.DeleteFunc(list[first:], func(m Move) bool { return !p.GivesCheck(m) }))]
}
