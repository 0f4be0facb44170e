// Package gallery keeps known pages with their writers, in one file that is the same for the
// browser and the command. It knows nothing of models: a page only records which one described
// it, and keeps its ink so that another can. The package imports prepare, scan and raster.
package gallery

import (
	"fmt"
	"slices"
)

// MaxPages is the size of the largest gallery.
const MaxPages = 100_000

// A Gallery is a list of distinct pages, in the order in which they were added.
// Its zero value is empty and ready for use.
type Gallery struct {
	pages []*Page
	byID  map[string]*Page
}

// Pages gives the gallery's own list. A page's fields may be changed, except its ID.
func (g *Gallery) Pages() []*Page { return g.pages }

// Find gives the page with this ID, or nil.
func (g *Gallery) Find(id string) *Page { return g.byID[id] }

// Add appends a page. If the gallery has it already, nothing changes and known is that page.
func (g *Gallery) Add(page *Page) (known *Page, err error) {
	if known := g.byID[page.ID]; known != nil {
		return known, nil
	}
	if err := page.Check(); err != nil {
		return nil, err
	}
	if len(g.pages) == MaxPages {
		return nil, fmt.Errorf("the gallery is full: it may hold %d pages", MaxPages)
	}
	if g.byID == nil {
		g.byID = map[string]*Page{}
	}
	g.pages, g.byID[page.ID] = append(g.pages, page), page
	return nil, nil
}

// Remove takes out the pages that match, and returns them.
func (g *Gallery) Remove(match func(*Page) bool) (removed []*Page) {
	g.pages = slices.DeleteFunc(g.pages, func(page *Page) bool {
		if !match(page) {
			return false
		}
		removed = append(removed, page)
		delete(g.byID, page.ID)
		return true
	})
	return removed
}

// Rename gives one writer's pages to another, who may be new or known, and returns them.
func (g *Gallery) Rename(from, to string) (renamed []*Page, err error) {
	if err := checkWriter(to); err != nil {
		return nil, err
	}
	for _, page := range g.pages {
		if page.Writer == from {
			page.Writer = to
			renamed = append(renamed, page)
		}
	}
	return renamed, nil
}
