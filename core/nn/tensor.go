// Package nn runs small convolutional nets. An architecture is a short text
// (see Parse) and its weights are plain matrices, so a net is data that a model
// file can carry. This package is the forward pass alone, which is all that the
// browser links; package fit trains. It may import kernel only.
package nn

// Tensor is a picture of H rows and W columns with C channels. Channels come
// last: the value at (x, y, c) is Data[(y*W+x)*C+c].
type Tensor struct {
	H, W, C int
	Data    []float32
}

// NewTensor returns a tensor of zeros.
func NewTensor(h, w, c int) Tensor {
	return Tensor{H: h, W: w, C: c, Data: make([]float32, h*w*c)}
}

// Resize gives t a new shape, keeping its memory where that is large enough.
// The values are then undefined.
func (t *Tensor) Resize(h, w, c int) {
	n := h * w * c
	if cap(t.Data) < n {
		t.Data = make([]float32, n)
	}
	t.H, t.W, t.C, t.Data = h, w, c, t.Data[:n]
}

// Row returns the W×C values of row y.
func (t Tensor) Row(y int) []float32 {
	return t.Data[y*t.W*t.C : (y+1)*t.W*t.C]
}

// At returns the C channels of one pixel.
func (t Tensor) At(x, y int) []float32 {
	i := (y*t.W + x) * t.C
	return t.Data[i : i+t.C]
}

// Place makes t a tensor of the given size that holds src with its corner at
// the given offset, and fill all around. What does not fit is cut off.
func (t *Tensor) Place(src Tensor, size, offset Size, fill float32) {
	t.Resize(size.H, size.W, src.C)
	left := min(offset.W, t.W) * t.C
	for y := range t.H {
		row := t.Row(y)
		if from := y - offset.H; from >= 0 && from < src.H {
			setAll(row[:left], fill)
			row = row[left+copy(row[left:], src.Row(from)):]
		}
		setAll(row, fill)
	}
}

func setAll(values []float32, v float32) {
	if v == 0 {
		clear(values)
		return
	}
	for i := range values {
		values[i] = v
	}
}

// Offsets appends to dst where in t.Data the pixels of a grid start, row by
// row: count pixels, step apart, from the pixel first.
func (t Tensor) Offsets(dst []int32, first, step, count Size) []int32 {
	across := int32(step.W * t.C)
	for y := range count.H {
		at := int32(((first.H+y*step.H)*t.W + first.W) * t.C)
		for range count.W {
			dst = append(dst, at)
			at += across
		}
	}
	return dst
}
