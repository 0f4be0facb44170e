package scan

import (
	"encoding/binary"
	"image/jpeg"
	"io"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan/luma"
)

func decodeJPEG(file *io.SectionReader) (*raster.Gray, error) {
	header, err := ReadHeader(file, JPEG)
	if err != nil {
		return nil, err
	}
	// No picture takes this much: the rest is something appended, such as a phone's video clip.
	data := make([]byte, min(file.Size(), 16<<20+8*int64(header.W)*int64(header.H)))
	if n, err := file.ReadAt(data, 0); n < len(data) {
		return nil, err
	}
	page := luma.Decode(data, header.W, header.H)
	if page == nil {
		if page, err = (Codec{jpeg.DecodeConfig, jpeg.Decode}).Gray(file); err != nil {
			return nil, err
		}
	}
	return Upright(page, header.Orientation), nil
}

// jpegOrientation reads the first Exif segment before the pixels.
func jpegOrientation(file *io.SectionReader) Orientation {
	const app1, startOfScan = 0xe1, 0xda
	var segment [4 + len(exifPrefix)]byte
	for at := int64(2); ; {
		if _, err := file.ReadAt(segment[:], at); err != nil || segment[0] != 0xff || segment[1] == startOfScan {
			return AsStored
		}
		if segment[1] == 0xff { // a fill byte
			at++
			continue
		}
		size := int64(binary.BigEndian.Uint16(segment[2:]))
		if segment[1] == app1 && string(segment[4:]) == exifPrefix {
			return ExifOrientation(io.NewSectionReader(file, at+4, size-2))
		}
		at += 2 + size
	}
}
