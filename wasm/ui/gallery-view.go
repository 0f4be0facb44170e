//go:build js

package ui

import (
	"slices"
	"strings"
	"syscall/js"

	"github.com/vugu/vugu"

	"github.com/ductus-project/ductus/wasm/bridge"
)

const cardsAtOnce = 48

// GalleryView lists the known writers, and moves the gallery in and out.
type GalleryView struct {
	app     *App
	search  string
	more    int
	erasing bool // the user is being asked whether to erase all
}

func (c *GalleryView) found() []*writer {
	search := strings.ToLower(strings.TrimSpace(c.search))
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), search) }
	return slices.DeleteFunc(slices.Clone(c.app.gallery.writers), func(w *writer) bool {
		return !has(w.name) && !slices.ContainsFunc(w.pages, func(e *entry) bool { return has(e.Note) || has(e.Name) })
	})
}

func (c *GalleryView) export() {
	c.app.start("task.exporting", func(k *task) error {
		file, err := bridge.Await(c.app.session.Call("exportGallery", c.app.gallery.store, k.signal()))
		if err == nil {
			c.app.save(file, "hands-"+now()[:len("2006-01-02")]+galleryExtension)
		}
		return err
	})
}

const galleryExtension = ".ductus"

func (c *GalleryView) merge(event vugu.DOMEvent) {
	file := uploads(event)[0].file
	c.app.start("task.importing", func(k *task) error {
		counts, err := bridge.Await(c.app.session.Call("importGallery", c.app.gallery.store, file, k.signal()))
		c.app.update(c.app.gallery.refresh)
		if err == nil {
			k.apply(func() { c.app.sayAdded(counts.Get("added").Int(), counts.Get("known").Int()) })
		}
		return err
	})
}

func (c *GalleryView) erase() {
	c.erasing, c.app.toast = false, nil
	c.app.gallery.change(func(js.Value) {
		for id, url := range c.app.gallery.thumbnails {
			revoke(url)
			delete(c.app.gallery.thumbnails, id)
		}
		c.app.say(t("gallery.erased"), nil)
	}, "clear")
}
