package feature

import (
	"image"
	"math"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// ContourPoints returns up to limit points, evenly spaced along the contours of
// a binary image that have at least shortest points.
func ContourPoints(ink *raster.Gray, shortest, limit int) []image.Point {
	var all []image.Point
	for _, contour := range ink.Contours() {
		if len(contour) >= shortest {
			all = append(all, contour...)
		}
	}
	points := make([]image.Point, min(limit, len(all)))
	for i := range points {
		points[i] = all[i*len(all)/len(points)]
	}
	return points
}

const gridSide = 4

// contourGradients describes points on the ink's edge as SIFT would, but upright
// and at fixed sizes: 8 gradient directions on a 4×4 grid, square-rooted and of
// unit length, for each size of cell. That is 128 values a size. The gradients
// are filtered once for the whole page, so a point costs only its reads.
type contourGradients struct {
	Points int     `param:"points" range:"1,100000"`
	Cells  []int   `param:"cells" range:"2,64"` // the grid's steps, in pixels
	Cell   float64 `param:"samples" range:"1,4"`
}

// ContourGradientsStage describes points on the edge of a binary image's ink.
func ContourGradientsStage() stage.Definition {
	return stage.Define("contour-gradients", "Describes points on the ink's edge by 8 gradient directions on a 4×4 grid, at each size of cell.",
		&contourGradients{Points: 3500, Cells: []int{8}, Cell: 4})
}

func (s *contourGradients) Apply(page stage.Image) (stage.Descriptors, error) {
	const shortestContour, size = 20, kernel.DirectionCount * gridSide * gridSide
	points := ContourPoints(page.Gray, shortestContour, s.Points)
	if len(points) == 0 {
		return stage.Descriptors{}, stage.ErrNoWriting
	}
	out := stage.Descriptors{Matrix: kernel.NewMatrix(len(points), size*len(s.Cells)), At: make([]stage.Point, len(points))}
	for i, p := range points {
		out.At[i] = page.Frame.ToPage(stage.Point{X: float32(p.X), Y: float32(p.Y)})
	}
	ink := page.Gray
	for c, cell := range s.Cells {
		// Each size is worked out at the resolution that it needs, and from the one before.
		step := min(int(s.Cell), cell/2)
		shrink := float64(cell) / float64(step)
		ink = ink.Resize(max(1, int(float64(page.W)/shrink+0.5)), max(1, int(float64(page.H)/shrink+0.5)))
		field := newGradientField(ink, step)
		for i, p := range points {
			field.read(out.Row(i)[c*size:(c+1)*size], (2*p.X+1)*ink.W/(2*page.W), (2*p.Y+1)*ink.H/(2*page.H))
		}
	}
	return out, nil
}

// gradientField holds the smoothed direction planes of an image side by side in
// one picture, each with a margin, so that one filter serves them all.
type gradientField struct {
	planes       *raster.Gray
	step, margin int
}

func newGradientField(ink *raster.Gray, step int) gradientField {
	weights := raster.Gaussian(0.45 * float64(step))
	if len(weights) > 5 {
		weights = weights[1 : len(weights)-1] // the ends are below one grey level
	}
	margin := step*gridSide/2 + len(weights)/2
	ink = ink.Crop(ink.Bounds().Inset(-margin))
	planes := raster.NewGray(kernel.DirectionCount*ink.W, ink.H)
	for y := 1; y < ink.H-1; y++ {
		kernel.Directions(planes.Row(y), ink.Row(y-1), ink.Row(y), ink.Row(y+1))
	}
	return gradientField{planes.Smooth(weights), step, margin}
}

// roots holds the square root of each level, on an axis and on a diagonal.
var roots = func() (table [2][256]float32) {
	for level := range 256 {
		table[0][level], table[1][level] = float32(math.Sqrt(float64(level))), float32(math.Sqrt(math.Sqrt2*float64(level)))
	}
	return table
}()

// read fills dst with the grid around a pixel of the image.
func (f gradientField) read(dst []float32, x, y int) {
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
