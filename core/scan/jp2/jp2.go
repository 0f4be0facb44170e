// Package jp2 opens JPEG 2000 files for scan through the OpenJPEG inside a PDF decoder, by making
// the image the one page of a PDF. Both shells have such a decoder. The package imports scan and raster.
package jp2

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
)

// maxFileBytes leaves room in PDFium's 2 GB for the pixels and two copies of the file.
const maxFileBytes = 512 << 20

// Through makes the scan.Opener for JPEG 2000 of the one for PDF.
func Through(openPDF scan.Opener) scan.Opener {
	return scan.OnePage(func(file *io.SectionReader) (*raster.Gray, error) {
		if file.Size() > maxFileBytes {
			return nil, fmt.Errorf("%w: a JPEG 2000 file may have %d MB", scan.ErrTooLarge, maxFileBytes>>20)
		}
		codestream, head, err := findCodestream(file)
		if err != nil {
			return nil, err
		}
		number := func(at int) int { return int(binary.BigEndian.Uint32(head[at:])) }
		w, h := number(8)-number(16), number(12)-number(20) // the SIZ segment has the far corner and the near one
		if err := scan.CheckSize(w, h); err != nil {
			return nil, err
		}
		page, err := draw(openPDF, file, w, h)
		if err != nil || head[firstDepth] != 16-1 {
			return page, err
		}
		bits := bitsInUse(slices.Max(page.Pix))
		if bits == 16 {
			return page, nil
		}
		data, err := io.ReadAll(codestream)
		if err != nil {
			return nil, err
		}
		data = scaled(data, w, h, bits)
		return draw(openPDF, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), w, h)
	})
}

func draw(openPDF scan.Opener, image *io.SectionReader, w, h int) (*raster.Gray, error) {
	pdf, err := asPDF(image, w, h)
	if err != nil {
		return nil, err
	}
	source, err := openPDF(io.NewSectionReader(bytes.NewReader(pdf), 0, int64(len(pdf))))
	if err != nil {
		return nil, err
	}
	defer source.Close()
	page, err := source.Decode(0)
	if err == nil && (page.W != w || page.H != h) { // a vast image is drawn at half its size
		page = page.Resize(w, h)
	}
	return page, err
}

// findCodestream gives the codestream, which in a JP2 file is the jp2c box, and its first bytes
// (ITU-T T.800, A.5.1). PDFium draws a damaged image as blank, so its end is checked here.
func findCodestream(file *io.SectionReader) (codestream *io.SectionReader, head []byte, err error) {
	const startOfCodestream, endOfCodestream = "\xff\x4f\xff\x51", "\xff\xd9"
	be := binary.BigEndian
	head = make([]byte, firstDepth+1)
	at, end := int64(0), file.Size()
	for {
		if _, err := file.ReadAt(head, at); err != nil {
			return nil, nil, err
		}
		if string(head[:4]) == startOfCodestream {
			break
		}
		size, headerSize := int64(be.Uint32(head)), int64(8)
		switch size {
		case 0:
			size = file.Size() - at
		case 1:
			size, headerSize = int64(be.Uint64(head[8:])), 16
		}
		switch {
		case size < headerSize || size > file.Size()-at:
			return nil, nil, io.ErrUnexpectedEOF
		case string(head[4:8]) == "jp2c":
			at, end = at+headerSize, at+size
		default:
			at += size
		}
	}
	tail := make([]byte, min(end-at, 64)) // some writers pad
	if _, err := file.ReadAt(tail, end-int64(len(tail))); err != nil || !bytes.Contains(tail, []byte(endOfCodestream)) {
		return nil, nil, errors.Join(err, io.ErrUnexpectedEOF)
	}
	return io.NewSectionReader(file, at, end-at), head, nil
}

func asPDF(image *io.SectionReader, w, h int) ([]byte, error) {
	pdf := bytes.NewBuffer(make([]byte, 0, image.Size()+2048))
	pdf.WriteString("%PDF-1.5\n")
	var offsets []int
	object := func(format string, args ...any) {
		offsets = append(offsets, pdf.Len())
		fmt.Fprintf(pdf, "%d 0 obj\n", len(offsets))
		fmt.Fprintf(pdf, format, args...)
	}
	content := fmt.Sprintf("%d 0 0 %d 0 0 cm /I Do", w, h)
	object("<</Type/Catalog/Pages 2 0 R>>\nendobj\n")
	object("<</Type/Pages/Kids[3 0 R]/Count 1>>\nendobj\n")
	object("<</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]/Contents 4 0 R/Resources<</XObject<</I 5 0 R>>>>>>\nendobj\n", w, h)
	object("<</Length %d>>\nstream\n%s\nendstream\nendobj\n", len(content), content)
	object("<</Subtype/Image/Width %d/Height %d/Filter/JPXDecode/SMaskInData 1/Length %d>>\nstream\n", w, h, image.Size())
	if _, err := io.Copy(pdf, io.NewSectionReader(image, 0, image.Size())); err != nil {
		return nil, err
	}
	pdf.WriteString("\nendstream\nendobj\n")
	table := pdf.Len()
	fmt.Fprintf(pdf, "xref\n0 %d\n0000000000 65535 f \n", len(offsets)+1)
	for _, offset := range offsets {
		fmt.Fprintf(pdf, "%010d 00000 n \n", offset)
	}
	fmt.Fprintf(pdf, "trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", len(offsets)+1, table)
	return pdf.Bytes(), nil
}
