package memory

import "golang.org/x/sys/unix"

func reserve(size int) ([]byte, error) {
	bytes, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err == nil {
		// Huge pages spare most probes a TLB miss. Without them the table is only slower.
		_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE)
	}
	return bytes, err
}

// release cannot fail on what reserve returned.
func release(bytes []byte) { _ = unix.Munmap(bytes) }
