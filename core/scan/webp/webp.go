// Package webp opens WebP files for scan, on golang.org/x/image/webp. It imports scan and raster.
package webp

import (
	"encoding/binary"
	"image"
	"io"

	"golang.org/x/image/webp"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
)

// Decode gives the file's page, upright.
func Decode(file *io.SectionReader) (*raster.Gray, error) {
	page, err := scan.Codec{Config: webp.DecodeConfig, Decode: decodeFullRange}.Gray(file)
	if err != nil {
		return nil, err
	}
	return scan.Upright(page, orientation(file)), nil
}

// decodeFullRange stretches lossy WebP's luma, which runs from 16 to 235, over 0 to 255.
func decodeFullRange(r io.Reader) (image.Image, error) {
	picture, err := webp.Decode(r)
	var luma []uint8
	switch p := picture.(type) {
	case *image.YCbCr:
		luma = p.Y
	case *image.NYCbCrA:
		luma = p.Y
	}
	var full [256]uint8
	for y := range full {
		full[y] = uint8(min(max(((y-16)*255+109)/219, 0), 255))
	}
	for i, y := range luma {
		luma[i] = full[y]
	}
	return picture, err
}

func orientation(file *io.SectionReader) scan.Orientation {
	var chunk [8]byte
	for at := int64(len("RIFF....WEBP")); ; {
		if _, err := file.ReadAt(chunk[:], at); err != nil {
			return scan.AsStored
		}
		size := int64(binary.LittleEndian.Uint32(chunk[4:]))
		if string(chunk[:4]) == "EXIF" {
			return scan.ExifOrientation(io.NewSectionReader(file, at+8, size))
		}
		at += 8 + size + size&1
	}
}
