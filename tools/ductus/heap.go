package main

import (
	"runtime"
	"runtime/debug"
)

// ballast is never touched. Without it the heap is so small that each page takes several collections.
var ballast []byte

// collectLess puts the first collection off from 4 MB to 28, which a short run never reaches,
// and adds the ballast after it.
func collectLess() {
	usual := debug.SetGCPercent(700)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		ballast = make([]byte, 24<<20)
		debug.SetGCPercent(percent)
	}, usual)
}
