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
	return fit.Example{Input: reink(pixels, source.gain, random), Loss: l.target(p).loss}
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

// target is what the net should say of each cell of a crop.
type target []struct {
	ridge, logHeight float32
	weight           float32 // added to 1
}

func (l *lesson) target(p placement) target {
	const columns, rows = cropWidth / cellWidth, cropHeight / cellHeight
	t := make(target, columns*rows)
	for _, line := range l.lines {
		c := make(curve, len(line.baseline))
		for i, q := range line.baseline {
			c[i] = p.toCrop(q)
		}
		if c = c.sorted(); abs(c.slope()) > 0.8 {
			continue
		}
		height := line.height * float32(p.scale)
		sigma, logHeight := min(max(0.1*height, 1.4), 6), float32(math.Log(float64(height/unitHeight)))
		for column := max(0, int((c.left()-height)/cellWidth)); column < min(columns, int((c.right()+height)/cellWidth)); column++ {
			x := (float32(column) + 0.5) * cellWidth
			y, within := c.at(x), min(x-c.left(), c.right()-x)
			for row := max(0, int((y-3*sigma)/cellHeight)); row < min(rows, int((y+3*sigma)/cellHeight)+1); row++ {
				cell, d := &t[row*columns+column], ((float32(row)+0.5)*cellHeight-y)/sigma
				ridge := float32(math.Exp(float64(-d * d / 2)))
				if within < 0 {
					cell.weight = max(cell.weight, 2*ridge) // just past its end a line must stop, or columns merge
				} else if ridge > cell.ridge {
					cell.ridge, cell.logHeight = ridge, logHeight
				}
			}
		}
	}
	return t
}

// loss is the cross-entropy of the ridges, plus the squared error of the heights on them.
func (t target) loss(output, gradient nn.Tensor) (loss float64) {
	const heightWeight = 0.5
	share := 10 / float32(len(t))
	for i, cell := range t {
		values, slopes := output.Data[2*i:][:2], gradient.Data[2*i:][:2]
		if cell.ridge == 0 && values[ridgeChannel] < -8 {
			continue // most cells are plainly empty, and their loss is next to nothing
		}
		chance, weight := sigmoid(values[ridgeChannel]), share*(1+cell.weight)
		miss := values[heightChannel] - cell.logHeight
		slopes[ridgeChannel], slopes[heightChannel] = weight*(chance-cell.ridge), share*heightWeight*cell.ridge*miss
		entropy := -math.Log(float64(1-chance)) - float64(cell.ridge*values[ridgeChannel])
		loss += float64(weight)*entropy + float64(slopes[heightChannel]*miss)/2
	}
	return loss
}
