package raster

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

// Run is a stretch of ink in row Y, from Left up to but not including Right.
type Run struct{ Y, Left, Right int32 }

// Runs returns the runs of pixels darker than 128, row by row from the top left.
func (g *Gray) Runs() []Run { return g.RunsUpTo(127) }

// RunsUpTo returns the runs of pixels at or below a level.
func (g *Gray) RunsUpTo(level uint8) []Run {
	runs := make([]Run, 0, min(len(g.Pix)/96, 1<<16)) // about what a page of writing has
	// Paper after the row's end closes its last run.
	row := slices.Repeat([]uint8{Paper}, g.W/64*64+64)
	edges := make([]int32, len(row))
	for y := range g.H {
		kernel.Threshold(row[:g.W], g.Row(y), level)
		count, from := findEdges(edges, row)/2, len(runs)
		runs = slices.Grow(runs, count)[:from+count]
		for i := range count {
			runs[from+i] = Run{int32(y), edges[2*i], edges[2*i+1]}
		}
	}
	return runs
}

// lowBits is the lowest bit of each of eight pixels.
const lowBits = 0x0101010101010101

// findEdges lists where a binary row changes, from paper at first, and counts those places.
// It takes 64 pixels at a time, as the bits of one word.
func findEdges(edges []int32, row []uint8) (count int) {
	eight, before := func(p []uint8) uint64 { return binary.LittleEndian.Uint64(p) }, uint64(1)
	for x := 0; x+64 <= len(row); x += 64 {
		p := (*[64]uint8)(row[x:])
		paper := eight(p[:])&lowBits | eight(p[8:])&(lowBits<<1) | eight(p[16:])&(lowBits<<2) | eight(p[24:])&(lowBits<<3) |
			eight(p[32:])&(lowBits<<4) | eight(p[40:])&(lowBits<<5) | eight(p[48:])&(lowBits<<6) | eight(p[56:])&(lowBits<<7)
		if paper == -before {
			continue
		}
		paper = transposeBits(paper)
		for changes := paper ^ (paper<<1 | before); changes != 0; changes &= changes - 1 {
			edges[count] = int32(x + bits.TrailingZeros64(changes))
			count++
		}
		before = paper >> 63
	}
	return count
}

// transposeBits swaps bit i of byte j with bit j of byte i.
func transposeBits(x uint64) uint64 {
	d := (x ^ x>>7) & 0x00aa00aa00aa00aa
	x ^= d ^ d<<7
	d = (x ^ x>>14) & 0x0000cccc0000cccc
	x ^= d ^ d<<14
	d = (x ^ x>>28) & 0x00000000f0f0f0f0
	return x ^ d ^ d<<28
}

// Paint sets the pixels of the runs to a level, in place.
func (g *Gray) Paint(runs []Run, level uint8) {
	for _, r := range runs {
		span := g.Row(int(r.Y))[r.Left:r.Right]
		for x := range span {
			span[x] = level
		}
	}
}

// InkBounds returns the smallest rectangle that holds all pixels darker than 128.
func (g *Gray) InkBounds() image.Rectangle { return RunBounds(g.Runs()) }

// RunBounds returns the smallest rectangle that holds runs given row by row.
func RunBounds(runs []Run) image.Rectangle {
	if len(runs) == 0 {
		return image.Rectangle{}
	}
	left, right := runs[0].Left, runs[0].Right
	for _, r := range runs {
		left, right = min(left, r.Left), max(right, r.Right)
	}
	return image.Rect(int(left), int(runs[0].Y), int(right), int(runs[len(runs)-1].Y)+1)
}

// MiddleRuns returns the middle ones of a page's runs: those of some ten lines, which
// are enough to measure a pen or a typeface by.
func MiddleRuns(runs []Run) []Run {
	const enough = 40_000
	return runs[max(len(runs)-enough, 0)/2:][:min(len(runs), enough)]
}
