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

const directions, gridSide, gridStep = 8, 4, 4

type contourGradients struct {
	Points int `param:"points" range:"1,100000"`
}

// ContourGradientsStage describes points on the ink's edge by the gradients around them.
func ContourGradientsStage() stage.Definition {
	return stage.Define("contour-gradients", "Describes points on the ink's edge by 8 gradient directions on a 4×4 grid.", &contourGradients{Points: 3500})
}

func (s *contourGradients) Apply(page stage.Image) (stage.Descriptors, error) {
	points := ContourPoints(page.Gray, 20, s.Points)
	if len(points) == 0 {
		return stage.Descriptors{}, stage.ErrNoWriting
	}
	const margin = 14
	half := page.Blur(0.8).Scale(0.5)
	half = half.Crop(half.Bounds().Inset(-margin))
	w := half.W
	planes := make([]float32, len(half.Pix)*directions)
	for i := w; i < len(half.Pix)-w; i++ {
		dx, dy := float64(int(half.Pix[i+1])-int(half.Pix[i-1])), float64(int(half.Pix[i+w])-int(half.Pix[i-w]))
		if dx == 0 && dy == 0 {
			continue
		}
		size, angle := math.Sqrt(dx*dx+dy*dy), (math.Atan2(dy, dx)/math.Pi+2)*directions/2
		lower, share := math.Modf(angle)
		planes[i*directions+int(lower)%directions] = float32(size * (1 - share))
		planes[i*directions+int(lower+1)%directions] = float32(size * share)
	}
	weights, other := raster.Gaussian(1.8), make([]float32, len(planes))
	reach := len(weights) / 2 * directions
	kernel.WeightedSum(other[reach:len(other)-reach], planes, directions, weights)
	kernel.WeightedSum(planes[reach*w:len(planes)-reach*w], other, directions*w, weights)
	out := stage.Descriptors{Matrix: kernel.NewMatrix(len(points), directions*gridSide*gridSide)}
	for i, p := range points {
		row := out.Row(i)
		for cell := range gridSide * gridSide {
			x, y := p.X/2+margin-6+cell%gridSide*gridStep, p.Y/2+margin-6+cell/gridSide*gridStep
			copy(row[cell*directions:(cell+1)*directions], planes[(y*w+x)*directions:])
		}
		kernel.SignedRoot(row)
		kernel.Normalise(row)
		out.At = append(out.At, page.Frame.ToPage(stage.Point{X: float32(p.X), Y: float32(p.Y)}))
	}
	return out, nil
}
