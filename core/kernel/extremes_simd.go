//go:build goexperiment.simd

package kernel

import (
	"math/bits"
	"simd"
)

func init() {
	if accelerated {
		appendExtremes = appendExtremesSIMD
	}
}

func appendExtremesSIMD(columns []int32, rows []float32, from int, least float32) []int32 {
	const vectors = 32 // in a batch: one for each bit of a lane
	var marks [maxLanes]uint32
	w, n, x := len(rows)/3, simd.Float32s{}.Len(), from
	for x+n < w {
		count := min(vectors, (w-1-x)/n)
		markExtremes(&marks, count, rows[x-1:], w, least)
		var marked uint32
		for _, lane := range marks[:n] {
			marked |= lane
		}
		for ; marked != 0; marked &= marked - 1 {
			vector := bits.TrailingZeros32(marked)
			for i, lane := range marks[:n] {
				if lane>>vector&1 != 0 {
					columns = append(columns, int32(x+vector*n+i))
				}
			}
		}
		x += count * n
	}
	return appendExtremesPlain(columns, rows, x, least)
}

// markExtremes sets bit k of a lane's mark where that lane of the k-th vector is an extreme.
func markExtremes(marks *[maxLanes]uint32, vectors int, rows []float32, w int, least float32) {
	var found simd.Uint32s
	high, low, bit := simd.BroadcastFloat32s(least), simd.BroadcastFloat32s(-least), simd.BroadcastUint32s(1)
	p, n := start(rows), high.Len()
	for i := 0; i < vectors*n; i += n {
		v := simd.LoadFloat32s(floats(p, w+i+1))
		peak, pit := v.Greater(high), v.Less(low)
		for row := i; row <= 2*w+i; row += w {
			a, b, c := simd.LoadFloat32s(floats(p, row)), simd.LoadFloat32s(floats(p, row+1)), simd.LoadFloat32s(floats(p, row+2))
			peak = peak.And(v.GreaterEqual(a)).And(v.GreaterEqual(b)).And(v.GreaterEqual(c))
			pit = pit.And(v.LessEqual(a)).And(v.LessEqual(b)).And(v.LessEqual(c))
		}
		found = found.Or(bit.Masked(peak.Or(pit)))
		bit = bit.Add(bit)
	}
	found.Store(marks[:])
	leave()
}
