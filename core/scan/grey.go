package scan

import (
	"image"
	"image/color"

	"github.com/ductus-project/ductus/core/raster"
)

// FromImage gives a picture's luma, with whatever is transparent laid on white paper.
// The page may share the picture's memory.
func FromImage(picture image.Image) *raster.Gray {
	w, h := picture.Bounds().Dx(), picture.Bounds().Dy()
	switch p := picture.(type) {
	case *image.Gray:
		return fromPlane(p.Pix, p.Stride, w, h)
	case *image.YCbCr:
		return fromPlane(p.Y, p.YStride, w, h)
	case *image.NYCbCrA:
		return byRows(p.Y, p.YStride, w, h, func(dst, src []uint8, y int) {
			for x, alpha := range p.A[y*p.AStride:][:w] {
				dst[x] = onPaper(src[x], alpha)
			}
		})
	case *image.Paletted:
		return byLayout(p.Pix, p.Stride, w, h, Layout{Depth: 8, Samples: 1, Colour: Palette, Greys: paletteGreys(p.Palette)})
	case *image.NRGBA:
		return byLayout(p.Pix, p.Stride, w, h, Layout{Depth: 8, Samples: 4, Colour: RGB, Alpha: Straight})
	case *image.RGBA:
		return byLayout(p.Pix, p.Stride, w, h, Layout{Depth: 8, Samples: 4, Colour: RGB, Alpha: Premultiplied})
	case *image.CMYK:
		return byLayout(p.Pix, p.Stride, w, h, Layout{Depth: 8, Samples: 4, Colour: CMYK})
	default:
		corner := picture.Bounds().Min
		return byRows(nil, 0, w, h, func(dst, _ []uint8, y int) {
			for x := range dst {
				dst[x] = greyOf(p.At(corner.X+x, corner.Y+y))
			}
		})
	}
}

// Brightness has JPEG's weights (ITU-R BT.601), so a page is the same grey in every format.
func Brightness(r, g, b uint8) uint8 {
	return uint8((19595*uint32(r) + 38470*uint32(g) + 7471*uint32(b) + 1<<15) >> 16)
}

// onPaper lays a grey with straight alpha on white.
func onPaper(grey, alpha uint8) uint8 {
	return 255 - uint8((uint32(255-grey)*uint32(alpha)+127)/255)
}

func greyOf(c color.Color) uint8 {
	r, g, b, alpha := c.RGBA()
	return premultiplied(Brightness(uint8(r>>8), uint8(g>>8), uint8(b>>8)), uint8(alpha>>8))
}

func premultiplied(grey, alpha uint8) uint8 { return min(grey, alpha) + ^alpha }

func paletteGreys(palette color.Palette) *[256]uint8 {
	var greys [256]uint8
	for i, c := range palette[:min(len(palette), 256)] {
		greys[i] = greyOf(c)
	}
	return &greys
}

func fromPlane(pix []uint8, stride, w, h int) *raster.Gray {
	if stride == w && cap(pix) <= w*h+w*h/8 { // sharing must not keep colour planes alive
		return &raster.Gray{W: w, H: h, Pix: pix[:w*h]}
	}
	return byRows(pix, stride, w, h, func(dst, src []uint8, _ int) { copy(dst, src) })
}

func byRows(pix []uint8, stride, w, h int, convert func(dst, src []uint8, y int)) *raster.Gray {
	page := &raster.Gray{W: w, H: h, Pix: make([]uint8, w*h)}
	for y := range h {
		convert(page.Pix[y*w:][:w], pix[y*stride:], y)
	}
	return page
}

func byLayout(pix []uint8, stride, w, h int, l Layout) *raster.Gray {
	c := newConverter(l)
	return byRows(pix, stride, w, h, func(dst, src []uint8, _ int) { c.convert(dst, src) })
}
