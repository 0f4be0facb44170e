package scan

import (
	"image"
	"image/color"
	"math/bits"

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
				dst[x] = OnPaper(src[x], alpha)
			}
		})
	case *image.Gray16:
		return fromGray16(p)
	case *image.Paletted:
		greys := paletteGreys(p.Palette)
		return byRows(p.Pix, p.Stride, w, h, func(dst, src []uint8, _ int) {
			for x, index := range src[:len(dst)] {
				dst[x] = greys[index]
			}
		})
	case *image.NRGBA:
		return byRows(p.Pix, p.Stride, w, h, func(dst, src []uint8, _ int) { fromRGBA(dst, src) })
	case *image.RGBA:
		return byRows(p.Pix, p.Stride, w, h, func(dst, src []uint8, _ int) {
			for x := range dst {
				s := src[4*x : 4*x+4 : 4*x+4]
				dst[x] = premultiplied(s[0], s[1], s[2], s[3])
			}
		})
	case image.RGBA64Image: // 16-bit colour and CMYK, without an allocation for each pixel
		return byPixels(picture.Bounds(), p.RGBA64At)
	default:
		return byPixels(picture.Bounds(), func(x, y int) color.RGBA64 { return wide(p.At(x, y)) })
	}
}

// fromRGBA fills dst from four bytes a pixel with straight alpha.
func fromRGBA(dst, rgba []uint8) {
	for x := range dst {
		s := rgba[4*x : 4*x+4 : 4*x+4]
		dst[x] = Brightness(s[0], s[1], s[2])
		if s[3] != 255 {
			dst[x] = OnPaper(dst[x], s[3])
		}
	}
}

// Brightness has JPEG's weights (ITU-R BT.601), so a page is the same grey in every format.
func Brightness(r, g, b uint8) uint8 {
	return uint8((19595*uint32(r) + 38470*uint32(g) + 7471*uint32(b) + 1<<15) >> 16)
}

// OnPaper lays a grey with straight alpha on white.
func OnPaper(grey, alpha uint8) uint8 {
	return 255 - uint8((uint32(255-grey)*uint32(alpha)+127)/255)
}

func premultiplied(r, g, b, alpha uint8) uint8 {
	return min(Brightness(r, g, b), alpha) + (255 - alpha)
}

func wide(c color.Color) color.RGBA64 {
	r, g, b, a := c.RGBA()
	return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)}
}

func greyOf(c color.RGBA64) uint8 {
	return premultiplied(uint8(c.R>>8), uint8(c.G>>8), uint8(c.B>>8), uint8(c.A>>8))
}

func paletteGreys(palette color.Palette) *[256]uint8 {
	var greys [256]uint8
	for i, c := range palette[:min(len(palette), 256)] {
		greys[i] = greyOf(wide(c))
	}
	return &greys
}

// fromGray16 keeps the top 8 of the bits in use: scanners store 10, 12 or 14 bits unscaled.
func fromGray16(p *image.Gray16) *raster.Gray {
	var high uint8
	for i := 0; i < len(p.Pix); i += 2 {
		high |= p.Pix[i]
	}
	shift := (bits.Len8(high) + 1) &^ 1
	return byRows(p.Pix, p.Stride, p.Rect.Dx(), p.Rect.Dy(), func(dst, src []uint8, _ int) {
		for x := range dst {
			dst[x] = uint8((uint16(src[2*x])<<8 | uint16(src[2*x+1])) >> shift)
		}
	})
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

func byPixels(bounds image.Rectangle, at func(x, y int) color.RGBA64) *raster.Gray {
	return byRows(nil, 0, bounds.Dx(), bounds.Dy(), func(dst, _ []uint8, y int) {
		for x := range dst {
			dst[x] = greyOf(at(bounds.Min.X+x, bounds.Min.Y+y))
		}
	})
}
