package raster

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// Bilateral smooths g and keeps its edges (Tomasi and Manduchi, 1998). Each pixel
// becomes the mean of the disc of that radius around it, weighted by Gaussians of
// the distance in pixels and of the difference in grey levels. The pixels at the
// edge repeat outwards.
func (g *Gray) Bilateral(radius int, spaceSigma, levelSigma float64) *Gray {
	out := NewGray(g.W, g.H)
	if len(out.Pix) == 0 {
		return out
	}
	offsets, distances := [][2]int{{0, 0}}, []float32{0}
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			if squared := dx*dx + dy*dy; squared > 0 && squared <= radius*radius {
				offsets, distances = append(offsets, [2]int{dx, dy}), append(distances, float32(float64(squared)/(2*spaceSigma*spaceSigma)))
			}
		}
	}
	// The rows under the disc are kept as floats in a ring, each with its margins.
	// Their length is rounded up, so that the kernel has no remainder to do slowly.
	const block = 32
	means := make([]float32, (g.W+block-1)/block*block)
	ring, places := NewPlane(len(means)+2*radius, 2*radius+1), make([]int32, len(offsets))
	for y := -2 * radius; y < g.H; y++ {
		row := ring.Row((y + 2*radius) % ring.H)
		widen(row[radius:], g.Row(min(max(y+radius, 0), g.H-1)))
		for i := range radius {
			row[i], row[radius+g.W+i] = row[radius], row[radius+g.W-1]
		}
		if y < 0 {
			continue
		}
		for k, o := range offsets {
			places[k] = int32((y+radius+o[1])%ring.H*ring.W + radius + o[0])
		}
		kernel.Bilateral(means, ring.Pix, places, distances, float32(1/(2*levelSigma*levelSigma)))
		narrow(out.Row(y), means)
	}
	return out
}

// widen and narrow go four pixels at a time: in wasm a turn of a loop costs more than a conversion.
func widen(dst []float32, src []uint8) {
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		dst[0], dst[1], dst[2], dst[3] = float32(src[0]), float32(src[1]), float32(src[2]), float32(src[3])
	}
	for i, v := range src {
		dst[i] = float32(v)
	}
}

func narrow(dst []uint8, src []float32) {
	// Adding 2²³ leaves the rounded value in the lowest bits.
	round := func(v float32) uint8 { return uint8(math.Float32bits(v + 1<<23)) }
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		dst[0], dst[1], dst[2], dst[3] = round(src[0]), round(src[1]), round(src[2]), round(src[3])
	}
	for i := range dst {
		dst[i] = round(src[i])
	}
}
