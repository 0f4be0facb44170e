package raster

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/draw"
)

// eachImage runs a check on seeded random images of many sizes.
func eachImage(check func(g *Gray)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		g := NewGray(1+rng.IntN(150), 1+rng.IntN([]int{40, 300}[min(1, i/36)]))
		for i := range g.Pix {
			g.Pix[i] = uint8(rng.Uint32())
		}
		check(g)
	}
}

func picture(rows ...string) *Gray {
	g := NewPaper(len(rows[0]), len(rows))
	for y, row := range rows {
		for x := range row {
			if row[x] == '#' {
				g.Row(y)[x] = Ink
			}
		}
	}
	return g
}

func assertPixels(t *testing.T, name string, got *Gray, tolerance float64, want func(x, y int) float64) {
	t.Helper()
	for i, v := range got.Pix {
		if w := want(i%got.W, i/got.W); math.Abs(float64(v)-w) > tolerance {
			t.Fatalf("%s of %d×%d: pixel (%d, %d) is %d, want %.1f", name, got.W, got.H, i%got.W, i/got.W, v, w)
		}
	}
}

func TestTurnsMovePixelsWhereGeometrySays(t *testing.T) {
	eachImage(func(g *Gray) {
		assertPixels(t, "Transpose", g.Transpose(), 0, func(x, y int) float64 { return float64(g.At(y, x)) })
		assertPixels(t, "Turn(1)", g.Turn(1), 0, func(x, y int) float64 { return float64(g.At(y, g.H-1-x)) })
		assertPixels(t, "Turn(2)", g.Turn(2), 0, func(x, y int) float64 { return float64(g.At(g.W-1-x, g.H-1-y)) })
		assertPixels(t, "Turn(-1)", g.Turn(-1), 0, func(x, y int) float64 { return float64(g.At(g.W-1-y, x)) })
		assertPixels(t, "Rotate", g.Rotate(math.Pi/2), 2, func(x, y int) float64 { return float64(g.At(y, g.H-1-x)) })
		assertPixels(t, "Invert", g.Invert(), 0, func(x, y int) float64 { return 255 - float64(g.At(x, y)) })
	})
}

func TestResizeAgreesWithTheImageLibrary(t *testing.T) {
	eachImage(func(g *Gray) {
		for _, factor := range []float64{0.13, 0.5, 0.9, 2.3} {
			got := g.Scale(factor)
			want := image.NewGray(got.Bounds())
			draw.BiLinear.Scale(want, want.Rect, g.Image(), g.Bounds(), draw.Src, nil)
			assertPixels(t, "Scale", got, 3, func(x, y int) float64 { return float64(want.GrayAt(x, y).Y) })
		}
	})
}

func TestFiltersMatchTheirDefinitions(t *testing.T) {
	weights := Gaussian(1)
	eachImage(func(g *Gray) {
		at := func(x, y int) float64 { return float64(g.At(min(max(x, 0), g.W-1), min(max(y, 0), g.H-1))) }
		blurred := func(x, y int) (sum float64) {
			for i := range 49 {
				sum += float64(weights[i%7]*weights[i/7]) * at(x+i%7-3, y+i/7-3)
			}
			return sum
		}
		assertPixels(t, "Gray.Blur", g.Blur(1), 3, blurred)
		assertPixels(t, "Plane.Blur", g.Darkness().Blur(1).Gray(), 0.51, blurred)
		assertPixels(t, "Darkest", g.Darkest(2), 0, func(x, y int) float64 {
			darkest := 255.0
			for i := range 25 {
				darkest = min(darkest, at(x+i%5-2, y+i/5-2))
			}
			return darkest
		})
	})
}

func TestOtsuMinimisesTheVarianceWithinClasses(t *testing.T) {
	eachImage(func(g *Gray) {
		h := g.Histogram()
		within := func(level int) (sum float64) {
			_, dark := h.Mean(0, level)
			_, light := h.Mean(level+1, 255)
			for v, count := range h {
				mean := dark
				if v > level {
					mean = light
				}
				sum += float64(count) * (float64(v) - mean) * (float64(v) - mean)
			}
			return sum
		}
		found := within(int(h.Otsu()))
		for level := range 255 {
			if within(level) < found-1e-6 {
				t.Fatalf("level %d splits better than %d", level, h.Otsu())
			}
		}
	})
}

func TestDividingByTheLightRemovesAShadow(t *testing.T) {
	g := NewGray(400, 200)
	for i := range g.Pix {
		g.Pix[i] = uint8(120 + i%400/4)
		if i%400%50 == 25 {
			g.Pix[i] /= 4
		}
	}
	assertPixels(t, "Divide", g.Divide(g.PaperLight(8)), 16, func(x, _ int) float64 {
		if x%50 == 25 {
			return 255.0 / 4
		}
		return 255
	})
}

// floodCount counts the components by filling each in turn.
func floodCount(ink *Gray) (count int) {
	g := ink.Clone()
	var fill func(x, y int)
	fill = func(x, y int) {
		if g.At(x, y) == Ink {
			g.Row(y)[x] = Paper
			for i := range 9 {
				fill(x+i%3-1, y+i/3-1)
			}
		}
	}
	for i := bytes.IndexByte(g.Pix, Ink); i >= 0; i = bytes.IndexByte(g.Pix, Ink) {
		fill(i%g.W, i/g.W)
		count++
	}
	return count
}

func TestComponentsContoursAndThinningKeepTheInksShape(t *testing.T) {
	eachImage(func(g *Gray) {
		ink := g.Threshold(100)
		components, repainted := ink.Components(), NewPaper(g.W, g.H)
		for _, c := range components {
			repainted.Paint(c.Runs, Ink)
		}
		if len(components) != floodCount(ink) || !slices.Equal(repainted.Pix, ink.Pix) {
			t.Fatalf("%d components do not make up the %d of the image", len(components), floodCount(ink))
		}
		if thin := floodCount(ink.Thin()); thin != len(components) {
			t.Fatalf("thinning left %d of %d components", thin, len(components))
		}
		edge := NewPaper(g.W, g.H)
		for _, contour := range ink.Contours() {
			for _, p := range contour {
				edge.Row(p.Y)[p.X] = Ink
			}
		}
		assertPixels(t, "Contours", edge, 0, func(x, y int) float64 {
			if ink.At(x, y) == Ink && max(ink.At(x-1, y), ink.At(x+1, y), ink.At(x, y-1), ink.At(x, y+1)) == Paper {
				return Ink
			}
			return Paper
		})
	})
}

func TestThinningFindsTheMiddleOfABar(t *testing.T) {
	got := picture("#########", "#########", "#########").Thin()
	if want := picture(".........", ".#######.", "........."); !slices.Equal(got.Pix, want.Pix) {
		t.Fatalf("got %v, want %v", got.Pix, want.Pix)
	}
}

func TestRunsAreTheInkWholeAndInOrder(t *testing.T) {
	eachImage(func(g *Gray) {
		for _, level := range []uint8{0, 100, 255} {
			var want []Run
			for i, v := range g.Pix {
				if x, y := int32(i%g.W), int32(i/g.W); v <= level && x > 0 && g.Pix[i-1] <= level {
					want[len(want)-1].Right++
				} else if v <= level {
					want = append(want, Run{y, x, x + 1})
				}
			}
			if got := g.RunsUpTo(level); !slices.Equal(got, want) {
				t.Fatalf("%d×%d up to %d: %v, want %v", g.W, g.H, level, got, want)
			}
		}
	})
}

func TestALargeImagesHistogramIsAFairSample(t *testing.T) {
	for _, w := range []int{1000, 1024, 1152} {
		g := NewPaper(w, 1100)
		for y := range g.H {
			clear(g.Row(y)[:w/4])
		}
		if h := g.Histogram(); math.Abs(float64(h[Paper])/float64(h[Ink])-3) > 0.1 {
			t.Errorf("width %d: %d of ink and %d of paper, want 1 to 3", w, h[Ink], h[Paper])
		}
	}
}

func TestGrowingPicksFromADisc(t *testing.T) {
	eachImage(func(g *Gray) {
		for _, radius := range []int{-2, 1, 3} {
			assertPixels(t, "Grow", g.Grow(float64(radius)), 0, func(x, y int) float64 {
				var disc []uint8
				for i := range 49 {
					if dx, dy := i%7-3, i/7-3; dx*dx+dy*dy <= radius*radius {
						disc = append(disc, g.At(x+dx, y+dy))
					}
				}
				if radius < 0 {
					return float64(slices.Max(disc))
				}
				return float64(slices.Min(disc))
			})
		}
	})
}

func TestOneGreyPixelMakesAnImageNotBinary(t *testing.T) {
	eachImage(func(g *Gray) {
		ink := g.Threshold(127)
		was := ink.IsBinary()
		if ink.Pix[len(ink.Pix)*int(g.Pix[0])/256] = 1 + g.Pix[len(g.Pix)-1]%254; !was || ink.IsBinary() {
			t.Fatalf("%d×%d: binary before is %t, and after %t", g.W, g.H, was, ink.IsBinary())
		}
	})
}
