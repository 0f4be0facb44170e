//go:build goexperiment.simd

package kernel

import (
	"simd"
	"sync"
	"unsafe"
)

func init() {
	if accelerated {
		product = productSIMD
	}
}

const (
	depthBlock = 256 // rows of b in one packed panel, which then fits the first-level cache
	rowBlock   = 256 // rows of a that meet every panel before the next ones do
	maxLanes   = maxVectorBytes / 4
)

type productScratch struct {
	panel [depthBlock * 2 * maxLanes]float32
	edge  [8 * maxLanes]float32
}

var productScratches = sync.Pool{New: func() any { return new(productScratch) }}

func productSIMD(c View, a []float32, rowStep, depthStep int, b View) {
	if c.Rows < 4 {
		productPerRow(c, a, rowStep, depthStep, b)
		return
	}
	lanes := simd.Float32s{}.Len()
	s := productScratches.Get().(*productScratch)
	defer productScratches.Put(s)
	for k := 0; k < b.Rows; k += depthBlock {
		depth := min(depthBlock, b.Rows-k)
		for top := 0; top < c.Rows; top += rowBlock {
			rows, left := min(rowBlock, c.Rows-top), a[top*rowStep+k*depthStep:]
			for j := 0; j < c.Cols; {
				width := lanes
				if depthStep == 1 && j+2*lanes <= c.Cols {
					width = 2 * lanes
				}
				strip := View{rows, min(width, c.Cols-j), c.Stride, c.Data[top*c.Stride+j:]}
				panel := pack(s, View{depth, strip.Cols, b.Stride, b.Data[k*b.Stride+j:]}, width)
				if width > lanes {
					wideStrip(strip, left, rowStep, panel, depth)
				} else {
					narrowStrip(s, strip, left, rowStep, depthStep, panel, depth, lanes)
				}
				j += width
			}
		}
	}
	leave()
}

// productPerRow serves products too short to repay packing.
func productPerRow(c View, a []float32, rowStep, depthStep int, b View) {
	for i := range c.Rows {
		for k := range b.Rows {
			addScaledSIMD(c.row(i), b.row(k), a[i*rowStep+k*depthStep])
		}
	}
}

// pack returns b's rows side by side, each padded with zeros to width.
func pack(s *productScratch, b View, width int) unsafe.Pointer {
	if b.Cols == width && b.Stride == width {
		return start(b.Data)
	}
	panel := start(s.panel[:])
	if b.Cols < width {
		clear(s.panel[:b.Rows*width])
		for k := range b.Rows {
			copy(s.panel[k*width:], b.row(k))
		}
		return panel
	}
	src, last := start(b.Data), width-simd.Float32s{}.Len()
	for k := range b.Rows {
		simd.LoadFloat32s(floats(src, k*b.Stride)).Store(floats(panel, k*width))
		simd.LoadFloat32s(floats(src, k*b.Stride+last)).Store(floats(panel, k*width+last))
	}
	return panel
}

// wideStrip fills a strip two vectors wide. The last tile repeats its last row
// rather than read past a.
func wideStrip(c View, a []float32, rowStep int, panel unsafe.Pointer, depth int) {
	for i := 0; i < c.Rows; i += 4 {
		tile4x2(start(c.Data[i*c.Stride:]), c.Stride, min(4, c.Rows-i), start(a[i*rowStep:]), rowStep, panel, depth)
	}
}

// narrowStrip fills a strip up to one vector wide.
func narrowStrip(s *productScratch, c View, a []float32, rowStep, depthStep int, panel unsafe.Pointer, depth, lanes int) {
	for i := 0; i < c.Rows; {
		rows, step := 8, rowStep
		if i+8 > c.Rows {
			rows, step = 1, 0
		}
		if rows == 8 && c.Cols == lanes {
			tile8x1(start(c.Data[i*c.Stride:]), c.Stride, start(a[i*rowStep:]), step, depthStep, panel, depth)
		} else {
			clear(s.edge[:])
			tile8x1(start(s.edge[:]), lanes, start(a[i*rowStep:]), step, depthStep, panel, depth)
			for r := range rows {
				addScaledPlain(c.row(i+r), s.edge[r*lanes:], 1)
			}
		}
		i += rows
	}
}

func tile4x2(c unsafe.Pointer, cStep, rows int, a0 unsafe.Pointer, aStep int, b unsafe.Pointer, depth int) {
	var c00, c01, c10, c11, c20, c21, c30, c31, b0, b1, x simd.Float32s
	lanes := x.Len()
	a1, a2, a3 := unsafe.Add(a0, 4*aStep*min(1, rows-1)), unsafe.Add(a0, 4*aStep*min(2, rows-1)), unsafe.Add(a0, 4*aStep*(rows-1))
	// The loop stops short of the end, so that no pointer ever leaves its slice.
	for ; depth > 4; depth -= 4 {
		b0, b1 = simd.LoadFloat32s(floats(b, 0)), simd.LoadFloat32s(floats(b, lanes))
		x = simd.BroadcastFloat32s(floatAt(a0, 0))
		c00, c01 = b0.MulAdd(x, c00), b1.MulAdd(x, c01)
		x = simd.BroadcastFloat32s(floatAt(a1, 0))
		c10, c11 = b0.MulAdd(x, c10), b1.MulAdd(x, c11)
		x = simd.BroadcastFloat32s(floatAt(a2, 0))
		c20, c21 = b0.MulAdd(x, c20), b1.MulAdd(x, c21)
		x = simd.BroadcastFloat32s(floatAt(a3, 0))
		c30, c31 = b0.MulAdd(x, c30), b1.MulAdd(x, c31)
		b0, b1 = simd.LoadFloat32s(floats(b, 2*lanes)), simd.LoadFloat32s(floats(b, 3*lanes))
		x = simd.BroadcastFloat32s(floatAt(a0, 1))
		c00, c01 = b0.MulAdd(x, c00), b1.MulAdd(x, c01)
		x = simd.BroadcastFloat32s(floatAt(a1, 1))
		c10, c11 = b0.MulAdd(x, c10), b1.MulAdd(x, c11)
		x = simd.BroadcastFloat32s(floatAt(a2, 1))
		c20, c21 = b0.MulAdd(x, c20), b1.MulAdd(x, c21)
		x = simd.BroadcastFloat32s(floatAt(a3, 1))
		c30, c31 = b0.MulAdd(x, c30), b1.MulAdd(x, c31)
		b0, b1 = simd.LoadFloat32s(floats(b, 4*lanes)), simd.LoadFloat32s(floats(b, 5*lanes))
		x = simd.BroadcastFloat32s(floatAt(a0, 2))
		c00, c01 = b0.MulAdd(x, c00), b1.MulAdd(x, c01)
		x = simd.BroadcastFloat32s(floatAt(a1, 2))
		c10, c11 = b0.MulAdd(x, c10), b1.MulAdd(x, c11)
		x = simd.BroadcastFloat32s(floatAt(a2, 2))
		c20, c21 = b0.MulAdd(x, c20), b1.MulAdd(x, c21)
		x = simd.BroadcastFloat32s(floatAt(a3, 2))
		c30, c31 = b0.MulAdd(x, c30), b1.MulAdd(x, c31)
		b0, b1 = simd.LoadFloat32s(floats(b, 6*lanes)), simd.LoadFloat32s(floats(b, 7*lanes))
		x = simd.BroadcastFloat32s(floatAt(a0, 3))
		c00, c01 = b0.MulAdd(x, c00), b1.MulAdd(x, c01)
		x = simd.BroadcastFloat32s(floatAt(a1, 3))
		c10, c11 = b0.MulAdd(x, c10), b1.MulAdd(x, c11)
		x = simd.BroadcastFloat32s(floatAt(a2, 3))
		c20, c21 = b0.MulAdd(x, c20), b1.MulAdd(x, c21)
		x = simd.BroadcastFloat32s(floatAt(a3, 3))
		c30, c31 = b0.MulAdd(x, c30), b1.MulAdd(x, c31)
		a0, a1, a2, a3, b = unsafe.Add(a0, 16), unsafe.Add(a1, 16), unsafe.Add(a2, 16), unsafe.Add(a3, 16), unsafe.Add(b, 32*lanes)
	}
	for k := range depth {
		b0, b1 = simd.LoadFloat32s(floats(b, 2*k*lanes)), simd.LoadFloat32s(floats(b, (2*k+1)*lanes))
		x = simd.BroadcastFloat32s(floatAt(a0, k))
		c00, c01 = b0.MulAdd(x, c00), b1.MulAdd(x, c01)
		x = simd.BroadcastFloat32s(floatAt(a1, k))
		c10, c11 = b0.MulAdd(x, c10), b1.MulAdd(x, c11)
		x = simd.BroadcastFloat32s(floatAt(a2, k))
		c20, c21 = b0.MulAdd(x, c20), b1.MulAdd(x, c21)
		x = simd.BroadcastFloat32s(floatAt(a3, k))
		c30, c31 = b0.MulAdd(x, c30), b1.MulAdd(x, c31)
	}
	accumulate(c, 0, c00)
	accumulate(c, lanes, c01)
	if rows > 1 {
		accumulate(c, cStep, c10)
		accumulate(c, cStep+lanes, c11)
	}
	if rows > 2 {
		accumulate(c, 2*cStep, c20)
		accumulate(c, 2*cStep+lanes, c21)
	}
	if rows > 3 {
		accumulate(c, 3*cStep, c30)
		accumulate(c, 3*cStep+lanes, c31)
	}
}

func tile8x1(c unsafe.Pointer, cStep int, a unsafe.Pointer, rowStep, depthStep int, b unsafe.Pointer, depth int) {
	var c0, c1, c2, c3, c4, c5, c6, c7 simd.Float32s
	for k := range depth {
		row := simd.LoadFloat32s(floats(b, k*c0.Len()))
		upper := unsafe.Add(a, 4*k*depthStep)
		lower := unsafe.Add(upper, 16*rowStep)
		c0 = row.MulAdd(simd.BroadcastFloat32s(floatAt(upper, 0)), c0)
		c1 = row.MulAdd(simd.BroadcastFloat32s(floatAt(upper, rowStep)), c1)
		c2 = row.MulAdd(simd.BroadcastFloat32s(floatAt(upper, 2*rowStep)), c2)
		c3 = row.MulAdd(simd.BroadcastFloat32s(floatAt(upper, 3*rowStep)), c3)
		c4 = row.MulAdd(simd.BroadcastFloat32s(floatAt(lower, 0)), c4)
		c5 = row.MulAdd(simd.BroadcastFloat32s(floatAt(lower, rowStep)), c5)
		c6 = row.MulAdd(simd.BroadcastFloat32s(floatAt(lower, 2*rowStep)), c6)
		c7 = row.MulAdd(simd.BroadcastFloat32s(floatAt(lower, 3*rowStep)), c7)
	}
	accumulate(c, 0, c0)
	accumulate(c, cStep, c1)
	accumulate(c, 2*cStep, c2)
	accumulate(c, 3*cStep, c3)
	accumulate(c, 4*cStep, c4)
	accumulate(c, 5*cStep, c5)
	accumulate(c, 6*cStep, c6)
	accumulate(c, 7*cStep, c7)
}

func accumulate(p unsafe.Pointer, i int, x simd.Float32s) {
	simd.LoadFloat32s(floats(p, i)).Add(x).Store(floats(p, i))
}
