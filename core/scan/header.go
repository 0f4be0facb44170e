package scan

import (
	"image/jpeg"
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
func ReadHeader(file *io.SectionReader, format Format) (Header, error) {
	switch format {
	case PNG:
		p, err := openPNG(file)
		if err != nil {
			return Header{}, err
		}
		return p.Header, CheckSize(p.W, p.H)
	case JPEG:
		config, err := jpeg.DecodeConfig(fromStart(file))
		if err != nil {
			return Header{}, err
		}
		return Header{W: config.Width, H: config.Height, Orientation: jpegOrientation(file)}, CheckSize(config.Width, config.Height)
	}
	return Header{}, &NoDecoderError{format}
}
