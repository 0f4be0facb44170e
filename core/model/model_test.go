package model_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// pixels reads an image's pixels as a vector.
type pixels struct {
	Gain  float64 `param:"gain" range:"0,10"`
	Sizes []int   `param:"sizes" range:"1,9"`
	Note  string  `param:"note"`
	Kind  string  `param:"kind" oneof:"coarse,fine"`
}

func (s *pixels) Apply(page stage.Image) (v stage.Vector, _ error) {
	for _, level := range page.Pix {
		v = append(v, float32(s.Gain)*float32(level))
	}
	return v, nil
}

// rows cuts an image into its rows.
type rows struct{}

func (*rows) Apply(page stage.Image) (parts stage.Many[stage.Image], _ error) {
	for y := range page.H {
		parts = append(parts, page.With(&raster.Gray{W: page.W, H: 1, Pix: page.Row(y)}))
	}
	return parts, nil
}

type join struct{}

func (*join) Apply(parts stage.Many[stage.Vector]) (stage.Vector, error) {
	return slices.Concat(parts...), nil
}

type linear struct {
	Weights kernel.Matrix   `weights:"weights"`
	Spare   []kernel.Matrix `weights:"spare,exact"`
}

func (s *linear) Apply(v stage.Vector) (stage.Scores, error) {
	return kernel.MatMul(kernel.RowMatrix(v), s.Weights).Data, nil
}

var stages = []stage.Definition{
	stage.Define("pixels", "", &pixels{Gain: 1, Sizes: []int{1}, Kind: "fine"}), stage.Define("rows", "", &rows{}),
	stage.Define("join", "", &join{}), stage.Define("linear", "", &linear{}),
}

var page = &raster.Gray{W: 2, H: 2, Pix: []uint8{1, 2, 3, 4}}

const forked = "branch a {\n rows\n pixels gain=2\n join\n}\nbranch b {\n pixels\n}\njoin\n"

func build(text string, changes ...string) (*model.Model, error) {
	recipe, err := model.ParseRecipe([]byte(text))
	for i := 0; err == nil && i < len(changes); i++ {
		recipe, err = recipe.With(changes[i])
	}
	if err != nil {
		return nil, err
	}
	return model.New("test", recipe, stages)
}

func TestRecipesRunAsWritten(t *testing.T) {
	for _, c := range []struct {
		text    string
		changes []string
		want    stage.Vector
	}{
		{forked, nil, stage.Vector{2, 4, 6, 8, 1, 2, 3, 4}},
		{forked, []string{"pixels.gain=3"}, stage.Vector{3, 6, 9, 12, 3, 6, 9, 12}},
		{forked, []string{"b/pixels=rows; pixels gain=0; join"}, stage.Vector{2, 4, 6, 8, 0, 0, 0, 0}},
		{forked, []string{"Pixels.Gain = 3", "a/PIXELS.sizes=1, 2"}, stage.Vector{3, 6, 9, 12, 3, 6, 9, 12}},
		{"Branch a {\npixels kind=FINE\n}\njoin", nil, stage.Vector{1, 2, 3, 4}},
		{forked, []string{"a/="}, stage.Vector{1, 2, 3, 4}},
		{"\ufeff# comment\r\n\r\nPixels\tGain = 2 sizes=1, 2 note=\"a # b\" # more\r\n", nil, stage.Vector{2, 4, 6, 8}},
	} {
		m, err := build(c.text, c.changes...)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := m.Run(page); err != nil || !slices.Equal(got.(stage.Vector), c.want) {
			t.Errorf("%q with %q gives %v, %v; want %v", c.text, c.changes, got, err, c.want)
		}
	}
}

// manyBranches is within the limit as it is written, but not as a model file would hold it.
func manyBranches() (text string) {
	for i := range 2000 {
		text += fmt.Sprintf("branch b%d {\npixels\n}\n", i)
	}
	return text
}

func TestAChangedRecipeKeepsItsLineNumbers(t *testing.T) {
	const text = "# comment\n\nrows\nbranch a {\npixels\n}\n\nbranch b {\npixels\n}\nunheard\n"
	for change, want := range map[string]string{
		"rows=": "line 11: unheard", "a/=": "line 11: unheard", "b/pixels.gain=99": "line 9: pixels", "rows=rows; other": "line 3: other",
	} {
		if _, err := build(text, change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", change, err, want)
		}
	}
}

func TestRecipesThatDoNotFitAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "no stages",
		"pixels\nfoo":          "line 2: foo: unknown stage",
		"linear":               "takes vector, but is given image",
		"pixels\njoin":         "takes many vector, but is given vector",
		"pixels gain=11":       "from 0 to 10",
		"pixels gain=NaN":      "from 0 to 10",
		"pixels sizes=1.5":     "whole number",
		"pixels gian=1":        `no parameter "gian"`,
		"pixels gain=1 gain=2": "set twice",
		"pixels note=\"a":      "not closed",
		"branch a {\npixels":   "no closing",
		"branch a {\nrows\n}\n" + "branch b {\npixels\n}": "line 4: branch a gives many image, but branch b gives vector",
		manyBranches(): "spelt out",
	} {
		if _, err := build(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func fitted(t *testing.T) (*model.Model, *linear) {
	t.Helper()
	m, err := build("pixels note=\"two words\"\nlinear")
	if err != nil {
		t.Fatal(err)
	}
	s, rng := m.Chain[1].Stage.(*linear), rand.New(rand.NewPCG(1, 1))
	s.Weights, s.Spare = kernel.NewMatrix(40, 50), []kernel.Matrix{kernel.RowMatrix([]float32{math.Pi}), {}}
	for i := range s.Weights.Data {
		s.Weights.Data[i] = (2*rng.Float32() - 1) * float32(1+i%50) // each column has its own size
	}
	m.Labels = []string{"كاتب", `"b"`}
	return m, s
}

func TestSavedModelsComeBack(t *testing.T) {
	m, saved := fitted(t)
	for precision, levels := range map[model.Precision]float64{model.Float32: math.Inf(1), model.Int8: 254} {
		file, err := m.Save(precision)
		if err != nil {
			t.Fatal(err)
		}
		loaded, err := model.Load(file, stages)
		if err != nil {
			t.Fatal(err)
		}
		s := loaded.Chain[1].Stage.(*linear)
		if loaded.Chain.Recipe().String() != "pixels gain=1 sizes=1 note=\"two words\" kind=fine\nlinear\n" || !slices.Equal(loaded.Labels, m.Labels) ||
			len(s.Spare) != 2 || s.Spare[0].Data[0] != math.Pi || loaded.Quantized != (precision == model.Int8) {
			t.Errorf("loaded %+v with %v", loaded, s.Spare)
		}
		for i, want := range saved.Weights.Data {
			if math.Abs(float64(s.Weights.Data[i]-want)) > float64(1+i%50)/levels {
				t.Fatalf("weight %d is %g, want %g within half a step of its column", i, s.Weights.Data[i], want)
			}
		}
		if _, err := model.Load(file, stages[:1]); !errors.Is(err, model.ErrUnknownStage) {
			t.Errorf("without its stage: %v", err)
		}
	}
}

func TestWeightsOfTheWrongSizeGiveAnError(t *testing.T) {
	m, _ := fitted(t)
	if _, err := m.Predict(page, 1); err == nil {
		t.Error("4 pixels passed through 40 rows of weights")
	}
}

func TestScoresThatOverflowGiveAnError(t *testing.T) {
	m, s := fitted(t)
	s.Weights = kernel.Matrix{Rows: 4, Cols: 2, Data: slices.Repeat([]float32{math.MaxFloat32}, 8)}
	if got, err := m.Predict(page, 1); err == nil {
		t.Errorf("got %v", got)
	}
}

func TestFeaturesLeaveOutTheClassifiers(t *testing.T) {
	m, err := build("branch a {\npixels\nlinear\n}\nbranch b {\npixels gain=2\nlinear\n}")
	if err != nil {
		t.Fatal(err)
	}
	got, err := m.Chain.Features().Run(stage.Image{Gray: page})
	if err != nil || !slices.Equal(got.(stage.Parts)[1].(stage.Vector), stage.Vector{2, 4, 6, 8}) {
		t.Errorf("got %v, %v", got, err)
	}
}
