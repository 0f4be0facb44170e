package line

import (
	"math"
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/nn/fit"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

const cropWidth, cropHeight = 384, 192

// placement is the affine map from a page to a crop of it.
type placement struct {
	centre         stage.Point // of the crop, on the page
	xx, xy, yx, yy float32
	scale          float64
}

func (p placement) toCrop(q stage.Point) stage.Point {
	x, y := q.X-p.centre.X, q.Y-p.centre.Y
	return stage.Point{X: p.xx*x + p.xy*y + cropWidth/2, Y: p.yx*x + p.yy*y + cropHeight/2}
}

func (p placement) toPage(q stage.Point) stage.Point {
	x, y, det := q.X-cropWidth/2, q.Y-cropHeight/2, p.xx*p.yy-p.xy*p.yx
	return stage.Point{X: (p.yy*x-p.xy*y)/det + p.centre.X, Y: (p.xx*y-p.yx*x)/det + p.centre.Y}
}

func (l *lesson) place(random *rand.Rand) placement {
	vary := func(reach float64) float64 { return math.Exp(reach * (2*random.Float64() - 1)) }
	scale := l.scale * vary(0.4)
	if l.lineHeight > 0 {
		height := min(max(scale*l.lineHeight, 0.8*lowestLine), 1.2*tallestLine)
		if random.IntN(12) == 0 { // sizes at which the net need only tell how wrong they are
			height = 28 * vary(1.5)
		}
		scale = height / l.lineHeight
	}
	angle := 0.025 * random.NormFloat64()
	if random.IntN(7) == 0 {
		angle = 0.8 * (random.Float64() - 0.5)
	}
	switch turn := random.Float64(); {
	case turn < 0.12:
		angle += math.Pi
	case turn < 0.16:
		angle += math.Copysign(math.Pi/2, turn-0.14)
	}
	sin, cos := math.Sincos(angle)
	across, slant := scale*vary(0.25), 0.15*random.NormFloat64()*scale
	if random.IntN(4) == 0 {
		across = -across
	}
	// The crop may overhang the page by a quarter of its size.
	inside := func(extent, crop float64) float32 {
		return float32(extent/2 + (random.Float64()-0.5)*max(0, extent-crop/2/scale))
	}
	return placement{
		centre: stage.Point{X: inside(l.width, cropWidth), Y: inside(l.height, cropHeight)}, scale: scale,
		xx: float32(cos * across), xy: float32(cos*slant - sin*scale), yx: float32(sin * across), yy: float32(sin*slant + cos*scale),
	}
}

// crop returns a random part of the page: scaled, turned, and with other ink.
func (l *lesson) crop(random *rand.Rand) fit.Example {
	p := l.place(random)
	source := l.sheets[0]
	for _, s := range l.sheets {
		if float64(s.W)/l.width > 0.85*p.scale {
			source = s
		}
	}
	across, down := float64(source.W)/l.width, float64(source.H)/l.height
	corner, right, below := p.toPage(stage.Point{X: 0.5, Y: 0.5}), p.toPage(stage.Point{X: 1.5, Y: 0.5}), p.toPage(stage.Point{X: 0.5, Y: 1.5})
	pixels := source.Warp(cropWidth, cropHeight, func(x, y float64) (float64, float64) {
		return (float64(corner.X)+x*float64(right.X-corner.X)+y*float64(below.X-corner.X))*across - 0.5,
			(float64(corner.Y)+x*float64(right.Y-corner.Y)+y*float64(below.Y-corner.Y))*down - 0.5
	})
	in := reink(pixels, source.gain, random)
	if random.IntN(8) == 0 {
		square(in, random)
	}
	return fit.Example{Input: in, Loss: l.target(p).loss}
}

// reink varies the ink's strength, curve and sharpness, and adds grain.
func reink(pixels *raster.Gray, gain float32, random *rand.Rand) nn.Tensor {
	if random.IntN(6) == 0 {
		pixels = pixels.Blur(0.5 + 0.6*random.Float64())
	}
	strength, curve := math.Exp(0.25*random.NormFloat64()), math.Exp(0.2*random.NormFloat64())
	var levels [256]float32
	for v := range levels {
		levels[v] = float32(strength * math.Pow(float64(raster.Paper-v)*float64(gain), curve))
	}
	grain := max(0, 0.6*random.Float32()-0.35) / 255
	in := nn.NewTensor(pixels.H, pixels.W, 1)
	var bits uint64
	for i, v := range pixels.Pix {
		if i%8 == 0 {
			bits = random.Uint64()
		}
		in.Data[i], bits = levels[v]+grain*float32(uint8(bits)), bits>>8
	}
	return in
}

// square prints the lines of ruled or squared paper over a crop.
func square(in nn.Tensor, random *rand.Rand) {
	pitch, slope := 6*math.Exp(1.8*random.Float64()), 0.015*random.NormFloat64()
	darkness, squared := 0.1+0.6*random.Float32(), random.IntN(4) > 0
	rule := func(length, extent, along, across int, slope float64) {
		for start := -pitch * random.Float64(); start < float64(extent); start += pitch {
			for i := range length {
				place, part := math.Modf(start + slope*float64(i))
				if j := int(place); j > 0 && j+1 < extent {
					near, far := &in.Data[i*along+j*across], &in.Data[i*along+(j+1)*across]
					*near, *far = *near+darkness*float32(1-part)*max(0, 1-*near), *far+darkness*float32(part)*max(0, 1-*far)
				}
			}
		}
	}
	if rule(in.W, in.H, 1, in.W, slope); squared {
		rule(in.H, in.W, in.W, 1, -slope)
	}
}
