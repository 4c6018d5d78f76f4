package train

import (
	"math/rand/v2"

	"github.com/baiqi-engine/baiqi/eval/internal/model"
	"github.com/baiqi-engine/baiqi/movegen"
)

// longestRun is how many samples share one full sum of their inputs. The others cost only
// what changed, as in play. Longer runs would be faster still, but a batch would be less varied.
const longestRun = 8

// The parts of a sample's numbers. Each side's are the inputs that it has gained
// since the run's last sample, and then those that it has lost.
const (
	redGains = iota
	redRows
	blackGains
	blackRows
	relationRows
)

// rows returns a side's changed inputs, and where the lost ones begin.
func (r run) rows(s *sample, side movegen.Color) (rows []int32, negated int) {
	start := s.start
	if side == movegen.Black {
		start = s.ends[redRows]
	}
	return r.numbers[start:s.ends[redRows+2*side]], int(s.ends[redGains+2*side] - start)
}

func (r run) relations(s *sample) []int32 { return r.numbers[s.ends[blackRows]:s.ends[relationRows]] }

// nnueEncoder writes each position as its difference from the sample before.
type nnueEncoder struct {
	*nnueLearner
	images []movegen.Square // the game's symmetry that the run is seen through
	views  [2]*model.View
	turned [2]model.View // the same, of the board as it is
	key    model.Key
	length int // of the run

	gained, lost []placement // since the last sample
	relater      model.Relater
}

type placement struct {
	piece movegen.Piece
	sq    movegen.Square
}

func (n *nnueLearner) newEncoder() encoder {
	return &nnueEncoder{nnueLearner: n, relater: n.features.NewRelater()}
}

func (e *nnueEncoder) beginGame() { e.length = 0 }

func (e *nnueEncoder) follow(changes []movegen.Change) {
	for i := 0; i < len(changes) && e.length > 0; i++ {
		c := changes[i]
		sq := e.images[c.Square]
		e.key += e.features.Key(c.New, sq) - e.features.Key(c.Old, sq)
		if c.New != movegen.NoPiece {
			e.gained = append(e.gained, placement{c.New, sq})
		}
		if c.Old != movegen.NoPiece {
			e.lost = append(e.lost, placement{c.Old, sq})
		}
	}
}

func (e *nnueEncoder) currentViews() [2]*model.View {
	return [2]*model.View{e.features.View(e.key, movegen.Red), e.features.View(e.key, movegen.Black)}
}

// restart takes every piece as gained, under a random symmetry.
func (e *nnueEncoder) restart(p *movegen.Position, random *rand.Rand) {
	e.images = e.symmetries[random.IntN(len(e.symmetries))].Images
	e.key, e.length, e.gained, e.lost = 0, 0, e.gained[:0], e.lost[:0]
	for sq, piece := range p.Pieces() {
		e.key += e.features.Key(piece, e.images[sq])
		e.gained = append(e.gained, placement{piece, e.images[sq]})
	}
	e.views = e.currentViews()
	e.turned = [2]model.View{e.views[0].Through(e.images), e.views[1].Through(e.images)}
}

func (e *nnueEncoder) encode(c *chunk, p *movegen.Position, taught lesson, random *rand.Rand) {
	if e.length == 0 || e.length == longestRun || e.currentViews() != e.views {
		e.restart(p, random)
		c.beginRun()
	}
	numbers := c.numbers
	s := sample{target: taught.target, side: p.Side(), group: uint8(e.features.OutputBucket(e.key)), start: int32(len(numbers))}
	for side, view := range e.views {
		for part, placements := range [2][]placement{e.gained, e.lost} {
			for _, at := range placements {
				numbers = append(numbers, int32(view.Input(at.piece, at.sq)))
			}
			s.ends[2*side+part] = int32(len(numbers))
		}
	}
	if e.features.RelationWidth > 0 {
		numbers = e.relater.AppendRows(numbers, p, &e.turned[s.side], 1)
	}
	s.ends[relationRows] = int32(len(numbers))
	c.numbers, c.samples = numbers, append(c.samples, s)
	e.length, e.gained, e.lost = e.length+1, e.gained[:0], e.lost[:0]
}
