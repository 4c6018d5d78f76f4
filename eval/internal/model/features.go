package model

import (
	"fmt"
	"slices"

	"github.com/baiqi-engine/baiqi/movegen"
)

// Flip says how Black sees the board.
type Flip uint8

// Where the sides are alike, Black sees itself as Red on a flipped board, and
// shares Red's inputs. Otherwise it has inputs of its own.
const (
	NoFlip    Flip = iota
	FlipRanks      // rank 1 and the last change places
	HalfTurn
)

// Images returns where each point of a game's board goes, after the files are mirrored or not.
func (f Flip) Images(v *movegen.Variant, mirrored bool) []movegen.Square {
	files, ranks := v.Files(), v.Ranks()
	images := make([]movegen.Square, files*ranks)
	for sq := range images {
		file, rank := sq%files, sq/files
		if mirrored != (f == HalfTurn) {
			file = files - 1 - file
		}
		if f != NoFlip {
			rank = ranks - 1 - rank
		}
		images[sq] = movegen.Square(rank*files + file)
	}
	return images
}

// FeatureSet numbers an NNUE's inputs for one game. Play and training both ask it, and so cannot disagree.
type FeatureSet struct {
	Shape
	Architecture
	Flip          Flip
	Buckets       int // of inputs: each state of the guards has one for each home
	homes         int // the general's points that have buckets of their own
	Perspectives  int // 1 if Black shares Red's inputs, and otherwise 2
	RelationKinds int
	RowsPerKind   int // of relations

	relatesTerms              bool
	regionKinds, locatedKinds int
	keys                      [PieceCodes][Squares]Key
	byGeneral                 [2][256]uint16 // these two add up to an index of views
	byGuards                  [2][256]uint16
	views                     [2][]View // by bucket, and then plain and mirrored
	outputBuckets             [256]uint8
}

// Table sizes at which indexing by a piece or a point needs no bounds check.
const (
	PieceCodes = 64
	Squares    = 256
)

// Key is what decides a position's buckets. It is a sum over the pieces, so a move updates it as
// it does a Zobrist key. Its bytes are the number of pieces, each general's point, and each side's guards.
type Key uint64

const (
	generalShift = 8
	guardsShift  = 24
	// An advisor counts in the low half of its side's byte, and an elephant in the high half.
	advisorUnit, elephantUnit = 1, 16
)

// ViewMask has the bits of a key that a view can depend on.
func (f *FeatureSet) ViewMask() (mask Key) {
	if f.Mirror || f.GeneralBuckets {
		mask |= 0xffff << generalShift
	}
	if f.GuardBuckets {
		mask |= 0xffff << guardsShift
	}
	return mask
}

// View is how one side sees the board while its bucket and mirroring stay the same.
type View struct {
	images            [Squares]movegen.Square
	swap              int // 1 if the colours change places
	points            int
	inputs, relations int // the first of each
}

// Input returns the input that a piece on a point is.
func (v *View) Input(piece movegen.Piece, sq movegen.Square) int {
	return v.inputs + (int(piece)^v.swap-firstPiece)*v.points + int(v.images[sq])
}

// Relation returns the row of one of the relations that a generator lists.
func (v *View) Relation(r movegen.Relation) int { return v.relations + (int(r) ^ v.swap) }

// NewFeatureSet derives a game's features from its definition. It fails if the game lacks what the architecture needs.
func NewFeatureSet(v *movegen.Variant, a Architecture, flip Flip) (*FeatureSet, error) {
	f := &FeatureSet{Shape: ShapeOf(v), Architecture: a, Flip: flip, homes: 1, Perspectives: 1}
	if flip == NoFlip {
		f.Perspectives = 2
	}
	if a.RelationWidth > 0 {
		f.RelationKinds, f.RowsPerKind, f.relatesTerms = relationShape(v, f.Shape)
	}
	if a.Regions {
		if f.regionKinds, f.locatedKinds = v.RegionKinds(); f.regionKinds == 0 {
			return nil, fmt.Errorf("%s has no regions: only the Xiangning games do", v.Name())
		}
		f.RelationKinds += f.regionKinds + f.locatedKinds
	}
	for pieces := range f.outputBuckets {
		f.outputBuckets[pieces] = uint8(min(a.OutputBuckets-1, max(0, pieces-1)*a.OutputBuckets/f.Army))
	}
	f.assignKeys(v)
	start := f.KeyOf(v.Start())
	if a.Mirror || a.GeneralBuckets {
		if uint16(start>>generalShift) == 0 {
			return nil, fmt.Errorf("%s has no general to mirror or bucket a network's inputs by", v.Name())
		}
		f.bucketByGeneral(v)
	}
	f.Buckets = f.homes
	if a.GuardBuckets {
		if uint16(start>>guardsShift) == 0 {
			return nil, fmt.Errorf("%s has no advisors or elephants to bucket a network's inputs by", v.Name())
		}
		f.bucketByGuards(start)
	}
	f.buildViews(v)
	return f, nil
}

func (f *FeatureSet) assignKeys(v *movegen.Variant) {
	for _, piece := range v.Pieces() {
		role, side := v.Role(piece), 8*int(piece.Color())
		for sq := range f.Points {
			key := Key(1)
			switch role {
			case movegen.General:
				key += Key(sq) << (generalShift + side)
			case movegen.Advisor:
				key += advisorUnit << (guardsShift + side)
			case movegen.Elephant:
				key += elephantUnit << (guardsShift + side)
			}
			f.keys[piece][sq] = key
		}
	}
}

// flipOf returns how a side's view is flipped.
func (f *FeatureSet) flipOf(viewer movegen.Color) Flip {
	if viewer == movegen.Red {
		return NoFlip
	}
	return f.Flip
}

// bucketByGeneral gives each point of the palace, as its owner sees it, a bucket. Any other point has the first.
func (f *FeatureSet) bucketByGeneral(v *movegen.Variant) {
	for viewer, palace := range v.Layout().Zones["palace"] {
		flip := f.flipOf(movegen.Color(viewer))
		seen, mirrored := flip.Images(v, false), flip.Images(v, true)
		for sq := range seen {
			if f.Mirror && mirrored[sq] < seen[sq] {
				seen[sq], f.byGeneral[viewer][sq] = mirrored[sq], 1
			}
		}
		if !f.GeneralBuckets {
			continue
		}
		var homes []movegen.Square
		for _, sq := range palace {
			homes = append(homes, seen[sq])
		}
		slices.Sort(homes)
		homes = slices.Compact(homes)
		for _, sq := range palace {
			f.byGeneral[viewer][sq] += uint16(2 * slices.Index(homes, seen[sq]))
		}
		f.homes = max(f.homes, len(homes))
	}
}

// bucketByGuards splits each bucket in four, by whether a side has lost an advisor, and whether an elephant.
func (f *FeatureSet) bucketByGuards(start Key) {
	for viewer := range f.byGuards {
		full := int(uint8(start >> (guardsShift + 8*viewer)))
		for guards := range f.byGuards[viewer] {
			if guards%elephantUnit < full%elephantUnit {
				f.byGuards[viewer][guards] += uint16(2 * f.homes)
			}
			if guards/elephantUnit < full/elephantUnit {
				f.byGuards[viewer][guards] += uint16(4 * f.homes)
			}
		}
	}
	f.Buckets *= 4
}

func (f *FeatureSet) buildViews(v *movegen.Variant) {
	for viewer := range movegen.Color(2) {
		perspective := int(viewer) % f.Perspectives
		f.views[viewer] = make([]View, 2*f.Buckets)
		for i := range f.views[viewer] {
			view := &f.views[viewer][i]
			*view = View{
				swap: int(viewer) - perspective, points: f.Points,
				inputs:    (i/2*f.Perspectives + perspective) * f.Placements(),
				relations: perspective * f.RelationKinds * f.RowsPerKind,
			}
			copy(view.images[:], f.flipOf(viewer).Images(v, i%2 == 1))
		}
	}
}

// Inputs counts the rows that placements have.
func (f *FeatureSet) Inputs() int { return f.Buckets * f.Perspectives * f.Placements() }

// Relations counts the rows that relations have.
func (f *FeatureSet) Relations() int { return f.Perspectives * f.RelationKinds * f.RowsPerKind }

// Key returns what a piece on a point adds to a position's key. An empty point adds nothing.
func (f *FeatureSet) Key(piece movegen.Piece, sq movegen.Square) Key {
	return f.keys[piece%PieceCodes][sq]
}

// KeyOf returns a position's key.
func (f *FeatureSet) KeyOf(p *movegen.Position) (key Key) {
	for sq, piece := range p.Pieces() {
		key += f.Key(piece, sq)
	}
	return key
}

// View returns how a side sees the positions that have a key.
func (f *FeatureSet) View(key Key, viewer movegen.Color) *View {
	return &f.views[viewer][f.ViewIndex(key, viewer)]
}

// ViewIndex returns the place of that view among the side's Views.
func (f *FeatureSet) ViewIndex(key Key, viewer movegen.Color) int {
	viewer &= 1
	key >>= 8 * viewer
	return int(f.byGeneral[viewer][uint8(key>>generalShift)] + f.byGuards[viewer][uint8(key>>guardsShift)])
}

// Views lists all the ways in which a side can see the board.
func (f *FeatureSet) Views(viewer movegen.Color) []View { return f.views[viewer] }

// BucketView returns a side's unmirrored view in one bucket.
func (f *FeatureSet) BucketView(bucket int, viewer movegen.Color) *View {
	return &f.views[viewer][2*bucket]
}

// ViewLike returns the view that stands for a bucket of another feature set. What the two do not both tell apart is as in the positions with a key.
func (f *FeatureSet) ViewLike(other *FeatureSet, bucket int, key Key, viewer movegen.Color) *View {
	index := f.ViewIndex(key, viewer)
	guards, home, mirrored := index/2/f.homes, index/2%f.homes, index%2
	if f.homes == other.homes {
		home, mirrored = bucket%f.homes, 0
	}
	if f.GuardBuckets && other.GuardBuckets {
		guards = bucket / other.homes
	}
	return &f.views[viewer][2*(guards*f.homes+home)+mirrored]
}

// OutputBucket returns the output layer for the positions that have a key.
func (f *FeatureSet) OutputBucket(key Key) int { return int(f.outputBuckets[uint8(key)]) }
