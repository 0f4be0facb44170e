package line

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// barred returns a page with three dashed bars for lines, and its truth.
func barred() (stage.Image, string) {
	page := raster.NewPaper(400, 200)
	var lines []string
	for _, y := range []int{50, 100, 150} {
		for i := range 300 * 5 {
			if i%6 < 4 {
				page.Row(y - 1 - i/300)[50+i%300] = raster.Ink
			}
		}
		lines = append(lines, fmt.Sprintf(`{"baseline":[[50,%d],[350,%[1]d]],"polygon":[[50,%d],[350,%[2]d],[350,%d],[50,%[3]d]]}`, y, y-16, y+8))
	}
	return stage.Image{Gray: page}, `{"width":400,"height":200,"lines":[` + strings.Join(lines, ",") + "]}"
}

func fitTo(page stage.Image, truth string, steps int) (*baselines, error) {
	data := stage.DataOf([]string{"bars"}, []stage.Sample{{Value: page}}, 1)
	data.Truth = func(int, string) ([]byte, error) { return []byte(truth), nil }
	s := &baselines{Area: 80000, Layers: "input 1; conv 16 12x8 stride=4x8 norm relu; conv 16 3; shuffle 2", Steps: steps, Batch: 2, Rate: 0.05}
	if err := s.Fit(data); err != nil {
		return nil, err
	}
	return s, s.Check()
}

func TestTheNetLearnsAPage(t *testing.T) {
	page, truth := barred()
	s, err := fitTo(page, "\ufeff"+truth+"\r\n", 250)
	if err != nil {
		t.Fatal(err)
	}
	lines, err := s.Apply(page)
	if err != nil || len(lines) != 3 {
		t.Fatalf("found %d lines, with error %v", len(lines), err)
	}
	for _, l := range lines {
		if c := curve(l.Baseline); math.Abs(math.Remainder(float64(c.at(200)), 50)) > 3 || abs(c.length()-300) > 20 {
			t.Errorf("%v is none of the true lines", c)
		}
	}
}

func TestBadTruthIsRefused(t *testing.T) {
	page, truth := barred()
	for file, want := range map[string]string{
		"<PcGts/>":                                "page 1",
		strings.Replace(truth, "400", "800", 1):   "800×200",
		strings.Replace(truth, "350", "1e9", 1):   "outside the image",
		`{"width":400,"height":200,"lines":[{}]}`: "no line",
	} {
		if _, err := fitTo(page, file, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheLossAgreesWithItsGradient(t *testing.T) {
	cells := target{cells: []targetCell{{ridge: 0.8, logHeight: 0.3, written: true}, {weight: 1.5}, {sideways: true}}}
	output, gradient, unused := nn.Tensor{Data: []float32{0.4, -0.2, -1, 0.7, 1, 2, 0, 1, -2, 1, 1, 0.5}}, nn.NewTensor(1, 3, 4), nn.NewTensor(1, 3, 4)
	cells.loss(output, gradient)
	for i, v := range output.Data {
		output.Data[i] = v + 0.01
		above := cells.loss(output, unused)
		output.Data[i] = v - 0.01
		if slope := (above - cells.loss(output, unused)) / 0.02; math.Abs(slope-float64(gradient.Data[i])) > 1e-3 {
			t.Errorf("gradient %d is %v, want %v", i, gradient.Data[i], slope)
		}
		output.Data[i] = v
	}
}

func FuzzTruth(f *testing.F) {
	page, truth := barred()
	f.Add([]byte(truth))
	sheets := []sheet{newSheet(page.Gray, pose{scale: 1})}
	f.Fuzz(func(_ *testing.T, file []byte) {
		if l := (&lesson{width: 400, height: 200, scale: 1, sheets: sheets}); l.readTruth(file) == nil {
			l.crop(rand.New(rand.NewPCG(1, 1)))
		}
	})
}
