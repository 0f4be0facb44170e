package prepare

import (
	"math"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// InkLevel returns Otsu's level for a page whose light is even. On blank paper
// Otsu splits the grain in two, so the ink must stand clear of the grain, or the
// error is stage.ErrNoWriting.
func InkLevel(page *raster.Gray) (uint8, error) {
	const faintest, clearance = 16, 4.5 // grey levels; standard deviations of the paper
	levels := page.Histogram()
	level := int(levels.Otsu())
	inkCount, ink := levels.Mean(0, level)
	paperCount, paper := levels.Mean(level+1, 255)
	var grain float64
	for l := level + 1; l < 256; l++ {
		grain += float64(levels[l]) * (float64(l) - paper) * (float64(l) - paper)
	}
	grain = math.Sqrt(grain / float64(max(paperCount, 1)))
	// Split grain also gives two classes of like size, which writing does not.
	if inkCount == 0 || paper-ink < faintest || paper-ink < clearance*grain && 4*inkCount > paperCount {
		return 0, stage.ErrNoWriting
	}
	return uint8(level), nil
}

type threshold struct{}

// ThresholdStage makes the page black and white.
func ThresholdStage() stage.Definition {
	return stage.Define("threshold", "Makes the page black and white at Otsu's level.", &threshold{})
}

func (*threshold) Apply(page stage.Image) (stage.Image, error) {
	if ink, found := page.Ink(); found {
		return ink, nil
	}
	level, err := InkLevel(page.Gray)
	if err != nil {
		return page, err
	}
	return page.With(page.Threshold(level)), nil
}
