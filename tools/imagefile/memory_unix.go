//go:build unix

package imagefile

import (
	"context"

	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sys/unix"
)

// withReservedMemory makes wasm memory grow in place. By default wazero copies it at each
// growth, which triples the peak.
func withReservedMemory(ctx context.Context) context.Context {
	return experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(func(_, limit uint64) experimental.LinearMemory {
		addresses, err := unix.Mmap(-1, 0, int(limit), unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
		if err != nil {
			panic("cannot reserve addresses for the PDF decoder: " + err.Error()) // scan makes it the file's error
		}
		return reserved(addresses)
	}))
}

// reserved is a range of addresses that takes memory only where it is used.
type reserved []byte

func (r reserved) Reallocate(size uint64) []byte {
	if unix.Mprotect(r[:size], unix.PROT_READ|unix.PROT_WRITE) != nil {
		return nil
	}
	return r[:size:size]
}

func (r reserved) Free() { _ = unix.Munmap(r) }
