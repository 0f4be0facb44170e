package feature

import (
	"errors"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// Codes labels each pixel of an image, row by row, with one of Count kinds of neighbourhood.
type Codes struct {
	W, H  int
	Count int
	Blank uint16 // the code of bare paper
	Pix   []uint16
}

// Type makes an image of codes a value that can pass between stages.
func (Codes) Type() stage.Type { return stage.Type{Kind: "codes"} }

// Bytes tells stage.Bytes how much memory the codes hold.
func (c Codes) Bytes() int { return 2 * len(c.Pix) }

// Row returns row y, sharing its storage.
func (c Codes) Row(y int) []uint16 { return c.Pix[y*c.W : (y+1)*c.W] }

// storeCodes stores codes that a kernel has worked out in floating point.
func storeCodes(row []uint16, codes []float32) {
	row = row[:len(codes)]
	for x, code := range codes {
		row[x] = uint16(int32(code))
	}
}

// counts says how many pixels have each code, leaving out the blank ones.
func (c Codes) counts() []float32 {
	counts, blank := make([]int32, c.Count), [4]uint16{c.Blank, c.Blank, c.Blank, c.Blank}
	for i := 0; i < len(c.Pix); i += len(blank) {
		codes := c.Pix[i:min(i+len(blank), len(c.Pix))]
		if len(codes) == len(blank) && [4]uint16(codes) == blank {
			continue // most of a page
		}
		for _, code := range codes {
			counts[code]++
		}
	}
	counts[c.Blank] = 0
	return asFloats(counts)
}

// crossCounts counts the pixels that have each pair of codes in a and b, which label the
// same image: a row for each code of a. Pixels that are blank in both are left out,
// so that margins and the space between lines make no difference.
func crossCounts(a, b Codes) kernel.Matrix {
	counts, others := make([]int32, a.Count*b.Count), b.Pix[:len(a.Pix)]
	for i, code := range a.Pix {
		if code != a.Blank || others[i] != b.Blank {
			counts[int(code)*b.Count+int(others[i])]++
		}
	}
	return kernel.Matrix{Rows: a.Count, Cols: b.Count, Data: asFloats(counts)}
}

// asFloats converts counts that were kept whole, since a float32 stops counting at 2²⁴.
func asFloats(counts []int32) []float32 {
	floats := make([]float32, len(counts))
	for i, count := range counts {
		floats[i] = float32(count)
	}
	return floats
}

// mostScales bounds the images of codes that a stage holds at once.
const mostScales = 6

// mostColumnBins bounds the length of one column histogram.
const mostColumnBins = 1 << 17

// columnHistograms describes an image by its codes at several scales: by the histogram of
// one scale, or else by the column histograms of all pairs of scales, end to end. It adds up
// to 1. With dropFirst, code 0 has no row and no column in a pair's table.
func columnHistograms(scales []Codes, dropFirst bool) (stage.Vector, error) {
	var histogram stage.Vector
	if len(scales) == 1 {
		histogram = scales[0].counts()
	}
	for i, a := range scales {
		for _, b := range scales[i+1:] {
			if a.Count*b.Count > mostColumnBins {
				return nil, errors.New("two scales have too many codes to be crossed")
			}
			table := crossCounts(a, b)
			if dropFirst {
				table = table.Slice(1, a.Count).T().Slice(1, b.Count).T()
			}
			histogram = append(histogram, table.Data...)
		}
	}
	return shares(histogram)
}

// shares scales counts, in place, so that they add up to 1.
func shares(counts stage.Vector) (stage.Vector, error) {
	var total float64
	for _, count := range counts {
		total += float64(count)
	}
	if total == 0 {
		return nil, stage.ErrNoWriting
	}
	kernel.Scale(counts, float32(1/total))
	return counts, nil
}
