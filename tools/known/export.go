package known

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/ductus-project/ductus/core/gallery"
	"github.com/ductus-project/ductus/core/quote"
	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/tools/store"
)

// Export writes the pages' ink to a new folder, with a labels.csv that makes it a set.
func Export(pages []*gallery.Page, folder string) error {
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: export to a new folder", folder)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	rows := [][]string{{"path", "writer", "source", "note"}}
	for _, page := range pages {
		ink, err := page.Ink.Bytes()
		if err != nil {
			return err
		}
		name := quote.FileName(page.ID[:min(len(page.ID), 2*ShortID)]+" "+page.Writer) + ".png"
		if scan.Sniff(ink) == scan.JPEG {
			name = strings.TrimSuffix(name, "png") + "jpg"
		}
		if err := (store.File{Path: filepath.Join(folder, name)}).WriteBytes(ink); err != nil {
			return err
		}
		rows = append(rows, []string{name, page.Writer, page.Source, page.Note})
	}
	return store.File{Path: filepath.Join(folder, "labels.csv")}.Write(func(w io.Writer) error { return quote.CSV(w, rows) })
}
