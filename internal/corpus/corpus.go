// Package corpus reads and writes training data: whole self-play games, with a
// score on each quiet position. docs/training.md gives the format.
package corpus

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
)

const (
	magic         = "BQTD"
	formatVersion = 1
	maxRecordSize = 1 << 20
	frameSize     = 8 // a record's length and checksum

	// NoScore marks a position that is not to be learnt from.
	NoScore = math.MinInt16
)

// Header says what game a file is for.
type Header struct {
	Game     string
	Identity uint64
}

// Game is one record.
type Game struct {
	Seed, Index uint64 // these name it, so that a resumed run does not play it again
	Result      int8   // for Red: 1, 0 or -1
	FEN         string
	Turns       []Turn
}

// Turn is a turn's text, and the search's score of the position before it for the side to play.
type Turn struct {
	Text  string
	Score int16
}

// Encode returns the beginning of a file.
func (h Header) Encode() []byte {
	payload := appendText(binary.LittleEndian.AppendUint64(nil, h.Identity), h.Game)
	return append(binary.LittleEndian.AppendUint16([]byte(magic), formatVersion), frame(payload)...)
}

// Encode returns the game's record.
func (g *Game) Encode() []byte {
	payload := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, g.Seed), g.Index)
	payload = appendText(append(payload, byte(g.Result)), g.FEN)
	for _, turn := range g.Turns {
		payload = binary.LittleEndian.AppendUint16(appendText(payload, turn.Text), uint16(turn.Score))
	}
	return frame(payload)
}

func appendText(data []byte, text string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(text))), text...)
}

func frame(payload []byte) []byte {
	record := binary.LittleEndian.AppendUint32(nil, uint32(len(payload)))
	return append(binary.LittleEndian.AppendUint32(record, crc32.ChecksumIEEE(payload)), payload...)
}

// ErrTorn reports that a file ends in the middle of a record. All before it has been read.
var ErrTorn = errors.New("the last record is torn")

// Reader reads a file's games in order.
type Reader struct {
	Header
	// Intact is how many bytes have been read as whole records.
	Intact int64
	in     *bufio.Reader
}

// NewReader reads the header.
func NewReader(in io.Reader) (*Reader, error) {
	r := &Reader{in: bufio.NewReader(in), Intact: int64(len(magic) + 2)}
	start := make([]byte, r.Intact)
	if _, err := io.ReadFull(r.in, start); err != nil || string(start[:len(magic)]) != magic {
		return nil, errors.New("not Baiqi training data")
	}
	if version := binary.LittleEndian.Uint16(start[len(magic):]); version > formatVersion {
		return nil, fmt.Errorf("the data has version %d, and this program reads version %d", version, formatVersion)
	}
	fields, err := r.record()
	if err == nil {
		r.Identity, r.Game = binary.LittleEndian.Uint64(fields.take(8)), fields.text()
	}
	if err != nil || fields.short {
		return nil, errors.New("the header of the training data is damaged")
	}
	return r, nil
}

// Next returns the next game, or io.EOF, or ErrTorn.
func (r *Reader) Next() (*Game, error) {
	at := r.Intact
	fields, err := r.record()
	if err != nil {
		return nil, err
	}
	g := &Game{
		Seed: binary.LittleEndian.Uint64(fields.take(8)), Index: binary.LittleEndian.Uint64(fields.take(8)),
		Result: int8(fields.take(1)[0]), FEN: fields.text(),
	}
	for len(fields.rest) > 0 {
		g.Turns = append(g.Turns, Turn{fields.text(), int16(binary.LittleEndian.Uint16(fields.take(2)))})
	}
	if fields.short || g.Result < -1 || g.Result > 1 {
		return nil, fmt.Errorf("the record at byte %d is malformed", at)
	}
	return g, nil
}

func (r *Reader) record() (*cursor, error) {
	var head [frameSize]byte
	if _, err := io.ReadFull(r.in, head[:]); err != nil {
		return nil, tornIfCut(err)
	}
	size := binary.LittleEndian.Uint32(head[:])
	if size == 0 || size > maxRecordSize {
		return nil, r.damage()
	}
	payload := make([]byte, size)
	if _, err := io.ReadFull(r.in, payload); errors.Is(err, io.EOF) {
		return nil, ErrTorn
	} else if err != nil {
		return nil, tornIfCut(err)
	}
	if crc32.ChecksumIEEE(payload) != binary.LittleEndian.Uint32(head[4:]) {
		return nil, r.damage()
	}
	r.Intact += frameSize + int64(size)
	return &cursor{rest: payload}, nil
}

func tornIfCut(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrTorn
	}
	return err
}

// damage tells a bad record in the middle of a file from a last one, which a crash may leave followed by zeros.
func (r *Reader) damage() error {
	for {
		if b, err := r.in.ReadByte(); err != nil {
			return ErrTorn
		} else if b != 0 {
			return fmt.Errorf("the record at byte %d is damaged", r.Intact)
		}
	}
}

// cursor reads a payload's fields. Past the end it gives zeros, and notes the fault.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(n int) []byte {
	if n > len(c.rest) {
		c.rest, c.short = nil, true
		return make([]byte, n)
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) text() string {
	length, size := binary.Uvarint(c.rest)
	if size <= 0 || length > uint64(len(c.rest)) {
		c.rest, c.short = nil, true
		return ""
	}
	c.take(size)
	return string(c.take(int(length)))
}
