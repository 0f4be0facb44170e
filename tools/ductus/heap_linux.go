package main

import "golang.org/x/sys/unix"

// preferHugePages marks a range of the heap. Go fills the heap from its lowest free address,
// so after a collection this range is the next to be used.
func preferHugePages(size int) bool {
	return unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) == nil
}
