package main

import (
	"runtime"
	"runtime/debug"
)

// collectLess puts the first collection off from 4 MB to 28, which a short run never reaches.
// After it a ballast, which is never touched and which the caller keeps alive, spaces out the
// others: the heap is so small that each page would take several.
func collectLess() (ballast *[]byte) {
	ballast = new([]byte)
	runtime.AddCleanup(new([64]byte), func(usual int) {
		*ballast = make([]byte, 24<<20)
		debug.SetGCPercent(usual)
	}, debug.SetGCPercent(700))
	return ballast
}
