package orthodox

import "github.com/baiqi-engine/baiqi/movegen/internal/board"

const (
	chariotMobility = iota
	horseMobility
	cannonMobility
	palacePressure // attacks on points of the enemy palace
	hollowCannon   // nothing stands between a cannon and the enemy general
	loadedCannon   // exactly two pieces do
	raidOnAdvisors // pieces across the river, times the advisors that the enemy has lost
	raidOnElephants
)

var terms = []board.Term{
	chariotMobility: {Name: "chariot mobility", Prior: 4},
	horseMobility:   {Name: "horse mobility", Prior: 12},
	cannonMobility:  {Name: "cannon mobility", Prior: 1},
	palacePressure:  {Name: "palace pressure", Prior: 8},
	hollowCannon:    {Name: "hollow cannon", Prior: 70},
	loadedCannon:    {Name: "loaded cannon", Prior: 25},
	raidOnAdvisors:  {Name: "raid on advisors", Prior: 15},
	raidOnElephants: {Name: "raid on elephants", Prior: 8},
}

func (*game) Terms() []board.Term { return terms }

func (p *position) Measure(counts *board.Counts) {
	t, occupied := &p.game.tables, p.occupied()
	for us := range board.Color(2) {
		them, own := us.Other(), p.byColor[us]
		var chariots, horses, cannons, pressure, hollow, loaded int
		for pieces := p.pieces(chariot, us); pieces.any(); pieces = pieces.rest() {
			slides, _ := t.sliders(pieces.first(), occupied)
			chariots += slides.without(own).count()
			pressure += slides.and(t.palace[them]).count()
		}
		for pieces := p.pieces(horse, us); pieces.any(); pieces = pieces.rest() {
			leaps := t.horse[pieces.first()%slots].on(occupied)
			horses += leaps.without(own).count()
			pressure += 2 * leaps.and(t.palace[them]).count()
		}
		theirs := p.generals[them] % slots
		for pieces := p.pieces(cannon, us); pieces.any(); pieces = pieces.rest() {
			from := pieces.first()
			slides, hops := t.sliders(from, occupied)
			cannons += slides.count()
			pressure += hops.and(occupied).and(t.palace[them]).count()
			if slides.has(theirs) {
				hollow++
			} else if t.lines[theirs].has(from) && t.between[theirs][from%slots].and(occupied).count() == 2 {
				loaded++
			}
		}
		raiders := own.and(t.home[them]).count()
		counts[us] = [board.MaxTerms]int16{
			chariotMobility: int16(chariots),
			horseMobility:   int16(horses),
			cannonMobility:  int16(cannons),
			palacePressure:  int16(pressure),
			hollowCannon:    int16(hollow),
			loadedCannon:    int16(loaded),
			raidOnAdvisors:  int16(raiders * (2 - p.pieces(advisor, them).count())),
			raidOnElephants: int16(raiders * (2 - p.pieces(elephant, them).count())),
		}
	}
}
