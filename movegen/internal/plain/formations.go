package plain

import (
	"math/bits"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/oneword"
)

// farthest stands for the distance of a point that a piece cannot get to at all.
const farthest = 8

// formations is the rule by which a side wins when all its pieces stand on certain points.
type formations struct {
	byCount [2][oneword.Points + 1][]uint64
	byFirst [2][oneword.Points][]uint64 // by their lowest point

	// distances says, by piece, number of pieces and point, how many moves lead onto a formation's point.
	distances [board.Pieces][][oneword.Points]uint8
}

func newFormations(g *game) *formations {
	f := &formations{}
	for side, zones := range g.Formations {
		for _, zone := range zones {
			var set uint64
			for sq := range g.Points() {
				if zone[sq] {
					set |= oneword.Bit(sq)
				}
			}
			if set != 0 {
				count, first := bits.OnesCount64(set), oneword.First(set)
				f.byCount[side][count] = append(f.byCount[side][count], set)
				f.byFirst[side][first] = append(f.byFirst[side][first], set)
			}
		}
	}
	for piece := range g.AllPieces() {
		for _, sets := range f.byCount[piece.Color()] {
			var goal uint64
			for _, set := range sets {
				goal |= set
			}
			f.distances[piece] = append(f.distances[piece], distancesTo(g, piece, goal))
		}
	}
	return f
}

func distancesTo(g *game, piece board.Piece, goal uint64) (distances [oneword.Points]uint8) {
	for reached, step := goal, 0; step < farthest; step++ {
		next := reached
		for sq := range g.Points() {
			if reached&oneword.Bit(sq) == 0 {
				distances[sq]++
				if g.moves[piece][sq].Span&reached != 0 {
					next |= oneword.Bit(sq)
				}
			}
		}
		reached = next
	}
	return distances
}

func (f *formations) holds(side board.Color, pieces uint64) bool {
	for _, set := range f.byFirst[side&1][oneword.First(pieces)] {
		if set == pieces {
			return true
		}
	}
	return false
}

// progress returns how many of a side's pieces are outside its fullest
// formation, and the moves that they need at the least.
func (p *position) progress(side board.Color) (astray, moves int) {
	f, pieces := p.game.formations, p.ByColor[side&1]
	count := bits.OnesCount64(pieces)
	astray = count
	for _, set := range f.byCount[side&1][count] {
		astray = min(astray, bits.OnesCount64(pieces&^set))
	}
	for ; pieces != 0; pieces &= pieces - 1 {
		sq := oneword.First(pieces)
		moves += int(f.distances[p.Points[sq]%board.Pieces][count][sq])
	}
	// Where formations lie all over the board, as rows do, the distances say nothing.
	if moves == 0 {
		moves = 2 * astray
	}
	return astray, max(moves, astray)
}
