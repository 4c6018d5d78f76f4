package tactics

// Where each group of one class's motifs begins.
const (
	origin      = 0
	destination = origin + 4<<Arms
	aims        = destination + 4<<Arms
	scope       = aims + 4<<4
	spoils      = scope + roomLevels
	classMotifs = spoils + 2*int(Classes)

	// MotifKinds is one more than the highest motif.
	MotifKinds = int(Classes) * classMotifs
)

func (c Class) motif(kind int) uint16 { return uint16(int(c)*classMotifs + kind) }

// Origin is a move's first motif: the arms that attack the piece, and whether it defends one that is under attack.
func (c Class) Origin(arms int, defended, defends bool) uint16 {
	return c.motif(origin + 4*arms + 2*Bit(defended) + Bit(defends))
}

// Destination is the second: the arms that attack the point that it goes to.
func (c Class) Destination(arms int, defended, checks bool) uint16 {
	return c.motif(destination + 4*arms + 2*Bit(defended) + Bit(checks))
}

// Targets numbers what a move newly attacks. A minor piece is a cannon or a horse.
func Targets(chariot, minor, looseMinor, looseOther bool) int {
	return Bit(chariot) + 2*Bit(minor) + 4*Bit(looseMinor) + 8*Bit(looseOther)
}

// Aims is the third: its targets, and whether it defends a hanging piece.
func (c Class) Aims(targets int, rescues, attacked bool) uint16 {
	return c.motif(aims + 4*targets + 2*Bit(rescues) + Bit(attacked))
}

// Scope is the last of a quiet move: the piece's safe moves from there.
func (c Class) Scope(moves int) uint16 { return c.motif(scope + min(moves, roomLevels-1)) }

// Spoils is the last of a capture.
func (c Class) Spoils(victim Class, defended bool) uint16 {
	return c.motif(spoils + 2*int(victim) + Bit(defended))
}
