package feature

import (
	"errors"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// OBIF labels each pixel with its oriented basic image feature at scale sigma (Newell and
// Griffin, 2014): one of the 23 codes of kernel.Symmetry, from six derivatives of a Gaussian.
// A pixel is flat where no answer exceeds epsilon times its brightness. Beyond the image lies paper.
func OBIF(g *raster.Gray, sigma, epsilon float64) Codes {
	filters := gaussianDerivatives(sigma)
	margin, down := len(filters[0])/2, kernel.Stack(filters[:])
	kernel.Scale(down.Data, -1) // from darkness to brightness, less the paper's 1
	columns, rows := kernel.NewMatrix(3, g.W+2*margin), kernel.NewMatrix(7, g.W)
	paper, inked := slices.Repeat([]float32{1}, g.W), inkedSpans(g, margin)

	codes := Codes{W: g.W, H: g.H, Count: kernel.Symmetries, Pix: make([]uint16, len(g.Pix))}
	for y, around := range surroundings(g, margin) {
		for _, span := range inked(y) { // the rest is flat
			left, n := span[0], span[1]-span[0]
			row := func(i int) []float32 { return rows.Row(i)[:n] }
			jet := kernel.Jet{Level: row(0), X: row(1), Y: row(2), XX: row(3), XY: row(4), YY: row(5)}
			for order := range filters {
				kernel.WeightedSum(columns.Row(order)[:n+2*margin], around.Pix[left:], around.W, down.Row(order))
			}
			kernel.WeightedSum(jet.Level, columns.Row(0), 1, filters[0])
			kernel.WeightedSum(jet.X, columns.Row(0), 1, filters[1])
			kernel.WeightedSum(jet.XX, columns.Row(0), 1, filters[2])
			kernel.WeightedSum(jet.Y, columns.Row(1), 1, filters[0])
			kernel.WeightedSum(jet.XY, columns.Row(1), 1, filters[1])
			kernel.WeightedSum(jet.YY, columns.Row(2), 1, filters[0])
			kernel.AddScaled(jet.Level, paper[:n], 1)
			kernel.Symmetry(row(6), &jet, float32(epsilon))
			storeCodes(codes.Row(y)[left:], row(6))
		}
	}
	return codes
}

// gaussianDerivatives returns the weights that give a Gaussian's derivatives of order
// 0, 1 and 2 by correlation, each times σ to the power of its order.
func gaussianDerivatives(sigma float64) (filters [3][]float32) {
	radius := int(math.Ceil(3.5 * sigma))
	smooth := bell(nil, radius, sigma)
	var total, excess float32
	for _, w := range smooth {
		total += w
	}
	kernel.Scale(smooth, 1/total)
	for i, w := range smooth {
		d := float32(float64(i-radius) / sigma)
		filters[1], filters[2] = append(filters[1], d*w), append(filters[2], (d*d-1)*w)
		excess += filters[2][i]
	}
	// With its tails cut off, the second derivative would answer to even paper.
	kernel.AddScaled(filters[2], smooth, -excess)
	filters[0] = smooth
	return filters
}

type obif struct {
	Scales  []float64 `param:"scales" range:"0.5,32"`
	Epsilon float64   `param:"epsilon" range:"0.0001,1"`
}

// OBIFStage gives the histogram of oriented basic image features, or with several
// scales 22×22 columns for each pair of them. Flat pixels are not counted.
func OBIFStage() stage.Definition {
	return stage.Define("obif", "Counts oriented basic image features; with several scales, their pairs (columns).",
		&obif{Scales: []float64{2, 8}, Epsilon: 0.02})
}

func (s *obif) Apply(page stage.Image) (stage.Vector, error) {
	if len(s.Scales) > mostScales {
		return nil, errors.New("obif takes up to 6 scales")
	}
	scales := make([]Codes, len(s.Scales))
	for i, sigma := range s.Scales {
		scales[i] = OBIF(page.Gray, sigma, s.Epsilon)
	}
	return columnHistograms(scales, true)
}
