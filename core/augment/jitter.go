package augment

import (
	"math"
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/stage"
)

type jitter struct {
	Count int     `param:"copies" range:"0,100"`
	Shift float64 `param:"shift" range:"0,0.5"` // as a share of each side
	Turn  float64 `param:"turn" range:"0,180"`  // in degrees
	Zoom  float64 `param:"zoom" range:"1,4"`    // in or out
}

// JitterStage adds copies of each training image that are shifted, turned and zoomed by up to so much.
func JitterStage() stage.Definition {
	return stage.Define("jitter", "In training, adds shifted, turned and zoomed copies of each image.", &jitter{Count: 3, Shift: 0.06, Turn: 17, Zoom: 1.2})
}

func (*jitter) Apply(m stage.Image) (stage.Image, error) { return m, nil }

func (s *jitter) Copies() int { return s.Count }

func (s *jitter) Alter(m stage.Image, _ int, rng *rand.Rand) stage.Image {
	w, h := float64(m.W-1), float64(m.H-1)
	sin, cos := math.Sincos(between(rng, -s.Turn, s.Turn) * math.Pi / 180)
	zoom, dx, dy := math.Pow(s.Zoom, between(rng, -1, 1)), w*between(rng, -s.Shift, s.Shift), h*between(rng, -s.Shift, s.Shift)
	return m.With(m.Warp(m.W, m.H, func(x, y float64) (float64, float64) {
		x, y = (x-w/2)*zoom, (y-h/2)*zoom
		// The edge repeats outwards, since a white border would be a photograph's strongest feature.
		return min(max(cos*x-sin*y+w/2+dx, 0), w), min(max(sin*x+cos*y+h/2+dy, 0), h)
	}))
}
