package gallery

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image/jpeg"
	"math"

	"github.com/ductus-project/ductus/core/raster"
)

// Pictures are written from pixels alone, so they carry no Exif data of the original.
const (
	thumbnailSide    = 400
	thumbnailQuality = 70
	inkQuality       = 80
	maxInkPixels     = 16_000_000 // grey ink only: A4 at 400 dpi, A2 at 200
)

func withinInkPixels(page *raster.Gray) *raster.Gray {
	return page.Scale(min(1, math.Sqrt(maxInkPixels/float64(len(page.Pix)))))
}

func encodeGrey(page *raster.Gray) ([]byte, error) { return encodeJPEG(page, inkQuality) }

func encodeJPEG(page *raster.Gray, quality int) ([]byte, error) {
	var out bytes.Buffer
	err := jpeg.Encode(&out, page.Image(), &jpeg.Options{Quality: quality})
	return out.Bytes(), err
}

// encodeBilevel writes a 1-bit grey PNG, which image/png cannot.
func encodeBilevel(page *raster.Gray) ([]byte, error) {
	stride := 1 + (page.W+7)/8 // each row begins with its filter: 0, none
	packed := make([]byte, stride*page.H)
	padded := make([]byte, 8*(stride-1))
	for y := range page.H {
		copy(padded, page.Row(y))
		row := packed[y*stride+1:][:stride-1]
		for i := range row {
			const lowBits = 0x0101010101010101
			const gather = 0x8040201008040201 // moves each byte's low bit into the top byte, first pixel highest
			row[i] = byte(binary.LittleEndian.Uint64(padded[8*i:]) & lowBits * gather >> 56)
		}
	}
	var compressed bytes.Buffer
	compressor := zlib.NewWriter(&compressed)
	if _, err := compressor.Write(packed); err != nil {
		return nil, err
	}
	if err := compressor.Close(); err != nil {
		return nil, err
	}
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(page.W)), uint32(page.H))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, 1, 0, 0, 0, 0))
	return appendChunk(appendChunk(file, "IDAT", compressed.Bytes()), "IEND", nil), nil
}

func appendChunk(file []byte, name string, content []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(content)))
	start := len(file)
	file = append(append(file, name...), content...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
