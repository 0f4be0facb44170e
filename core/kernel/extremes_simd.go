//go:build goexperiment.simd

package kernel

import (
	"simd"
	"unsafe"
)

func init() {
	if accelerated {
		appendExtremes = appendExtremesSIMD
	}
}

func appendExtremesSIMD(columns []int32, rows []float32, from int, least float32) []int32 {
	const batch = 256
	var marks [batch]int32
	w, n, x := len(rows)/3, simd.Float32s{}.Len(), from
	for x+n < w {
		count := min(batch, (w-1-x)/n*n)
		markExtremes(marks[:count], rows[x-1:], w, least)
		// Few are marked, so they are searched four at a time.
		pairs := (*[batch / 2]uint64)(unsafe.Pointer(&marks))
		for i := 0; i < count; i += 4 {
			if pairs[i/2]|pairs[i/2+1] == 0 {
				continue
			}
			for k := i; k < i+4; k++ {
				if marks[k] != 0 {
					columns = append(columns, int32(x+k))
				}
			}
		}
		x += count
	}
	return appendExtremesPlain(columns, rows, x, least)
}

func markExtremes(marks []int32, rows []float32, w int, least float32) {
	high, low := simd.BroadcastFloat32s(least), simd.BroadcastFloat32s(-least)
	p, n := start(rows), high.Len()
	for i := 0; i < len(marks); i += n {
		v := simd.LoadFloat32s(floats(p, w+i+1))
		peak, pit := v.Greater(high), v.Less(low)
		for row := i; row <= 2*w+i; row += w {
			a, b, c := simd.LoadFloat32s(floats(p, row)), simd.LoadFloat32s(floats(p, row+1)), simd.LoadFloat32s(floats(p, row+2))
			peak = peak.And(v.GreaterEqual(a)).And(v.GreaterEqual(b)).And(v.GreaterEqual(c))
			pit = pit.And(v.LessEqual(a)).And(v.LessEqual(b)).And(v.LessEqual(c))
		}
		peak.Or(pit).ToInt32s().Store(marks[i:])
	}
}
