//go:build goexperiment.simd

package kernel

import (
	"simd"
	"sync"
	"unsafe"
)

func init() {
	if accelerated {
		mulWindows, maxWindows, routeToMax = mulWindowsSIMD, maxWindowsSIMD, routeToMaxSIMD
		stripWidth = 2 * simd.VectorBitSize() / 32
	}
}

type stripBuffer [stripDepth * 2 * maxLanes]float32

var strips = sync.Pool{New: func() any { return new(stripBuffer) }}

// mulWindowsSIMD walks b in strips of one or two vectors, each copied out so that
// it is contiguous and zero beyond the last column.
func mulWindowsSIMD(dst Outputs, a Windows, run int, b []float32, stride int) {
	lanes := simd.VectorBitSize() / 32
	var buffer *stripBuffer
	if dst.N != stride || dst.N != lanes && dst.N != 2*lanes {
		buffer = strips.Get().(*stripBuffer)
		defer strips.Put(buffer)
	}
	depth := stripDepth / run * run
	for k := 0; k < len(a.Cols); k += depth {
		end := min(k+depth, len(a.Cols))
		part, out := Windows{a.Data, a.Rows, a.Cols[k:end]}, dst
		if k > 0 {
			out.Bias = nil
		}
		out.ReLU = dst.ReLU && end == len(a.Cols)
		for column := 0; column < dst.N; {
			width := min(lanes, dst.N-column)
			if column+2*lanes <= dst.N {
				width = 2 * lanes
			}
			strip := b[k*stride:]
			if buffer != nil {
				strip = buffer[:]
				packStrip(strip, b[k*stride+column:], end-k, width, stride)
			}
			if width > lanes {
				mulWideStrip(&out, &part, run, strip, column)
			} else {
				mulNarrowStrip(&out, &part, strip, column, width)
			}
			column += width
		}
	}
	leave()
}

func packStrip(strip, b []float32, depth, width, stride int) {
	var v simd.Float32s
	lanes, to := v.Len(), 0
	if width == 2*lanes { // the usual case, where a short input spends much of its time
		_, _ = b[(depth-1)*stride+width-1], strip[depth*width-1]
		from, into := start(b), start(strip)
		for k := range depth {
			simd.LoadFloat32s(floats(from, k*stride)).Store(floats(into, k*width))
			simd.LoadFloat32s(floats(from, k*stride+lanes)).Store(floats(into, k*width+lanes))
		}
		return
	}
	for k := range depth {
		row := b[k*stride:][:width]
		for c := 0; c < width; c, to = c+lanes, to+lanes {
			loadUpTo(row[c:]).Store(strip[to:])
		}
	}
}

// loadUpTo loads a vector, or all of s if it is shorter.
func loadUpTo(s []float32) simd.Float32s {
	// Go 1.27's partial load may read a whole vector and mask it afterwards, which
	// faults where s ends a page of memory.
	var padded [16]float32
	if cap(s) < len(padded) {
		s = padded[:copy(padded[:], s)]
	}
	v, _ := simd.LoadFloat32sPart(s)
	return v
}

// rectified does without Max, which in wasm takes ten instructions to get NaN right.
func rectified(v simd.Float32s) simd.Float32s { return v.Masked(v.Greater(simd.Float32s{})) }

func splatAt(row unsafe.Pointer, place int32) simd.Float32s {
	return simd.BroadcastFloat32s(floatAt(row, int(place)))
}

func offsetAt(table unsafe.Pointer, i int) int32 { return *(*int32)(unsafe.Add(table, 4*i)) }

// through returns the place in data that entry i of a table of offsets names.
func through(data, table unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(data, 4*int(offsetAt(table, i)))
}

// tileRow returns the windows' row i and the place of its result. Past the last
// row it repeats that one: a tile loads all before it stores, so the repeat
// writes the same values twice.
func tileRow(dst *Outputs, a *Windows, i, column, width int) (from unsafe.Pointer, to []float32) {
	i = min(i, len(a.Rows)-1)
	return unsafe.Pointer(&a.Data[a.Rows[i]]), dst.Data[int(dst.Rows[i])+column:][:width]
}

// mulWideStrip works in tiles of 4 rows by 2 vectors. Its loop is unrolled for
// wasm, where each turn of a loop and each address costs as much as arithmetic.
func mulWideStrip(dst *Outputs, a *Windows, run int, strip []float32, column int) {
	lanes := simd.Float32s{}.Len()
	_ = strip[2*lanes*len(a.Cols)-1]
	rows, cols, places := start(a.Rows), start(a.Cols), start(dst.Rows)
	from, to, bias := start(a.Data), start(dst.Data[column:]), start(dst.Bias)
	last, depth, relu, fours := len(a.Rows)-1, len(a.Cols), dst.ReLU, run/4
	if fours == 0 {
		run = depth // all columns are then taken singly
	}
	for i := 0; i <= last; i += 4 {
		// As in tileRow, the last row repeats.
		i1, i2, i3 := min(i+1, last), min(i+2, last), min(i+3, last)
		a0, a1, a2, a3 := through(from, rows, i), through(from, rows, i1), through(from, rows, i2), through(from, rows, i3)
		c0, c1, c2, c3 := through(to, places, i), through(to, places, i1), through(to, places, i2), through(to, places, i3)
		var l0, l1, l2, l3, r0, r1, r2, r3 simd.Float32s
		if bias != nil {
			l0, r0 = simd.LoadFloat32s(floats(bias, column)), simd.LoadFloat32s(floats(bias, column+lanes))
			l1, l2, l3, r1, r2, r3 = l0, l0, l0, r0, r0, r0
		}
		var left, right, v simd.Float32s
		b := start(strip)
		for first := 0; first < depth; first += run {
			place := 4 * int(offsetAt(cols, first))
			p0, p1, p2, p3, w := unsafe.Add(a0, place), unsafe.Add(a1, place), unsafe.Add(a2, place), unsafe.Add(a3, place), unsafe.Add(b, 8*lanes*first)
			for rest := fours; rest > 0; {
				left, right = simd.LoadFloat32s(floats(w, 0)), simd.LoadFloat32s(floats(w, lanes))
				v = splatAt(p0, 0)
				l0, r0 = left.MulAdd(v, l0), right.MulAdd(v, r0)
				v = splatAt(p1, 0)
				l1, r1 = left.MulAdd(v, l1), right.MulAdd(v, r1)
				v = splatAt(p2, 0)
				l2, r2 = left.MulAdd(v, l2), right.MulAdd(v, r2)
				v = splatAt(p3, 0)
				l3, r3 = left.MulAdd(v, l3), right.MulAdd(v, r3)
				left, right = simd.LoadFloat32s(floats(w, 2*lanes)), simd.LoadFloat32s(floats(w, 3*lanes))
				v = splatAt(p0, 1)
				l0, r0 = left.MulAdd(v, l0), right.MulAdd(v, r0)
				v = splatAt(p1, 1)
				l1, r1 = left.MulAdd(v, l1), right.MulAdd(v, r1)
				v = splatAt(p2, 1)
				l2, r2 = left.MulAdd(v, l2), right.MulAdd(v, r2)
				v = splatAt(p3, 1)
				l3, r3 = left.MulAdd(v, l3), right.MulAdd(v, r3)
				left, right = simd.LoadFloat32s(floats(w, 4*lanes)), simd.LoadFloat32s(floats(w, 5*lanes))
				v = splatAt(p0, 2)
				l0, r0 = left.MulAdd(v, l0), right.MulAdd(v, r0)
				v = splatAt(p1, 2)
				l1, r1 = left.MulAdd(v, l1), right.MulAdd(v, r1)
				v = splatAt(p2, 2)
				l2, r2 = left.MulAdd(v, l2), right.MulAdd(v, r2)
				v = splatAt(p3, 2)
				l3, r3 = left.MulAdd(v, l3), right.MulAdd(v, r3)
				left, right = simd.LoadFloat32s(floats(w, 6*lanes)), simd.LoadFloat32s(floats(w, 7*lanes))
				v = splatAt(p0, 3)
				l0, r0 = left.MulAdd(v, l0), right.MulAdd(v, r0)
				v = splatAt(p1, 3)
				l1, r1 = left.MulAdd(v, l1), right.MulAdd(v, r1)
				v = splatAt(p2, 3)
				l2, r2 = left.MulAdd(v, l2), right.MulAdd(v, r2)
				v = splatAt(p3, 3)
				l3, r3 = left.MulAdd(v, l3), right.MulAdd(v, r3)
				if rest--; rest == 0 {
					break // before a pointer leaves its slice
				}
				p0, p1, p2, p3, w = unsafe.Add(p0, 16), unsafe.Add(p1, 16), unsafe.Add(p2, 16), unsafe.Add(p3, 16), unsafe.Add(w, 32*lanes)
			}
			for k := first + 4*fours; k < first+run; k++ {
				place := offsetAt(cols, k)
				left, right = simd.LoadFloat32s(floats(b, 2*lanes*k)), simd.LoadFloat32s(floats(b, 2*lanes*k+lanes))
				v = splatAt(a0, place)
				l0, r0 = v.MulAdd(left, l0), v.MulAdd(right, r0)
				v = splatAt(a1, place)
				l1, r1 = v.MulAdd(left, l1), v.MulAdd(right, r1)
				v = splatAt(a2, place)
				l2, r2 = v.MulAdd(left, l2), v.MulAdd(right, r2)
				v = splatAt(a3, place)
				l3, r3 = v.MulAdd(left, l3), v.MulAdd(right, r3)
			}
		}
		if bias == nil {
			// Adding what is there last keeps a long product's rounding to that of its strips.
			l0, r0 = l0.Add(simd.LoadFloat32s(floats(c0, 0))), r0.Add(simd.LoadFloat32s(floats(c0, lanes)))
			l1, r1 = l1.Add(simd.LoadFloat32s(floats(c1, 0))), r1.Add(simd.LoadFloat32s(floats(c1, lanes)))
			l2, r2 = l2.Add(simd.LoadFloat32s(floats(c2, 0))), r2.Add(simd.LoadFloat32s(floats(c2, lanes)))
			l3, r3 = l3.Add(simd.LoadFloat32s(floats(c3, 0))), r3.Add(simd.LoadFloat32s(floats(c3, lanes)))
		}
		if relu {
			l0, l1, l2, l3 = rectified(l0), rectified(l1), rectified(l2), rectified(l3)
			r0, r1, r2, r3 = rectified(r0), rectified(r1), rectified(r2), rectified(r3)
		}
		l0.Store(floats(c0, 0))
		r0.Store(floats(c0, lanes))
		l1.Store(floats(c1, 0))
		r1.Store(floats(c1, lanes))
		l2.Store(floats(c2, 0))
		r2.Store(floats(c2, lanes))
		l3.Store(floats(c3, 0))
		r3.Store(floats(c3, lanes))
	}
}

// mulNarrowStrip works in tiles of 8 rows by 1 vector, of which width lanes count.
func mulNarrowStrip(dst *Outputs, a *Windows, strip []float32, column, width int) {
	lanes := simd.Float32s{}.Len()
	_ = strip[lanes*len(a.Cols)-1]
	for i := 0; i < len(a.Rows); i += 8 {
		a0, c0 := tileRow(dst, a, i, column, width)
		a1, c1 := tileRow(dst, a, i+1, column, width)
		a2, c2 := tileRow(dst, a, i+2, column, width)
		a3, c3 := tileRow(dst, a, i+3, column, width)
		a4, c4 := tileRow(dst, a, i+4, column, width)
		a5, c5 := tileRow(dst, a, i+5, column, width)
		a6, c6 := tileRow(dst, a, i+6, column, width)
		a7, c7 := tileRow(dst, a, i+7, column, width)
		var s0, s1, s2, s3, s4, s5, s6, s7 simd.Float32s
		if dst.Bias != nil {
			s0 = loadUpTo(dst.Bias[column:])
			s1, s2, s3, s4, s5, s6, s7 = s0, s0, s0, s0, s0, s0, s0
		}
		b := start(strip)
		for k, place := range a.Cols {
			w := simd.LoadFloat32s(floats(b, lanes*k))
			s0 = splatAt(a0, place).MulAdd(w, s0)
			s1 = splatAt(a1, place).MulAdd(w, s1)
			s2 = splatAt(a2, place).MulAdd(w, s2)
			s3 = splatAt(a3, place).MulAdd(w, s3)
			s4 = splatAt(a4, place).MulAdd(w, s4)
			s5 = splatAt(a5, place).MulAdd(w, s5)
			s6 = splatAt(a6, place).MulAdd(w, s6)
			s7 = splatAt(a7, place).MulAdd(w, s7)
		}
		if dst.Bias == nil {
			s0, s1, s2, s3 = s0.Add(loadUpTo(c0)), s1.Add(loadUpTo(c1)), s2.Add(loadUpTo(c2)), s3.Add(loadUpTo(c3))
			s4, s5, s6, s7 = s4.Add(loadUpTo(c4)), s5.Add(loadUpTo(c5)), s6.Add(loadUpTo(c6)), s7.Add(loadUpTo(c7))
		}
		if dst.ReLU {
			s0, s1, s2, s3 = rectified(s0), rectified(s1), rectified(s2), rectified(s3)
			s4, s5, s6, s7 = rectified(s4), rectified(s5), rectified(s6), rectified(s7)
		}
		s0.StorePart(c0)
		s1.StorePart(c1)
		s2.StorePart(c2)
		s3.StorePart(c3)
		s4.StorePart(c4)
		s5.StorePart(c5)
		s6.StorePart(c6)
		s7.StorePart(c7)
	}
}

func maxWindowsSIMD(dst []float32, a Windows, n int) {
	lanes := simd.Float32s{}.Len()
	if n < lanes {
		maxWindowsPlain(dst, a, n)
		return
	}
	from, to, first, others := start(a.Data), start(dst), int(a.Cols[0]), a.Cols[1:]
	for i, corner := range a.Rows {
		for next := 0; next < n; next += lanes {
			c := min(next, n-lanes) // the last vector overlaps the one before
			most := simd.LoadFloat32s(floats(from, int(corner)+first+c))
			for _, place := range others {
				v := simd.LoadFloat32s(floats(from, int(corner+place)+c))
				most = v.IfElse(v.Greater(most), most)
			}
			most.Store(floats(to, i*n+c))
		}
	}
	leave()
}

func routeToMaxSIMD(dst []float32, a Windows, maxima, gradient []float32, n int) {
	var zero simd.Float32s
	for i, corner := range a.Rows {
		for c := 0; c < n; c += zero.Len() {
			most, left := loadUpTo(maxima[i*n+c:]), loadUpTo(gradient[i*n+c:])
			for _, place := range a.Cols {
				at := int(corner + place)
				to := dst[at+c : at+n]
				share := left.Masked(loadUpTo(a.Data[at+c:]).Equal(most))
				loadUpTo(to).Add(share).StorePart(to)
				left = left.Sub(share)
			}
		}
	}
	leave()
}
