package raster

import "image"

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
