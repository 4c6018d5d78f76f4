package tactics

import "github.com/baiqi-engine/baiqi/movegen/internal/board"

// Where each group of one side's relations begins. A count stops at the highest that fits.
const (
	threats     = 0
	loosePieces = threats + int(Classes)<<Arms*3
	flights     = loosePieces + armies
	checks      = flights + 5
	snipers     = checks + 3*3*2
	room        = snipers + 3*2*4*3
	siege       = room + 3*roomLevels
	force       = siege + 10
	imbalance   = force + armies*4*3*3

	// RelationKinds is one more than the highest relation.
	RelationKinds = 2 * (imbalance + armies*armies)

	armies = 3 * 3 * 3
)

func relation(kind int, us board.Color) board.Relation { return board.Relation(2*kind + int(us)) }

// Army numbers counts of chariots, cannons and horses.
func Army(chariots, cannons, horses int) int {
	return 9*min(2, chariots) + 3*min(2, cannons) + min(2, horses)
}

// Threat is a piece of ours that a set of arms attacks, and that has up to two defenders.
func Threat(us board.Color, victim Class, arms, defenders int) board.Relation {
	return relation(threats+3*(int(victim)<<Arms|arms)+defenders, us)
}

// Loose is the part of our army that nothing defends.
func Loose(us board.Color, army int) board.Relation { return relation(loosePieces+army, us) }

// Flights is the enemy general's free steps.
func Flights(us board.Color, steps int) board.Relation { return relation(flights+min(4, steps), us) }

// Checks is those that an arm could give safely, and whether it has an unsafe one.
func Checks(us board.Color, arm Arm, safe int, unsafe bool) board.Relation {
	return relation(checks+6*int(arm)+2*min(2, safe)+Bit(unsafe), us)
}

// Sniper is a chariot, cannon or general in line with the enemy's general, with some screens between, of which some are ours.
func Sniper(us board.Color, class Class, onRank bool, screens, ours int) board.Relation {
	line := 2*Bit(class == Cannon) + 4*Bit(class == General) + Bit(onRank)
	return relation(snipers+12*line+3*min(3, screens)+min(2, ours), us)
}

// Room is an arm's safe moves.
func Room(us board.Color, arm Arm, moves int) board.Relation {
	if arm != ByHorse {
		moves >>= 1
	}
	return relation(room+int(arm)*roomLevels+min(moves, roomLevels-1), us)
}

// Siege is the points of the enemy palace that are attacked, and not defended twice.
func Siege(us board.Color, points int) board.Relation { return relation(siege+min(9, points), us) }

// Force sets our army and soldiers against the enemy's guards. It is for what no sum of values can say, such as that a chariot cannot beat all four.
func Force(us board.Color, army, soldiers, advisors, elephants int) board.Relation {
	return relation(force+9*(4*army+min(3, soldiers))+3*min(2, advisors)+min(2, elephants), us)
}

// Imbalance sets the army of the side to play against the enemy's.
func Imbalance(us board.Color, ours, theirs int) board.Relation {
	return relation(imbalance+armies*ours+theirs, us)
}
