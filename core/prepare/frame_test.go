package prepare

import (
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

func TestFrameIgnoresTheMargins(t *testing.T) {
	box := raster.NewGray(60, 12)
	// An even spread of width w has a standard deviation of w/√12.
	if got, want := spreadOf(box.Runs(), 2*1.7320508, 1.7320508), image.Rect(-30, 0, 90, 12); got != want {
		t.Errorf("spread = %v, want %v", got, want)
	}
	for _, around := range []string{"ink", "spread"} {
		s := &frame{Width: 16, Height: 8, Around: around, Across: 2.2, Down: 3}
		tight, _ := s.Apply(stage.Image{Gray: box})
		loose, _ := s.Apply(stage.Image{Gray: box.Crop(image.Rect(-40, -3, 70, 50))})
		if tight.W != 16 || tight.H != 8 || !slices.Equal(tight.Pix, loose.Pix) {
			t.Errorf("around the %s, margins change the frame", around)
		}
		if _, err := s.Apply(stage.Image{Gray: raster.NewPaper(9, 9)}); !errors.Is(err, stage.ErrNoWriting) {
			t.Errorf("around the %s, a blank image gives %v", around, err)
		}
	}
}
