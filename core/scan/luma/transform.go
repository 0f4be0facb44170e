package luma

import (
	"encoding/binary"
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// batch is how many blocks are transformed at once. They are held as 64 rows, one for each
// coefficient, which makes the inverse DCT of them all a few wide matrix products.
const batch = 96

// A slot is the view of a batch from one block: its coefficients lie batch apart.
type slot [63*batch + 1]float32

// A step says where a coefficient of the zigzag order goes, and what it is multiplied by.
type step struct {
	place int32
	scale float32
}

type transform struct {
	steps  [64]step
	basis  [8 * 8]float32 // by position, then frequency
	blocks [64 * batch]float32
	half   [64 * batch]float32 // transformed down the columns
	corner [batch]int          // each block's place in pix
	count  int

	pix    []uint8
	stride int
}

func newTransform(across, down int, quant *[64]float32) *transform {
	t := &transform{pix: make([]uint8, 64*across*down), stride: 8 * across}
	k := 0
	for diagonal := range 15 { // the zigzag of figure A.6
		for i := max(0, diagonal-7); i <= min(diagonal, 7); i++ {
			row := i
			if diagonal%2 == 0 {
				row = diagonal - i
			}
			t.steps[k] = step{int32((8*row + diagonal - row) * batch), quant[k]}
			k++
		}
	}
	for x := range 8 { // A.3.3
		t.basis[8*x] = math.Sqrt2 / 4
		for u := 1; u < 8; u++ {
			t.basis[8*x+u] = float32(math.Cos(float64((2*x+1)*u)*math.Pi/16) / 2)
		}
	}
	return t
}

// add gives the zeroed slot for the block at a column and row of blocks.
func (t *transform) add(x, y int) *slot {
	if t.count == batch {
		t.flush()
	}
	t.corner[t.count] = 8 * (y*t.stride + x)
	t.count++
	return (*slot)(t.blocks[t.count-1:])
}

func (t *transform) addStored(stored *[64]int16, x, y int) {
	block := t.add(x, y)
	for k, value := range stored {
		block[t.steps[k].place] = float32(value) * t.steps[k].scale
	}
}

func (t *transform) flush() {
	const middleGrey = 128
	rows := func(data []float32, width int) kernel.View {
		return kernel.Matrix{Rows: 8, Cols: width, Data: data}.View()
	}
	basis := rows(t.basis[:], 8)
	clear(t.half[:])
	kernel.MulAdd(rows(t.half[:], 8*batch), basis, rows(t.blocks[:], 8*batch))
	var left, right [batch]uint32
	for y := range 8 {
		line := t.blocks[:8*batch]
		clear(line)
		kernel.MulAdd(rows(line, batch), basis, rows(t.half[8*batch*y:][:8*batch], batch))
		kernel.PackPixels(left[:], line[:4*batch], middleGrey)
		kernel.PackPixels(right[:], line[4*batch:], middleGrey)
		pix := t.pix[y*t.stride:]
		for i, corner := range t.corner[:t.count] {
			binary.LittleEndian.PutUint64(pix[corner:], uint64(left[i])|uint64(right[i])<<32)
		}
	}
	clear(t.blocks[:])
	t.count = 0
}
