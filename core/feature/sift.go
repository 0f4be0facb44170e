package feature

import (
	"math"
	"sync"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// The constants of Lowe (2004).
const (
	siftLayers = 3   // to an octave
	siftSigma  = 1.6 // of an octave's first layer
	siftBorder = 5
)

// SIFT finds blobs as the extremes of a difference of Gaussians, and describes each by
// 4×4 histograms of 8 gradient directions: 128 values of unit length (Lowe, 2004). The
// description is unchanged by scale and contrast, and by rotation unless it is upright.
type SIFT struct {
	Double   bool    `param:"double"`  // start from twice the size, which finds the finest blobs
	Upright  bool    `param:"upright"` // keep the page's axes, and so the writing's slant
	Contrast float64 `param:"contrast" range:"0.001,1"`
	Edge     float64 `param:"edge" range:"1,1000"` // the greatest ratio of a blob's curvatures
}

// SIFTStage gives SIFT descriptors, by default with OpenCV's settings.
func SIFTStage() stage.Definition {
	return stage.Define("sift", "Describes the blobs of a difference of Gaussians by their gradients (SIFT).",
		&SIFT{Double: true, Contrast: 0.04, Edge: 10})
}

// Apply describes a page.
func (s *SIFT) Apply(page stage.Image) (stage.Descriptors, error) {
	points, descriptors := s.Describe(page.Gray)
	return placed(page, points, descriptors)
}

// Describe returns the keypoints of an image, and a row for each.
func (s *SIFT) Describe(g *raster.Gray) ([]Keypoint, kernel.Matrix) {
	const bandSamples = 4 << 20
	return s.describeInBands(g, bandSamples)
}

// describeInBands takes each octave in bands of about so many samples, because a band needs
// eight planes of its size. The bands overlap by more than the blurs and the descriptors reach.
func (s *SIFT) describeInBands(g *raster.Gray, bandSamples int) ([]Keypoint, kernel.Matrix) {
	const overlap = 56
	step, blurred := float32(1), 0.5 // a scan is taken to have a blur of half a pixel
	if s.Double {
		g, step, blurred = g.Resize(2*g.W, 2*g.H), 0.5, 1
	}
	origin := step / 2 // where the first sample of every octave lies
	var points []Keypoint
	var rows []float32
	var around gradients
	layers := octaves.Get().(*octave)
	defer octaves.Put(layers)
	blur := gaussianDerivatives(math.Sqrt(siftSigma*siftSigma - blurred*blurred))[0]
	for base := g.Darkness().Filter(blur, blur); min(base.W, base.H) > 2*siftBorder; step *= 2 {
		next, height := raster.NewPlane(base.W/2, base.H/2), max(2*overlap, bandSamples/base.W)&^1
		for top := 0; top < base.H; top += height {
			first, end := max(0, top-overlap), min(base.H, top+height+overlap)
			layers.blur(raster.Plane{W: base.W, H: end - first, Pix: base.Pix[first*base.W : end*base.W]})
			for layer, blobs := range s.extremes(layers) {
				for _, blob := range blobs {
					if (first+int(blob.Y))/height != top/height {
						continue // it lies in the overlap
					}
					around.measure(&layers[layer], blob, s.Upright)
					angles := []float32{0}
					if !s.Upright {
						angles = around.directions(blob)
					}
					for _, blob.Angle = range angles {
						rows = around.appendDescriptor(rows, blob)
						points = append(points, Keypoint{origin + blob.X*step, origin + (blob.Y+float32(first))*step, blob.Scale * step, blob.Angle})
					}
				}
			}
			for y := top / 2; y < min(next.H, (top+height)/2); y++ {
				everyOther(next.Row(y), layers[siftLayers].Row(2*y-first))
			}
		}
		base = next
	}
	return points, kernel.Matrix{Rows: len(points), Cols: siftLength, Data: rows}
}

// An octave holds an image blurred step by step to twice its σ, and two steps more.
// Its memory serves for one image after another.
type octave [siftLayers + 3]raster.Plane

var octaves = sync.Pool{New: func() any { return new(octave) }}

func (o *octave) blur(base raster.Plane) {
	ratio := math.Pow(2, 1.0/siftLayers)
	o[0] = base
	for i := 1; i < len(o); i++ {
		// These weights reach to 3.5 σ. The usual 3 would leave the blur too narrow for differences of blurs.
		weights := gaussianDerivatives(siftSigma * math.Pow(ratio, float64(i-1)) * math.Sqrt(ratio*ratio-1))[0]
		o[i] = raster.Plane{W: base.W, H: base.H, Pix: resized(o[i].Pix, len(base.Pix))}
		o[i-1].FilterInto(o[i].Pix, weights, weights)
	}
}

// differences gives the responses around a sample: each layer less the next.
func (o *octave) differences(x, y, layer int) (c cube) {
	for s := range c {
		for r := range c[s] {
			at := (y+r-1)*o[0].W + x - 1
			sharp, blurred := o[layer+s-1].Pix[at:at+3], o[layer+s].Pix[at:at+3]
			c[s][r] = [3]float32{sharp[0] - blurred[0], sharp[1] - blurred[1], sharp[2] - blurred[2]}
		}
	}
	return c
}

func everyOther(dst, src []float32) {
	for x := range dst {
		dst[x] = src[2*x]
	}
}

// extremes returns the blobs of each layer of an octave, in the octave's pixels.
func (s *SIFT) extremes(o *octave) (blobs [siftLayers + 1][]Keypoint) {
	w, h := o[0].W, o[0].H
	faintest := float32(s.Contrast / siftLayers / 2)
	seen := map[Keypoint]bool{} // two samples may settle on one blob
	var candidates []int32
	// Row y of the differences is kept at y%3 and again three rows on, so the last three lie end to end.
	rows := kernel.NewMatrix(6, w)
	for layer := 1; layer <= siftLayers; layer++ {
		for next := siftBorder - 1; next <= h-siftBorder; next++ {
			row, y := rows.Row(next%3), next-1
			copy(row, o[layer].Row(next))
			kernel.AddScaled(row, o[layer+1].Row(next), -1)
			if copy(rows.Row(next%3+3), row); y < siftBorder {
				continue
			}
			candidates = kernel.AppendExtremes(candidates[:0], rows.Data[(y-1)%3*w:][:3*w], faintest)
			for _, x := range candidates {
				if x < siftBorder || int(x) >= w-siftBorder {
					continue
				}
				c := o.differences(int(x), y, layer)
				if !c.isPeak(float32(math.Copysign(1, float64(c[1][1][1])))) {
					continue
				}
				if blob, at, ok := s.settle(o, int(x), y, layer); ok && !seen[blob] {
					blobs[at], seen[blob] = append(blobs[at], blob), true
				}
			}
		}
	}
	return blobs
}

// settle moves from a sample to the extreme between samples, and refuses those that are faint or lie on an edge.
func (s *SIFT) settle(o *octave, x, y, layer int) (blob Keypoint, at int, ok bool) {
	const moves = 5
	w, h := o[0].W, o[0].H
	for range moves {
		c := o.differences(x, y, layer)
		dx, dy, ds, response := c.vertex()
		furthest := max(math.Abs(dx), math.Abs(dy), math.Abs(ds))
		if furthest < 0.5 {
			xx, yy, xy := c.curvature()
			roundEnough := (xx+yy)*(xx+yy)*s.Edge < (s.Edge+1)*(s.Edge+1)*(xx*yy-xy*xy)
			scale := siftSigma * math.Pow(2, (float64(layer)+ds)/siftLayers)
			return Keypoint{X: float32(float64(x) + dx), Y: float32(float64(y) + dy), Scale: float32(scale)},
				layer, roundEnough && math.Abs(response)*siftLayers >= s.Contrast
		}
		if !(furthest < float64(w+h)) {
			break
		}
		x, y, layer = x+round(dx), y+round(dy), layer+round(ds)
		if layer < 1 || layer > siftLayers || min(x, y) < siftBorder || x >= w-siftBorder || y >= h-siftBorder {
			break
		}
	}
	return Keypoint{}, 0, false
}
