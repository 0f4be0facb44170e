package kernel

import "math"

// Coarse is a matrix rounded so that products with it can be taken in 16 bits, which
// is twice as fast. Each result is good to about 1/500 of its row's length times its
// column's. Sums may wrap round on the way, but the two are rounded at lengths whose
// product fits, so by Cauchy and Schwarz the result does.
type Coarse struct {
	rows, cols int
	// levels has strips of coarseStrip columns. Each holds pairs of rows, k and
	// k+pairs, in the low and the high halves of words.
	levels []uint32
	pairs  int
	scales []float32 // of each column
}

const (
	coarseStrip = 64
	coarseRow   = 200 // the length at which a row of the other matrix is rounded
)

// NewCoarse rounds a matrix.
func NewCoarse(m Matrix) *Coarse {
	pairs, width := (m.Rows+7)/8*4, (m.Cols+coarseStrip-1)/coarseStrip*coarseStrip
	c := &Coarse{m.Rows, m.Cols, make([]uint32, pairs*width), pairs, make([]float32, width)}
	// Rounding lengthens half a row or column by at most this.
	growth := math.Sqrt(float64(pairs)) / 2
	longest := float32(math.MaxInt16/(coarseRow+growth) - growth)
	columns, words := m.T(), make([]uint32, pairs)
	for j := range m.Cols {
		low, high := columns.Row(j)[:min(pairs, m.Rows)], columns.Row(j)[min(pairs, m.Rows):]
		c.scales[j] = float32(math.Sqrt(float64(max(dot(low, low), dot(high, high))+tiny))) / longest
		roundPairsPlain(words, columns.Row(j), 1/c.scales[j])
		for k, word := range words {
			c.levels[(j/coarseStrip*pairs+k)*coarseStrip+j%coarseStrip] = word
		}
	}
	return c
}

// Matrix returns the rounded values.
func (c *Coarse) Matrix() Matrix {
	m := NewMatrix(2*c.pairs, c.cols)
	for j := range c.cols {
		for k := range c.pairs {
			word := c.levels[(j/coarseStrip*c.pairs+k)*coarseStrip+j%coarseStrip]
			m.Row(k)[j], m.Row(k + c.pairs)[j] = float32(int16(word))*c.scales[j], float32(int16(word>>16))*c.scales[j]
		}
	}
	return m.Slice(0, c.rows)
}

// Affine sets dst to x·c, with bias added to each row. With toUnit it first scales x's rows to length 1, in place.
func (c *Coarse) Affine(dst, x Matrix, bias []float32, toUnit bool) {
	sameLength(x.Cols, c.rows)
	sameLength(len(dst.Data), x.Rows*c.cols)
	sameLength(len(bias), c.cols)
	width := len(c.scales)
	t := coarseTile{rounded: make([]uint32, 2*c.pairs), bias: append(bias[:c.cols:c.cols], make([]float32, width-c.cols)...)}
	spare := make([]float32, 2*width)
	for i := 0; i < x.Rows; i += 2 {
		rows := min(2, x.Rows-i)
		for r := range rows {
			row := x.Row(i + r)
			length := float32(math.Sqrt(float64(dot(row, row) + tiny)))
			if toUnit {
				scale(row, 1/length)
				length = 1
			}
			t.steps[r] = length / coarseRow
			roundPairs(t.rounded[r*c.pairs:][:c.pairs], row, 1/t.steps[r])
		}
		if rows == 2 && width == c.cols {
			coarseProduct(dst.Data[i*width:][:2*width], &t, c)
			continue
		}
		coarseProduct(spare, &t, c)
		for r := range rows {
			copy(dst.Row(i+r), spare[r*width:])
		}
	}
}

// coarseTile is two rounded rows on their way into a product.
type coarseTile struct {
	rounded []uint32
	steps   [2]float32
	bias    []float32
}

var (
	roundPairs    = roundPairsPlain
	coarseProduct = coarseProductPlain
)

// rounder, added to a float, leaves the nearest whole number in its low bits.
const rounder = 3 << 22

// roundPairsPlain scales and rounds v, of which the first len(dst) values go to the low
// halves of dst's words and the rest to the high halves.
func roundPairsPlain(dst []uint32, v []float32, factor float32) {
	clear(dst)
	for i, x := range v {
		dst[i%len(dst)] |= uint32(uint16(math.Float32bits(x*factor+rounder))) << (i / len(dst) * 16)
	}
}

func coarseProductPlain(dst []float32, t *coarseTile, c *Coarse) {
	for r, step := range t.steps {
		for left := 0; left < len(c.scales); left += coarseStrip {
			var sums [coarseStrip]int32
			for k, x := range t.rounded[r*c.pairs:][:c.pairs] {
				low, high := int32(int16(x)), int32(x)>>16
				for j, w := range (*[coarseStrip]uint32)(c.levels[left*c.pairs+k*coarseStrip:]) {
					sums[j] += low*int32(int16(w)) + high*(int32(w)>>16)
				}
			}
			for j, sum := range sums {
				dst[r*len(c.scales)+left+j] = float32(sum)*step*c.scales[left+j] + t.bias[left+j]
			}
		}
	}
}
