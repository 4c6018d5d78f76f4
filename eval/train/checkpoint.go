package train

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"

	"github.com/baiqi-engine/baiqi/internal/safefile"
)

// A checkpoint is its header, the optimiser's three arrays of floats, and a CRC-32 of both, all little-endian.
const (
	checkpointMagic   = "BQCK"
	checkpointVersion = 2
	maxCheckpointSize = 1 << 30
)

var errDamagedCheckpoint = errors.New("the checkpoint is damaged: remove it to start afresh")

// plan is what must be the same for a run to go on from a checkpoint.
type plan struct {
	basicPlan
	refinements
}

type basicPlan struct {
	Identity, Samples, Parameters uint64
	Width, Epochs, Horizon        uint32
	ResultShare, RateScale        float32
}

// refinements are all zero in a run that version 1 could have made.
type refinements struct {
	Options    uint32 // a CRC-32 of the architecture's text after the width, and of any discount
	TrustDraws bool
}

// mark is how far a run has come.
type mark struct {
	epoch, pool int // how many are done
	steps       uint64
	loss        float64 // summed over the epoch so far
}

type checkpointHeader struct {
	Magic   [4]byte
	Version uint32
	Plan    basicPlan
	Epoch   uint32
	Steps   uint64
}

// headerExtension follows the header from version 2 on.
type headerExtension struct {
	Refinements refinements
	Pool        uint32
	Loss        float64
}

// arrays lists the optimiser's state in the file's order.
func arrays(blocks []*block) [][]float32 {
	all := make([][]float32, 3*len(blocks))
	for i, b := range blocks {
		all[i], all[len(blocks)+i], all[2*len(blocks)+i] = b.parameters, b.momentum, b.variance
	}
	return all
}

func saveCheckpoint(path string, p plan, m mark, blocks []*block) error {
	data, err := binary.Append(make([]byte, 0, 3*4*p.Parameters+1024), binary.LittleEndian, struct {
		checkpointHeader
		headerExtension
	}{
		checkpointHeader{[4]byte([]byte(checkpointMagic)), checkpointVersion, p.basicPlan, uint32(m.epoch), m.steps},
		headerExtension{p.refinements, uint32(m.pool), m.loss},
	})
	for _, numbers := range arrays(blocks) {
		if err == nil {
			data, err = binary.Append(data, binary.LittleEndian, numbers)
		}
	}
	if err != nil {
		return err
	}
	return safefile.Replace(path, binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
}

// loadCheckpoint restores the optimiser, and returns how far the run had come: nowhere if there is no file.
func loadCheckpoint(path string, p plan, blocks []*block) (mark, error) {
	data, err := safefile.ReadFile(path, maxCheckpointSize)
	if errors.Is(err, fs.ErrNotExist) {
		return mark{}, nil
	} else if err != nil {
		return mark{}, err
	}
	m, err := restore(data, p, blocks)
	if err != nil {
		return mark{}, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func restore(data []byte, p plan, blocks []*block) (mark, error) {
	var h checkpointHeader
	var extension headerExtension
	size, err := binary.Decode(data, binary.LittleEndian, &h)
	if err == nil && h.Version >= 2 {
		var more int
		more, err = binary.Decode(data[size:], binary.LittleEndian, &extension)
		size += more
	}
	end := len(data) - crc32.Size
	switch {
	case err != nil || string(h.Magic[:]) != checkpointMagic:
		return mark{}, errors.New("not a checkpoint")
	case h.Version > checkpointVersion:
		return mark{}, fmt.Errorf("it has version %d, and this program reads version %d", h.Version, checkpointVersion)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return mark{}, errDamagedCheckpoint
	case plan{h.Plan, extension.Refinements} != p:
		return mark{}, errors.New("it is from a run with other data or settings: repeat that command, or remove the file")
	case h.Epoch > p.Epochs || extension.Pool > math.MaxInt32 || end-size != 3*4*int(p.Parameters):
		return mark{}, errDamagedCheckpoint
	}
	for _, numbers := range arrays(blocks) {
		read, err := binary.Decode(data[size:], binary.LittleEndian, numbers)
		if err != nil {
			return mark{}, err
		}
		size += read
	}
	return mark{int(h.Epoch), int(extension.Pool), h.Steps, extension.Loss}, nil
}
