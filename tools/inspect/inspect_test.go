package inspect

import (
	"image/color"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

func TestNPYFollowsTheFormat(t *testing.T) {
	var file strings.Builder
	if err := WriteNPY(&file, []Row{{Values: []float32{1}}, {Values: []float32{-2}}}); err != nil {
		t.Fatal(err)
	}
	header := "{'descr':'<f4','fortran_order':False,'shape':(2,1)}"
	if want := "\x93NUMPY\x01\x00\x36\x00" + header + "  \n" + "\x00\x00\x80\x3f\x00\x00\x00\xc0"; file.String() != want {
		t.Errorf("got %q, want %q", file.String(), want)
	}
	if WriteNPY(&file, []Row{{Values: []float32{1}}, {Values: []float32{1, 2}}}) == nil {
		t.Error("rows of two lengths make a table")
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	var file strings.Builder
	if err := WriteCSV(&file, []Row{{Path: "=1+1.png", Page: 1, Part: 1, Values: []float32{-0.1}}}); err != nil {
		t.Fatal(err)
	}
	if got := file.String(); strings.Contains(got, "\n=") || !strings.HasPrefix(got, CSVMark) || !strings.HasSuffix(got, ".png,1,1,-0.1\n") {
		t.Errorf("got %q", got)
	}
}

func TestPicturesShowTheValues(t *testing.T) {
	long := make(stage.Vector, 4096)
	long[65] = -1
	for name, c := range map[string]struct {
		value stage.Value
		x, y  int
		want  color.Color
	}{
		"a positive bar":  {stage.Vector{1, -1}, 10, 10, blue},
		"a negative bar":  {stage.Scores{1, -1}, 600, 200, orange},
		"a heat map":      {long, 20, 20, orange},
		"a step":          {stage.Sequence{Matrix: kernel.Stack([][]float32{{0, 0}, {1, 0}})}, 600, 10, blue},
		"a baseline":      {stage.Lines{{Baseline: []stage.Point{{X: 2, Y: 9}, {X: 18, Y: 9}}}}, 10, 9, orange},
		"a descriptor":    {stage.Descriptors{Matrix: kernel.RowMatrix([]float32{0, 1}), At: []stage.Point{{X: 5, Y: 7}}}, 5, 7, colourOf(1)},
		"the second part": {stage.Parts{stage.Image{Gray: raster.NewPaper(8, 8)}, stage.Image{Gray: raster.NewGray(8, 8)}}, 20, 8, color.RGBA{A: 0xff}},
	} {
		if got := Draw(c.value, raster.NewPaper(20, 20)).At(c.x, c.y); got != c.want {
			t.Errorf("%s is drawn as %v, want %v", name, got, c.want)
		}
	}
}
