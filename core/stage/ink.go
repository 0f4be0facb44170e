package stage

import "github.com/ductus-project/ductus/core/raster"

// ink is what has been found of an image's ink, which several stages need in turn.
type ink struct {
	of, binary *raster.Gray
	runs       []raster.Run
}

// WithInk returns m with its ink found, at a level: Ink and InkRuns then cost nothing.
func (m Image) WithInk(level uint8) Image {
	binary := m.Threshold(level)
	m.ink = &ink{m.Gray, binary, binary.Runs()}
	return m
}

// Ink returns m in black and white, if WithInk has made that.
func (m Image) Ink() (Image, bool) {
	if m.ink == nil || m.ink.of != m.Gray {
		return m, false
	}
	return Image{m.ink.binary, m.Frame, &ink{m.ink.binary, m.ink.binary, m.ink.runs}}, true
}

// InkRuns returns the runs of a black and white image, which the caller must not change.
func (m Image) InkRuns() []raster.Run {
	if m.ink == nil || m.ink.binary != m.Gray {
		return m.Runs()
	}
	return m.ink.runs
}
