package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
)

// pdfOf makes a file of one page, and leaves it to PDFium to find the objects.
func pdfOf(w, h int, resources, content string, more ...string) []byte {
	objects := append([]string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Kids[3 0 R]/Count 1>>",
		fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]/Contents 4 0 R/Resources<<%s>>>>", w, h, resources),
		stream("", content),
	}, more...)
	file := []byte("%PDF-1.4\n")
	for i, object := range objects {
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return append(file, "trailer\n<</Root 1 0 R>>\n%%EOF\n"...)
}

func stream(keys, content string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", keys, len(content), content)
}

func greyImage(w, h int, pixels []byte) string {
	return stream(fmt.Sprintf("/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8", w, h), string(pixels))
}

func TestPDFPagesAreDrawnAtTheSizeOfTheirScan(t *testing.T) {
	scanned := greyImage(67, 48, letterF().Pix)
	for name, c := range map[string]struct {
		file []byte
		w, h int
	}{
		"inside a form": {pdfOf(134, 96, "/XObject<</F 5 0 R>>", "2 0 0 2 0 0 cm /F Do",
			stream("/Subtype/Form/BBox[0 0 67 48]/Resources<</XObject<</I 6 0 R>>>>", "67 0 0 48 0 0 cm /I Do"), scanned), 67, 48},
		"on half the page":      {pdfOf(134, 48, "/XObject<</I 5 0 R>>", "67 0 0 48 0 0 cm /I Do", scanned), 134, 48},
		"strokes, at 200 dpi":   {pdfOf(72, 144, "", "10 10 m 60 100 l S"), 200, 400},
		"strokes beside a logo": {pdfOf(72, 144, "/XObject<</I 5 0 R>>", "10 10 m 60 100 l S 2 0 0 2 0 0 cm /I Do", scanned), 200, 400},
		"strokes on a poster":   {pdfOf(14400, 14400, "", "10 10 m 9000 9000 l S"), 4000, 4000},
	} {
		pages, err := decodeAll(t, c.file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if page := pages[0]; page.W != c.w || page.H != c.h || bytes.Count(page.Pix, []byte{raster.Paper}) == len(page.Pix) {
			t.Errorf("%s: %d × %d, or blank", name, page.W, page.H)
		}
	}
	huge := pdfOf(600, 800, "/XObject<</I 5 0 R>>", "600 0 0 800 0 0 cm /I Do", greyImage(30000, 40000, nil))
	if _, err := decodeAll(t, huge); !errors.Is(err, scan.ErrTooLarge) {
		t.Errorf("a scan of 1,200 megapixels gave %v", err)
	}
}

func TestAnEndlessPageIsStopped(t *testing.T) {
	patience = 0.005
	defer func() { patience = 1 }()
	endless := pdfOf(14400, 14400, "", strings.Repeat("0 0 m 14400 1 l 1 14400 l f\n", 200_000)) // many minutes of drawing
	if _, err := decodeAll(t, endless); err == nil || !strings.Contains(err.Error(), "was stopped") {
		t.Errorf("got %v", err)
	}
}

func TestAHelperThatDiesFailsOnlyItsPage(t *testing.T) {
	f := &remoteFile{path: "testdata/three-pages.pdf", format: scan.PDF}
	defer f.close()
	if _, _, err := f.ask(1); err != nil {
		t.Fatal(err)
	}
	f.helper.end()
	if _, _, err := f.ask(2); err == nil || !strings.Contains(err.Error(), "died") {
		t.Errorf("page 2 gave %v", err)
	}
	if _, page, err := f.ask(3); err != nil || page.W != letterF().W {
		t.Errorf("page 3 gave %v", err)
	}
}
