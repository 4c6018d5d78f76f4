package model

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/baiqi-engine/baiqi/internal/safefile"
)

// A weight file is a header, the deflated numbers, and a CRC-32 of both. All is little-endian.
const (
	// Magic begins every weight file.
	Magic = "BQWT"
	// Version 2 adds networkHeader, and version 3 policyHeader.
	formatVersion = 3

	// maxFileSize bounds a weight file, and its numbers once inflated.
	maxFileSize = 64 << 20
)

type header struct {
	Magic    [4]byte
	Version  uint16
	Width    uint16 // 0 for a linear model
	Identity uint64
	Rows     uint32 // the features, or the network's inputs
	Flip     Flip
	Game     [43]byte // padded with zeros
}

// networkHeader follows a network's header.
type networkHeader struct {
	Architecture [90]byte // its text, padded with zeros
	OutputScale  uint16
	Relations    uint32 // rows
}

// policyHeader follows the evaluation's numbers, and is deflated with them.
type policyHeader struct {
	Width        uint16 // 0 if there is no policy
	Flip         Flip
	Rows, Motifs uint32
}

// Encode returns the model's file.
func (m *Model) Encode() ([]byte, error) {
	h := header{Magic: [4]byte([]byte(Magic)), Version: formatVersion, Identity: m.Identity, Rows: uint32(len(m.Linear))}
	copy(h.Game[:], m.Game)
	var file bytes.Buffer
	deflater, err := flate.NewWriter(&file, flate.DefaultCompression)
	if err != nil {
		return nil, err
	}
	if n := m.Network; n != nil {
		h.Width, h.Rows, h.Flip = uint16(n.Width), uint32(len(n.Inputs)/n.Width), n.Flip
		nh := networkHeader{OutputScale: uint16(n.OutputScale), Relations: uint32(len(n.Relations) / max(1, n.RelationWidth))}
		copy(nh.Architecture[:], n.String())
		err = errors.Join(write(&file, h), write(&file, nh),
			write(deflater, n.Inputs), write(deflater, n.Biases), write(deflater, n.Outputs), write(deflater, n.Offsets), write(deflater, n.Relations))
	} else {
		err = errors.Join(write(&file, h), write(deflater, m.Linear))
	}
	if err = errors.Join(err, writePolicy(deflater, m.Policy), deflater.Close()); err != nil {
		return nil, err
	}
	return binary.LittleEndian.AppendUint32(file.Bytes(), crc32.ChecksumIEEE(file.Bytes())), nil
}

func writePolicy(w io.Writer, p *Policy) error {
	if p == nil {
		return write(w, policyHeader{})
	}
	err := write(w, policyHeader{uint16(p.Width), p.Flip, uint32(len(p.Inputs) / p.Width), uint32(len(p.Motifs))})
	for _, numbers := range p.numbers() {
		err = cmp.Or(err, write(w, numbers))
	}
	return err
}

func readPolicy(r io.Reader) (*Policy, error) {
	var h policyHeader
	if err := read(r, &h); err != nil || h.Width == 0 {
		return nil, err
	}
	width, size := int(h.Width), int64(h.Rows)*int64(h.Width)
	if CheckPolicyWidth(width) != nil || h.Flip > HalfTurn || 2*(3*size+int64(h.Motifs)) > maxFileSize {
		return nil, fmt.Errorf("a policy of %d rows and width %d is past the limits", h.Rows, width)
	}
	p := &Policy{width, h.Flip, make([]int16, size), make([]int16, width), make([]int16, size), make([]int16, size), make([]int16, h.Motifs)}
	var err error
	for _, numbers := range p.numbers() {
		err = cmp.Or(err, read(r, numbers))
	}
	return p, err
}

type fixedSize interface {
	header | networkHeader | *networkHeader | policyHeader | *policyHeader | Linear | []int16 | []int32
}

func write[T fixedSize](w io.Writer, data T) error { return binary.Write(w, binary.LittleEndian, data) }
func read[T fixedSize](r io.Reader, data T) error  { return binary.Read(r, binary.LittleEndian, data) }

// Load reads the model's file at a path.
func Load(path string) (*Model, error) {
	file, err := safefile.ReadFile(path, maxFileSize)
	if err != nil {
		return nil, err
	}
	m, err := Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Decode reads a model's file.
func Decode(file []byte) (*Model, error) {
	var h header
	size, err := binary.Decode(file, binary.LittleEndian, &h)
	end := len(file) - crc32.Size
	switch {
	case !bytes.HasPrefix(file, []byte(Magic)):
		return nil, errors.New("not a Baiqi weight file")
	case len(file) > maxFileSize:
		return nil, fmt.Errorf("a weight file has at most %d MiB", maxFileSize>>20)
	case err != nil || end < size:
		return nil, errors.New("the file is cut short")
	case h.Version > formatVersion:
		return nil, fmt.Errorf("the file has version %d, and this program reads version %d", h.Version, formatVersion)
	case crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]):
		return nil, errors.New("the file is damaged or cut short: its checksum is wrong")
	case h.Width%WidthStep != 0 || h.Width > maxWidth || h.Flip > HalfTurn || h.Rows == 0 ||
		uint64(h.Rows)*uint64(max(2, h.Width))*2 > maxFileSize:
		return nil, fmt.Errorf("a model of %d rows and width %d is past the limits", h.Rows, h.Width)
	}
	m, body := &Model{Game: unpadded(h.Game[:]), Identity: h.Identity}, bytes.NewReader(file[size:end])
	numbers := flate.NewReader(body) // which reads nothing until it is read
	if h.Width == 0 {
		m.Linear = make(Linear, h.Rows)
		err = read(numbers, m.Linear)
	} else {
		if m.Network, err = emptyNetwork(h, body); err != nil {
			return nil, err
		}
		n := m.Network
		for row := range slices.Chunk(n.Inputs, n.Width) { // since read takes a buffer as large as its data
			err = cmp.Or(err, read(numbers, row))
		}
		err = cmp.Or(err, read(numbers, n.Biases), read(numbers, n.Outputs), read(numbers, n.Offsets), read(numbers, n.Relations))
	}
	if err == nil && h.Version >= 3 {
		m.Policy, err = readPolicy(numbers)
	}
	if err != nil {
		return nil, fmt.Errorf("the file's numbers are damaged: %w", err)
	}
	return m, nil
}

func unpadded(field []byte) string { return string(bytes.TrimRight(field, "\x00")) }

// emptyNetwork reads what is left of a network's headers, and makes room for its numbers.
func emptyNetwork(h header, body io.Reader) (*Network, error) {
	a, nh := Architecture{Width: int(h.Width), OutputBuckets: defaultOutputBuckets}, networkHeader{OutputScale: MinOutputScale}
	if h.Version >= 2 {
		if read(body, &nh) != nil {
			return nil, errors.New("the file is cut short")
		}
		var err error
		if a, err = ParseArchitecture(unpadded(nh.Architecture[:])); err != nil {
			return nil, fmt.Errorf("the file's architecture is unknown to this program: %w", err)
		}
	}
	if a.Width != int(h.Width) || nh.OutputScale < MinOutputScale || nh.OutputScale > MaxOutputScale {
		return nil, errors.New("the file's header is damaged")
	}
	if err := a.CheckSize(int64(h.Rows), int64(nh.Relations)); err != nil {
		return nil, err
	}
	return &Network{
		Architecture: a, Flip: h.Flip, OutputScale: int(nh.OutputScale),
		Inputs: make([]int16, int(h.Rows)*a.Width, int(h.Rows+1)*a.Width), Biases: make([]int16, a.Width),
		Outputs: make([]int16, a.OutputBuckets*2*a.Width), Offsets: make([]int32, a.OutputBuckets),
		Relations: make([]int16, int(nh.Relations)*a.RelationWidth),
	}, nil
}

// CheckSize refuses a network whose rows would not fit a weight file.
func (a Architecture) CheckSize(inputs, relations int64) error {
	if size := 2 * (inputs*int64(a.Width) + relations*int64(a.RelationWidth)); size > maxFileSize {
		return fmt.Errorf("a network of %d MiB is past the limits: it has at most %d", size>>20, maxFileSize>>20)
	}
	return nil
}

// IsFor reads only a file's header, and reports whether it names a game's identity.
func IsFor(file io.Reader, identity uint64) bool {
	var h header
	return binary.Read(file, binary.LittleEndian, &h) == nil && h.Identity == identity
}
