//go:build js

package worker

import (
	"io"
	"runtime/debug"
	"syscall/js"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/core/scan/jp2"
	"github.com/ductus-project/ductus/wasm/bridge"
)

func (s services) addDecoders(decoders scan.Decoders) {
	for _, format := range []scan.Format{scan.JPEG, scan.PNG} {
		decoders[format] = scan.OnePage(func(file *io.SectionReader) (*raster.Gray, error) { return s.decode(file, format) })
	}
	for _, format := range []scan.Format{scan.PDF, scan.HEIC} {
		decoders[format] = func(file *io.SectionReader) (scan.Source, error) { return s.openHeavy(file, format) }
	}
	decoders[scan.JPEG2000] = jp2.Through(decoders[scan.PDF])
}

// fewPixels is a picture that Go decodes before the browser would have begun, such as a word.
const fewPixels = 40_000

// decode prefers the browser's decoder. Go's takes what the browser cannot be trusted with, and names any damage.
func (s services) decode(file *io.SectionReader, format scan.Format) (*raster.Gray, error) {
	header, err := scan.ReadHeader(file, format)
	if err != nil {
		return nil, err
	}
	if header.W*header.H < smallPage {
		debug.SetGCPercent(lateCollection)
	} else {
		debug.SetGCPercent(earlyCollection) // the job may have had a small page first
	}
	// The browser would blow packed pixels up to four bytes each.
	if header.W*header.H > fewPixels && !header.Packed {
		pixels, err := bridge.Await(s.Call("decodeInBrowser", blobOf(file), string(format), int(header.Orientation)))
		if err == nil && pixels.Truthy() {
			return scan.Upright(grey(pixels), scan.Orientation(pixels.Get("orientation").Int())), nil
		}
	}
	doc, err := scan.Decoders(nil).Open(file, file.Size())
	if err != nil {
		return nil, err
	}
	return doc.Page(1)
}

func (s services) openHeavy(file *io.SectionReader, format scan.Format) (scan.Source, error) {
	doc, err := bridge.Await(s.Call("openHeavy", string(format), blobOf(file)))
	if err != nil {
		return scan.Source{}, err
	}
	return scan.Source{
		Pages: doc.Get("pages").Int(),
		Decode: func(index int) (*raster.Gray, error) {
			pixels, err := bridge.Await(doc.Call("page", index+1))
			if err != nil {
				return nil, err
			}
			return grey(pixels), nil
		},
		Close: func() { doc.Call("close") },
	}, nil
}

func grey(pixels js.Value) *raster.Gray {
	return &raster.Gray{W: pixels.Get("width").Int(), H: pixels.Get("height").Int(), Pix: bridge.Bytes(pixels.Get("grey"))}
}
