package scan

import (
	"io"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan/ifd"
)

// An Orientation is the value of the Exif and TIFF tag: what to do to the stored pixels.
type Orientation int

// The eight orientations.
const (
	AsStored Orientation = iota + 1
	Mirror
	HalfTurn
	Flip
	Transpose
	TurnRight
	Transverse
	TurnLeft
)

const exifPrefix = "Exif\x00\x00"

// ExifOrientation reads a block of Exif data. Like image viewers, it ignores a damaged block.
func ExifOrientation(exif *io.SectionReader) Orientation {
	var prefix [len(exifPrefix)]byte
	if n, _ := exif.ReadAt(prefix[:], 0); string(prefix[:n]) == exifPrefix {
		exif = io.NewSectionReader(exif, int64(n), exif.Size())
	}
	directory, err := ifd.First(exif)
	if err != nil {
		return AsStored
	}
	return Orientation(directory.Number(ifd.Orientation, int(AsStored)))
}

// Upright applies an orientation.
func Upright(page *raster.Gray, o Orientation) *raster.Gray {
	switch o {
	case Mirror:
		return page.Mirror()
	case HalfTurn:
		return page.Turn(2)
	case Flip:
		return page.Flip()
	case Transpose:
		return page.Transpose()
	case TurnRight:
		return page.Turn(1)
	case Transverse:
		return page.Transpose().Turn(2)
	case TurnLeft:
		return page.Turn(3)
	default:
		return page
	}
}
