package nn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/kernel"
)

func noise(random *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return values
}

func randomWeights(a Architecture, random *rand.Rand) (weights []kernel.Matrix) {
	for _, l := range a {
		if l.HasWeights() {
			weights = append(weights,
				kernel.Matrix{Rows: l.Channels, Cols: l.FanIn(), Data: noise(random, l.Channels*l.FanIn())},
				kernel.Matrix{Rows: 1, Cols: l.Channels, Data: noise(random, l.Channels)})
		}
	}
	return weights
}

func TestConvolutionMatchesItsDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		between := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "") }
		size := func(low, high int) Size { return Size{between(low, high), between(low, high)} }
		k, stride, dilation, pad := size(1, 4), size(1, 3), size(1, 2), size(0, 3)
		in, channels := Tensor{H: between(7, 12), W: between(7, 12), C: between(1, 30)}, between(1, 70)
		if rapid.Bool().Draw(t, "suits Winograd") {
			k.H, stride.H, in.C, channels = 3, 1, 15+in.C, 16+channels%20
			in.H, in.W = in.H+between(0, 12), in.W+between(0, 1)*50
		}
		a, err := Parse(fmt.Sprintf("input %d; conv %d %dx%d stride=%dx%d dilate=%dx%d pad=%dx%d relu",
			in.C, channels, k.H, k.W, stride.H, stride.W, dilation.H, dilation.W, pad.H, pad.W))
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 1))
		in.Data = noise(random, in.H*in.W*in.C)
		weights := randomWeights(a, random)
		net, err := New(a, weights)
		if err != nil {
			t.Fatal(err)
		}
		out, err := net.Forward(in)
		if err != nil || out.H != (in.H+2*pad.H-dilation.H*(k.H-1)-1)/stride.H+1 {
			t.Fatalf("height %d, error %v", out.H, err)
		}
		for i, got := range out.Data {
			o, x, y := i%channels, i/channels%out.W, i/channels/out.W
			want := weights[1].Data[o]
			for j, w := range weights[0].Row(o) {
				u, v := x*stride.W-pad.W+j/in.C%k.W*dilation.W, y*stride.H-pad.H+j/in.C/k.W*dilation.H
				if u >= 0 && u < in.W && v >= 0 && v < in.H {
					want += w * in.At(u, v)[j%in.C]
				}
			}
			if math.Abs(float64(got-max(0, want))) > 1e-3 {
				t.Fatalf("value %d is %v, want %v", i, got, max(0, want))
			}
		}
	})
}

func TestLayersWithoutWeights(t *testing.T) {
	in := Tensor{H: 2, W: 3, C: 1, Data: []float32{1, 2, -3, 4, -5, -6}}
	for layers, want := range map[string]Tensor{
		"maxpool 2":                          {1, 2, 1, []float32{4, -3}},
		"maxpool 2 pad=0":                    {1, 1, 1, []float32{4}},
		"maxpool 3 stride=2 pad=1":           {1, 2, 1, []float32{4, 2}},
		"avgpool 2":                          {1, 2, 1, []float32{0.5, -4.5}},
		"dropout 0.5 relu; mean":             {1, 1, 1, []float32{7.0 / 6}},
		"fold":                               {1, 3, 2, []float32{1, 4, 2, -5, -3, -6}},
		"fold; shuffle 2x1":                  in,
		"fold; shuffle 1x2":                  {1, 6, 1, []float32{1, 4, 2, -5, -3, -6}},
		"maxpool 2; upsample 2; add a relu":  {2, 3, 1, []float32{5, 6, 0, 8, 0, 0}},
		"maxpool 2; upsample 1x2; concat a":  {1, 3, 2, []float32{4, 1, 4, 2, -3, -3}},
		"b = mean; maxpool 2x3 from=a; fold": {1, 1, 1, []float32{4}},
	} {
		a, err := Parse("a = input 1 height=2 # a comment; with a semicolon\r\n" + layers)
		if err != nil {
			t.Fatal(err)
		}
		net, _ := New(a, nil)
		got, err := net.Forward(in)
		near := slices.EqualFunc(got.Data, want.Data, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 })
		if err != nil || got.H != want.H || got.W != want.W || !near {
			t.Errorf("%s: got %v (%v), want %v", layers, got, err, want)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "needs an input",
		"conv 3 3":                         "must be the input",
		"input 1; conv 3":                  "needs its channels and size",
		"input 1; conv 3 3 strid=2":        `no option "strid"`,
		"input 1; conv 0 3":                "not a whole number",
		"input 1; add b":                   `no layer named "b"`,
		"input 1; fold":                    "fixed height",
		"input 1; dense 4":                 "fixed size",
		"a = input 1; conv 2 1; add a":     "cannot be added",
		"a = input 1; a = conv 2 1":        "name is taken",
		"input 3; shuffle 2":               "cannot be dealt out",
		"input 1 height=2; conv 1 3 pad=0": "larger than its input",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestWeightsAndInputsThatDoNotFitAreRefused(t *testing.T) {
	a, _ := Parse("input 1 height=4; conv 2 3 pad=0")
	weights := randomWeights(a, rand.New(rand.NewPCG(1, 1)))
	if _, err := New(a, []kernel.Matrix{weights[1], weights[0]}); err == nil {
		t.Error("weights of the wrong shape were taken")
	}
	net, _ := New(a, weights)
	for _, in := range []Tensor{{}, NewTensor(4, 2, 1), NewTensor(5, 5, 1), NewTensor(4, 4, 2)} {
		if _, err := net.Forward(in); err == nil {
			t.Errorf("an input of %d×%d×%d was taken", in.H, in.W, in.C)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a = input 2 height=6; conv 8 3x2 stride=2 dilate=2 norm relu; shuffle 2; add a; maxpool 3 pad=1; fold; mean; dense 3")
	f.Fuzz(func(t *testing.T, text string) {
		a, err := Parse(text)
		if err != nil || a[0].Channels > 8 {
			return
		}
		in := NewTensor(6, 7, a[0].Channels)
		sizes, err := a.Sizes(in)
		for i, size := range sizes {
			if float64(size.H*size.W*a[i].Channels)*float64(a[i].FanIn()) > 1e6 {
				return
			}
		}
		if err != nil {
			return
		}
		net, err := New(a, randomWeights(a, rand.New(rand.NewPCG(1, 1))))
		if err == nil {
			_, err = net.Forward(in)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
