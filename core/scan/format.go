package scan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
)

// A Format is a kind of image file, named as people name it.
type Format string

// The formats that Sniff tells apart.
const (
	Unknown  Format = ""
	PNG      Format = "PNG"
	JPEG     Format = "JPEG"
	GIF      Format = "GIF"
	BMP      Format = "BMP"
	TIFF     Format = "TIFF"
	WebP     Format = "WebP"
	JPEG2000 Format = "JPEG 2000"
	HEIC     Format = "HEIC"
	PDF      Format = "PDF"

	// These are recognised only so that they can be refused by name.
	AVIF   Format = "AVIF"
	DjVu   Format = "DjVu"
	JPEGXL Format = "JPEG XL"
)

// SniffBytes is how much of a file Sniff looks at. PDF readers accept a header that far in.
const SniffBytes = 1024

// ErrUnknown is the error for a file that is not an image.
var ErrUnknown = errors.New("not an image: Ductus reads PNG, JPEG, TIFF, PDF, JPEG 2000, HEIC, WebP, BMP and GIF")

// A NoDecoderError reports a known format for which the shell has no decoder.
type NoDecoderError struct{ Format Format }

func (e *NoDecoderError) Error() string {
	return "there is no decoder for " + string(e.Format) + " files: save the page as PNG, JPEG or TIFF"
}

// Sniff names the format of the file that begins with head.
func Sniff(head []byte) Format {
	at := func(offset int, signatures ...string) bool {
		for _, signature := range signatures {
			if offset <= len(head) && bytes.HasPrefix(head[offset:], []byte(signature)) {
				return true
			}
		}
		return false
	}
	switch {
	case at(0, pngSignature):
		return PNG
	case at(0, "\xff\xd8\xff"):
		return JPEG
	case at(0, "GIF87a", "GIF89a"):
		return GIF
	case at(0, "BM") && at(15, "\x00\x00\x00"): // the high bytes of the header's length
		return BMP
	case at(0, "II*\x00", "MM\x00*", "II+\x00", "MM\x00+"): // the last two are BigTIFF
		return TIFF
	case at(0, "RIFF") && at(8, "WEBP"):
		return WebP
	case at(0, "\x00\x00\x00\x0cjP  ", "\xff\x4f\xff\x51"):
		return JPEG2000
	case at(0, "\x00\x00\x00\x0cJXL ", "\xff\x0a"):
		return JPEGXL
	case at(0, "AT&TFORM"):
		return DjVu
	case at(4, "ftyp"):
		return byBrand(head)
	case bytes.Contains(head[:min(len(head), SniffBytes)], []byte("%PDF-")):
		return PDF
	}
	return Unknown
}

// byBrand tells the still images among ISO media files from videos.
func byBrand(head []byte) Format {
	brands := string(head[:min(uint32(len(head)), binary.BigEndian.Uint32(head))])
	switch {
	case strings.Contains(brands, "avif"):
		return AVIF
	case strings.Contains(brands, "heic"), strings.Contains(brands, "heix"), strings.Contains(brands, "mif1"):
		return HEIC
	}
	return Unknown
}
