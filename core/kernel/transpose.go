package kernel

// Transpose writes to dst the pixels of src, which has rows of w, with rows and columns swapped.
func Transpose(dst, src []uint8, w int) {
	sameLength(len(dst), len(src))
	if len(src) > 0 {
		sameLength(len(src)%w, 0)
		transpose(dst, src, w, len(src)/w)
	}
}

var transpose = transposePlain

// transposeBand is how many rows are taken together. Fewer would touch too little of each page of the result.
const transposeBand = 256

func transposePlain(dst, src []uint8, w, h int) {
	for top := 0; top < h; top += transposeBand {
		for x := range w {
			column, at := dst[x*h+top:x*h+min(top+transposeBand, h)], top*w+x
			for y := range column {
				column[y] = src[at]
				at += w
			}
		}
	}
}
