// Package ifd reads the image file directories of TIFF, which are also the form of Exif data.
// It gives what the TIFF library does not: orientation, the kind of page, where the next page
// is, and changed copies that show the library a simpler page. It imports nothing of Ductus.
package ifd

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// A Tag names an entry of a directory.
type Tag uint16

// The tags that Ductus reads, from TIFF 6.0.
const (
	SubfileType     Tag = 254
	Width           Tag = 256
	BitsPerSample   Tag = 258
	Photometric     Tag = 262
	Orientation     Tag = 274
	SamplesPerPixel Tag = 277
	Planar          Tag = 284
	StripOffsets    Tag = 273
	StripByteCounts Tag = 279
	TileOffsets     Tag = 324
	TileByteCounts  Tag = 325
	Predictor       Tag = 317
	ExtraSamples    Tag = 338
	TileWidth       Tag = 322
)

const (
	entryBytes  = 12
	inlineBytes = 4 // longer values lie elsewhere in the file
	typeShort   = 3
	typeLong    = 4
)

// A Directory describes one page.
type Directory struct {
	Offset int64 // where it lies in the file
	Next   int64 // where the next lies, or 0

	order   binary.ByteOrder
	entries []byte
}

// First reads the directory that the file's header points to.
func First(file io.ReaderAt) (*Directory, error) {
	var header [8]byte
	if _, err := file.ReadAt(header[:], 0); err != nil {
		return nil, err
	}
	var order binary.ByteOrder
	switch string(header[:4]) {
	case "II*\x00":
		order = binary.LittleEndian
	case "MM\x00*":
		order = binary.BigEndian
	default:
		return nil, errors.New("no TIFF header")
	}
	return (&Directory{order: order}).At(file, int64(order.Uint32(header[4:])))
}

// At reads another directory of the same file.
func (d *Directory) At(file io.ReaderAt, offset int64) (*Directory, error) {
	var count [2]byte
	if _, err := file.ReadAt(count[:], offset); err != nil {
		return nil, err
	}
	size := entryBytes * int(d.order.Uint16(count[:]))
	body := make([]byte, size+4)
	// Some writers end the file without the last directory's link.
	if n, err := file.ReadAt(body, offset+2); n < size {
		return nil, err
	}
	return &Directory{Offset: offset, Next: int64(d.order.Uint32(body[size:])), order: d.order, entries: body[:size]}, nil
}

// Number gives a tag's first value where its entry itself holds it, and otherwise the fallback.
func (d *Directory) Number(tag Tag, fallback int) int {
	switch value := d.value(tag); len(value) {
	case 2:
		return int(d.order.Uint16(value))
	case 4:
		return int(d.order.Uint32(value))
	}
	return fallback
}

// Set changes a tag's number in this copy of the directory, if it has one.
func (d *Directory) Set(tag Tag, number int) {
	switch value := d.value(tag); len(value) {
	case 2:
		d.order.PutUint16(value, uint16(number))
	case 4:
		d.order.PutUint32(value, uint32(number))
	}
}

func (d *Directory) value(tag Tag) []byte {
	entry, count, size := d.entry(tag)
	if count == 0 || count*size > inlineBytes {
		return nil
	}
	return entry[8:][:size]
}

// entry finds a tag of whole numbers, with their count and the bytes of each.
func (d *Directory) entry(tag Tag) (entry []byte, count, size int64) {
	for entry := range slices.Chunk(d.entries, entryBytes) {
		if kind := d.order.Uint16(entry[2:]); Tag(d.order.Uint16(entry)) == tag && (kind == typeShort || kind == typeLong) {
			return entry, int64(d.order.Uint32(entry[4:])), 2 * int64(kind-typeShort+1)
		}
	}
	return nil, 0, 0
}

// Plane gives a copy of the directory for one plane of a page that stores each colour apart.
func (d *Directory) Plane(file io.ReaderAt, plane, planes int) (*Directory, error) {
	one := *d
	one.entries = slices.Clone(d.entries)
	for _, tag := range []Tag{BitsPerSample, StripOffsets, StripByteCounts, TileOffsets, TileByteCounts} {
		entry, count, size := one.entry(tag)
		if count < int64(planes) || count*size <= inlineBytes {
			continue
		}
		count /= int64(planes)
		start := int64(d.order.Uint32(entry[8:])) + int64(plane)*count*size
		d.order.PutUint32(entry[4:], uint32(count))
		d.order.PutUint32(entry[8:], uint32(start))
		if count*size <= inlineBytes {
			if _, err := file.ReadAt(entry[8:][:count*size], start); err != nil {
				return nil, err
			}
		}
	}
	one.Set(SamplesPerPixel, 1)
	return &one, nil
}

// Over gives the file as it would read with this copy of the directory written into it.
func (d *Directory) Over(file *io.SectionReader) *io.SectionReader {
	return io.NewSectionReader(overlay{file, d.Offset + 2, d.entries}, 0, file.Size())
}

type overlay struct {
	file   io.ReaderAt
	offset int64
	patch  []byte
}

func (o overlay) ReadAt(p []byte, at int64) (int, error) {
	n, err := o.file.ReadAt(p, at)
	if from, to := max(at, o.offset), min(at+int64(n), o.offset+int64(len(o.patch))); from < to {
		copy(p[from-at:to-at], o.patch[from-o.offset:])
	}
	return n, err
}
