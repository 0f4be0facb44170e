package imagefile

import (
	"errors"
	"io"
	"math"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
)

// A page is drawn at the resolution of its scan, so that its pixels come out as they went in.
// site/static/app/heavy/pdf.js has the same figures.
const (
	scanShare       = 0.05       // an image that covers less of the page is a logo or a stamp
	drawnDensity    = 200.0 / 72 // pixels a point, for a page without a scan
	maxDrawnPixels  = 16e6
	minScanPixels   = 250_000 // a coarser image under other things is a background
	maxJPXPixels    = 64e6    // JPEG 2000 takes 14 bytes a pixel, and past PDFium's 2 GB it is drawn blank
	underHalf       = 0.499   // at this scale PDFium leaves the finest level of a JPEG 2000 undecoded
	maxFormNesting  = 8
	pagesPerOpening = 16 // PDFium keeps every stream that it has read until the document is closed
)

type pdfFile struct {
	file     *io.SectionReader
	engine   pdfium.Pdfium
	expect   func(pixels int)
	document references.FPDF_DOCUMENT
	drawn    int // pages, since it was opened
}

// pdfOpener calls expect before each step that a damaged file could make endless.
func pdfOpener(expect func(pixels int)) scan.Opener {
	return func(file *io.SectionReader) (scan.Source, error) {
		engine, err := newPDFium()
		if err != nil {
			return scan.Source{}, err
		}
		expect(0)
		p := &pdfFile{file: file, engine: engine, expect: expect}
		pages, err := p.open()
		if err != nil {
			return scan.Source{}, errors.Join(err, engine.Close())
		}
		return scan.Source{Pages: pages, Decode: p.decode, Close: func() { _ = engine.Close() }}, nil
	}
}

func (p *pdfFile) open() (pages int, err error) {
	opened, err := p.engine.OpenDocument(&requests.OpenDocument{FileReader: p.file, FileReaderSize: p.file.Size()})
	if errors.Is(err, pdfiumerrors.ErrPassword) {
		return 0, errors.New("it needs a password: save a copy without one")
	}
	if errors.Is(err, pdfiumerrors.ErrFormat) {
		return 0, errors.New("it is damaged or cut short")
	}
	if err != nil {
		return 0, err
	}
	p.document, p.drawn = opened.Document, 0
	count, err := p.engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: p.document})
	if err != nil {
		return 0, err
	}
	return count.PageCount, nil
}

func (p *pdfFile) decode(index int) (*raster.Gray, error) {
	p.expect(0)
	if p.drawn == pagesPerOpening {
		if _, err := p.engine.FPDF_CloseDocument(&requests.FPDF_CloseDocument{Document: p.document}); err != nil {
			return nil, err
		}
		if _, err := p.open(); err != nil {
			return nil, err
		}
	}
	p.drawn++
	loaded, err := p.engine.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: p.document, Index: index})
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = p.engine.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: loaded.Page}) }()
	page := requests.Page{ByReference: &loaded.Page}
	w, h, err := p.sizeInPixels(page)
	if err != nil {
		return nil, err
	}
	p.expect(w * h)
	return p.draw(page, w, h)
}

func (p *pdfFile) sizeInPixels(page requests.Page) (w, h int, err error) {
	size, err := p.engine.GetPageSize(&requests.GetPageSize{Page: page})
	if err != nil {
		return 0, 0, err
	}
	objects, err := p.engine.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if err != nil {
		return 0, 0, err
	}
	area, density := size.Width*size.Height, 0.0
	for i := range objects.Count {
		object, err := p.engine.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})
		if err != nil {
			return 0, 0, err
		}
		err = p.eachImage(object.PageObject, 1, 0, func(pixels, covered float64) {
			if covered >= scanShare*area {
				density = max(density, math.Sqrt(pixels/covered))
			}
		})
		if err != nil {
			return 0, 0, err
		}
	}
	if density*density*area < minScanPixels && objects.Count != 1 || density == 0 {
		density = min(drawnDensity, math.Sqrt(maxDrawnPixels/area))
	}
	w, h = int(min(math.Round(size.Width*density), math.MaxInt32)), int(min(math.Round(size.Height*density), math.MaxInt32))
	return w, h, scan.CheckSize(w, h)
}

// eachImage visits the images of an object, with the area in square points that each covers.
// zoom is how much the enclosing forms enlarge areas.
func (p *pdfFile) eachImage(object references.FPDF_PAGEOBJECT, zoom float64, depth int, visit func(pixels, covered float64)) error {
	kind, err := p.engine.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})
	if err != nil || kind.Type != enums.FPDF_PAGEOBJ_IMAGE && kind.Type != enums.FPDF_PAGEOBJ_FORM || depth > maxFormNesting {
		return err
	}
	placed, err := p.engine.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: object})
	if err != nil {
		return err
	}
	m := placed.Matrix
	zoom *= math.Abs(float64(m.A)*float64(m.D) - float64(m.B)*float64(m.C))
	if kind.Type == enums.FPDF_PAGEOBJ_IMAGE {
		size, err := p.engine.FPDFImageObj_GetImagePixelSize(&requests.FPDFImageObj_GetImagePixelSize{ImageObject: object})
		if err != nil {
			return err
		}
		pixels := float64(size.Width) * float64(size.Height)
		if pixels > maxJPXPixels && p.isJPX(object) {
			pixels *= underHalf * underHalf
		}
		visit(pixels, zoom)
		return scan.CheckSize(int(size.Width), int(size.Height))
	}
	inside, err := p.engine.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: object})
	if err != nil {
		return err
	}
	for i := range inside.Count {
		inner, err := p.engine.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: object, Index: uint64(i)})
		if err != nil {
			return err
		}
		if err := p.eachImage(inner.PageObject, zoom, depth+1, visit); err != nil {
			return err
		}
	}
	return nil
}

func (p *pdfFile) isJPX(image references.FPDF_PAGEOBJECT) bool {
	filters, err := p.engine.FPDFImageObj_GetImageFilterCount(&requests.FPDFImageObj_GetImageFilterCount{ImageObject: image})
	if err != nil {
		return false
	}
	last, err := p.engine.FPDFImageObj_GetImageFilter(&requests.FPDFImageObj_GetImageFilter{ImageObject: image, Index: filters.Count - 1})
	return err == nil && last.ImageFilter == "JPXDecode"
}

// draw includes annotations, which is where tablets put handwriting.
func (p *pdfFile) draw(page requests.Page, w, h int) (*raster.Gray, error) {
	const white = 0xffffffff
	created, err := p.engine.FPDFBitmap_CreateEx(&requests.FPDFBitmap_CreateEx{Width: w, Height: h, Format: enums.FPDF_BITMAP_FORMAT_GRAY, Pointer: uint64(0)})
	if err != nil {
		return nil, err
	}
	bitmap := created.Bitmap
	defer func() { _, _ = p.engine.FPDFBitmap_Destroy(&requests.FPDFBitmap_Destroy{Bitmap: bitmap}) }()
	if _, err := p.engine.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{Bitmap: bitmap, Width: w, Height: h, Color: white}); err != nil {
		return nil, err
	}
	if _, err := p.engine.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{
		Bitmap: bitmap, Page: page, SizeX: w, SizeY: h, Flags: enums.FPDF_RENDER_FLAG_ANNOT | enums.FPDF_RENDER_FLAG_RENDER_NO_SMOOTHIMAGE,
	}); err != nil {
		return nil, err
	}
	drawn, err := p.engine.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: bitmap})
	if err != nil {
		return nil, err
	}
	out, stride := raster.NewGray(w, h), len(drawn.Buffer)/h
	for y := range h {
		copy(out.Row(y), drawn.Buffer[y*stride:])
	}
	return out, nil
}
