// Package scan turns the bytes of an image file into upright grey pages, one at a time and
// within stated limits. The content decides the format, never the name.
//
// PNG and JPEG are built in. A shell opts into the other formats through [Decoders],
// so that the browser downloads no decoder it does not need. The package imports raster and
// kernel, and nothing else of Ductus.
package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/ductus-project/ductus/core/raster"
)

// largePage is the number of pixels from which decoding takes far longer than a collection.
const largePage = 8_000_000

// A Source is an opened file of one format.
type Source struct {
	Pages  int
	Decode func(index int) (*raster.Gray, error) // index from 0; must call CheckSize before taking memory
	Close  func()                                // may be nil
}

// An Opener reads as much of a file as it takes to count the pages.
type Opener func(file *io.SectionReader) (Source, error)

// Decoders lists the formats that a shell adds to the built-in ones. It may be nil.
type Decoders map[Format]Opener

// A Document is an image file whose pages are decoded on demand, by one goroutine at a time.
type Document struct {
	Format Format
	Pages  int
	source Source
}

// Open finds a file's format and counts its pages. The file must stay readable until Close.
func (d Decoders) Open(file io.ReaderAt, size int64) (doc *Document, err error) {
	if size == 0 {
		return nil, errors.New("the file is empty")
	}
	if size > MaxFileBytes {
		return nil, fmt.Errorf("%w: the file has %d MB, and the limit is %d", ErrTooLarge, size>>20, MaxFileBytes>>20)
	}
	head := make([]byte, min(size, SniffBytes))
	if _, err := file.ReadAt(head, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	format := Sniff(head)
	if format == Unknown {
		return nil, ErrUnknown
	}
	open := d[format]
	if open == nil {
		open = builtIn(format)
	}
	if open == nil {
		return nil, &NoDecoderError{format}
	}

	defer explain(format, &err)
	source, err := open(io.NewSectionReader(file, 0, size))
	if err != nil {
		return nil, err
	}
	doc = &Document{Format: format, Pages: source.Pages, source: source}
	if err := CheckPages(source.Pages); err != nil {
		doc.Close()
		return nil, err
	}
	return doc, nil
}

// Page decodes one page, counted from 1.
func (d *Document) Page(number int) (page *raster.Gray, err error) {
	if number < 1 || number > d.Pages {
		return nil, fmt.Errorf("there is no page %d: the file has %d", number, d.Pages)
	}
	defer explain(d.Format, &err)
	page, err = d.source.Decode(number - 1)
	if err == nil && len(page.Pix) >= largePage {
		runtime.GC() // the work on the page can then reuse the decoder's memory, and not add to it
	}
	return page, err
}

// Close frees what the decoder holds. It does not close the file.
func (d *Document) Close() {
	if d.source.Close != nil {
		d.source.Close()
	}
}

// Decode gives the first page of a file in one of the built-in formats.
func Decode(data []byte) (*raster.Gray, error) {
	doc, err := Decoders(nil).Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	defer doc.Close()
	return doc.Page(1)
}

// explain names the format in a decoder's error. It also turns a decoder's panic into an
// error, so that one damaged file cannot end a batch.
func explain(format Format, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it is damaged (%v)", cause)
	}
	if *err != nil && !errors.Is(*err, ErrTooLarge) {
		*err = fmt.Errorf("cannot read this %s file: %w", format, Plainly(*err))
	}
}

// Plainly words the early end of a file for people, and leaves any other error as it is.
func Plainly(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("it is cut short")
	}
	return err
}
