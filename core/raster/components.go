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
		for runs[above].Y < r.Y-1 || runs[above].Y == r.Y-1 && runs[above].Right < r.Left {
			above++
		}
		own := int32(i)
		first[i] = own
		for j := above; runs[j].Y == r.Y-1 && runs[j].Left <= r.Right; j++ {
			other := root(int32(j))
			first[max(own, other)], own = min(own, other), min(own, other)
		}
	}
	// Each run points to an earlier one, so first can become each run's component as it is read.
	var tallies []tally
	for i, r := range runs {
		if int(first[i]) == i {
			first[i], tallies = int32(len(tallies)), append(tallies, tally{left: r.Left})
		} else {
			first[i] = first[first[i]]
		}
		t := &tallies[first[i]]
		*t = tally{t.runs + 1, t.area + r.Right - r.Left, min(t.left, r.Left), max(t.right, r.Right)}
	}
	components, store, next := make([]Component, len(tallies)), make([]Run, len(runs)), make([]int32, len(tallies)+1)
	for i, t := range tallies {
		next[i+1] = next[i] + t.runs
	}
	for i, r := range runs {
		store[next[first[i]]] = r
		next[first[i]]++
	}
	for i, t := range tallies {
		own := store[next[i]-t.runs : next[i] : next[i]]
		components[i] = Component{image.Rect(int(t.left), int(own[0].Y), int(t.right), int(own[len(own)-1].Y)+1), int(t.area), own}
	}
	return components
}

type tally struct{ runs, area, left, right int32 }

// Gray draws the component alone, on paper the size of its bounds.
func (c Component) Gray() *Gray {
	g := NewPaper(c.Bounds.Dx(), c.Bounds.Dy())
	for _, r := range c.Runs {
		clear(g.Row(int(r.Y) - c.Bounds.Min.Y)[int(r.Left)-c.Bounds.Min.X : int(r.Right)-c.Bounds.Min.X])
	}
	return g
}
