package main

import (
	"runtime"
	"runtime/debug"
)

// ballast is never touched. Without it the heap is so small that each page takes several collections.
var ballast []byte

// prepareHeap makes fresh memory cheap. With forPages it spends 2 ms to save a fifth of a short
// run, in which the system would otherwise hand out memory 4 KB at a time.
func prepareHeap(forPages bool) {
	if ballast != nil {
		return
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	ballast = make([]byte, 24<<20)
	if forPages && preferHugePages(96<<20) {
		runtime.GC()
	}
}
