package raster

import (
	"encoding/binary"
	"image"
	"math/bits"
)

// Run is a stretch of ink in row Y, from Left up to but not including Right.
type Run struct{ Y, Left, Right int32 }

// Runs returns the runs of pixels darker than 128, row by row from the top left.
func (g *Gray) Runs() []Run {
	runs := make([]Run, 0, min(len(g.Pix)/48, 1<<17)) // about what a page of writing has
	for y := range g.H {
		runs = g.AppendRuns(runs, y)
	}
	return runs
}

// AppendRuns appends the runs of one row.
func (g *Gray) AppendRuns(runs []Run, y int) []Run {
	row := g.Row(y)
	for x := skip(row, 0, ^uint64(0)); x < len(row); {
		end := skip(row, x, 0)
		runs = append(runs, Run{int32(y), int32(x), int32(end)})
		x = skip(row, end, ^uint64(0))
	}
	return runs
}

// skip returns the first place from x whose top bit differs from same's, eight pixels at a time.
func skip(row []uint8, x int, same uint64) int {
	const topBits = 0x8080808080808080
	for ; x+8 <= len(row); x += 8 {
		if differ := (binary.LittleEndian.Uint64(row[x:x+8]) ^ same) & topBits; differ != 0 {
			return x + bits.TrailingZeros64(differ)/8
		}
	}
	for x < len(row) && (row[x]^uint8(same)) < 128 {
		x++
	}
	return x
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

// Component is a piece of ink whose pixels touch by their sides or corners.
type Component struct {
	Bounds image.Rectangle
	Area   int
	Runs   []Run // row by row
}

// Components returns the pieces of ink, in the order of their first pixels.
func (g *Gray) Components() []Component { return Connect(g.Runs()) }

// Connect gathers runs, given row by row, into components.
func Connect(runs []Run) []Component {
	first := make([]int32, len(runs)) // union-find, whose roots are each component's first run
	root := func(i int32) int32 {
		for first[i] != i {
			first[i] = first[first[i]]
			i = first[i]
		}
		return i
	}
	above := 0
	for i, r := range runs {
		first[i] = int32(i)
		for runs[above].Y < r.Y-1 || runs[above].Y == r.Y-1 && runs[above].Right < r.Left {
			above++
		}
		for j := above; runs[j].Y == r.Y-1 && runs[j].Left <= r.Right; j++ {
			a, b := root(int32(i)), root(int32(j))
			first[max(a, b)] = min(a, b)
		}
	}
	var sizes []int
	number := make([]int32, len(runs))
	for i := range runs {
		if r := root(int32(i)); r == int32(i) {
			number[i], sizes = int32(len(sizes)), append(sizes, 0)
		} else {
			number[i] = number[r]
		}
		sizes[number[i]]++
	}
	components, store := make([]Component, len(sizes)), make([]Run, len(runs))
	for i, size := range sizes {
		components[i].Runs, store = store[:0:size], store[size:]
	}
	for i, r := range runs {
		c := &components[number[i]]
		c.Runs, c.Area = append(c.Runs, r), c.Area+int(r.Right-r.Left)
	}
	for i := range components {
		components[i].Bounds = RunBounds(components[i].Runs)
	}
	return components
}

// Gray draws the component alone, on paper the size of its bounds.
func (c Component) Gray() *Gray {
	g := NewPaper(c.Bounds.Dx(), c.Bounds.Dy())
	for _, r := range c.Runs {
		clear(g.Row(int(r.Y) - c.Bounds.Min.Y)[int(r.Left)-c.Bounds.Min.X : int(r.Right)-c.Bounds.Min.X])
	}
	return g
}
