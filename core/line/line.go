// Package line finds the text lines of a page: their baselines, outlines, words
// and reading order. Two stages give lines, the net of "baselines" and Durou's
// "seam-lines", and a Finder turns either's answer into a Page. Package export
// writes that as PAGE, ALTO or a picture.
//
// It may import model, prepare, nn and what is below them.
package line

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// Point is x and y in the pixels of the page.
type Point [2]int

// Page is the layout of one page.
type Page struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Lines  []Line `json:"lines"` // in reading order

	RightToLeft bool `json:"right_to_left"`
}

// Line is one line of text.
type Line struct {
	Baseline []Point `json:"baseline"` // from left to right, as the writing stands
	Polygon  []Point `json:"polygon"`
	// Block numbers the runs of lines that belong together, such as a column, from 1.
	Block int    `json:"block"`
	Words []Word `json:"words"` // in reading order
}

// run is the step from the start of the baseline to its end.
func (l Line) run() Point {
	first, last := l.Baseline[0], l.Baseline[len(l.Baseline)-1]
	return Point{last[0] - first[0], last[1] - first[1]}
}

// Word is a piece of a line between two wide gaps.
type Word struct {
	Box     [4]int  `json:"box"` // left, top, width and height
	Polygon []Point `json:"polygon"`
}

// Options steer Find.
type Options struct {
	// RightToLeft orders columns and words as Arabic does.
	RightToLeft bool
}

// Finder finds lines with one model. It is safe for concurrent use.
type Finder struct{ model *model.Model }

// NewFinder returns the finder of a model that gives lines.
func NewFinder(m *model.Model) (*Finder, error) {
	if gives := m.Chain.Gives(); gives != (stage.Lines{}).Type() {
		return nil, fmt.Errorf("the model gives %s, not lines", gives)
	}
	return &Finder{m}, nil
}

// Find returns the layout of a page. One with no writing has no lines.
func (f *Finder) Find(page *raster.Gray, o Options) (Page, error) {
	result := Page{Width: page.W, Height: page.H, Lines: []Line{}, RightToLeft: o.RightToLeft}
	value, err := f.model.Run(page)
	if errors.Is(err, stage.ErrNoWriting) {
		return result, nil
	} else if err != nil {
		return Page{}, err
	}
	for _, found := range value.(stage.Lines) {
		l := Line{Baseline: result.pixels(found.Baseline), Polygon: result.pixels(found.Polygon), Words: []Word{}}
		for _, outline := range found.Words {
			if polygon := result.pixels(outline); len(polygon) > 2 {
				box := Bounds(polygon)
				l.Words = append(l.Words, Word{[4]int{box.Min.X, box.Min.Y, box.Dx(), box.Dy()}, polygon})
			}
		}
		if o.RightToLeft {
			slices.Reverse(l.Words)
		}
		// Where the page's edge cuts through a line, its baseline can fall just outside the outline.
		box := Bounds(l.Polygon)
		for i, p := range l.Baseline {
			l.Baseline[i] = Point{min(max(p[0], box.Min.X), box.Max.X-1), min(max(p[1], box.Min.Y), box.Max.Y-1)}
		}
		if l.Baseline = slices.Compact(l.Baseline); len(l.Baseline) > 1 && min(box.Dx(), box.Dy()) > 1 && len(l.Polygon) > 2 {
			result.Lines = append(result.Lines, l)
		}
	}
	result.order()
	return result, nil
}

// pixels rounds points to pixels of the page, and drops those that repeat.
func (p Page) pixels(points []stage.Point) []Point {
	rounded := make([]Point, len(points))
	for i, q := range points {
		x, y := int(math.Round(float64(q.X))), int(math.Round(float64(q.Y)))
		rounded[i] = Point{min(max(x, 0), p.Width-1), min(max(y, 0), p.Height-1)}
	}
	return slices.Compact(rounded)
}

// Bounds returns the smallest rectangle that holds the pixels.
func Bounds(points []Point) (box image.Rectangle) {
	for _, p := range points {
		box = box.Union(image.Rect(p[0], p[1], p[0]+1, p[1]+1))
	}
	return box
}
