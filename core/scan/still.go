package scan

import (
	"bufio"
	"image"
	"io"

	"github.com/ductus-project/ductus/core/raster"
)

func builtIn(format Format) Opener {
	switch format {
	case PNG:
		return OnePage(decodePNG)
	case JPEG:
		return OnePage(decodeJPEG)
	default:
		return nil
	}
}

// OnePage makes the Opener of a format whose files hold a single page.
func OnePage(decode func(file *io.SectionReader) (*raster.Gray, error)) Opener {
	return func(file *io.SectionReader) (Source, error) {
		return Source{Pages: 1, Decode: func(int) (*raster.Gray, error) { return decode(file) }}, nil
	}
}

// A Codec is the pair of functions that Go's image packages export.
type Codec struct {
	Config func(io.Reader) (image.Config, error)
	Decode func(io.Reader) (image.Image, error)
}

// Gray checks the file's size in pixels against the limits, and then decodes it.
func (c Codec) Gray(file *io.SectionReader) (*raster.Gray, error) {
	config, err := c.Config(fromStart(file))
	if err != nil {
		return nil, err
	}
	if err := CheckSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	picture, err := c.Decode(fromStart(file))
	if err != nil {
		return nil, err
	}
	page := FromImage(picture)
	return page, CheckSize(page.W, page.H) // a GIF's frame can be empty whatever its header says
}

func fromStart(file *io.SectionReader) *bufio.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), int(min(file.Size(), 64<<10)))
}
