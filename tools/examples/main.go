// Command examples writes the site's synthetic example pages and words into a folder.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/synth"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: examples DIR")
	}
	a, b, c := synth.NewHand(synth.Latin, 1), synth.NewHand(synth.Latin, 2), synth.NewHand(synth.Latin, 3)
	arabic, large := synth.NewHand(synth.Arabic, 3), synth.NewHand(synth.Arabic, 3)
	large.Size, large.Pen.Radius = 2*large.Size, 2*large.Pen.Radius
	page := func(h *synth.Hand, seed uint64) *raster.Gray { return h.Page(1100, 760, seed).Image }
	for name, picture := range map[string]*raster.Gray{
		"a-1": page(a, 1), "a-2": page(a, 2),
		"b-1": page(b, 3), "b-2": page(b, 4), "b-3": page(b, 5),
		"c-1": page(c, 6), "c-2": page(c, 7),
		"arabic": arabic.Page(1100, 1000, 8).Image,
		"word":   large.Image("بغداد", 9),
		"amount": large.Image("فقط ثلاثة آلاف وخمسمائة وعشرون ريالا لا غير", 10),
	} {
		var file bytes.Buffer
		encoder := png.Encoder{CompressionLevel: png.BestCompression}
		if err := encoder.Encode(&file, fourGreys(picture)); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(os.Args[1], "synthetic-"+name+".png"), file.Bytes(), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// fourGreys keeps the files small, since some are fetched before the first answer.
func fourGreys(g *raster.Gray) image.Image {
	picture := image.NewPaletted(g.Bounds(), color.Palette{color.Gray{0}, color.Gray{85}, color.Gray{170}, color.Gray{255}})
	for i, v := range g.Pix {
		picture.Pix[i] = uint8((int(v) + 42) / 85)
	}
	return picture
}
