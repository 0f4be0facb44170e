package feature

import (
	"image"
	"math"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// SURF finds blobs as the peaks of the determinant of a Hessian made of box filters, and
// describes each by 4×4 sums of Haar wavelets: 64 values of unit length (Bay and others, 2008).
// The description is unchanged by scale and contrast, and by rotation unless it is upright.
type SURF struct {
	Octaves   int     `param:"octaves" range:"1,4"`
	Step      int     `param:"step" range:"1,4"` // between the samples of the first octave
	Upright   bool    `param:"upright"`
	Threshold float64 `param:"threshold" range:"0.00001,1"` // on the determinant, for ink of darkness 1
}

// SURFStage gives SURF descriptors.
func SURFStage() stage.Definition {
	return stage.Define("surf", "Describes the blobs of a box-filter Hessian by Haar wavelets (SURF).",
		&SURF{Octaves: 3, Step: 2, Threshold: 0.0004})
}

// Apply describes a page.
func (s *SURF) Apply(page stage.Image) (stage.Descriptors, error) {
	points, descriptors := s.Describe(page.Gray)
	return placed(page, points, descriptors)
}

// Describe returns the keypoints of an image, and a row for each. Beyond the image lies paper.
func (s *SURF) Describe(g *raster.Gray) ([]Keypoint, kernel.Matrix) {
	// The widest filter has lobes of this many pixels, and the descriptor of a blob
	// that it bounds reaches less than six times as far.
	sums := newIntegral(g, 6*(4<<s.Octaves+1))
	var points []Keypoint
	for octave := range s.Octaves {
		points = s.appendBlobs(points, sums, octave)
	}
	descriptors := kernel.NewMatrix(len(points), surfLength)
	for i := range points {
		if !s.Upright {
			points[i].Angle = sums.direction(points[i])
		}
		sums.describe(descriptors.Row(i), points[i])
	}
	return points, descriptors
}

func (s *SURF) appendBlobs(points []Keypoint, sums *integral, octave int) []Keypoint {
	const sigmaOfLobe = 1.2 / 3
	step, growth := s.Step<<octave, 2<<octave
	var layers [4]*raster.Plane
	for i := range layers {
		layers[i] = sums.determinants((i+1)*growth+1, step)
	}
	w, h := layers[0].W, layers[0].H
	var candidates []int32
	for i := 1; i < len(layers)-1; i++ {
		for y := 1; y < h-1; y++ {
			candidates = kernel.AppendExtremes(candidates[:0], layers[i].Pix[(y-1)*w:(y+2)*w], float32(s.Threshold))
			for _, x := range candidates {
				c := cubeAt(layers[i-1].Pix, layers[i].Pix, layers[i+1].Pix, y*w+int(x), w)
				if c[1][1][1] < 0 || !c.isPeak(1) {
					continue
				}
				if dx, dy, ds, _ := c.vertex(); max(math.Abs(dx), math.Abs(dy), math.Abs(ds)) < 1 {
					points = append(points, Keypoint{
						X: float32((float64(x)+dx)*float64(step) + 0.5), Y: float32((float64(y)+dy)*float64(step) + 0.5),
						Scale: float32(sigmaOfLobe * ((float64(i+1)+ds)*float64(growth) + 1)),
					})
				}
			}
		}
	}
	return points
}

// integral holds the darkness above and to the left of each corner of a pixel, for an image
// with a margin of paper. The sums may wrap round: those of a box still come out right.
type integral struct {
	size           image.Point // of the image
	margin, stride int
	sums           []int32
}

func newIntegral(g *raster.Gray, margin int) *integral {
	t := &integral{size: g.Bounds().Max, margin: margin, stride: g.W + 2*margin + 1}
	t.sums = make([]int32, t.stride*(g.H+2*margin+1))
	for y := range g.H + margin {
		above, row := t.sums[t.index(1, y):][:g.W+margin], t.sums[t.index(1, y+1):][:g.W+margin]
		if y >= g.H {
			copy(row, above)
			continue
		}
		var running int32
		for x, level := range g.Row(y) {
			running += int32(raster.Paper - level)
			row[x] = above[x] + running
		}
		for x := g.W; x < len(row); x++ {
			row[x] = above[x] + running
		}
	}
	return t
}

// index gives the place in sums of the top left corner of a pixel.
func (t *integral) index(x, y int) int { return (y+t.margin)*t.stride + x + t.margin }

// determinants gives the determinant of the Hessian at pixels step apart, by filters
// of three lobes that are each lobe pixels long.
func (t *integral) determinants(lobe, step int) *raster.Plane {
	const balance = 0.9 // makes up for the boxes being unlike a Gaussian's derivatives
	out := raster.NewPlane((t.size.X+step-1)/step, (t.size.Y+step-1)/step)
	outer, inner, norm := 3*lobe/2, lobe/2, 1/float32(9*lobe*lobe*raster.Paper)
	// Each strip holds, for one row of samples, the sums of a band of rows up to each column.
	span := t.size.X + 2*outer + 1
	strips := make([]int32, 3*span)
	wide, tall, skew := strips[:span], strips[span:2*span], strips[2*span:]
	for row := range out.H {
		line := func(dy int) []int32 { return t.sums[t.index(-outer, row*step+dy):][:span] }
		wideTop, wideEnd, top, end := line(1-lobe), line(lobe), line(-outer), line(outer+1)
		innerTop, innerEnd, upTop, upEnd, downTop, downEnd := line(-inner), line(inner+1), line(-lobe), line(0), line(1), line(lobe+1)
		for x := range span {
			wide[x] = wideEnd[x] - wideTop[x]
			tall[x] = end[x] - top[x] - 3*(innerEnd[x]-innerTop[x])
			skew[x] = downEnd[x] - downTop[x] - upEnd[x] + upTop[x]
		}
		for i := range out.Row(row) {
			x := i*step + outer
			xx := float32(wide[x+outer+1]-wide[x-outer]-3*(wide[x+inner+1]-wide[x-inner])) * norm
			yy := float32(tall[x+lobe]-tall[x+1-lobe]) * norm
			xy := float32(skew[x+lobe+1]-skew[x+1]-skew[x]+skew[x-lobe]) * (norm * balance)
			out.Pix[row*out.W+i] = xx*yy - xy*xy
		}
	}
	return out
}
