package board

// seenSlots exceeds the number of turns that four pieces can have.
const seenSlots = 1 << 13

// Seen tells which of one position's swarm turns lead to the same position.
// Reset empties it in constant time.
type Seen struct {
	epoch uint32
	slots [seenSlots]struct {
		outcome uint64
		move    Move
		epoch   uint32
	}
}

// Reset forgets every turn.
func (s *Seen) Reset() {
	if s.epoch++; s.epoch == 0 {
		*s = Seen{epoch: 1}
	}
}

// First returns the first turn recorded with an outcome, which is m if there was none.
func (s *Seen) First(outcome uint64, m Move) Move {
	for i := Mix(outcome); ; i++ {
		slot := &s.slots[i%seenSlots]
		if slot.epoch != s.epoch {
			slot.outcome, slot.move, slot.epoch = outcome, m, s.epoch
		}
		if slot.outcome == outcome {
			return slot.move
		}
	}
}
