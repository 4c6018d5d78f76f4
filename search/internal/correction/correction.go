// Package correction is correction history: how far searches have found the static eval
// to be out in like positions, so that the next such eval can be mended beforehand.
package correction

import (
	"math/rand/v2"

	"github.com/baiqi-engine/baiqi/movegen"
)

// The ways in which positions can be alike.
const (
	redPieces = iota
	blackPieces
	lightPieces // those worth less than most, such as soldiers and guards, which make a position's structure
	material
	likenesses
)

const (
	laneBits = 64 / likenesses
	entries  = 1 << 13
	grain    = 64 // entries count in so many parts of a score's unit
	limit    = 256 * grain
)

// Key has a lane for each likeness, with the hash of what is alike. It is a sum over the pieces:
// a carry from one lane into the next only makes a few like positions seem unlike.
type Key uint64

// History is one worker's corrections, for each side to play.
type History struct {
	terms  [64][256]Key // by piece and point
	errors [2][likenesses][entries]int16
}

// Adapt readies the history for a game, and empties it.
func (h *History) Adapt(v *movegen.Variant) {
	total, count := 0, 0
	for _, piece := range v.Start().Pieces() {
		total, count = total+v.Value(piece), count+1
	}
	random := rand.NewPCG(1, 2)
	lane := func(likeness int) Key { return Key(random.Uint64()%entries) << (likeness * laneBits) }
	*h = History{}
	for _, piece := range v.Pieces() {
		anywhere := lane(material)
		for sq := range v.Files() * v.Ranks() {
			h.terms[piece][sq] = anywhere + lane(redPieces+int(piece.Color()))
			if v.Value(piece)*count < total {
				h.terms[piece][sq] += lane(lightPieces)
			}
		}
	}
}

// Clear forgets all that has been learnt.
func (h *History) Clear() { h.errors = [2][likenesses][entries]int16{} }

// KeyOf returns a position's key.
func (h *History) KeyOf(p *movegen.Position) (key Key) {
	for sq, piece := range p.Pieces() {
		key += h.terms[piece%64][sq]
	}
	return key
}

// After returns the key that follows another when a move has made some changes.
func (h *History) After(key Key, changes []movegen.Change) Key {
	for _, c := range changes {
		key += h.terms[c.New%64][c.Square] - h.terms[c.Old%64][c.Square]
	}
	return key
}

// Sum returns the corrections of a position, all added up.
func (h *History) Sum(key Key, side movegen.Color) (sum int) {
	for likeness := range likenesses {
		sum += int(*h.entry(key, side, likeness))
	}
	return sum / grain
}

// Learn moves each of a position's corrections by a step, in parts of 1024, and by less as it nears its limit.
func (h *History) Learn(key Key, side movegen.Color, step int) {
	step = min(max(step*grain/1024, -limit/4), limit/4)
	for likeness := range likenesses {
		entry := h.entry(key, side, likeness)
		*entry += int16(step - int(*entry)*max(step, -step)/limit)
	}
}

func (h *History) entry(key Key, side movegen.Color, likeness int) *int16 {
	return &h.errors[side&1][likeness][key>>(likeness*laneBits)%entries]
}
