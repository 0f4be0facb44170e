package feature

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// A Keypoint is a blob that a detector found, in the pixels of the image that it was given.
type Keypoint struct {
	X, Y  float32
	Scale float32 // σ of the Gaussian that answers the blob best
	Angle float32 // in turns from the x axis towards the top of the page; 0 when upright
}

// A cube holds a detector's responses around one sample, as [scale][row][column].
type cube [3][3][3]float32

// cubeAt copies the responses around index i of three layers that are width samples wide.
func cubeAt(below, level, above []float32, i, width int) (c cube) {
	for s, layer := range [3][]float32{below, level, above} {
		for r := range 3 {
			c[s][r] = [3]float32(layer[i+(r-1)*width-1:])
		}
	}
	return c
}

// isPeak reports whether sign times the centre is at least as great as all its 26 neighbours.
func (c *cube) isPeak(sign float32) bool {
	centre := sign * c[1][1][1]
	for s := range c {
		for _, row := range &c[s] {
			if sign*row[0] > centre || sign*row[1] > centre || sign*row[2] > centre {
				return false
			}
		}
	}
	return true
}

// curvature gives the second derivatives within the middle layer.
func (c *cube) curvature() (xx, yy, xy float64) {
	m := &c[1]
	return float64(m[1][2] + m[1][0] - 2*m[1][1]),
		float64(m[2][1] + m[0][1] - 2*m[1][1]),
		float64(m[2][2]-m[2][0]-m[0][2]+m[0][0]) / 4
}

// vertex fits a quadratic to the cube (Brown and Lowe, 2002). It gives the offset of the
// quadratic's extremum from the centre in x, y and scale, and the response there.
func (c *cube) vertex() (x, y, s, response float64) {
	gx := float64(c[1][1][2]-c[1][1][0]) / 2
	gy := float64(c[1][2][1]-c[1][0][1]) / 2
	gs := float64(c[2][1][1]-c[0][1][1]) / 2
	xx, yy, xy := c.curvature()
	ss := float64(c[2][1][1] + c[0][1][1] - 2*c[1][1][1])
	xs := float64(c[2][1][2]-c[2][1][0]-c[0][1][2]+c[0][1][0]) / 4
	ys := float64(c[2][2][1]-c[2][0][1]-c[0][2][1]+c[0][0][1]) / 4

	// The cofactors of the symmetric Hessian.
	cxx, cxy, cxs := yy*ss-ys*ys, xs*ys-xy*ss, xy*ys-xs*yy
	cyy, cys, css := xx*ss-xs*xs, xy*xs-xx*ys, xx*yy-xy*xy
	if det := xx*cxx + xy*cxy + xs*cxs; det != 0 {
		x = -(cxx*gx + cxy*gy + cxs*gs) / det
		y = -(cxy*gx + cyy*gy + cys*gs) / det
		s = -(cxs*gx + cys*gy + css*gs) / det
	}
	return x, y, s, float64(c[1][1][1]) + (gx*x+gy*y+gs*s)/2
}

// bell gives exp(-d²/2σ²) for d from -radius to radius, reusing the memory of buffer.
func bell(buffer []float32, radius int, sigma float64) []float32 {
	buffer = append(buffer[:0], make([]float32, 2*radius+1)...)
	// Successive ratios of a Gaussian form a geometric series, so one Exp serves for all.
	ratio := math.Exp(-0.5 / (sigma * sigma))
	growth, value := ratio*ratio, 1.0
	for d := 0; d <= radius; d++ {
		buffer[radius-d], buffer[radius+d] = float32(value), float32(value)
		value *= ratio
		ratio *= growth
	}
	return buffer
}

func round(x float64) int { return int(math.Floor(x + 0.5)) }

// placed joins descriptors to the places of their keypoints on the page.
func placed(page stage.Image, points []Keypoint, descriptors kernel.Matrix) (stage.Descriptors, error) {
	if len(points) == 0 {
		return stage.Descriptors{}, stage.ErrNoWriting
	}
	at := make([]stage.Point, len(points))
	for i, p := range points {
		at[i] = page.Frame.ToPage(stage.Point{X: p.X, Y: p.Y})
	}
	return stage.Descriptors{Matrix: descriptors, At: at}, nil
}
