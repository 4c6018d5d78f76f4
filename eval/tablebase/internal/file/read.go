package file

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/dgraph-io/ristretto/v2"
	"github.com/klauspost/compress/zstd"

	"github.com/baiqi-engine/baiqi/eval/tablebase/internal/dtm"
	"github.com/baiqi-engine/baiqi/eval/tablebase/internal/index"
	"github.com/baiqi-engine/baiqi/eval/tablebase/internal/shelf"
	"github.com/baiqi-engine/baiqi/movegen"
)

// cacheBytes bounds the decompressed blocks of all tables together, so that the engine stays within Hash and 100 MB.
const cacheBytes = 24 << 20

var (
	decoder = sync.OnceValues(func() (*zstd.Decoder, error) {
		return zstd.NewReader(nil, zstd.WithDecoderMaxMemory(2*blockValues), zstd.WithDecoderConcurrency(0))
	})
	cache = sync.OnceValues(func() (*ristretto.Cache[uint64, block], error) {
		return ristretto.NewCache(&ristretto.Config[uint64, block]{MaxCost: cacheBytes, NumCounters: 16 * cacheBytes / blockValues, BufferItems: 64})
	})
	// cacheKeys counts the blocks of all the files opened, so that each has a key of its own.
	cacheKeys atomic.Uint64
)

// File is a table whose header has been read. It keeps nothing open, and is safe for concurrent use.
type File struct {
	Path     string
	Game     string // its name
	Identity uint64 // the game's
	Rules    uint64 // as in [index.Game]
	Material index.Material
	Size     uint64
	Bytes    int64

	open     func(string) (fs.File, error)
	extents  []extent
	offsets  []int64
	firstKey uint64
}

// Open reads a table's header. The files that open returns must be io.ReaderAt.
func Open(path string, open func(string) (fs.File, error)) (*File, error) {
	in, err := open(path)
	if err != nil {
		return nil, err
	}
	f := &File{Path: path, open: open}
	if err := errors.Join(f.readHeader(in), in.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.firstKey = cacheKeys.Add(uint64(len(f.extents))) - uint64(len(f.extents))
	return f, nil
}

func (f *File) readHeader(in fs.File) error {
	info, err := in.Stat()
	if err != nil {
		return err
	}
	var h header
	switch err := binary.Read(in, order, &h); {
	case err != nil || string(h.Magic[:]) != magic:
		return errors.New("not one of Baiqi's endgame tables")
	case h.Version != version:
		return fmt.Errorf("the table's format has version %d, and this Baiqi reads version %d", h.Version, version)
	}
	texts := uint64(binary.Size(h)) + uint64(h.NameBytes) + uint64(h.MaterialBytes)
	end := texts + 2*blocksOf(h.Size)*uint64(binary.Size(extent{}))
	if f.Bytes = info.Size(); end+4 > uint64(f.Bytes) {
		return errors.New("the table is damaged: it ends inside its header")
	}
	data := make([]byte, end+4)
	if _, err := in.(io.ReaderAt).ReadAt(data, 0); err != nil {
		return err
	}
	if checksum(data[:end]) != order.Uint32(data[end:]) {
		return errors.New("the table is damaged: its header's checksum is wrong")
	}
	f.Game, f.Material = string(data[binary.Size(h):][:h.NameBytes]), index.Material(data[texts-uint64(h.MaterialBytes):texts])
	f.Identity, f.Rules, f.Size, f.extents = h.Identity, h.Rules, h.Size, make([]extent, 2*blocksOf(h.Size))
	if _, err := binary.Decode(data[texts:end], order, f.extents); err != nil {
		return err
	}
	offset := int64(len(data))
	for _, e := range f.extents {
		f.offsets, offset = append(f.offsets, offset), offset+int64(e.Bytes)
	}
	if offset != f.Bytes {
		return fmt.Errorf("the table is damaged: it has %d bytes, and should have %d", f.Bytes, offset)
	}
	return nil
}

// Index returns the table's index in a game, unless it was made for other rules.
func (f *File) Index(g *index.Game) (index.Index, error) {
	if err := f.Check(g); err != nil {
		return nil, err
	}
	x, err := g.New(f.Material)
	if err != nil || x.Size() != f.Size {
		return nil, fmt.Errorf("%s: the table is damaged: its size does not fit its material", f.Path)
	}
	return x, nil
}

// Check refuses a table that was made for other rules than a game's.
func (f *File) Check(g *index.Game) error {
	if f.Rules != g.Rules {
		return fmt.Errorf("%s: the table was made for other rules, or another set-up, than %s has now", f.Path, g.Variant.Name())
	}
	if !g.Allows(f.Material) {
		return fmt.Errorf("%s: the table has pieces that %s cannot have", f.Path, g.Variant.Name())
	}
	return nil
}

// count returns how many values a block has.
func (f *File) count(n uint64) int {
	return int(min(blockValues, f.Size-n%blocksOf(f.Size)*blockValues))
}

func (f *File) readBlock(n uint64) (block, error) {
	in, err := f.open(f.Path)
	if err != nil {
		return nil, err
	}
	data := make([]byte, f.extents[n].Bytes)
	_, err = in.(io.ReaderAt).ReadAt(data, f.offsets[n])
	if err := errors.Join(err, in.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	if checksum(data) != f.extents[n].Checksum {
		return nil, fmt.Errorf("%s: the table is damaged: the checksum of block %d is wrong", f.Path, n)
	}
	unzip, err := decoder()
	if err != nil {
		return nil, err
	}
	b, err := unzip.DecodeAll(data, nil)
	if err != nil || len(b) != f.count(n) && len(b) != 2*f.count(n) {
		return nil, fmt.Errorf("%s: the table is damaged: block %d does not decompress", f.Path, n)
	}
	return b, nil
}

// Value returns a legal position's, through the cache.
func (f *File) Value(side movegen.Color, i uint64) (dtm.Value, error) {
	blocks, err := cache()
	if err != nil {
		return dtm.None, err
	}
	n := uint64(side)*blocksOf(f.Size) + i/blockValues
	b, ok := blocks.Get(f.firstKey + n)
	if !ok {
		if b, err = f.readBlock(n); err != nil {
			return dtm.None, err
		}
		// The next probe is likely to want the same block, sooner than ristretto's queue would deliver it.
		blocks.Set(f.firstKey+n, b, int64(cap(b)))
		blocks.Wait()
	}
	return b.value(int(i%blockValues), f.count(n)), nil
}

// Load returns all the values. Those of illegal positions mean nothing.
func (f *File) Load() (*shelf.Loaded, error) {
	values := &shelf.Loaded{make([]dtm.Value, 0, f.Size), make([]dtm.Value, 0, f.Size)}
	for n := range uint64(len(f.extents)) {
		b, err := f.readBlock(n)
		if err != nil {
			return nil, err
		}
		side, count := &values[n/blocksOf(f.Size)], f.count(n)
		for i := range count {
			*side = append(*side, b.value(i, count))
		}
	}
	return values, nil
}
