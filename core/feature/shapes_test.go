package feature

import (
	_ "embed"
	"image"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

// wordTables holds an image of noise, its LPQ codes from NumPy's FFT, its cells from
// scikit-image's HOG, and polynomials and moments from SciPy's special functions.
//
//go:embed testdata/words.json
var wordTables []byte

func wordReference() (map[string]kernel.Matrix, *raster.Gray) {
	tables := stagetest.Tables(wordTables)
	g := raster.NewGray(tables["image"].Cols, tables["image"].Rows)
	for i, level := range tables["image"].Data {
		g.Pix[i] = uint8(level)
	}
	return tables, g
}

func imageData(images ...*raster.Gray) *stage.Data {
	var samples []stage.Sample
	for i, g := range images {
		samples = append(samples, stage.Sample{Value: stage.Image{Gray: g}, Page: i})
	}
	return stage.DataOf([]string{""}, samples, 1)
}

// blots draws boxes of ink.
func blots(w, h int, boxes ...image.Rectangle) *raster.Gray {
	g := raster.NewPaper(w, h)
	for _, box := range boxes {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			clear(g.Row(y)[box.Min.X:box.Max.X])
		}
	}
	return g
}

func TestLPQAgreesWithNumPy(t *testing.T) {
	want, g := wordReference()
	var got []float32
	for _, code := range LPQ(5).Signs(g).Pix {
		got = append(got, float32(code))
	}
	stagetest.Near(t, "codes", got, want["lpq"].Data, 0)
}

func TestHOGAgreesWithScikitImage(t *testing.T) {
	want, g := wordReference()
	got, _ := (&hog{Across: 3, Down: 2, Bins: 9}).Apply(stage.Image{Gray: g})
	stagetest.Near(t, "cells", got, want["hog"].Data, 1e-5)
}

func TestMomentsAgreeWithSciPy(t *testing.T) {
	want, g := wordReference()
	stagetest.Near(t, "chebyshev", Chebyshev(5, 12).Data, want["chebyshev"].Data, 1e-5)
	stagetest.Near(t, "legendre", Legendre(5, 12).Data, want["legendre"].Data, 1e-5)
	stagetest.Near(t, "krawtchouk", Krawtchouk(5, 12).Data, want["krawtchouk"].Data, 1e-5)
	stagetest.Near(t, "zernike", Zernike(g, 6), want["zernike"].Data, 1e-5)
}

func TestDiscretePolynomialsStayOrthonormal(t *testing.T) {
	for _, basis := range []func(int, int) kernel.Matrix{Chebyshev, Krawtchouk} {
		for _, n := range []int{128, 2048} {
			table, identity := basis(65, n), kernel.NewMatrix(65, 65)
			for i := range 65 {
				identity.Row(i)[i] = 1
			}
			stagetest.Near(t, "products", kernel.MatMulT(table, table).Data, identity.Data, 1e-4)
		}
	}
}

func TestLearntFiltersAreUncorrelatedAndBlindToFlatGrey(t *testing.T) {
	g := blots(60, 40, image.Rect(5, 5, 30, 9), image.Rect(40, 3, 44, 35), image.Rect(10, 20, 25, 33)).Rotate(0.3).Blur(1)
	ica, pca, phase := &bsif{Size: 5, Filters: 6, Method: "ica"}, &bsif{Size: 5, Filters: 6, Method: "pca"}, &lpq{Size: 5, Decorrelate: true}
	for s, bank := range map[stagetest.Learner]*kernel.Matrix{ica: &ica.Bank, pca: &pca.Bank, phase: &phase.Bank} {
		stagetest.Fit(t, s, imageData(g))
		patches, _ := samplePatches(imageData(g), 5, false)
		patches.Centre()
		responses := unitBank(kernel.MatMulT(*bank, patches))
		for i, c := range kernel.MatMulT(responses, responses).Data {
			if i%(bank.Rows+1) != 0 && max(c, -c) > 0.01 {
				t.Errorf("%T: two responses have a correlation of %v", s, c)
			}
		}
		if code := slices.Max(Bank(*bank).Signs(raster.NewGray(9, 9)).Pix); code != 0 {
			t.Errorf("%T: solid ink sets %d bits", s, bits.OnesCount16(code))
		}
	}
}

func TestPyramidsHaveTheThesisBlockCounts(t *testing.T) {
	for s, want := range map[pyramid]int{{"gfipml", 3}: 20, {"pml", 4}: 30, {"ml", 4}: 30, {"ml", 1}: 1} {
		images, _ := (&scales{Count: 4}).Apply(stage.Image{Gray: raster.NewPaper(64, 48)})
		if blocks, err := s.Apply(images); len(blocks) != want {
			t.Errorf("%v has %d blocks (%v), want %d", s, len(blocks), err, want)
		}
	}
	codes := Codes{W: 4, H: 2, Count: 2, Pix: []uint16{0, 1, 1, 1, 0, 0, 1, 0}}
	got, _ := (&codePyramid{"ml", 2}).Apply(stage.Many[Codes]{codes})
	stagetest.Near(t, "shares", slices.Concat(got...), []float32{.5, .5, 0, 1, 1, 0, .5, .5, .5, .5}, 0)
}

func TestGridCoversEachPixelOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 20)
		w, h := size.Draw(t, "w"), size.Draw(t, "h")
		covered := make([]int, w*h)
		for _, block := range grid(w, h, size.Draw(t, "across"), size.Draw(t, "down")) {
			for i := range covered {
				if image.Pt(i%w, i/w).In(block) {
					covered[i]++
				}
			}
		}
		if slices.Min(covered) != 1 || slices.Max(covered) != 1 {
			t.Fatalf("covered = %v", covered)
		}
	})
}

func TestOutlineStatisticsOfARingAndADot(t *testing.T) {
	g := blots(40, 20, image.Rect(2, 2, 18, 4), image.Rect(2, 16, 18, 18), image.Rect(2, 2, 4, 18), image.Rect(16, 2, 18, 18), image.Rect(32, 8, 36, 12))
	v, _ := (&outlineStatistics{Across: 1, Down: 1}).Apply(stage.Image{Gray: g})
	squared := func(i int) float32 { return v[i] * v[i] }
	stagetest.Near(t, "ink, loops and dots", []float32{squared(zoneInk), squared(zoneLoop), squared(zoneDot)}, []float32{(112 + 16) / 8, 8, 8}, 1e-3)
	// The left strip has 4 empty columns, 4 of one stroke and 12 of two; the right has 4 of the dot.
	stagetest.Near(t, "profiles", v[zoneValues:], []float32{.28, .28, 1.4, .88, .88, .2}, 1e-5)
}

func TestTiedRanksAgreeWithSciPy(t *testing.T) {
	stagetest.Near(t, "ranks", tiedRanks([]float32{0, 2, 3, 2, 0, 0, 9}), []float32{2, 4.5, 6, 4.5, 2, 2, 7}, 0)
}

func TestBlocksReachBothEdges(t *testing.T) {
	codes := Codes{W: 7, H: 2, Count: 2, Pix: []uint16{1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1}}
	got, _ := (&blockHistograms{Size: 2, Step: 3}).Apply(codes)
	stagetest.Near(t, "shares", slices.Concat(got...), []float32{.75, .25, 1, 0, .5, .5}, 0)
}

func TestOneSideTurnsAllImagesOneWay(t *testing.T) {
	var letters, mixed []*raster.Gray
	for i := range 12 {
		letters = append(letters, blots(32, 48, image.Rect(4+i%3, 5, 9+i%3, 42), image.Rect(6, 36+i%4, 22+i%5, 42)))
		mixed = append(mixed, []*raster.Gray{letters[i], letters[i].Mirror()}[i%2])
	}
	s := &oneSide{}
	stagetest.Fit(t, s, imageData(mixed...))
	upright := 0
	for i, g := range mixed {
		if got, _ := s.Apply(stage.Image{Gray: g}); slices.Equal(got.Pix, letters[i].Pix) {
			upright++
		}
	}
	if upright%len(mixed) != 0 {
		t.Errorf("%d of %d face one way", upright, len(mixed))
	}
}
