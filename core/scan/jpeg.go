package scan

import (
	"encoding/binary"
	"image/jpeg"
	"io"

	"github.com/ductus-project/ductus/core/raster"
)

func decodeJPEG(file *io.SectionReader) (*raster.Gray, error) {
	page, err := Codec{jpeg.DecodeConfig, jpeg.Decode}.Gray(file)
	if err != nil {
		return nil, err
	}
	return Upright(page, jpegOrientation(file)), nil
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
