package scan

import (
	"encoding/binary"

	"github.com/ductus-project/ductus/core/raster"
)

// Unpack expands rows of 1, 2 or 4 bits a pixel, highest bits first, to w pixels each.
// greys gives the grey of each pixel value.
func Unpack(packed []uint8, stride, w, h, depth int, greys []uint8) *raster.Gray {
	perByte := 8 / depth
	var expanded [256]uint64
	for b := range expanded {
		for i := range perByte {
			value := b >> (8 - depth*(i+1)) & (1<<depth - 1)
			expanded[b] |= uint64(greys[value]) << (8 * i)
		}
	}
	// Every store writes 8 pixels. What spills past a row's end is overwritten by the next row.
	pix := make([]uint8, w*h+8)
	for y := range h {
		dst := pix[y*w:]
		for i, b := range packed[y*stride:][:(w+perByte-1)/perByte] {
			binary.LittleEndian.PutUint64(dst[i*perByte:], expanded[b])
		}
	}
	return &raster.Gray{W: w, H: h, Pix: pix[:w*h]}
}

// GreyRamp gives the greys of a pixel of so many bits, from black to white.
func GreyRamp(depth int) []uint8 {
	greys := make([]uint8, 1<<depth)
	for i := range greys {
		greys[i] = uint8(i * 255 / (len(greys) - 1))
	}
	return greys
}
