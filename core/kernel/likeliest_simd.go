//go:build goexperiment.simd

package kernel

import (
	"math"
	"math/bits"
	"simd"
)

func init() {
	if accelerated {
		nearTop = nearTopSIMD
	}
}

// nearTopSIMD marks 128 values at a time in two words, lane after lane.
func nearTopSIMD(room []Share, v []float32, within float32) (top float32, count int) {
	const block = 128
	if len(v)%block != 0 {
		return nearTopPlain(room, v, within)
	}
	top = largestSIMD(v)
	least := simd.BroadcastFloat32s(top - within)
	p, n := start(v), least.Len()
	vectors := block / n
	for from := 0; from < len(v); from += block {
		var marks simd.Int32s
		for i := from + block - n; i >= from; i -= n {
			marks = marks.Add(marks).Sub(simd.LoadFloat32s(floats(p, i)).Greater(least).ToInt32s())
		}
		var lanes [maxLanes]uint32
		marks.ToBits().Store(lanes[:])
		for first := 0; first < n; first += n / 2 {
			var word uint64
			for lane := range n / 2 {
				word |= uint64(lanes[first+lane]) << (lane * vectors)
			}
			for ; word != 0; word &= word - 1 {
				bit := uint(bits.TrailingZeros64(word))
				room[count].Row = int32(from + int(bit%uint(vectors))*n + first + int(bit/uint(vectors)))
				count++
			}
		}
	}
	leave()
	return top, count
}

func largestSIMD(v []float32) float32 {
	p, n := start(v), simd.Float32s{}.Len()
	if len(v) < 2*n {
		return v[argMaxPlain(v)]
	}
	top0, top1 := simd.LoadFloat32s(floats(p, len(v)-2*n)), simd.LoadFloat32s(floats(p, len(v)-n))
	for i := 0; i+2*n < len(v); i += 2 * n {
		// Max is slow in wasm, where it must mind NaNs and the sign of zero.
		x0, x1 := simd.LoadFloat32s(floats(p, i)), simd.LoadFloat32s(floats(p, i+n))
		top0, top1 = x0.IfElse(x0.Greater(top0), top0), x1.IfElse(x1.Greater(top1), top1)
	}
	var lanes [maxLanes]float32
	top1.IfElse(top1.Greater(top0), top0).Store(lanes[:])
	top := ordered(lanes[0])
	for _, x := range lanes[1:n] {
		top = max(top, ordered(x))
	}
	return math.Float32frombits(uint32(top ^ top>>31&math.MaxInt32))
}

// ordered returns a whole number that sorts as x does, for a max with no branch.
func ordered(x float32) int32 {
	bits := int32(math.Float32bits(x))
	return bits ^ bits>>31&math.MaxInt32
}
