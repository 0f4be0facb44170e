package scan

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"

	"github.com/ductus-project/ductus/core/raster"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// Offsets in a PNG file, whose first chunk is always IHDR.
const (
	pngChunkType = 12
	pngWidth     = 16
	pngHeight    = 20
	pngDepth     = 24
	pngInterlace = 28
	pngChecksum  = 29
	pngHeaderEnd = 33
)

func decodePNG(file *io.SectionReader) (*raster.Gray, error) {
	page := decodePackedPNG(file)
	if page == nil {
		var err error
		if page, err = (Codec{png.DecodeConfig, png.Decode}).Gray(file); err != nil {
			return nil, err
		}
	}
	return Upright(page, pngOrientation(file)), nil
}

// decodePackedPNG is the quick way through the commonest scans, those of 1, 2 or 4 bits.
// image/png expands these pixel by pixel. PNG filters them byte by byte, just as it does 8-bit
// rows, so the library is shown a narrower 8-bit image and Unpack expands the bytes it returns.
// The result is nil for any other file, valid or not.
func decodePackedPNG(file *io.SectionReader) *raster.Gray {
	header := make([]byte, pngHeaderEnd)
	if _, err := file.ReadAt(header, 0); err != nil {
		return nil
	}
	checksum := func() uint32 { return crc32.ChecksumIEEE(header[pngChunkType:pngChecksum]) }
	w, h := int(binary.BigEndian.Uint32(header[pngWidth:])), int(binary.BigEndian.Uint32(header[pngHeight:]))
	depth := int(header[pngDepth])
	if depth != 1 && depth != 2 && depth != 4 || header[pngInterlace] != 0 || CheckSize(w, h) != nil ||
		string(header[pngChunkType:pngWidth]) != "IHDR" || checksum() != binary.BigEndian.Uint32(header[pngChecksum:]) {
		return nil
	}
	binary.BigEndian.PutUint32(header[pngWidth:], uint32((w*depth+7)/8))
	header[pngDepth] = 8
	binary.BigEndian.PutUint32(header[pngChecksum:], checksum())

	rest := fromStart(io.NewSectionReader(file, pngHeaderEnd, file.Size()-pngHeaderEnd))
	picture, err := png.Decode(io.MultiReader(bytes.NewReader(header), rest))
	if err != nil {
		return nil
	}
	switch p := picture.(type) {
	case *image.Gray:
		return Unpack(p.Pix, p.Stride, w, h, depth, GreyRamp(depth))
	case *image.Paletted:
		return Unpack(p.Pix, p.Stride, w, h, depth, paletteGreys(p.Palette)[:])
	}
	return nil // one grey is transparent
}

// pngOrientation reads the eXIf chunk, which comes before the pixels.
func pngOrientation(file *io.SectionReader) Orientation {
	var chunk [8]byte
	for at := int64(len(pngSignature)); ; {
		if _, err := file.ReadAt(chunk[:], at); err != nil || string(chunk[4:]) == "IDAT" {
			return AsStored
		}
		size := int64(binary.BigEndian.Uint32(chunk[:]))
		if string(chunk[4:]) == "eXIf" {
			return ExifOrientation(io.NewSectionReader(file, at+8, size))
		}
		at += size + 12
	}
}
