// Command variants measures whether a page gives the same writer and the same lines however it
// was saved, and prints the table of docs/formats.md. "make bench-variants" runs it.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image/png"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus-project/ductus/core/catalog"
	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/line"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/models"
	"github.com/ductus-project/ductus/tools/corpus"
	"github.com/ductus-project/ductus/tools/dataset"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
	set := flag.String("set", "../shared/data/icdar2013-wi", "the set: each writer's first page is known")
	each := flag.Int("each", 1, "how many further pages of each writer are questioned")
	count := flag.Int("pages", 100, "the number of questioned pages")
	only := flag.String("only", "", "the variants to run, with commas between")
	withLines := flag.Bool("lines", true, "also find the lines")
	modelPath := flag.String("model", "", "a hand model to use instead of the shipped one")
	samples := flag.String("samples", "", "a folder for a picture of each variant")
	flag.Parse()

	m := must(models.Load("hand"))
	if *modelPath != "" {
		m = must(model.Load(must(os.ReadFile(*modelPath)), catalog.All()))
	}
	b := bench{recogniser: must(hand.New(m)), lines: map[int]int{}}
	if *withLines {
		b.finder = must(line.NewFinder(must(models.Load("lines"))))
	}
	b.divide(must(corpus.Read([]string{*set}, dataset.Options{})), *each, *count)

	fmt.Printf("%d questioned pages of %s\n\n| Saved as | Top-1 | Same number of lines |\n|---|---|---|\n", len(b.questioned), filepath.Base(*set))
	for i, v := range variants() {
		if i > 0 && *only != "" && !slices.Contains(strings.Split(*only, ","), v.name) {
			continue
		}
		if *samples != "" {
			var file bytes.Buffer
			check(png.Encode(&file, b.saved(v, 0).Image()))
			check(os.WriteFile(filepath.Join(*samples, v.name+".png"), file.Bytes(), 0o666))
		}
		right, sameLines := b.run(v)
		share := func(n int) float64 { return 100 * float64(n) / float64(len(b.questioned)) }
		if *withLines {
			fmt.Printf("| %s | %.1f | %.1f |\n", v.name, share(right), share(sameLines))
		} else {
			fmt.Printf("| %s | %.1f | |\n", v.name, share(right))
		}
	}
}

type bench struct {
	recogniser *hand.Recogniser
	finder     *line.Finder
	index      *hand.Index
	questioned []corpus.Page
	lines      map[int]int // in each questioned page, as the first variant has it
}

// divide makes every writer known, so that all compete however few pages are questioned.
func (b *bench) divide(pages []corpus.Page, each, count int) {
	var known []hand.Known
	seen := map[string]int{}
	for _, page := range pages {
		switch seen[page.Label]++; {
		case seen[page.Label] == 1:
			known = append(known, hand.Known{Writer: page.Label, Sample: must(b.recogniser.Describe(must(page.Load())))})
		case seen[page.Label] <= 1+each && len(b.questioned) < count:
			b.questioned = append(b.questioned, page)
		}
	}
	b.index = must(b.recogniser.NewIndex(known))
}

func (b *bench) saved(v variant, i int) *raster.Gray {
	return v.save(must(b.questioned[i].Load()), rand.New(rand.NewPCG(uint64(i), 0)))
}

// run counts a page that is refused as wrong.
func (b *bench) run(v variant) (right, sameLines int) {
	for i, page := range b.questioned {
		pixels := b.saved(v, i)
		if sample, err := b.recogniser.Describe(pixels); err == nil && b.index.Identify(sample, 1).Matches[0].Writer == page.Label {
			right++
		}
		if b.finder == nil {
			continue
		}
		found := len(must(b.finder.Find(pixels, line.Options{})).Lines)
		if _, ok := b.lines[i]; !ok {
			b.lines[i] = found
		}
		if found == b.lines[i] {
			sameLines++
		}
	}
	return right, sameLines
}
