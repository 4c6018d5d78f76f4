package movegen

import (
	"iter"
	"math/bits"

	"github.com/baiqi-engine/baiqi/movegen/internal/board"
)

// Position is a game in progress: the board, and the moves that led to it.
// Even its queries use scratch space, so each goroutine needs its own Clone.
type Position struct {
	variant  *Variant
	rules    board.Rules
	state    *board.State
	gainer   board.Gainer // the same as rules, in a game with compound moves
	firstPly int          // the plies played before the FEN that it began with
	house    HouseRules
	cycle    cycleScratch
	chase    chaseScratch
}

func newPosition(v *Variant, rules board.Rules, firstPly int) *Position {
	gainer, _ := rules.(board.Gainer)
	return &Position{variant: v, rules: rules, state: rules.Base(), gainer: gainer, firstPly: firstPly}
}

// Variant returns the game being played.
func (p *Position) Variant() *Variant { return p.variant }

// Clone returns an independent copy, history included.
func (p *Position) Clone() *Position {
	clone := newPosition(p.variant, p.rules.Clone(), p.firstPly)
	clone.house = p.house
	return clone
}

// ForgetHistory leaves only the board, the marks and the side to play, as if they had just been
// read from a FEN with a halfmove clock of 0. Nothing can then be unmade or repeated.
func (p *Position) ForgetHistory() {
	p.firstPly += p.Plies()
	p.state.ForgetHistory()
}

// Side returns the side to play.
func (p *Position) Side() Color { return Color(p.state.Side) }

// At returns the piece on a point.
func (p *Position) At(sq Square) Piece { return Piece(p.state.Points[sq]) }

// Pieces yields each piece on the board with its point, from a1 on.
func (p *Position) Pieces() iter.Seq2[Square, Piece] {
	return func(yield func(Square, Piece) bool) {
		for first := 0; first < p.variant.spec.Size(); first += 64 {
			for occupied := p.state.Occupied(first); occupied != 0; occupied &= occupied - 1 {
				sq := Square(first + bits.TrailingZeros64(occupied))
				if piece := p.At(sq); piece != NoPiece && !yield(sq, piece) {
					return
				}
			}
		}
	}
}

// Key is the Zobrist hash of the first three fields of the FEN.
func (p *Position) Key() uint64 { return p.state.Key }

// KeyAfter guesses the Key that a legal move leads to, so that a search can prefetch from its transposition table.
func (p *Position) KeyAfter(m Move) uint64 { return p.state.KeyAfter(board.Move(m)) }

// HistoryKey is the Zobrist hash of the position with all of its past that bears on how the game may end.
func (p *Position) HistoryKey() uint64 {
	s := p.state
	key := s.Key ^ board.Mix(uint64(s.HalfmoveClock))
	for _, frame := range s.History[len(s.History)-p.repetitionWindow():] {
		key = board.Mix(key) ^ frame.Key
	}
	return key
}

// HalfmoveClock returns the plies since the last irreversible move, such as a capture. At 120 the game is drawn.
func (p *Position) HalfmoveClock() int { return int(p.state.HalfmoveClock) }

// FullmoveNumber returns the FEN's last field, which starts at 1 and rises after Black's move.
func (p *Position) FullmoveNumber() int { return 1 + (p.firstPly+p.Plies())/2 }

// Plies returns how many moves, of both sides, Unmake can take back.
func (p *Position) Plies() int { return len(p.state.History) }

// LastMove returns the move that led here, or NoMove at the beginning and after a null move.
func (p *Position) LastMove() Move { return Move(p.state.Move) }

// Changes returns what the last move did to the board, in order. It is valid until the position next changes.
func (p *Position) Changes() []Change { return recast[Change](p.state.Changes()) }

// InCheck reports whether the side to play must answer a threat to its general
// or royal piece. In a game without check it may also ignore it, and lose.
func (p *Position) InCheck() bool { return p.state.Check }

// Cramped reports whether the side to play could lose by enclosure, and has no more than so many liberties left.
func (p *Position) Cramped(liberties int) bool {
	encloser, ok := p.rules.(board.Encloser)
	return ok && encloser.Cramped(liberties)
}

// Status returns what a special rule is doing to the piece on a point, if anything.
func (p *Position) Status(sq Square) Status {
	if reporter, ok := p.rules.(board.StatusReporter); ok && p.At(sq) != NoPiece {
		return Status(reporter.Status(board.Square(sq)))
	}
	return ""
}

// Generate appends the legal moves of a stage to list, each once. A position
// that is won has none. Repetition, the halfmove clock and the dead draw take no move away.
func (p *Position) Generate(stage Stage, list []Move) []Move {
	if p.state.Cause != 0 {
		return list
	}
	return recast[Move](p.rules.Generate(board.Stage(stage), recast[board.Move](list)))
}

// Moves returns all the legal moves.
func (p *Position) Moves() []Move { return p.Generate(All, nil) }

// Legal reports whether m, which may be any value, is among the legal moves.
func (p *Position) Legal(m Move) bool { return p.state.Cause == 0 && p.rules.Legal(board.Move(m)) }

// HasLegalMove reports whether there is a legal move.
func (p *Position) HasLegalMove() bool { return p.state.Cause == 0 && p.rules.HasLegalMove() }

// Make plays a move, which must be legal.
func (p *Position) Make(m Move) { p.rules.Make(board.Move(m)) }

// Unmake takes back the last move or null move. There must be one.
func (p *Position) Unmake() {
	if p.LastMove() == NoMove {
		p.state.Pop()
	} else {
		p.rules.Unmake()
	}
}

// MakeNullMove passes the turn, as no rule allows but null move pruning does. Where
// the result would make no sense, as in check, it does nothing and returns false.
func (p *Position) MakeNullMove() bool {
	if s := p.state; s.Check || s.Cause != 0 || s.Marks != (board.Marks{}) {
		return false
	}
	p.state.MakeNullMove()
	return true
}

// Gain returns the material that a legal move wins: above zero exactly for the Captures stage.
func (p *Position) Gain(m Move) int {
	if m.isCompound() {
		return p.gainer.Gain(board.Move(m))
	}
	return p.variant.spec.Values[p.state.Points[m.To()]%board.Pieces]
}

// GivesCheck guesses, without making it, whether a legal move threatens the enemy's general
// or royal piece. In xiangqi itself the answer is exact.
func (p *Position) GivesCheck(m Move) bool { return p.rules.GivesCheck(board.Move(m)) }

// SEE is the static exchange evaluation: it guesses whether a legal move gains
// at least threshold once the recaptures on its point are over.
func (p *Position) SEE(m Move, threshold int) bool {
	if m.isCompound() {
		return p.gainer.Gain(board.Move(m)) >= threshold
	}
	return p.rules.SEE(board.Move(m), threshold)
}

// Measure counts the game's [Variant.Terms] for both sides.
func (p *Position) Measure(counts *Counts) { p.rules.Measure((*board.Counts)(counts)) }
