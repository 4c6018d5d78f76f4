package board

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// searchHeadroom is how many further plies a cloned state takes without allocating. A deep search
// outgrows it a few times, which costs less than clearing more for each of self-play's short ones.
const searchHeadroom = 32

const visitSlots = 1024

// Change records that a point's content was replaced.
type Change struct {
	Square   Square
	Old, New Piece
}

// Frame is the part of the state that unmaking restores by copying.
type Frame struct {
	Key           uint64 // Zobrist hash
	Move          Move   // the move that led here; NoMove at the start and after a null move
	HalfmoveClock int32  // plies since the last irreversible move
	Window        int32  // how many earlier positions this one could repeat
	firstChange   int32
	Marks         Marks
	Check         bool  // the side to play must answer a threat to its royal piece
	Cause         Cause // set when the position is won whatever moves remain
	Winner        Color
	Dead          bool // the game is drawn for lack of attackers, though its moves remain
}

// State is the position as every family sees it. A family embeds it and keeps
// its bitboards in step.
type State struct {
	Frame
	Side    Color
	Points  [Squares]Piece
	History []Frame
	changes []Change
	visits  [visitSlots]uint16 // counts the history's keys by their low bits
}

// NewState returns the state of a position with no history.
func NewState(points *[Squares]Piece, side Color, marks Marks, halfmoves int) State {
	s := State{Frame: Frame{Marks: marks, HalfmoveClock: int32(halfmoves)}, Side: side, Points: *points}
	s.Key = marks.key() ^ zobristSide*uint64(side)
	for sq, piece := range points {
		s.Key ^= Zobrist(piece, Square(sq))
	}
	return s
}

// Copy returns an independent state with room for a search.
func (s *State) Copy() State {
	c := *s
	c.History = slices.Grow(slices.Clone(s.History), searchHeadroom)
	c.changes = slices.Grow(slices.Clone(s.changes), 8*searchHeadroom)
	return c
}

// Occupied has a bit for each of 64 points, from a multiple of 64 on, that holds a piece.
// It takes eight at a time, since a branch for each would be mispredicted.
func (s *State) Occupied(first int) (occupied uint64) {
	const lowBits, topBits, gather = 0x7f7f7f7f7f7f7f7f, 0x8080808080808080, 0x0002040810204081
	points := (*[Squares]byte)(unsafe.Pointer(&s.Points))[first:][:64]
	for i := 0; i < len(points); i += 8 {
		full := (binary.LittleEndian.Uint64(points[i:]) + lowBits) & topBits
		occupied |= full * gather >> 56 << i
	}
	return occupied
}

// Begin opens a move. The family then calls Set for each point, and End.
func (s *State) Begin(m Move) {
	s.History = append(s.History, s.Frame)
	s.visits[s.Key%visitSlots]++
	s.Move = m
	s.HalfmoveClock++
	s.Window++
	s.firstChange = int32(len(s.changes))
}

// Set replaces a point's content, and returns what stood there.
func (s *State) Set(sq Square, piece Piece) Piece {
	old := s.Points[sq]
	s.Points[sq] = piece
	s.Key ^= zobristPieces[old%Pieces][sq] ^ zobristPieces[piece%Pieces][sq]
	s.changes = append(s.changes, Change{sq, old, piece})
	return old
}

// KeyAfter returns the key that would follow if a move only carried a piece from one point to another.
func (s *State) KeyAfter(m Move) uint64 {
	from, to := m.From(), m.To()
	mover := &zobristPieces[s.Points[from]%Pieces]
	return s.Key ^ zobristSide ^ mover[from] ^ mover[to] ^ zobristPieces[s.Points[to]%Pieces][to]
}

// SetMarks replaces the marks.
func (s *State) SetMarks(marks Marks) {
	s.Key ^= s.Marks.key() ^ marks.key()
	s.Marks = marks
}

// ResetHalfmoveClock records that the move cannot be undone by later ones.
func (s *State) ResetHalfmoveClock() { s.HalfmoveClock, s.Window = 0, 0 }

// Win records that the position is decided.
func (s *State) Win(winner Color, cause Cause) { s.Winner, s.Cause = winner, cause }

// End passes the turn to the other side.
func (s *State) End() {
	s.Side ^= 1
	s.Key ^= zobristSide
}

// Changes returns what the last move did to the board, in order.
func (s *State) Changes() []Change { return s.changes[s.firstChange:] }

// MayRepeat is a repetition filter: false means that the position has not occurred
// before, which spares most looks through the history.
func (s *State) MayRepeat() bool { return s.visits[s.Key%visitSlots] != 0 }

// Pop takes back the last move, once the family has restored its points.
func (s *State) Pop() {
	last := len(s.History) - 1
	s.changes = s.changes[:s.firstChange]
	s.Frame = s.History[last]
	s.History = s.History[:last]
	s.visits[s.Key%visitSlots]--
	s.Side ^= 1
}

// MakeNullMove passes the turn, which no rule allows; Pop takes it back.
func (s *State) MakeNullMove() {
	s.Begin(NoMove)
	s.Window, s.Check = 0, false
	s.End()
}

// Rekey changes the key of this position and of all that it could repeat.
func (s *State) Rekey(delta uint64) {
	s.Key ^= delta
	for i := len(s.History) - int(s.Window); i < len(s.History); i++ {
		key := &s.History[i].Key
		s.visits[*key%visitSlots]--
		*key ^= delta
		s.visits[*key%visitSlots]++
	}
}

// ForgetHistory drops all the moves that led here, and resets the halfmove clock.
func (s *State) ForgetHistory() {
	for i := range s.History {
		s.visits[s.History[i].Key%visitSlots] = 0
	}
	s.History, s.changes, s.firstChange = s.History[:0], s.changes[:0], 0
	s.Move, s.HalfmoveClock, s.Window = NoMove, 0, 0
}

// Restart ends an edit: it leaves a side to play, and no history or verdict.
func (s *State) Restart(side Color) {
	if s.Side != side {
		s.End()
	}
	s.ForgetHistory()
	s.Check, s.Cause, s.Winner = false, 0, 0
}

// ForgetOutsideWindow drops the moves before those that bear on repetition, and returns how many.
func (s *State) ForgetOutsideWindow() int {
	dropped := len(s.History) - int(s.Window)
	s.History = s.History[dropped:]
	oldest := &s.Frame
	if len(s.History) > 0 {
		oldest = &s.History[0]
	}
	oldest.Move = NoMove
	return dropped
}
