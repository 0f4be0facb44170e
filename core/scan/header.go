package scan

import (
	"image"
	"image/jpeg"
	"image/png"
	"io"
)

// A Header is what a shell needs to know before it hands a file to a decoder of its own.
type Header struct {
	W, H        int // as stored, before the orientation is applied
	Orientation Orientation
	// Packed says that a PNG has several pixels to a byte, as a black and white scan does.
	Packed bool
}

// ReadHeader reads the header of a PNG or JPEG file and checks it against the limits.
func ReadHeader(file *io.SectionReader, format Format) (header Header, err error) {
	var config image.Config
	switch format {
	case PNG:
		config, err = png.DecodeConfig(fromStart(file))
		header.Orientation = pngOrientation(file)
		var depth [1]byte
		_, unread := file.ReadAt(depth[:], pngDepth)
		header.Packed = unread == nil && depth[0] < 8
	case JPEG:
		config, err = jpeg.DecodeConfig(fromStart(file))
		header.Orientation = jpegOrientation(file)
	default:
		err = &NoDecoderError{format}
	}
	if err != nil {
		return Header{}, err
	}
	header.W, header.H = config.Width, config.Height
	return header, CheckSize(header.W, header.H)
}
