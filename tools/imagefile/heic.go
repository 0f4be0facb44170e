package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/gen2brain/heic"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
)

const (
	maxHEICBytes = 256 << 20
	minHEICWidth = 49 // below it libheif pads its rows further than the Go package expects
)

// heicTurn lets one file decode at a time, as each takes some 30 bytes a pixel.
var heicTurn sync.Mutex

// decodeHEIC runs libheif, which applies the file's rotation and mirroring itself.
func decodeHEIC(file *io.SectionReader) (*raster.Gray, error) {
	if file.Size() > maxHEICBytes {
		return nil, fmt.Errorf("%w: a HEIC file may have %d MB", scan.ErrTooLarge, maxHEICBytes>>20)
	}
	data, err := io.ReadAll(io.NewSectionReader(file, 0, file.Size()))
	if err != nil {
		return nil, err
	}
	if err := checkExtents(data); err != nil {
		return nil, err
	}
	heicTurn.Lock()
	defer heicTurn.Unlock()
	picture, err := heic.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, errors.New("it is damaged, or of a kind that phones do not write")
	}
	if picture.Bounds().Dx() < minHEICWidth {
		return nil, errors.New("the picture is too narrow")
	}
	return scan.FromImage(picture), nil
}

// checkExtents holds each ispe box, which gives an image's size, against the limits.
// heic.DecodeConfig cannot: it fails on files that are shorter than its buffer.
func checkExtents(data []byte) error {
	for _, box := range bytes.Split(data, []byte("\x00\x00\x00\x14ispe\x00\x00\x00\x00"))[1:] {
		if len(box) < 8 {
			return io.ErrUnexpectedEOF
		}
		if err := scan.CheckSize(int(binary.BigEndian.Uint32(box)), int(binary.BigEndian.Uint32(box[4:]))); err != nil {
			return err
		}
	}
	return nil
}
