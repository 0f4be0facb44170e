// Package tiff opens TIFF and BigTIFF files of one page or many for scan. It feeds each strip or
// tile through a library's decompressor and turns the rows grey as they come. The rare codings
// go to github.com/hhrutter/tiff, which holds the whole page in colour. It imports scan and raster.
package tiff

import (
	"image"
	"io"

	"github.com/hhrutter/tiff"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/core/scan/ifd"
)

// Open is the scan.Opener for TIFF. Thumbnails and masks do not count as pages.
func Open(file *io.SectionReader) (scan.Source, error) {
	const thumbnailOrMask = 1 | 4 // bits of SubfileType
	first, err := ifd.First(file)
	if err != nil {
		return scan.Source{}, err
	}
	var pages []int64
	seen := map[int64]bool{}
	for at := first.Offset; at != 0 && !seen[at]; {
		seen[at] = true
		if err := scan.CheckPages((len(seen) + 1) / 2); err != nil { // allows each page a thumbnail
			return scan.Source{}, err
		}
		directory, err := first.At(at)
		if err != nil {
			pages = append(pages, at) // fails in its turn, after the pages that are whole
			break
		}
		if directory.Number(ifd.SubfileType, 0)&thumbnailOrMask == 0 {
			pages = append(pages, at)
		}
		at = directory.Next
	}
	return scan.Source{Pages: len(pages), Decode: func(index int) (*raster.Gray, error) {
		directory, err := first.At(pages[index])
		if err != nil {
			return nil, err
		}
		page, err := decode(file, directory)
		if err != nil {
			return nil, err
		}
		return scan.Upright(page, scan.Orientation(directory.Number(ifd.Orientation, int(scan.AsStored)))), nil
	}}, nil
}

func decode(file *io.SectionReader, directory *ifd.Directory) (*raster.Gray, error) {
	p, err := readPage(file, directory)
	if err != nil {
		return nil, err
	}
	byLibrary := func() (*raster.Gray, error) {
		return scan.Codec{ // it is handed the file itself, which it reads in place and not into memory
			Config: func(io.Reader) (image.Config, error) { return tiff.DecodeConfigAt(file, directory.Offset) },
			Decode: func(io.Reader) (image.Image, error) { return tiff.DecodeAt(file, directory.Offset) },
		}.Gray(file)
	}
	switch {
	case p.compression == jpegCoding && (p.photometric == yCbCr || p.photometric == blackIsZero):
		return p.decodeJPEG()
	case p.compression == jpegCoding, p.compression == oldJPEGCoding, p.compression == faxRunsCoding, p.photometric == yCbCr:
		if p.planes > 1 {
			return nil, unsupported("separate planes in this coding")
		}
		page, err := byLibrary()
		if err == nil && p.compression == faxRunsCoding && p.photometric == blackIsZero {
			page = page.Invert() // the library takes a fax's "white" literally
		}
		return page, err
	}
	page, err := p.Page(p.w, p.h, p.readRows)
	if err != nil && p.compression == lzwCoding && p.planes == 1 { // some writers run past LZW's full table
		if page, again := byLibrary(); again == nil {
			return page, nil
		}
	}
	return page, err
}
