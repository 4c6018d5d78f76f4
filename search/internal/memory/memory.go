// Package memory provides the large blocks that searches keep their tables in.
package memory

import (
	"os"
	"runtime"
	"unsafe"
)

// Block is zeroed memory that holds no pointers. Where it can, it lies outside
// the Go heap, so that the collector does not let garbage grow in proportion to
// it, and so that too large a request is an error rather than a crash.
type Block struct {
	bytes   []byte
	cleanup runtime.Cleanup
}

// New returns a block. It is freed by Free, or else once it is unreachable.
func New(size int) (*Block, error) {
	bytes, err := reserve(size)
	if err != nil {
		return nil, err
	}
	// The system hands a page over when it is first touched, which can stall. Better now than on a game's clock.
	for i := 0; i < size; i += os.Getpagesize() {
		bytes[i] = 0
	}
	b := &Block{bytes: bytes}
	b.cleanup = runtime.AddCleanup(b, release, bytes)
	return b, nil
}

// Bytes returns the block's memory, which is valid only while the block is reachable.
func (b *Block) Bytes() []byte { return b.bytes }

// Free gives the memory back.
func (b *Block) Free() {
	b.cleanup.Stop()
	release(b.bytes)
	b.bytes = nil
}

// As views suitably aligned bytes as values of a type without pointers.
func As[T any](bytes []byte) []T {
	var value T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), uintptr(len(bytes))/unsafe.Sizeof(value))
}
