//go:build !linux && !windows

package memory

func reserve(size int) ([]byte, error) { return make([]byte, size), nil }

func release([]byte) {}
