//go:build js

package ui

import (
	"encoding/json"
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/wasm/bridge"
	"github.com/ductus-project/ductus/wasm/job"
)

// A shelf is what the interface knows of a Gallery of engine/gallery.js.
type shelf struct {
	app   *App
	store js.Value

	listing string // the JSON that the rest was made from
	entries map[string]*entry
	writers []*writer
	// version counts the changes, so that results can tell when they are out of date.
	version    int
	unexported int
	storage    string // a StorageState of page/main.js

	thumbnails map[string]string
	waiting    bool // for the next refresh
}

type entry struct {
	job.Label
	Unexported bool `json:"unexported"`
}

func (e *entry) title() string {
	if e.Note != "" {
		return e.Note
	}
	return e.source()
}

func (e *entry) source() string {
	if e.Number > 1 {
		return t("page.of-file", e.Name, strconv.Itoa(e.Number))
	}
	return e.Name
}

type writer struct {
	name  string
	pages []*entry
}

func newShelf(a *App, store js.Value) *shelf {
	s := &shelf{app: a, store: store, thumbnails: map[string]string{}}
	s.refresh()
	store.Call("addEventListener", "change", js.FuncOf(func(js.Value, []js.Value) any {
		// A batch changes the gallery many times a second.
		if !s.waiting {
			s.waiting = true
			a.soon(0.02+float64(len(s.entries))/500, s.refresh)
		}
		return nil
	}))
	return s
}

func (s *shelf) refresh() {
	s.waiting = false
	listing := s.store.Call("listing").String()
	var entries []*entry
	if listing == s.listing || json.Unmarshal([]byte(listing), &entries) != nil {
		return
	}
	s.listing, s.entries, s.writers, s.unexported = listing, map[string]*entry{}, nil, 0
	s.version++
	for _, e := range entries { // sorted by writer
		if len(s.writers) == 0 || s.writers[len(s.writers)-1].name != e.Writer {
			s.writers = append(s.writers, &writer{name: e.Writer})
		}
		last := s.writers[len(s.writers)-1]
		last.pages, s.entries[e.ID] = append(last.pages, e), e
		if e.Unexported {
			s.unexported++
		}
	}
}

// writer finds a writer by name; one who is not there has no pages.
func (s *shelf) writer(name string) *writer {
	for _, w := range s.writers {
		if w.name == name {
			return w
		}
	}
	return &writer{name: name}
}

func (s *shelf) summary() string {
	return t("gallery.summary", count("writers", len(s.writers)), count("pages", len(s.entries)))
}

// noPicture stands in an img until its picture has been read.
const noPicture = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"

// thumbnail gives the address of a page's thumbnail, and has it read on first asking.
func (s *shelf) thumbnail(id string) string {
	if s.thumbnails[id] == "" {
		s.thumbnails[id] = noPicture
		go func() {
			if record, err := bridge.Await(s.store.Call("record", id)); err == nil {
				s.app.update(func() { s.thumbnails[id] = objectURL(blob(record.Get("thumbnail"))) })
			}
		}()
	}
	return s.thumbnails[id]
}

// page gives a known page as one to work on, with its stored ink as the file.
func (s *shelf) page(e *entry) (*page, error) {
	record, err := bridge.Await(s.store.Call("record", e.ID))
	if err != nil {
		return nil, err
	}
	return &page{upload: upload{blob(record.Get("ink")), e.title()}, number: 1, of: 1, hash: e.Hash}, nil
}

// enrolled is how the adding of some pages went.
type enrolled struct {
	added, known int
	doubts       []string // about pages that were added all the same
}

// enroll adds pages, each under the name that writerOf gives it, and says how that went.
func (s *shelf) enroll(k *task, pages []*page, writerOf func(*page) string, failed *problems) (outcome enrolled) {
	start := time.Now()
	k.each(len(pages), func(i int) {
		p := pages[i]
		// The time keeps the pages in the order given, whichever worker finishes first.
		label := job.Label{Writer: normalised(strings.TrimSpace(writerOf(p))), Name: p.path, Added: start.UnixMilli() + int64(i)}
		args := bridge.Object(job.Args{Place: p.place(), Label: label})
		var result struct {
			Added   bool
			Reasons []hand.Reason
		}
		reply, err := bridge.Await(s.app.session.Call("enroll", s.store, p.file, args, k.signal()))
		if err == nil {
			err = bridge.Decode(reply, &result)
		}
		switch {
		case err != nil:
			k.note(failed, p.name(), err)
		case result.Added:
			s.app.update(func() {
				outcome.added++
				for _, sentence := range advice(result.Reasons) {
					outcome.doubts = append(outcome.doubts, t("problem", p.name(), sentence))
				}
			})
		default:
			outcome.known++
		}
	})
	s.app.update(s.refresh)
	return outcome
}

// change calls a method of the gallery that changes it, and then passes on what it gave.
func (s *shelf) change(then func(js.Value), method string, args ...any) {
	s.app.start("task.saving", func(*task) error {
		result, err := bridge.Await(s.store.Call(method, args...))
		if err == nil {
			s.app.update(func() {
				s.refresh()
				then(result)
			})
		}
		return err
	})
}

func ids(entries []*entry) []any {
	list := make([]any, len(entries))
	for i, e := range entries {
		list[i] = e.ID
	}
	return list
}
