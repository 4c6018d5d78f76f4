//go:build amd64 || arm64

package memory

import "unsafe"

// Prefetch starts to bring an address into the cache.
//
//go:noescape
func Prefetch(address unsafe.Pointer)
