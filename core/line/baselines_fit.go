package line

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ductus-project/ductus/core/nn/fit"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/stage"
)

// Fit trains the net on random crops. Each label of the set gets an equal share
// of them, so that a few real pages are not drowned by many synthetic ones.
func (s *baselines) Fit(data *stage.Data) error {
	layers, err := s.architecture()
	if err != nil {
		return err
	}
	groups, err := s.lessons(data)
	if err != nil {
		return err
	}
	seed := data.Rand.Uint64()
	state := fit.NewState(layers, seed)
	if data.Checkpoint != nil {
		if state, err = fit.LoadState(layers, data.Checkpoint); err != nil {
			return err
		}
	}
	err = fit.Train(state, func(random *rand.Rand) fit.Example {
		group := groups[random.IntN(len(groups))]
		return group[random.IntN(len(group))].crop(random)
	}, fit.Options{
		Steps: s.Steps, Batch: s.Batch, Rate: s.Rate, Decay: 0.05, Seed: seed, Workers: data.Jobs, Checkpoint: data.Save,
		Progress: func(p fit.Progress) error {
			data.Progress(p.Step, s.Steps)
			return nil
		},
	})
	s.Weights = state.Weights()
	return err
}

// lesson is a training page at several scales, with its true lines.
type lesson struct {
	class         int
	width, height float64
	scale         float64 // at which Apply would first look at it
	sheets        []sheet // from the largest
	lines         []trueLine
	lineHeight    float64
}

type trueLine struct {
	baseline []stage.Point
	height   float32
}

// lessons returns the training pages, by label.
func (s *baselines) lessons(data *stage.Data) ([][]*lesson, error) {
	groups, lines := make([][]*lesson, max(1, len(data.Labels))), 0
	for lessons, err := range parallel.Map(parallel.Count(data.Items), data.Jobs, func(i int) ([]*lesson, error) { return s.lessonsOf(data, i) }) {
		if err != nil {
			return nil, err
		}
		for _, l := range lessons {
			groups[l.class], lines = append(groups[l.class], l), lines+len(l.lines)
		}
	}
	if lines == 0 {
		return nil, errors.New("the truth files hold no line with a baseline and a polygon")
	}
	return slices.DeleteFunc(groups, func(g []*lesson) bool { return len(g) == 0 }), nil
}

func (s *baselines) lessonsOf(data *stage.Data, item int) (lessons []*lesson, err error) {
	samples, err := data.Item(item)
	if err != nil {
		return nil, err
	}
	for _, sample := range samples {
		page := sample.Value.(stage.Image)
		if page.Frame != (stage.Frame{}) || sample.Copy != 0 {
			return nil, errors.New("the stages before it must leave the page where its true lines are")
		}
		file, err := data.Truth(sample.Page, s.Truth)
		if err != nil {
			return nil, err
		}
		l := &lesson{class: sample.Class, width: float64(page.W), height: float64(page.H), scale: firstScale(page.W, page.H, s.Area)}
		if err := l.readTruth(file); err != nil {
			return nil, fmt.Errorf("the truth of page %d of the set: %w", sample.Page+1, err)
		}
		for scale := min(1, 1.5*l.scale); len(l.sheets) < 4; scale /= 1.5 {
			l.sheets = append(l.sheets, newSheet(page.Gray, pose{scale: scale}))
		}
		lessons = append(lessons, l)
	}
	return lessons, nil
}

// readTruth takes the lines of a file in the form that "ductus lines --json" writes.
func (l *lesson) readTruth(file []byte) error {
	var truth struct {
		Width, Height float64
		Lines         []struct{ Baseline, Polygon [][2]float32 }
	}
	if err := json.Unmarshal(bytes.TrimPrefix(file, []byte("\ufeff")), &truth); err != nil {
		return err
	}
	if truth.Width != l.width || truth.Height != l.height {
		return fmt.Errorf("its width and height are %g×%g, but the image's are %g×%g", truth.Width, truth.Height, l.width, l.height)
	}
	var heights []weighted
	for _, given := range truth.Lines {
		var line trueLine
		var length float32
		for i, p := range given.Baseline {
			if !(abs(p[0]) <= 2*float32(l.width) && abs(p[1]) <= 2*float32(l.height)) {
				return fmt.Errorf("the point %v lies far outside the image", p)
			}
			line.baseline = append(line.baseline, stage.Point{X: p[0], Y: p[1]})
			before := given.Baseline[max(i-1, 0)]
			length += float32(math.Hypot(float64(p[0]-before[0]), float64(p[1]-before[1])))
		}
		var polygon []stage.Point
		for _, p := range given.Polygon {
			polygon = append(polygon, stage.Point{X: p[0], Y: p[1]})
		}
		if line.height = area(polygon) / length; line.height >= 1 && line.height <= float32(max(l.width, l.height)) {
			l.lines, heights = append(l.lines, line), append(heights, weighted{line.height, length})
		}
	}
	l.lineHeight = float64(median(heights))
	return nil
}
