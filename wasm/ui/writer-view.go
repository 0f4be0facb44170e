//go:build js

package ui

import (
	"strings"
	"syscall/js"

	"github.com/vugu/vugu"

	"github.com/ductus-project/ductus/wasm/bridge"
)

// WriterView is the panel of one known writer's pages.
type WriterView struct {
	app           *App
	name, newName string
	more          int
	drafts        map[string]string // notes as they are being typed, by page
}

func (c *WriterView) pages() []*entry { return c.app.gallery.writer(c.name).pages }

// merges says whether the new name is another known writer's.
func (c *WriterView) merges() bool {
	name := strings.TrimSpace(c.newName)
	return name != c.name && len(c.app.gallery.writer(name).pages) > 0
}

func (c *WriterView) rename(event vugu.DOMEvent) {
	event.PreventDefault()
	from, to, moved := c.name, strings.TrimSpace(c.newName), ids(c.pages())
	move := func(name string, then func()) {
		c.app.gallery.change(func(js.Value) {
			c.name, c.newName = normalised(name), normalised(name)
			then()
		}, "amend", moved, map[string]any{"writer": normalised(name)})
	}
	move(to, func() {
		c.app.say(t("writer.renamed", from, to), func() { move(from, func() {}) })
	})
}

// normalised composes a name as the gallery does, so that two spellings that look alike are one writer.
func normalised(name string) string {
	return js.Global().Call("Object", name).Call("normalize").String()
}

func (c *WriterView) note(e *entry) string {
	if draft, ok := c.drafts[e.ID]; ok {
		return draft
	}
	return e.Note
}

// annotate stores a note as it is typed.
func (c *WriterView) annotate(e *entry, note string) {
	if c.drafts == nil {
		c.drafts = map[string]string{}
	}
	c.drafts[e.ID] = note
	c.app.gallery.change(func(js.Value) {
		if c.drafts[e.ID] == note {
			delete(c.drafts, e.ID)
		}
	}, "amend", []any{e.ID}, map[string]any{"note": note})
}

func (c *WriterView) remove(entries ...*entry) {
	c.app.gallery.change(func(records js.Value) {
		c.app.say(t("writer.removed", count("pages", len(entries))), func() {
			c.app.gallery.change(func(js.Value) {}, "add", records)
		})
	}, "remove", ids(entries))
}

// adjust edits a page's stored ink. The page as it was can be had back by undo.
func (c *WriterView) adjust(e *entry) {
	c.app.start("task.opening", func(k *task) error {
		p, err := c.app.gallery.page(e)
		if err != nil {
			return err
		}
		k.apply(func() {
			c.app.adjust(p, func(k *task) error {
				before, err := bridge.Await(c.app.session.Call("retouch", c.app.gallery.store, e.ID, bridge.Object(p.edit), k.signal()))
				if err == nil {
					c.app.update(func() { c.retouched(e, before) })
				}
				return err
			})
		})
		return nil
	})
}

func (c *WriterView) retouched(e *entry, before js.Value) {
	gallery := c.app.gallery
	redraw := func(js.Value) {
		revoke(gallery.thumbnails[e.ID])
		delete(gallery.thumbnails, e.ID)
		gallery.version++
	}
	redraw(js.Undefined())
	c.app.say(t("writer.retouched"), func() { gallery.change(redraw, "replace", before) })
}
