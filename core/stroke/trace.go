package stroke

import (
	"math/bits"

	"github.com/ductus-project/ductus/core/raster"
)

// around lists the eight neighbours clockwise from the right, so that the odd
// ones are diagonal and d^4 is the opposite of d.
var around = [8]struct{ x, y int }{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// Trace thins a black and white image and returns the centre lines of each of
// its connected parts. A path runs from a tip or a fork to the next.
func Trace(binary *raster.Gray) []Ink {
	skeleton := binary.Thin()
	g := graph{width: skeleton.W, links: make([]uint8, len(skeleton.Pix))}
	var pixels []int
	for at, value := range skeleton.Pix {
		if value == 0 {
			pixels = append(pixels, at)
			g.links[at] = linksOf(skeleton, at%skeleton.W, at/skeleton.W)
		}
	}
	g.unwalked = append([]uint8(nil), g.links...)

	var parts []Ink
	// Rings have neither tip nor fork, and are what the first round leaves.
	for _, rings := range []bool{false, true} {
		for _, at := range pixels {
			switch {
			case g.links[at] == 0 && !rings:
				parts = append(parts, Ink{{g.point(at)}})
			case g.unwalked[at] != 0 && g.passesThrough(at) == rings:
				parts = append(parts, g.part(at))
			}
		}
	}
	return parts
}

// linksOf returns a bit for each neighbour in the skeleton, less the diagonals
// that can also be reached around a corner.
func linksOf(skeleton *raster.Gray, x, y int) uint8 {
	var inked uint8
	for d, step := range around {
		x, y := x+step.x, y+step.y
		if 0 <= x && x < skeleton.W && 0 <= y && y < skeleton.H && skeleton.Pix[y*skeleton.W+x] == 0 {
			inked |= 1 << d
		}
	}
	straight := inked & 0b01010101
	return inked &^ (bits.RotateLeft8(straight, 1) | bits.RotateLeft8(straight, -1))
}

// graph is a skeleton as each pixel's links to its neighbours.
type graph struct {
	width           int
	links, unwalked []uint8
}

func (g graph) point(at int) Point { return Point{float32(at % g.width), float32(at / g.width)} }

func (g graph) passesThrough(at int) bool { return bits.OnesCount8(g.links[at]) == 2 }

// part walks every link that can be reached from a pixel.
func (g graph) part(start int) Ink {
	var ink Ink
	for forks := []int{start}; len(forks) > 0; forks = forks[1:] {
		for g.unwalked[forks[0]] != 0 {
			path, end := g.walk(forks[0])
			ink, forks = append(ink, path), append(forks, end)
		}
	}
	return ink
}

// walk follows links to the next tip or fork. It irons out the pixel steps and
// keeps every second point.
func (g graph) walk(at int) (path Path, end int) {
	path = Path{g.point(at)}
	for len(path) == 1 || g.unwalked[at] != 0 && g.passesThrough(at) {
		d := bits.TrailingZeros8(g.unwalked[at])
		g.unwalked[at] &^= 1 << d
		at += around[d].y*g.width + around[d].x
		g.unwalked[at] &^= 1 << (d ^ 4)
		path = append(path, g.point(at))
	}
	path.Smooth(2)
	kept := len(path)/2 + 1
	for i := range kept {
		path[i] = path[min(2*i, len(path)-1)]
	}
	return path[:kept], at
}
