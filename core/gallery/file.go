package gallery

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// A file is a header that counts the pages, and then one record for each. Bytes after the last
// counted record are ignored, so a writer can append records and then commit them by writing
// the header again. docs/formats.md has the layout.
const (
	Magic       = "Ductus gallery\n\x1a"
	Version     = 1
	HeaderBytes = len(Magic) + 4 + 4 + 4 // version, pages, checksum

	recordParts   = 4               // the fields as JSON, sample, thumbnail, ink
	contentsBytes = recordParts * 8 // a size and a checksum for each
	maxFieldBytes = 1 << 20         // JSON can take six bytes for one
)

// ErrNotGallery is the error for a file of another kind.
var ErrNotGallery = errors.New("not a Ductus gallery")

// Header gives the start of a file of so many pages.
func Header(pages int) []byte {
	header := binary.LittleEndian.AppendUint32([]byte(Magic), Version)
	header = binary.LittleEndian.AppendUint32(header, uint32(pages))
	return binary.LittleEndian.AppendUint32(header, crc32.ChecksumIEEE(header))
}

// Record gives the page as it stands in a file.
func (p *Page) Record() ([]byte, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	fields, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	pieces := [][]byte{nil}
	for _, part := range [recordParts]Part{NewPart(fields), p.Sample, p.Thumbnail, p.Ink} {
		content, err := part.Bytes()
		if err != nil {
			return nil, p.explain(err)
		}
		pieces[0] = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(pieces[0], uint32(part.size)), part.checksum)
		pieces = append(pieces, content)
	}
	return bytes.Join(pieces, nil), nil
}

// Write writes the whole file, holding one page in memory at a time.
func (g *Gallery) Write(w io.Writer) error {
	if _, err := w.Write(Header(len(g.pages))); err != nil {
		return err
	}
	return WriteRecords(w, g.pages)
}

// WriteRecords writes pages as they follow a header.
func WriteRecords(w io.Writer, pages []*Page) error {
	for _, page := range pages {
		record, err := page.Record()
		if err != nil {
			return err
		}
		if _, err := w.Write(record); err != nil {
			return err
		}
	}
	return nil
}

// Read lists a file's pages. Their parts stay in the file, which must remain readable.
// end is the offset after the last record.
func Read(file io.ReaderAt, size int64) (g *Gallery, end int64, err error) {
	count, err := readHeader(file)
	if err != nil {
		return nil, 0, err
	}
	g, end = &Gallery{}, int64(HeaderBytes)
	for i := range count {
		var page *Page
		if page, end, err = ReadRecord(file, end, size); err == nil {
			_, err = g.Add(page)
		}
		if err == nil && len(g.pages) == i {
			err = fmt.Errorf("%w: a page is there twice", ErrDamaged)
		}
		if err != nil {
			return nil, 0, fmt.Errorf("page %d of %d: %w", i+1, count, err)
		}
	}
	return g, end, nil
}

// readHeader gives the number of pages.
func readHeader(file io.ReaderAt) (pages int, err error) {
	header := make([]byte, HeaderBytes)
	n, err := file.ReadAt(header, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	if !bytes.HasPrefix(header, []byte(Magic)) {
		return 0, ErrNotGallery
	}
	version, count := binary.LittleEndian.Uint32(header[len(Magic):]), binary.LittleEndian.Uint32(header[len(Magic)+4:])
	switch {
	case version > Version:
		return 0, fmt.Errorf("the gallery has format %d, and this Ductus reads up to format %d: update Ductus", version, Version)
	case n < HeaderBytes || !bytes.Equal(header, Header(int(count))):
		return 0, fmt.Errorf("%w: its header does not match its checksum", ErrDamaged)
	case count > MaxPages:
		return 0, fmt.Errorf("the gallery has %d pages, and the limit is %d", count, MaxPages)
	}
	return int(count), nil
}

// ReadRecord reads the fields of the record at an offset, and gives the offset of the next.
func ReadRecord(file io.ReaderAt, offset, size int64) (page *Page, next int64, err error) {
	var contents [contentsBytes]byte
	if n, err := file.ReadAt(contents[:], offset); n < contentsBytes && !errors.Is(err, io.EOF) {
		return nil, 0, err
	}
	next = offset + contentsBytes
	var parts [recordParts]Part
	for i := range parts {
		entry := contents[8*i:]
		parts[i] = Part{file, next, int64(binary.LittleEndian.Uint32(entry)), binary.LittleEndian.Uint32(entry[4:])}
		next += parts[i].size
	}
	if next > size || parts[0].size > maxFieldBytes {
		return nil, 0, fmt.Errorf("%w: it is cut short", ErrDamaged)
	}
	fields, err := parts[0].Bytes()
	if err != nil {
		return nil, 0, err
	}
	page = &Page{Sample: parts[1], Thumbnail: parts[2], Ink: parts[3]}
	if err = json.Unmarshal(fields, page); err == nil {
		err = page.Check()
	}
	if err != nil {
		return nil, 0, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return page, next, nil
}
