package raster

import (
	"encoding/binary"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

// Histogram counts the pixels of each level.
type Histogram [256]int

// Histogram counts g's pixels. Of an image over a quarter of a megapixel it
// counts an even sample of about half that many.
func (g *Gray) Histogram() *Histogram {
	// Neighbours mostly share a level, and counting them in one place would make each wait for the last.
	var parts [4][256]int32
	step, at := 8*(max(len(g.Pix)-1, 0)>>17|1), 0
	for ; at+8 <= len(g.Pix); at += step {
		p := (*[8]uint8)(g.Pix[at:])
		parts[0][p[0]]++
		parts[1][p[1]]++
		parts[2][p[2]]++
		parts[3][p[3]]++
		parts[0][p[4]]++
		parts[1][p[5]]++
		parts[2][p[6]]++
		parts[3][p[7]]++
	}
	for ; at < len(g.Pix); at++ {
		parts[0][g.Pix[at]]++
	}
	var h Histogram
	for level := range h {
		h[level] = int(parts[0][level] + parts[1][level] + parts[2][level] + parts[3][level])
	}
	return &h
}

// Mean returns the number of pixels from level lo to level hi, and their mean level.
func (h *Histogram) Mean(lo, hi int) (count int, mean float64) {
	for level := lo; level <= hi; level++ {
		count, mean = count+h[level], mean+float64(level*h[level])
	}
	return count, mean / float64(max(count, 1))
}

// Otsu returns the level at or below which pixels are ink: the split with the
// greatest variance between its two classes (Otsu, 1979). Of equal splits it takes
// the middle one, so that a binary image gives 127.
func (h *Histogram) Otsu() uint8 {
	total, mean := h.Mean(0, 255)
	var dark, darkSum, best float64
	first, last := 127, 127
	for level := range 255 {
		dark, darkSum = dark+float64(h[level]), darkSum+float64(level*h[level])
		if dark == 0 || dark == float64(total) {
			continue
		}
		gap := mean*dark - darkSum
		if variance := gap * gap / (dark * (float64(total) - dark)); variance > best {
			best, first, last = variance, level, level
		} else if variance == best {
			last = level
		}
	}
	return uint8((first + last) / 2)
}

// Threshold returns the binary image whose ink is the pixels at or below level.
func (g *Gray) Threshold(level uint8) *Gray {
	out := NewGray(g.W, g.H)
	kernel.Threshold(out.Pix, g.Pix, level)
	return out
}

// Binarise thresholds g at Otsu's level.
func (g *Gray) Binarise() *Gray { return g.Threshold(g.Histogram().Otsu()) }

// IsBinary says whether g holds only Ink and Paper.
func (g *Gray) IsBinary() bool {
	// In those two levels alone each bit is the same as the next.
	changes := func(p []uint8) uint64 {
		eight := binary.LittleEndian.Uint64(p)
		return eight ^ eight>>1
	}
	pix := g.Pix
	for ; len(pix) >= 32; pix = pix[32:] {
		if (changes(pix)|changes(pix[8:])|changes(pix[16:])|changes(pix[24:]))&(lowBits*0x7f) != 0 {
			return false
		}
	}
	return !slices.ContainsFunc(pix, func(v uint8) bool { return v != Ink && v != Paper })
}
