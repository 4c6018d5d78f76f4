package xiangning

import (
	"math/bits"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
	"github.com/baiqi-engine/baiqi/movegen/internal/definition"
	"github.com/baiqi-engine/baiqi/movegen/internal/oneword"
)

// A side with armed pieces has one region of each kind.
const (
	preyNow       = iota // enemy pieces that it could capture
	preyNext             // others that it could after a step
	posts                // the steps that would threaten a capture
	forks                // those that would along two routes
	guarded              // empty points that it attacks, and that an enemy could step to
	safeLiberties        // those of its big pieces that no enemy attacks, or can fill unpunished
	besiegers            // enemies next to its big pieces
	territory            // empty points that its big pieces could walk to
	regionKinds
)

func (*position) RegionKinds() (all, located int) { return 2 * regionKinds, 2 * territory }

// way is the capturing routes that have one shape, so that shifts follow them from all points at once. Its offsets are from the origin.
type way struct {
	origins  uint64
	victim   int
	doorstep int   // a neighbour that must be empty, or 0
	vacant   []int // the other points that must be
}

func (g *game) waysOf(piece board.Piece) (ways []way) {
	for from := range g.Points() {
		for _, route := range g.Routes[piece][from] {
			if route.Mode&definition.Takes == 0 {
				continue
			}
			victim, vacant := route.To, route.Between
			if route.Jump {
				victim, vacant = route.Between[0], []board.Square{route.To}
			}
			w := way{victim: int(victim) - int(from)}
			for i, sq := range vacant {
				if offset := int(sq) - int(from); i == 0 && g.neighbours[from]&oneword.Bit(sq) != 0 {
					w.doorstep = offset
				} else {
					w.vacant = append(w.vacant, offset)
				}
			}
			i := slices.IndexFunc(ways, func(o way) bool {
				return o.victim == w.victim && o.doorstep == w.doorstep && slices.Equal(o.vacant, w.vacant)
			})
			if i < 0 {
				i, ways = len(ways), append(ways, w)
			}
			ways[i].origins |= oneword.Bit(from)
		}
	}
	return ways
}

// menace is what a side's armed pieces attack, and what they would after a step.
type menace struct{ attacks, preyNext, posts, forks uint64 }

func (p *position) menaceOf(us board.Color, empty uint64) (m menace) {
	victims := p.ByColor[us.Other()&1]
	for _, piece := range p.armed[us&1] {
		hunters := p.ByPiece[piece%board.Pieces]
		steps, ways := p.game.around(hunters)&empty, p.game.ways[piece%board.Pieces]
		for i := range ways {
			w := &ways[i]
			open := w.origins
			for _, offset := range w.vacant {
				open &= bits.RotateLeft64(empty, -offset)
			}
			now, next := open&hunters, open&steps&bits.RotateLeft64(victims, -w.victim)
			if w.doorstep != 0 {
				now &= bits.RotateLeft64(empty, -w.doorstep)
				next &= bits.RotateLeft64(empty|hunters, -w.doorstep) // a hunter there can be the one that steps
			}
			m.attacks |= bits.RotateLeft64(now, w.victim)
			m.preyNext |= bits.RotateLeft64(next, w.victim)
			m.forks |= m.posts & next
			m.posts |= next
		}
	}
	return m
}

func (p *position) Regions(list []board.Region) []board.Region {
	g := p.game
	empty := g.points &^ p.Occupied()
	menaces := [2]menace{p.menaceOf(board.Red, empty), p.menaceOf(board.Black, empty)}
	for us := range board.Color(2) {
		if len(p.armed[us]) == 0 {
			continue
		}
		them := us.Other() & 1
		m, enemies := &menaces[us], p.ByColor[them]
		near, theirSteps := g.around(p.PointsOf(p.bigs[us])), g.around(enemies)&empty
		for kind, points := range &[regionKinds]uint64{
			preyNow:       m.attacks & enemies,
			preyNext:      m.preyNext &^ m.attacks,
			posts:         m.posts,
			forks:         m.forks,
			guarded:       theirSteps & m.attacks,
			safeLiberties: near & empty &^ menaces[them].attacks &^ (theirSteps &^ m.attacks),
			besiegers:     near & enemies,
			territory:     g.flood(near&empty, empty),
		} {
			list = append(list, board.Region{Kind: uint8(2*kind) + uint8(us), Points: points})
		}
	}
	return list
}

// flood returns the points that steps over empty ones reach from a set, and the set.
func (g *game) flood(set, empty uint64) uint64 {
	for front := set; front != 0; set |= front {
		front = g.around(front) & empty &^ set
	}
	return set
}
