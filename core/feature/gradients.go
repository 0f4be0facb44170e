package feature

import (
	"image"
	"math"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

const gridSide = 4

// strokeGradients describes points of a binary page as SIFT would, but upright and at
// one size: 8 gradient directions on a 4×4 grid, square-rooted and of unit length.
// That is 128 values. The gradients are filtered once for the whole page, at half
// its size, so a point costs only its reads.
type strokeGradients struct {
	Points int    `param:"points" range:"1,100000"`
	Along  string `param:"along" oneof:"middle,edge"` // of the strokes; the middle does not move with the pen
	Step   int    `param:"step" range:"1,16"`         // of the grid, in pairs of pixels
}

// GradientsStage describes points spread evenly along the strokes.
func GradientsStage() stage.Definition {
	return stage.Define("gradients", "Describes points along the strokes by 8 gradient directions on a 4×4 grid.",
		&strokeGradients{Points: 5000, Along: "middle", Step: 4})
}

func (s *strokeGradients) Apply(page stage.Image) (stage.Descriptors, error) {
	half := page.Scaled(0.5)
	var points []image.Point
	if s.Along == "edge" {
		points = edgePoints(page.Gray)
	} else {
		points = middlePoints(half.Gray)
	}
	if len(points) == 0 {
		return stage.Descriptors{}, stage.ErrNoWriting
	}
	count := min(s.Points, len(points))
	out := stage.Descriptors{Matrix: kernel.NewMatrix(count, kernel.DirectionCount*gridSide*gridSide), At: make([]stage.Point, count)}
	// The field is sixteen times the size of its image, so a large page is taken in bands.
	const bandPixels, fewestRows = 400_000, 128
	for top, rows := 0, max(fewestRows, bandPixels/half.W); top < half.H; top += rows {
		var field *gradientField
		for i := range count {
			p := points[i*len(points)/count]
			if p.Y < top || p.Y >= top+rows {
				continue
			}
			if field == nil {
				field = newGradientField(half.Gray, image.Rect(0, top, half.W, min(top+rows, half.H)), s.Step)
			}
			field.read(out.Row(i), p.X, p.Y-top)
			out.At[i] = half.Frame.ToPage(stage.Point{X: float32(p.X) + 0.5, Y: float32(p.Y) + 0.5})
		}
	}
	return out, nil
}

// edgePoints returns, at half their coordinates, the points of the contours that are not specks.
func edgePoints(ink *raster.Gray) (points []image.Point) {
	const shortest = 20
	for _, contour := range ink.Contours() {
		for i := 0; i < len(contour) && len(contour) >= shortest; i++ {
			points = append(points, contour[i].Div(2))
		}
	}
	return points
}

// middlePoints returns the pixels that, after a blur, are darker than their
// neighbours across or down: nearly a skeleton, for a tenth of the work.
func middlePoints(ink *raster.Gray) (points []image.Point) {
	const sigma, faintest = 0.8, 200
	g := ink.Blur(sigma)
	runs := g.Threshold(faintest).Runs()
	points = make([]image.Point, 0, 3*len(runs))
	for _, r := range runs {
		y := int(r.Y)
		if y == 0 || y == g.H-1 {
			continue
		}
		above, row, below := g.Row(y-1), g.Row(y), g.Row(y+1)
		for x := max(1, int(r.Left)); x < min(g.W-1, int(r.Right)); x++ {
			if v := row[x]; v <= row[x-1] && v < row[x+1] || v <= above[x] && v < below[x] {
				points = append(points, image.Pt(x, y))
			}
		}
	}
	return points
}

// gradientField holds the smoothed direction planes of an image side by side in
// one picture, each with a margin, so that one filter serves them all.
type gradientField struct {
	planes       *raster.Gray
	step, margin int
}

func newGradientField(ink *raster.Gray, part image.Rectangle, step int) *gradientField {
	weights := raster.Gaussian(0.45 * float64(step))
	if len(weights) > 5 {
		weights = weights[1 : len(weights)-1] // the ends are below one grey level
	}
	margin := step*gridSide/2 + len(weights)/2
	ink = ink.Crop(part.Inset(-margin))
	planes := raster.NewGray(kernel.DirectionCount*ink.W, ink.H)
	for y := 1; y < ink.H-1; y++ {
		kernel.Directions(planes.Row(y), ink.Row(y-1), ink.Row(y), ink.Row(y+1))
	}
	return &gradientField{planes.Smooth(weights), step, margin}
}

// roots holds the square root of each level, on an axis and on a diagonal.
var roots = func() (table [2][256]float32) {
	for level := range 256 {
		table[0][level], table[1][level] = float32(math.Sqrt(float64(level))), float32(math.Sqrt(math.Sqrt2*float64(level)))
	}
	return table
}()

// read fills dst with the grid around a pixel of the part.
func (f *gradientField) read(dst []float32, x, y int) {
	w, corner := f.planes.W/kernel.DirectionCount, f.margin-f.step*(gridSide-1)/2
	for row := range gridSide {
		line := f.planes.Row(y + corner + row*f.step)[x+corner:]
		for k := range kernel.DirectionCount {
			levels, root := line[k*w:], &roots[k&1]
			*(*[gridSide]float32)(dst[(row*kernel.DirectionCount+k)*gridSide:]) = [gridSide]float32{
				root[levels[0]], root[levels[f.step]], root[levels[2*f.step]], root[levels[3*f.step]],
			}
		}
	}
	kernel.Normalise(dst)
}
