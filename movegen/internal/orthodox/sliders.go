package orthodox

import "github.com/baiqi-engine/baiqi/movegen/internal/board"

const (
	fileA uint64 = 1 | 1<<9 | 1<<18 | 1<<27 | 1<<36
	// Multiplying by gatherFile moves bits 0 and 4 of four ranks to the top byte.
	gatherFile uint64 = 1<<56 | 1<<48 | 1<<40 | 1<<32
)

// sliderTables have what a slider sees along one line, by its place and the line's inner points: a
// piece at either end hides nothing. They are packed, to stay in the first cache.
type sliderTables struct {
	points [slots]point
	byRank [16 << (files - 2)]uint32 // slides, and hops from bit 16
	byFile [16 << (ranks - 2)]uint64 // up four files: the slides of each half, and then their hops
}

// point locates a square's rank and file in the bitboard's words.
type point struct {
	rankMask              bitboard
	file, rank, rankShift uint32
}

func (t *sliderTables) buildSliders() {
	for sq := range points {
		t.points[sq] = point{file: uint32(sq % files), rank: uint32(sq / files), rankShift: uint32(sq % half / files * files)}
		for file := range files {
			t.points[sq].rankMask = t.points[sq].rankMask.or(singles[sq/files*files+file])
		}
	}
	for index := range files << (files - 2) {
		slides, hops := scanLine(index>>(files-2), files, index<<1)
		t.byRank[index] = uint32(slides | hops<<16)
	}
	for index := range ranks << (ranks - 2) {
		slides, hops := scanLine(index>>(ranks-2), ranks, index<<1)
		for rank := range ranks {
			t.byFile[index] |= (slides>>rank&1 | hops>>rank&1<<2) << (rank%(ranks/2)*files + rank/(ranks/2))
		}
	}
}

// scanLine returns the points up to the first piece each way, and those beyond it up to the second.
func scanLine(from, length, occupied int) (slides, hops uint64) {
	for _, step := range []int{-1, 1} {
		passed := 0
		for i := from + step; i >= 0 && i < length && passed < 2; i += step {
			if passed == 0 {
				slides |= 1 << i
			} else {
				hops |= 1 << i
			}
			passed += occupied >> i & 1
		}
	}
	return slides, hops
}

// sliders returns the points on which a chariot could capture from a point, and those on which a cannon could.
func (t *sliderTables) sliders(sq board.Square, occupied bitboard) (slides, hops bitboard) {
	const fourRanks = fileA >> files
	p := &t.points[sq%slots]
	file, shift := uint64(p.file)%16, p.rankShift%64
	rankBits := (occupied.lo&p.rankMask.lo | occupied.hi&p.rankMask.hi) >> shift >> 1 % (1 << (files - 2))
	fileBits := (occupied.lo>>files>>file&fourRanks | occupied.hi>>file&fourRanks<<4) * gatherFile >> 56
	across, along := uint64(t.byRank[file<<(files-2)+rankBits]), t.byFile[uint64(p.rank)%16<<(ranks-2)+fileBits]<<file
	rankSlides, rankHops, fileMask := across%(1<<16)<<shift, across>>16<<shift, fileA<<file
	slides = bitboard{rankSlides&p.rankMask.lo | along&fileMask, rankSlides&p.rankMask.hi | along>>1&fileMask}
	hops = bitboard{rankHops&p.rankMask.lo | along>>2&fileMask, rankHops&p.rankMask.hi | along>>3&fileMask}
	return slides, hops
}
