package known

import (
	"fmt"
	"strings"

	"github.com/ductus-project/ductus/core/gallery"
	"github.com/ductus-project/ductus/tools/dataset"
)

// ShortID is how much of a page's id is shown, and the least that finds it.
const ShortID = 10

// FindWriter gives the gallery's own spelling of a name.
func FindWriter(g *gallery.Gallery, name string) (string, error) {
	for _, spell := range []func(string) string{strings.Clone, dataset.Name} {
		wanted := spell(name)
		for _, page := range g.Pages() {
			if spell(page.Writer) == wanted {
				return page.Writer, nil
			}
		}
	}
	return "", fmt.Errorf("the gallery has no writer %q", name)
}

// FindPage gives the one page whose id begins so.
func FindPage(g *gallery.Gallery, id string) (*gallery.Page, error) {
	var found []*gallery.Page
	for _, page := range g.Pages() {
		if strings.HasPrefix(page.ID, id) && len(id) >= ShortID {
			found = append(found, page)
		}
	}
	if len(found) != 1 {
		return nil, fmt.Errorf("%q is not the id of one page: ductus gallery list --pages shows the ids", id)
	}
	return found[0], nil
}
