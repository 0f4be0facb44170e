package word

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/stroke"
)

// Channels is how many maps describe a place: the length of stroke that runs
// level, falling, upright and rising through it, and the tips of strokes in it.
const Channels = 5

// Maps normalises ink, in place, and draws it with one pen on a grid of the
// given height whose columns are in reading order. A row of the result holds
// Channels values for each column.
func Maps(ink stroke.Ink, height int) nn.Tensor {
	scale := float32(height-1) / 2
	width := (int(normalise(ink)*scale) + 5) &^ 3
	maps := kernel.NewMatrix(height, width*Channels)
	ink.Map(func(p stroke.Point) stroke.Point { return stroke.Point{X: p.X * scale, Y: min(p.Y+1, 1.999) * scale} })

	pieces(ink, func(at, along stroke.Point) {
		// The piece as a sum of its nearest axis and its nearest diagonal.
		long, short := abs(along.X), abs(along.Y)
		axis, diagonal := 0, 1
		if short > long {
			axis, long, short = 2, short, long
		}
		if along.X*along.Y < 0 {
			diagonal = 3
		}
		steps := float32(int(1.5*long) + 1)
		for i := float32(0.5); i < steps; i++ {
			p := at.Add(along.Times(i/steps - 0.5))
			spread(maps, p, axis, (long-short)/steps)
			spread(maps, p, diagonal, 1.414*short/steps)
		}
	})

	meeting := make(map[stroke.Point]int, 2*len(ink))
	for _, path := range ink {
		meeting[path[0]]++
		if last := path[len(path)-1]; last != path[0] || len(path) > 2 {
			meeting[last]++
		}
	}
	for end := range ink.Ends() {
		if meeting[end] == 1 {
			spread(maps, end, Channels-1, 1)
		}
	}
	return nn.Tensor{H: height, W: width, C: Channels, Data: maps.Data}
}

// spread shares an amount among the four cells around p.
func spread(maps kernel.Matrix, p stroke.Point, channel int, amount float32) {
	x, y := int(p.X), int(p.Y)
	right, below := p.X-float32(x), (p.Y-float32(y))*amount
	cells := maps.Data[y*maps.Cols+x*Channels+channel:]
	cells[0] += (amount - below) * (1 - right)
	cells[Channels] += (amount - below) * right
	cells[maps.Cols] += below * (1 - right)
	cells[maps.Cols+Channels] += below * right
}
