package main

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"os"

	"github.com/ductus-project/ductus/core/gallery"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/bench/must"
	"github.com/ductus-project/ductus/tools/store"
	"github.com/ductus-project/ductus/tools/synth"
)

func writing(seed int) *raster.Gray {
	return synth.NewHand(synth.Latin, uint64(seed)).Page(1200, 800, uint64(seed)).Image
}

func asJPEG(page *raster.Gray) []byte {
	var file bytes.Buffer
	must.Do(jpeg.Encode(&file, page.Image(), nil))
	return file.Bytes()
}

func save(path string, content []byte) string {
	must.Do(os.WriteFile(path, content, 0o666))
	return path
}

// sheet fills a large page with writing of the size that it has at 600 dpi.
func sheet(w, h int) string {
	tile, page := writing(1).Scale(3), raster.NewGray(w, h)
	for y := range h {
		for x := 0; x < w; x += tile.W {
			copy(page.Row(y)[x:], tile.Row(y%tile.H))
		}
	}
	return save(fmt.Sprintf("sheet-%d.jpg", w), asJPEG(page))
}

// book writes a PDF in which each page has its own copy of a scan.
func book(pages int, scan []byte) string {
	file := []byte("%PDF-1.4\n")
	table := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", 4+2*pages)
	count := 0
	object := func(format string, args ...any) {
		count++
		table = fmt.Appendf(table, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", count, fmt.Sprintf(format, args...))
	}
	var kids []byte
	for i := range pages {
		kids = fmt.Appendf(kids, "%d 0 R ", 4+2*i)
	}
	const content = "600 0 0 400 0 0 cm /I Do"
	object("<</Type/Catalog/Pages 2 0 R>>")
	object("<</Type/Pages/Kids[%s]/Count %d>>", kids, pages)
	object("<</Length %d>>\nstream\n%s\nendstream", len(content), content)
	for range pages {
		object("<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 400]/Contents 3 0 R/Resources<</XObject<</I %d 0 R>>>>>>", count+2)
		object("<</Subtype/Image/Width 1200/Height 800/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode/Length %d>>\nstream\n%s\nendstream", len(scan), scan)
	}
	table = fmt.Appendf(table, "trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", count+1, len(file))
	return save(fmt.Sprintf("book-%d.pdf", pages), append(file, table...))
}

// archive writes a gallery of the pages of a small one, each many times with its vector disturbed.
func archive(pages int, small string) string {
	from := must.Get(store.OpenGallery(small))
	defer from.Close()
	path := fmt.Sprintf("archive-%d.ductus", pages)
	must.Do(store.UpdateGallery(path, func(g *gallery.Gallery) error {
		for i := range pages {
			page := *from.Pages()[i%len(from.Pages())]
			sample := must.Get(page.LoadSample())
			for j := range sample.Vector {
				sample.Vector[j] *= float32(1 + (i+1)*(j+1)%10007%3)
			}
			page.ID, page.Writer = fmt.Sprintf("%032x", i), fmt.Sprint("writer ", i/2)
			must.Do(page.Describe(page.Model, sample))
			must.Get(g.Add(&page))
		}
		return nil
	}))
	return path
}

// sparse makes a file that claims a size without taking it.
func sparse(path string, start []byte, size int64) string {
	must.Do(os.Truncate(save(path, start), size))
	return path
}

func megabytes(path string) float64 { return float64(must.Get(os.Stat(path)).Size()) / 1e6 }
