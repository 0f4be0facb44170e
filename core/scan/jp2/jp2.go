// Package jp2 opens JPEG 2000 files for scan through the OpenJPEG inside a PDF decoder, by making
// the image the one page of a PDF. Both shells have such a decoder. The package imports scan.
package jp2

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/ductus-project/ductus/core/scan"
)

// Through makes the scan.Opener for JPEG 2000 of the one for PDF.
func Through(openPDF scan.Opener) scan.Opener {
	return func(file *io.SectionReader) (scan.Source, error) {
		w, h, err := readSize(file)
		if err != nil {
			return scan.Source{}, err
		}
		if err := scan.CheckSize(w, h); err != nil {
			return scan.Source{}, err
		}
		pdf, err := asPDF(file, w, h)
		if err != nil {
			return scan.Source{}, err
		}
		return openPDF(io.NewSectionReader(bytes.NewReader(pdf), 0, int64(len(pdf))))
	}
}

// readSize reads the codestream's SIZ segment (ITU-T T.800, A.5.1), which in a JP2 file
// opens the jp2c box. PDFium draws a damaged image as blank, so the codestream's end is checked too.
func readSize(file *io.SectionReader) (w, h int, err error) {
	const startOfCodestream, endOfCodestream = "\xff\x4f\xff\x51", "\xff\xd9"
	be := binary.BigEndian
	var head [24]byte
	at, end := int64(0), file.Size()
	for {
		if _, err := file.ReadAt(head[:], at); err != nil {
			return 0, 0, err
		}
		if string(head[:4]) == startOfCodestream {
			break
		}
		size, headerSize := int64(be.Uint32(head[:])), int64(8)
		switch size {
		case 0:
			size = file.Size() - at
		case 1:
			size, headerSize = int64(be.Uint64(head[8:])), 16
		}
		switch {
		case size < headerSize || size > file.Size()-at:
			return 0, 0, io.ErrUnexpectedEOF
		case string(head[4:8]) == "jp2c":
			at, end = at+headerSize, at+size
		default:
			at += size
		}
	}
	tail := make([]byte, min(end-at, 64)) // some writers pad
	if _, err := file.ReadAt(tail, end-int64(len(tail))); err != nil || !bytes.Contains(tail, []byte(endOfCodestream)) {
		return 0, 0, errors.Join(err, io.ErrUnexpectedEOF)
	}
	return int(be.Uint32(head[8:])) - int(be.Uint32(head[16:])), int(be.Uint32(head[12:])) - int(be.Uint32(head[20:])), nil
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
