package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/tools/dataset"
)

// letterF is what ImageMagick, libtiff and Pillow saved as each file of testdata.
// No turn or mirroring of it looks the same.
func letterF() *raster.Gray {
	page := raster.NewPaper(67, 48)
	for _, bar := range []image.Rectangle{image.Rect(8, 8, 16, 40), image.Rect(8, 8, 48, 16), image.Rect(8, 24, 32, 32)} {
		for y := bar.Min.Y; y < bar.Max.Y; y++ {
			clear(page.Row(y)[bar.Min.X:bar.Max.X])
		}
	}
	return page
}

func samples(t testing.TB) []string {
	paths, err := filepath.Glob("testdata/*.*")
	if err != nil || len(paths) < 20 {
		t.Fatalf("found %d samples: %v", len(paths), err)
	}
	return paths
}

func isLossy(path string) bool {
	return strings.Contains(".jpg .webp .heic .pdf", filepath.Ext(path)) || strings.Contains(path, "jpeg")
}

func TestEveryFormatGivesTheSamePage(t *testing.T) {
	want := letterF()
	for _, path := range samples(t) {
		pages := 0
		for page, err := range Pages(path) {
			if pages++; err != nil || page.W != want.W || page.H != want.H {
				t.Errorf("%s, page %d: %v, or the wrong size", path, pages, err)
				continue
			}
			worst := 0
			for i, v := range page.Pix {
				worst = max(worst, int(v)-int(want.Pix[i]), int(want.Pix[i])-int(v))
			}
			if worst > 0 && !isLossy(path) || worst > 12 {
				t.Errorf("%s, page %d: a pixel is off by %d", path, pages, worst)
			}
		}
		if strings.Contains(path, "three-pages") != (pages == 3) {
			t.Errorf("%s has %d pages", path, pages)
		}
	}
}

func TestWhatCannotBeReadIsRefusedByName(t *testing.T) {
	for path, want := range map[string]string{
		"testdata/refused/big.tif":       "BigTIFF",
		"testdata/refused/group3-2d.tif": "Group 3 2-D",
		"testdata/refused/planes.tif":    "separate planes",
		"testdata/refused":               "holds no images",
		"testdata/absent.png":            "no such file",
		"imagefile.go":                   "not an image",
	} {
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func decodeAll(data []byte) (pages []*raster.Gray, err error) {
	doc, err := decoders().Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	defer doc.Close()
	for index := range doc.Pages {
		page, err := doc.Page(index + 1)
		if err != nil {
			return nil, err
		}
		pages = append(pages, page)
	}
	return pages, nil
}

func TestHalfAFileIsAnError(t *testing.T) {
	for _, path := range samples(t) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if pages, err := decodeAll(data[:len(data)/2]); err == nil {
			t.Errorf("half of %s gave %d pages", path, len(pages))
		}
	}
}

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
		pages, err := decodeAll(c.file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if page := pages[0]; page.W != c.w || page.H != c.h || bytes.Count(page.Pix, []byte{raster.Paper}) == len(page.Pix) {
			t.Errorf("%s: %d × %d, or blank", name, page.W, page.H)
		}
	}
	huge := pdfOf(600, 800, "/XObject<</I 5 0 R>>", "600 0 0 800 0 0 cm /I Do", greyImage(30000, 40000, nil))
	if _, err := decodeAll(huge); !errors.Is(err, scan.ErrTooLarge) {
		t.Errorf("a scan of 1,200 megapixels gave %v", err)
	}
}

func TestTheFilesOfArchivesAndPhonesOpen(t *testing.T) {
	const set = "../../../shared/data/image-files/labels.csv"
	if _, err := os.Stat(set); err != nil {
		t.Skip("the image-files set is not here")
	}
	items, err := dataset.Read([]string{set}, dataset.Options{Label: "pages"})
	if err != nil || len(items) < 52 {
		t.Fatalf("%d files: %v", len(items), err)
	}
	for _, item := range items {
		var sizes []string
		for page, err := range Pages(item.Path) {
			if err != nil {
				t.Fatalf("%s: %v", item.Path, err)
			}
			sizes = append(sizes, fmt.Sprint(page.W, page.H))
		}
		if strconv.Itoa(len(sizes)) != item.Label || sizes[0] != item.Columns["width"]+" "+item.Columns["height"] {
			t.Errorf("%s has pages of %q, and should have %v", item.Path, sizes, item.Columns)
		}
	}
}

// FuzzDecode covers our own reading of headers. The formats that run in wasm are too slow for it.
func FuzzDecode(f *testing.F) {
	for _, path := range samples(f) {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if format := scan.Sniff(data); format == scan.PDF || format == scan.HEIC || format == scan.JPEG2000 {
			return
		}
		pages, err := decodeAll(data)
		if err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Fatal(err)
		}
		for _, page := range pages {
			if page.W < 1 || page.H < 1 || len(page.Pix) != page.W*page.H {
				t.Fatalf("%d pixels for %d × %d", len(page.Pix), page.W, page.H)
			}
		}
	})
}
