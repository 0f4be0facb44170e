package kernel

// PackPixels reads src as four rows as long as dst, and makes each column one word of four
// pixels, first row lowest. A pixel is its value plus offset, rounded and kept within 0 to 255.
func PackPixels(dst []uint32, src []float32, offset float32) {
	sameLength(4*len(dst), len(src))
	packPixels(dst, src, len(dst), offset+0.5)
}

var packPixels = packPixelsPlain

func packPixelsPlain(dst []uint32, src []float32, stride int, offset float32) {
	for i := range dst {
		dst[i] = 0
		for row := range 4 {
			dst[i] |= uint32(min(max(int32(src[row*stride+i]+offset), 0), 255)) << (8 * row)
		}
	}
}
