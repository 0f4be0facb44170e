package align

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

const triangle = "version: 1\nn_points: 3\n{\n1 2\n3.5 -4\n5 6e1\n}\n"

func TestPTSAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{triangle, "\ufeff" + strings.ReplaceAll(triangle, "\n", "\r\n"), strings.ReplaceAll(triangle, " ", " \t ")} {
		if got, err := parsePTS([]byte(text)); !slices.Equal(got, shape{1 + 2i, 3.5 - 4i, 5 + 60i}) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, change := range [][2]string{{"}", ""}, {": 3", ": 4"}, {"3.5", "3,5"}, {"3.5", "NaN"}} {
		if got, err := parsePTS([]byte(strings.Replace(triangle, change[0], change[1], 1))); err == nil {
			t.Errorf("with %q for %q it gives %v", change[1], change[0], got)
		}
	}
}

func FuzzPTS(f *testing.F) {
	f.Add([]byte(triangle))
	f.Fuzz(func(t *testing.T, file []byte) {
		if points, err := parsePTS(file); err == nil && cmplx.IsNaN(points.around(points.upright()).at(1, 1)) {
			t.Errorf("%v has no window", points)
		}
	})
}

// bar draws a black bar of 16×64 pixels, turned by an angle, and gives its corners.
func bar(radians float64) marked {
	turn := cmplx.Rect(1, radians)
	w := window{50 + 50i, 8 * turn, 32i * turn}
	g := raster.NewPaper(100, 100)
	for i := range g.Pix {
		if u, v := w.locate(complex(float64(i%100), float64(i/100))); max(u, -u, v, -v) < 1 {
			g.Pix[i] = raster.Ink
		}
	}
	return marked{g, shape{w.at(-1, -1), w.at(1, -1), w.at(1, 1), w.at(-1, 1)}}
}

func TestWindowAroundTheCornersHoldsJustTheBar(t *testing.T) {
	for _, radians := range []float64{-1.2, 0, 0.5} {
		m := bar(radians)
		w := m.points.around(m.points.upright())
		got := []float32{float32(cmplx.Phase(w.right)), float32(cmplx.Abs(w.right)), float32(cmplx.Abs(w.down))}
		stagetest.Near(t, "angle and half sides", got, []float32{float32(radians), 8, 32}, 1e-5)
		if lightest := slices.Max(w.grown(0.8, 0.9).cut(m.image, 8, 16).Pix); lightest != raster.Ink {
			t.Errorf("turned by %v, the window holds a pixel of level %d", radians, lightest)
		}
	}
}

func TestLearntLandmarksSetABarUpright(t *testing.T) {
	m := bar(0.2)
	data := stage.DataOf([]string{""}, []stage.Sample{{Value: stage.Image{Gray: m.image}}}, 1)
	data.Truth = func(int, string) ([]byte, error) {
		text := "n_points: 4 {"
		for _, p := range m.points {
			text += fmt.Sprintln(real(p), imag(p))
		}
		return []byte(text + "}"), nil
	}
	learner, aligner := &landmarks{Channels: 4, Hidden: 64, Steps: 60, Turn: 45, Margin: 1.2}, &align{Width: 16, Height: 32, Margin: 1}
	stagetest.Fit(t, learner, data)
	if ok, _ := aligner.Borrow(learner, ""); !ok || aligner.Check() != nil {
		t.Fatal("align does not take the weights")
	}
	for _, radians := range []float64{-0.5, 0.5} {
		m := bar(radians)
		got, err := aligner.Apply(stage.Image{Gray: m.image.Crop(m.image.InkBounds().Inset(-5))})
		if found := math.Atan2(float64(got.Frame.Step.Y), float64(got.Frame.Step.X+1)); err != nil || math.Abs(found-radians) > 0.3 {
			t.Errorf("a bar turned by %v is taken as turned by %.2f (%v)", radians, found, err)
		}
	}
}

// BenchmarkEarsKeptOut trains as the ear-landmarks recipe does, without every fourth
// ear. Errors are in percent of the diagonal of the landmarks' box, over views like
// those of training, beside those of always answering with the mean shape.
func BenchmarkEarsKeptOut(b *testing.B) {
	var seen, unseen []marked
	for i, m := range readEars(b) {
		if i%4 == 3 {
			unseen = append(unseen, m)
		} else {
			seen = append(seen, m)
		}
	}
	s := &landmarks{Channels: 8, Hidden: 96, Steps: 600, Turn: 45, Margin: 1.2, Mirror: true}
	for b.Loop() {
		if err := s.learn(seen, stage.DataOf(nil, nil, 1)); err != nil || s.Check() != nil {
			b.Fatal(err)
		}
	}
	const views = 100
	rng, mean := rand.New(rand.NewPCG(1, 1)), make(shape, len(seen[0].points))
	for _, m := range slices.Repeat(seen, views) {
		w := s.view(m, rng)
		for i, p := range m.points {
			mean[i] += complex(w.locate(p)) / complex(float64(views*len(seen)), 0)
		}
	}
	var ours, plain, degrees float64
	for _, m := range slices.Repeat(unseen, views) {
		w, box := s.view(m, rng), m.points.around(m.points.upright())
		found, _ := s.finder.find(m.image, w)
		share := 100 / (2 * cmplx.Abs(box.right+box.down)) / float64(len(mean)*views*len(unseen))
		for i, p := range m.points {
			ours, plain = ours+share*cmplx.Abs(found[i]-p), plain+share*cmplx.Abs(w.at(real(mean[i]), imag(mean[i]))-p)
		}
		turn := found.upright() / m.points.upright()
		degrees += math.Abs(cmplx.Phase(turn*turn)) * 90 / math.Pi / float64(views*len(unseen))
	}
	b.ReportMetric(ours, "%error")
	b.ReportMetric(plain, "%error-of-mean-shape")
	b.ReportMetric(degrees, "degrees-off")
}

func readEars(b *testing.B) (ears []marked) {
	const set = "../../../shared/data/ear-landmarks"
	names, _ := filepath.Glob(set + "/points/*.pts")
	if len(names) == 0 {
		b.Skip("the ears are not at", set)
	}
	for _, name := range names {
		text, _ := os.ReadFile(name)
		picture, _ := os.ReadFile(set + "/images/" + strings.TrimSuffix(filepath.Base(name), "pts") + "jpg")
		points, err := parsePTS(text)
		if err != nil {
			b.Fatal(name, err)
		}
		document, err := scan.Decoders{}.Open(strings.NewReader(string(picture)), int64(len(picture)))
		if err != nil {
			b.Fatal(name, err)
		}
		g, err := document.Page(1)
		if err != nil {
			b.Fatal(name, err)
		}
		ears = append(ears, marked{g, points})
	}
	return ears
}
