package feature

import (
	"errors"
	"math"
	"math/bits"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// LBP labels each pixel with its local binary pattern (Ojala and others, 2002): one bit for
// each of up to 16 points on a circle, set where the point is no darker than the pixel.
// The points run anticlockwise from the right, and are interpolated between pixels.
// Beyond the image lies paper. Patterns are unchanged by brightness and contrast.
func LBP(g *raster.Gray, points int, radius float64) Codes {
	type tap struct {
		offset      int
		right, down float32
	}
	margin := int(radius) + 2
	width := g.W + 2*margin
	taps := make([]tap, points)
	for i := range taps {
		// Rounding puts the points on the axes exactly on their pixels.
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(points))
		x, y := math.Round(radius*cos*1e5)/1e5, math.Round(-radius*sin*1e5)/1e5
		left, top := math.Floor(x), math.Floor(y)
		taps[i] = tap{int(top)*width + int(left), float32(x - left), float32(y - top)}
	}
	codes := Codes{W: g.W, H: g.H, Count: 1 << points, Blank: 1<<points - 1, Pix: make([]uint16, len(g.Pix))}
	row := make([]float32, g.W)
	centre := margin*width + margin
	for y, around := range surroundings(g, margin) {
		clear(row)
		for i, t := range taps {
			upper := around.Pix[centre+t.offset:]
			kernel.MarkLighter(row, around.Pix[centre:], upper, upper[width:], t.right, t.down, float32(int(1)<<i))
		}
		storeCodes(codes.Row(y), row)
	}
	return codes
}

// Uniform renumbers local binary patterns, in place. Those with at most two changes round
// the circle keep a code each, in their order, and all others share the last: 59 codes for 8 points.
func (c Codes) Uniform() Codes {
	points := bits.Len(uint(c.Count)) - 1
	table, count, next := make([]uint16, c.Count), points*(points-1)+3, uint16(0)
	for pattern := range uint(c.Count) {
		table[pattern] = uint16(count - 1)
		if turned := pattern>>1 | pattern&1<<(points-1); bits.OnesCount(pattern^turned) <= 2 {
			table[pattern] = next
			next++
		}
	}
	for i, pattern := range c.Pix {
		c.Pix[i] = table[pattern]
	}
	return Codes{W: c.W, H: c.H, Count: count, Blank: table[c.Blank], Pix: c.Pix}
}

type lbp struct {
	Points  []int     `param:"points" range:"2,16"` // for each radius, or one for all
	Radii   []float64 `param:"radii" range:"0.5,64"`
	Uniform bool      `param:"uniform"`
}

// LBPStage gives the histogram of local binary patterns, or with several radii
// the column histograms of Abbas and others (2021).
func LBPStage() stage.Definition {
	return stage.Define("lbp", "Counts local binary patterns; with several radii, their pairs (columns).",
		&lbp{Points: []int{8}, Radii: []float64{1}, Uniform: true})
}

func (s *lbp) Apply(page stage.Image) (stage.Vector, error) {
	if len(s.Radii) > mostScales || len(s.Points) != 1 && len(s.Points) != len(s.Radii) {
		return nil, errors.New("lbp takes up to 6 radii, with one number of points for each or for all")
	}
	scales := make([]Codes, len(s.Radii))
	for i, radius := range s.Radii {
		scales[i] = LBP(page.Gray, s.Points[i%len(s.Points)], radius)
		if s.Uniform {
			scales[i] = scales[i].Uniform()
		}
	}
	return columnHistograms(scales, false)
}

type lbpCodes struct {
	Points int     `param:"points" range:"2,14"`
	Radius float64 `param:"radius" range:"0.5,64"`
}

// LBPCodesStage gives local binary patterns as codes, to be counted by blocks.
func LBPCodesStage() stage.Definition {
	return stage.Define("lbp-codes", "Codes each pixel by its local binary pattern.", &lbpCodes{Points: 8, Radius: 3})
}

func (s *lbpCodes) Apply(m stage.Image) (Codes, error) { return LBP(m.Gray, s.Points, s.Radius), nil }
