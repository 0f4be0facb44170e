package feature

import (
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

func TestColumnsCountPairsButNotBarePaper(t *testing.T) {
	a := Codes{Count: 2, Blank: 1, Pix: []uint16{0, 0, 1, 1, 1}}
	b := Codes{Count: 3, Blank: 2, Pix: []uint16{1, 1, 0, 2, 2}}
	stagetest.Near(t, "columns", crossCounts(a, b).Data, []float32{0, 2, 0, 1, 0, 0}, 0)
	alone := Codes{Count: 3, Blank: 2, Pix: []uint16{2, 2, 2, 2, 1, 2, 0, 1, 2, 1}}
	stagetest.Near(t, "one scale", alone.counts(), []float32{1, 3, 0}, 0)
}

func TestColumnHistogramsIgnoreMargins(t *testing.T) {
	tight := scribble(t).Crop(image.Rect(-16, -16, 128, 96))
	for length, apply := range map[int]func(stage.Image) (stage.Vector, error){
		59 * 15: (&lbp{Points: []int{8, 4}, Radii: []float64{2, 16}, Uniform: true}).Apply,
		256:     (&lbp{Points: []int{8}, Radii: []float64{1}}).Apply,
		3 * 484: (&obif{Scales: []float64{1, 2, 4}, Epsilon: 0.02}).Apply,
	} {
		want, err := apply(stage.Image{Gray: tight})
		if err != nil || len(want) != length {
			t.Fatalf("%d values, want %d: %v", len(want), length, err)
		}
		got, _ := apply(stage.Image{Gray: tight.Crop(tight.Bounds().Inset(-21))})
		stagetest.Near(t, "with a margin", got, want, 3e-4)
	}
}

func TestGraphemesAreCutAtThinLowPoints(t *testing.T) {
	// Three teeth on a base line, and a dot. The second gap is filled too deep to cut.
	g := blots(100, 50,
		image.Rect(10, 37, 73, 40), image.Rect(10, 10, 13, 40), image.Rect(40, 10, 43, 40), image.Rect(70, 10, 73, 40),
		image.Rect(43, 30, 70, 40), image.Rect(90, 5, 93, 8),
	)
	var got []image.Rectangle
	for _, piece := range Graphemes(g) {
		got = append(got, piece.Bounds)
	}
	if want := []image.Rectangle{image.Rect(10, 10, 26, 40), image.Rect(27, 10, 73, 40)}; !slices.Equal(got, want) {
		t.Fatalf("pieces %v, want %v", got, want)
	}
	small, _ := (&graphemes{Size: 8}).Apply(stage.Image{Gray: g})
	large, _ := (&graphemes{Size: 8}).Apply(stage.Image{Gray: g.Scale(2).Binarise()})
	stagetest.Near(t, "at twice the size", large.Data, small.Data, 0.05)
}

func TestSIFTIsTheSameInBands(t *testing.T) {
	g := scribble(t)
	tall := &raster.Gray{W: g.W, H: 4 * g.H, Pix: slices.Repeat(g.Pix, 4)}
	s := SIFTStage().New().(*SIFT)
	_, whole := s.Describe(tall)
	_, banded := s.describeInBands(tall, 1)
	if whole.Rows == 0 || banded.Rows != whole.Rows {
		t.Fatalf("%d keypoints in bands, and %d in one", banded.Rows, whole.Rows)
	}
	for i := range whole.Rows {
		if d := slices.Min(kernel.Distances(whole.Row(i), banded)); d > 1e-6 {
			t.Errorf("descriptor %d has moved by %g", i, d)
		}
	}
}

func TestSURFHessianIsThatOfItsBoxes(t *testing.T) {
	g := noiseImage()
	box := func(x0, y0, x1, y1 int) (sum float32) {
		for _, v := range g.Crop(image.Rect(x0, y0, x1+1, y1+1)).Darkness().Pix {
			sum += v / 81
		}
		return sum
	}
	var want []float32
	for y := 0; y < g.H; y += 2 {
		for x := 0; x < g.W; x += 2 {
			xx := box(x-4, y-2, x-2, y+2) - 2*box(x-1, y-2, x+1, y+2) + box(x+2, y-2, x+4, y+2)
			yy := box(x-2, y-4, x+2, y-2) - 2*box(x-2, y-1, x+2, y+1) + box(x-2, y+2, x+2, y+4)
			xy := box(x-3, y-3, x-1, y-1) + box(x+1, y+1, x+3, y+3) - box(x+1, y-3, x+3, y-1) - box(x-3, y+1, x-1, y+3)
			want = append(want, xx*yy-0.81*xy*xy)
		}
	}
	stagetest.Near(t, "determinants", newIntegral(g, 9).determinants(3, 2).Pix, want, 1e-6)
}

func TestSURFFindsABlobAndItsGrowth(t *testing.T) {
	var scales []float32
	for _, sigma := range []float64{4, 8} {
		blob := raster.NewPlane(120, 100)
		for i := range blob.Pix {
			d := math.Hypot(float64(i%120)+0.5-61, float64(i/120)+0.5-48) / sigma
			blob.Pix[i] = float32(math.Exp(-d * d / 2))
		}
		points, _ := (&SURF{Octaves: 3, Step: 1, Threshold: 0.005}).Describe(blob.Gray())
		if len(points) == 0 {
			t.Fatalf("a blob of σ %g is not found", sigma)
		}
		stagetest.Near(t, "place", []float32{points[0].X, points[0].Y}, []float32{61, 48}, 0.3)
		scales = append(scales, points[0].Scale)
	}
	stagetest.Near(t, "growth", []float32{scales[1] / scales[0]}, []float32{2}, 0.25)
}

func TestSURFTurnsWithThePageUnlessUpright(t *testing.T) {
	g := scribble(t)
	for _, upright := range []bool{false, true} {
		s := &SURF{Octaves: 1, Step: 1, Threshold: 0.002, Upright: upright}
		_, straight := s.Describe(g)
		_, turned := s.Describe(g.Turn(1))
		same := 0
		for i := range straight.Rows {
			if slices.Min(kernel.Distances(straight.Row(i), turned)) < 0.01 {
				same++
			}
		}
		if straight.Rows < 10 || upright && same > 0 || !upright && 10*same < 9*straight.Rows {
			t.Errorf("upright %v: %d of %d descriptors are unchanged", upright, same, straight.Rows)
		}
	}
}

func TestBagOfWordsCountsEachCluster(t *testing.T) {
	// Three points hold a sixth, a third and a half of the descriptors.
	set := stage.Descriptors{Matrix: kernel.NewMatrix(600, 2)}
	for i := range set.Rows {
		copy(set.Row(i), []float32{[]float32{0, 10, 10, 20, 20, 20}[i%6], 1})
	}
	for _, method := range []string{"k-means", "kohonen"} {
		s := &bagOfWords{Words: 9, Books: 2, Method: method, Samples: 600}
		stagetest.Fit(t, s, stage.DataOf([]string{"a"}, []stage.Sample{{Value: set}}, 1))
		got, err := s.Apply(set)
		if err != nil {
			t.Fatal(err)
		}
		got = slices.DeleteFunc(got, func(share float32) bool { return share == 0 })
		slices.Sort(got)
		kernel.Scale(got, 12)
		stagetest.Near(t, method, got, []float32{1, 1, 2, 2, 3, 3}, 1e-5)
	}
}

func TestVLADSumsTheDifferencesFromEachCentre(t *testing.T) {
	s, set := &vlad{Count: 2}, stage.Descriptors{Matrix: kernel.Stack([][]float32{{1, 2}, {0, 1}, {9, 12}})}
	stagetest.Fit(t, s, stage.DataOf([]string{"a"}, []stage.Sample{{Value: set}}, 1))
	s.Centres = kernel.Stack([][]float32{{0, 0}, {10, 10}})
	got, _ := s.Apply(set)
	stagetest.Near(t, "sums", got, []float32{1, 3, -1, 2}, 0)
}

func TestSurroundingsAreCropsOfTheImage(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		g := raster.NewPaper(rapid.IntRange(1, 30).Draw(r, "w"), rapid.IntRange(1, 40).Draw(r, "h"))
		for _, at := range rapid.SliceOfN(rapid.IntRange(0, len(g.Pix)-1), 0, 60).Draw(r, "ink") {
			g.Pix[at] = uint8(at)
		}
		margin, rows := rapid.IntRange(1, 5).Draw(r, "margin"), 0
		for y, around := range surroundings(g, margin) {
			if want := g.Crop(image.Rect(0, rows, g.W, rows+1).Inset(-margin)).Darkness(); y != rows || !slices.Equal(around.Pix, want.Pix) {
				r.Fatalf("row %d is %v, want %v", y, around, want)
			}
			rows++
		}
		if rows != g.H {
			r.Fatalf("%d rows of %d", rows, g.H)
		}
	})
}

func TestInkedSpansHoldAllWithinTheMarginOfInk(t *testing.T) {
	inked := inkedSpans(blots(270, 9, image.Rect(62, 2, 63, 3), image.Rect(269, 8, 270, 9)), 2)
	for y := range 9 {
		want := [][2]int{{0, 128}}
		if y > 4 {
			want = [][2]int{{192, 270}}[:min(1, y-5)]
		}
		if got := inked(y); !slices.Equal(got, want) {
			t.Errorf("row %d has %v, want %v", y, got, want)
		}
	}
}

func TestCodesCountTowardsTheLimitsOnMemory(t *testing.T) {
	if size := stage.Bytes(stage.Parts{LBP(raster.NewPaper(100, 100), 8, 1)}); size < 20_000 {
		t.Errorf("10,000 codes are taken for %d bytes", size)
	}
}

func TestAnyImageGivesNumbersOrNoWriting(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		g := raster.NewPaper(rapid.IntRange(1, 60).Draw(r, "w"), rapid.IntRange(1, 60).Draw(r, "h"))
		for _, seed := range rapid.SliceOfN(rapid.IntRange(0, len(g.Pix)-1), 0, 30).Draw(r, "ink") {
			g.Pix[seed] = raster.Ink
		}
		g = g.Darkest(rapid.IntRange(0, 9).Draw(r, "pen"))
		for _, d := range []stage.Definition{LBPStage(), OBIFStage(), GaborStage(), GraphemesStage(), SIFTStage(), SURFStage()} {
			out, err := d.Apply(d.New(), stage.Image{Gray: g})
			if errors.Is(err, stage.ErrNoWriting) {
				continue
			}
			values, _ := out.(stage.Vector)
			if set, ok := out.(stage.Descriptors); ok {
				values = set.Data
			}
			if err != nil || len(values) == 0 || !(kernel.Dot(values, values) < math.MaxFloat32) {
				r.Fatalf("%s gives %v, %v", d.Name, values, err)
			}
		}
	})
}
