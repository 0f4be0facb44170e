package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/gen2brain/heic"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
)

const (
	maxHEICBytes = 256 << 20
	minHEICWidth = 49 // below it libheif pads its rows further than the Go package expects
	spoiltBytes  = 32 // the Go package frees the picture before it returns it, which overwrites its start
)

// heicOpener calls expect before libheif starts, which applies the file's rotation and mirroring itself.
func heicOpener(expect func(pixels int)) scan.Opener {
	return scan.OnePage(func(file *io.SectionReader) (*raster.Gray, error) { return decodeHEIC(file, expect) })
}

func decodeHEIC(file *io.SectionReader, expect func(pixels int)) (*raster.Gray, error) {
	if file.Size() > maxHEICBytes {
		return nil, fmt.Errorf("%w: a HEIC file may have %d MB", scan.ErrTooLarge, maxHEICBytes>>20)
	}
	data, err := io.ReadAll(io.NewSectionReader(file, 0, file.Size()))
	if err != nil {
		return nil, err
	}
	pixels, err := largestExtent(data)
	if err != nil {
		return nil, err
	}
	expect(pixels)
	defer debug.SetGCPercent(debug.SetGCPercent(10)) // libheif's memory is copied each time that it grows
	picture, err := heic.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, errors.New("it is damaged, or of a kind that phones do not write")
	}
	if picture.Bounds().Dx() < minHEICWidth {
		return nil, errors.New("the picture is too narrow")
	}
	page := scan.FromImage(picture)
	if page.H > 1 {
		copy(page.Pix[:spoiltBytes], page.Row(1))
	}
	return page, nil
}

// largestExtent holds each ispe box, which gives an image's size, against the limits.
// heic.DecodeConfig cannot: it fails on files that are shorter than its buffer.
func largestExtent(data []byte) (pixels int, err error) {
	for _, box := range bytes.Split(data, []byte("\x00\x00\x00\x14ispe\x00\x00\x00\x00"))[1:] {
		if len(box) < 8 {
			return 0, io.ErrUnexpectedEOF
		}
		w, h := int(binary.BigEndian.Uint32(box)), int(binary.BigEndian.Uint32(box[4:]))
		if err := scan.CheckSize(w, h); err != nil {
			return 0, err
		}
		pixels = max(pixels, w*h)
	}
	return pixels, nil
}
