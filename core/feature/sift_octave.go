package feature

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
)

// An octave holds an image blurred step by step to twice its σ, and one step more. A last
// step, the widest, is needed at few places, and is only taken there.
// Its memory serves for one image after another: fresh memory costs as much as a blur.
type octave struct {
	layers [siftLayers + 2]raster.Plane
	blurs  [siftLayers + 3]blur // what makes each layer after the first; the last works on the patch
	store  []float32            // of all layers but the first, end to end
	bases  [2]raster.Plane      // the whole image at this octave's size, and at the next one's
	patch  raster.Plane
}

// A blur makes a layer row by row, as far as it is asked for, so that what it reads is still in the cache.
type blur struct {
	filter      func(dst []float32, y int)
	reach, made int
}

var octaves = sync.Pool{New: func() any { return new(octave) }}

// resized returns n values, whatever they are, in the memory of buffer if it has room.
func resized(buffer []float32, n int) []float32 { return slices.Grow(buffer[:0], n)[:n] }

func reshape(p *raster.Plane, w, h int) { *p = raster.Plane{W: w, H: h, Pix: resized(p.Pix, w*h)} }

// gaussian reaches to 3.5 σ. The usual 3 would leave the blur too narrow for differences of blurs.
func gaussian(sigma float64) []float32 { return gaussianDerivatives(sigma)[0] }

// begin returns the blurred darkness of g, and a spare plane.
func (o *octave) begin(g *raster.Gray, sigma float64) (base, spare *raster.Plane) {
	base = &o.bases[0]
	reshape(base, g.W, g.H)
	o.store = resized(o.store, len(g.Pix))
	clear(o.store)
	darken(o.store, g.Pix)
	filter := (&raster.Plane{W: g.W, H: g.H, Pix: o.store}).RowFilter(gaussian(sigma), gaussian(sigma))
	for y := range g.H {
		filter(base.Row(y), y)
	}
	return base, &o.bases[1]
}

// setFirst starts the octave anew, with no row of its other layers made.
func (o *octave) setFirst(first raster.Plane) {
	ratio, size := math.Pow(2, 1.0/siftLayers), len(first.Pix)
	o.layers[0], o.store = first, resized(o.store, (len(o.layers)-1)*size)
	for i := 1; i < len(o.blurs); i++ {
		weights, source := gaussian(siftSigma*math.Pow(ratio, float64(i-1))*math.Sqrt(ratio*ratio-1)), &o.layers[i-1]
		if i < len(o.layers) {
			o.layers[i] = raster.Plane{W: first.W, H: first.H, Pix: o.store[(i-1)*size : i*size]}
		} else {
			source = &o.patch
			reshape(source, patchWidth, len(weights)+2)
		}
		o.blurs[i] = blur{filter: source.RowFilter(weights, weights), reach: len(weights) / 2}
	}
}

// patchWidth is the reach of the last blur on both sides of three samples, in whole vectors.
const patchWidth = 32

// fill makes a layer down to a row, and those before it as far as that needs.
func (o *octave) fill(layer, last int) {
	for b := &o.blurs[layer]; layer > 0 && b.made <= min(last, o.layers[0].H-1); b.made++ {
		o.fill(layer-1, b.made+b.reach)
		b.filter(o.layers[layer].Row(b.made), b.made)
	}
}

// extremes makes the layers, and returns the samples of each whose response, that layer less
// the next, is beyond least and is a peak or a pit among its 26 neighbours.
func (o *octave) extremes(least float32) (samples [siftLayers + 1][]image.Point) {
	w, h := o.layers[0].W, o.layers[0].H
	var candidates []int32
	// Row y of a layer's responses is kept at y%3 and again three rows on, so the last three lie end to end.
	recent := kernel.NewMatrix(6*siftLayers, w)
	for next := siftBorder - 1; next <= h-siftBorder; next++ {
		o.fill(len(o.layers)-1, next)
		for layer := 1; layer <= siftLayers; layer++ {
			rows, y := recent.Slice(6*(layer-1), 6*layer), next-1
			kernel.WeightedSum(rows.Row(next%3), o.store[((layer-1)*h+next)*w:], w*h, []float32{1, -1})
			if copy(rows.Row(next%3+3), rows.Row(next%3)); y < siftBorder {
				continue
			}
			candidates = kernel.AppendExtremes(candidates[:0], rows.Data[(y-1)%3*w:][:3*w], least)
			for _, x := range candidates {
				if x >= siftBorder && int(x) < w-siftBorder && o.isExtreme(int(x), y, layer) {
					samples[layer] = append(samples[layer], image.Pt(int(x), y))
				}
			}
		}
	}
	o.fill(len(o.layers)-1, h)
	return samples
}

func (o *octave) isExtreme(x, y, layer int) bool {
	var c cube
	c[1], c[0] = o.responses(x, y, layer), o.responses(x, y, layer-1)
	c[2] = c[0] // most fail against the layer before, which spares them the one after
	sign := float32(math.Copysign(1, float64(c[1][1][1])))
	if !c.isPeak(sign) {
		return false
	}
	c[2] = o.responses(x, y, layer+1)
	return c.isPeak(sign)
}

// responses gives a layer less the next, around a sample.
func (o *octave) responses(x, y, layer int) [3][3]float32 {
	sharp, blurred := o.around(x, y, layer), o.around(x, y, layer+1)
	for r, row := range blurred {
		sharp[r] = [3]float32{sharp[r][0] - row[0], sharp[r][1] - row[1], sharp[r][2] - row[2]}
	}
	return sharp
}

func (o *octave) around(x, y, layer int) (samples [3][3]float32) {
	if layer == len(o.layers) {
		return o.aroundInLast(x, y)
	}
	p := &o.layers[layer]
	for r := range samples {
		samples[r] = [3]float32(p.Pix[(y+r-1)*p.W+x-1:])
	}
	return samples
}

// aroundInLast takes the last step on a patch of the layer before, whose edge repeats outwards.
func (o *octave) aroundInLast(x, y int) (samples [3][3]float32) {
	before, last := &o.layers[len(o.layers)-1], o.blurs[len(o.layers)]
	o.fill(len(o.layers)-1, y+1+last.reach)
	for r := range o.patch.H {
		from, to := before.Row(min(max(y-1-last.reach+r, 0), before.H-1)), o.patch.Row(r)
		for i := range to[:o.patch.H] {
			to[i] = from[min(max(x-1-last.reach+i, 0), len(from)-1)]
		}
	}
	var row [patchWidth]float32
	for r := range samples {
		last.filter(row[:], last.reach+r)
		samples[r] = [3]float32(row[last.reach:])
	}
	return samples
}

func everyOther(dst, src []float32) {
	for x := range dst {
		dst[x] = src[2*x]
	}
}
