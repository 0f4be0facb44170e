package engine

import (
	"bytes"
	"errors"
	"image"
	"io"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/models"
	"github.com/ductus-project/ductus/wasm/job"
)

func TestStepsApplyToThePageAsTheLastLeftIt(t *testing.T) {
	page := &raster.Gray{W: 4, H: 2, Pix: []uint8{1, 2, 3, 4, 5, 6, 7, 8}}
	// Turned, it is 2 wide and 4 high, so that one pixel is 500 units.
	got, err := edited(page, []job.Step{{Turn: 1}, {Crop: &job.Box{500, 500, 1000, 1500}}})
	if err != nil || got.W != 1 || !slices.Equal(got.Pix, []uint8{2, 3}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := edited(page, []job.Step{{Crop: &job.Box{0, 900, 1000, 1000}}}); err == nil {
		t.Error("a crop below the page was taken")
	}
}

func TestErasingLeavesThePaperItsTone(t *testing.T) {
	for name, step := range map[string]job.Step{
		"box":    {Erase: &job.Box{380, 380, 620, 620}},
		"eraser": {Rub: []job.Point{{400, 500}, {600, 500}}, Radius: 160},
	} {
		// Grey paper with a stamp in the middle, and a dot that must stay.
		page := &raster.Gray{W: 100, H: 100, Pix: bytes.Repeat([]uint8{170}, 100*100)}
		page.Pix[0] = 20
		want := page.Clone()
		for y := 40; y < 60; y++ {
			clear(page.Row(y)[40:60])
		}
		if got, err := edited(page, []job.Step{step}); err != nil || !slices.Equal(got.Pix, want.Pix) {
			t.Errorf("%s: the page is not as it was before the stamp (%v)", name, err)
		}
	}
}

func TestTheInkMaskLiesOnThePage(t *testing.T) {
	// The model's picture starts at (10, 0) of the page, is half its size and is turned a quarter.
	judged := raster.NewPaper(4, 4)
	judged.Row(1)[2] = raster.Ink
	mask := image.NewPaletted(image.Rect(0, 0, 12, 12), nil)
	paint(mask, stage.Image{Gray: judged, Frame: stage.Frame{Origin: stage.Point{X: 10}, Step: stage.Point{X: -1, Y: 2}}}, 1)
	for i, v := range mask.Pix {
		if inside := image.Pt(i%12, i/12).In(image.Rect(6, 4, 8, 6)); inside != (v == 1) {
			t.Errorf("pixel %d,%d is %d", i%12, i/12, v)
		}
	}
}

func TestSamplesPassBetweenWorkersExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := rapid.Float32Range(-1e9, 1e9)
		want := hand.Sample{Vector: rapid.SliceOfN(number, 1, 40).Draw(t, "vector"), Measures: rapid.MapOf(rapid.String(), number).Draw(t, "measures")}
		data, err := encodeExact(want)
		got, errBack := decodeExact(data)
		if err := errors.Join(err, errBack); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func fileOf(key int, content []byte) File {
	return File{key, func() (*io.SectionReader, error) {
		return io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), nil
	}}
}

func TestOnlyThePartialEngineHandsJobsOn(t *testing.T) {
	model, _ := models.Files.ReadFile("lines.safetensors")
	for _, c := range []struct {
		job           Job
		partial, full string
	}{
		{Job{Op: "read"}, "module", "other"},
		{Job{Op: "model", Model: fileOf(1, model)}, "module", "bad-model"},
		{Job{Op: "model", Model: fileOf(1, model[:99])}, "bad-model", "bad-model"},
		{Job{Op: "count", Files: []File{fileOf(2, []byte("II*\x00"))}}, "module", "bad-image"},
		{Job{Op: "count", Files: []File{fileOf(3, []byte("Dear Sir"))}}, "not-an-image", "not-an-image"},
	} {
		for partial, want := range map[bool]string{true: c.partial, false: c.full} {
			_, err := (&Engine{Ops: Ops(), Partial: partial}).Do(&c.job)
			if failure, ok := errors.AsType[*job.Failure](err); !ok || failure.Code != want {
				t.Errorf("%s, partial %t: %#v, want %s", c.job.Op, partial, err, want)
			}
		}
	}
}
