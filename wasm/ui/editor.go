//go:build js

package ui

import (
	"encoding/json"
	"slices"

	"github.com/vugu/vugu"

	"github.com/ductus-project/ductus/wasm/job"
)

// Editor shows what counts as writing on a page, and lets the user turn, crop and erase.
type Editor struct {
	app   *App
	page  *page
	steps []job.Step
	apply func(*task) error

	tool    string // "box" or "eraser"
	radius  int
	box     job.Box // the selection
	sliders bool
	showInk bool
	zoom    int

	height        int // of the picture, whose width is job.Width
	picture, mask string
	drawing       *task
}

// adjust opens the editor on a page. If the user keeps the changes, apply runs as a task.
func (a *App) adjust(p *page, apply func(*task) error) {
	e := &Editor{app: a, page: p, steps: slices.Clone(p.edit), apply: apply, tool: "box", radius: 20, showInk: true, zoom: 1}
	e.draw()
	a.open(e)
}

func (c *Editor) draw() {
	o := c.page.order("ink", "hand")
	o.args.Edit = slices.Clone(c.steps)
	c.drawing = c.app.start("task.drawing", func(k *task) error {
		var ink job.Ink
		reply, err := k.run(o, &ink)
		if err != nil {
			return err
		}
		k.apply(func() {
			if c.drawing != k {
				return
			}
			c.Destroy()
			c.picture, c.mask, c.height = reply.url(ink.Picture.Image), reply.url(ink.Mask), ink.Picture.Height*job.Width/ink.Picture.Width
			c.box = job.Box{0, 0, job.Width, c.height}
		})
		return nil
	})
}

// Destroy frees the pictures.
func (c *Editor) Destroy() { revoke(c.picture, c.mask) }

func (c *Editor) do(step job.Step) {
	c.steps = append(c.steps, step)
	c.draw()
}

func (c *Editor) undo() {
	c.steps = c.steps[:len(c.steps)-1]
	c.draw()
}

// traced gives the points of a finished gesture.
func traced(event vugu.DOMEvent) (points []job.Point) {
	_ = json.Unmarshal([]byte(event.PropString("detail")), &points) // page/trace.js wrote it
	return points
}

func (c *Editor) trace(event vugu.DOMEvent) {
	// After a turn or a crop, the picture on show is not yet the one that a gesture would apply to.
	if n := len(c.steps); c.drawing.running() && (n == 0 || c.steps[n-1].Rub == nil) {
		return
	}
	points := traced(event)
	if c.tool == "eraser" {
		c.do(job.Step{Rub: points, Radius: c.radius})
		return
	}
	from, to := points[0], points[len(points)-1]
	c.box = job.Box{max(min(from[0], to[0]), 0), max(min(from[1], to[1]), 0), min(max(from[0], to[0]), job.Width), min(max(from[1], to[1]), c.height)}
}

// selects says whether the box is a real part of the page, on the picture that is up to date.
func (c *Editor) selects() bool {
	return c.box[2]-c.box[0] > 8 && c.box[3]-c.box[1] > 8 && c.box != job.Box{0, 0, job.Width, c.height} && !c.drawing.running()
}

// edges names the numbers of a job.Box, for the sliders that set it by keyboard.
var edges = []string{"left", "top", "right", "bottom"}

func (c *Editor) limit(edge int) int { return []int{job.Width, c.height}[edge%2] }

func (c *Editor) done() {
	before := c.page.edit
	c.page.edit = c.steps
	c.app.start("task.describing", func(k *task) error {
		err := c.apply(k)
		k.app.update(func() {
			if err != nil {
				c.page.edit = before
			} else if c.app.shown() == c {
				c.app.back()
			}
		})
		return err
	})
}
