//go:build js

package ui

import (
	"strconv"

	"github.com/vugu/vugu"

	"github.com/ductus-project/ductus/wasm/job"
)

// Heading is a view's title and its line of explanation.
type Heading struct {
	Key  string
	Back func() // a panel has a way back
}

// Drop takes files from a picker, a folder, the camera, a drop or the clipboard.
type Drop struct {
	ID     string
	Single bool
	Next   bool // it gets what is pasted, or dropped elsewhere on the page
	Take   func([]upload)
}

func (d *Drop) take(event vugu.DOMEvent) { d.Take(uploads(event)) }

// Problems shows the pages that failed.
type Problems struct{ List *problems }

// Example offers a first result in one click.
type Example struct{ Run func() }

// Verdict is a result in a plain sentence.
type Verdict struct {
	Tone     string // "good", "doubt", "bad" or "plain"
	Sentence string
	Details  []string
}

// Choices is a row of radio buttons, labelled by the texts under Key.
type Choices struct {
	Key     string
	Options []string
	Chosen  string
	Choose  func(string)
}

// Card shows a page in hand, with buttons to adjust it and to put it away.
type Card struct {
	Page           *page
	Adjust, Remove func(*page)
}

// Pager chooses one page of several.
type Pager struct {
	Pages  []*page
	Chosen *page
	Choose func(*page)
}

func (c *Pager) choose(event vugu.DOMEvent) {
	c.Choose(c.Pages[int(event.PropFloat64("target", "selectedIndex"))])
}

// Zoom is a pair of buttons that set how large a .frame shows its picture.
type Zoom struct{ Level *int }

const maxZoom = 4

func frameClass(zoom int) string { return "frame zoom-" + strconv.Itoa(zoom) }

func viewBox(width, height int) string {
	return "0 0 " + strconv.Itoa(width) + " " + strconv.Itoa(height)
}

// pointList writes points for SVG, thinned if need be: vugu takes no attribute of 16 KB.
func pointList(points []job.Point) string {
	var text []byte
	for i := 0; i < len(points); i += 1 + len(points)/1000 {
		text = strconv.AppendInt(append(text, ' '), int64(points[i][0]), 10)
		text = strconv.AppendInt(append(text, ','), int64(points[i][1]), 10)
	}
	return string(text)
}

func slid(event vugu.DOMEvent) int { return int(event.PropFloat64("target", "valueAsNumber")) }
