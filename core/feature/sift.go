package feature

import (
	"math"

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
	o := octaves.Get().(*octave)
	defer octaves.Put(o)
	base, next := o.begin(g, math.Sqrt(siftSigma*siftSigma-blurred*blurred))
	for ; min(base.W, base.H) > 2*siftBorder; step *= 2 {
		reshape(next, base.W/2, base.H/2)
		height := max(2*overlap, bandSamples/base.W) &^ 1
		for top := 0; top < base.H; top += height {
			first, end := max(0, top-overlap), min(base.H, top+height+overlap)
			o.setFirst(raster.Plane{W: base.W, H: end - first, Pix: base.Pix[first*base.W : end*base.W]})
			for layer, blobs := range s.blobs(o) {
				for _, blob := range blobs {
					if (first+int(blob.Y))/height != top/height {
						continue // it lies in the overlap
					}
					around.measure(&o.layers[layer], blob, s.Upright)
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
				everyOther(next.Row(y), o.layers[siftLayers].Row(2*y-first))
			}
		}
		base, next = next, base
	}
	return points, kernel.Matrix{Rows: len(points), Cols: siftLength, Data: rows}
}

// blobs returns those of each layer of an octave, in the octave's pixels.
func (s *SIFT) blobs(o *octave) (blobs [siftLayers + 1][]Keypoint) {
	seen := map[Keypoint]bool{} // two samples may settle on one blob
	for layer, samples := range o.extremes(float32(s.Contrast / siftLayers / 2)) {
		for _, sample := range samples {
			if blob, at, ok := s.settle(o, sample.X, sample.Y, layer); ok && !seen[blob] {
				blobs[at], seen[blob] = append(blobs[at], blob), true
			}
		}
	}
	return blobs
}

// settle moves from a sample to the extreme between samples, and refuses those that are faint or lie on an edge.
func (s *SIFT) settle(o *octave, x, y, layer int) (blob Keypoint, at int, ok bool) {
	const moves = 5
	w, h := o.layers[0].W, o.layers[0].H
	for range moves {
		c := cube{o.responses(x, y, layer-1), o.responses(x, y, layer), o.responses(x, y, layer+1)}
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
