package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus-project/ductus/tools/dataset"
)

const galleryAddress = "/scratch/known.gallery"

// enrol makes a gallery of so many writers, a page each.
func (b *bench) enrol(writers int) (gallery string, err error) {
	pages, err := b.files("icdar2013-wi/images/*_1.png", writers)
	if err != nil {
		return "", err
	}
	rows := "path,writer\n"
	for _, page := range pages {
		path, err := filepath.Abs(page)
		if err != nil {
			return "", err
		}
		rows += fmt.Sprintf("\"%s\",%s\n", strings.ReplaceAll(path, `"`, `""`), filepath.Base(page))
	}
	set := filepath.Join(b.scratch, "known.csv")
	if err := os.WriteFile(set, []byte(rows), 0o600); err != nil {
		return "", err
	}
	gallery = filepath.Join(b.scratch, filepath.Base(galleryAddress))
	_, err = execute(command, "enroll", "--gallery", gallery, set)
	return gallery, err
}

// lexicon writes the 97 words of the word benchmarks to a file.
func (b *bench) lexicon() (string, error) {
	items, err := dataset.Read([]string{filepath.Join(b.data, "ahawp-paragraph-words")}, dataset.Options{Label: "text"})
	if err != nil {
		return "", err
	}
	var words []string
	for _, item := range items {
		words = append(words, item.Label)
	}
	slices.Sort(words)
	path := filepath.Join(b.scratch, "lexicon.txt")
	return path, os.WriteFile(path, []byte(strings.Join(slices.Compact(words), "\n")), 0o600)
}

func (b *bench) writers() error {
	const count = 150
	pages, err := b.files("icdar2013-wi/images/*_2.png", count)
	if err != nil {
		return err
	}
	gallery, err := b.enrol(count)
	if err != nil {
		return err
	}
	return b.race(fmt.Sprintf("Naming the writer of %d icdar2013-wi pages", count),
		inPython("OpenCV's SIFT with VLAD, native", "sift_vlad.py", pages),
		b.atCommandLine("`ductus identify`", pages, "identify", "--gallery", gallery),
		b.inBrowser("ductus.js", "ductus", pages, options{"call": "identify", "gallery": galleryAddress}))
}

func (b *bench) lines() error {
	latin, err := b.files("manuscript-lines/pages/*.jpg", 8)
	if err != nil {
		return err
	}
	arabic, err := b.files("manuscript-lines-arabic/pages/*.jpg", 8)
	if err != nil {
		return err
	}
	pages := slices.Concat(latin, arabic)
	return b.race(fmt.Sprintf("Finding the lines of %d manuscript pages", len(pages)),
		b.inBrowser("tesseract.js, layout only", "tesseract", pages, options{"language": "eng", "layout": true}),
		b.inBrowser("ductus.js", "ductus", pages, options{"call": "lines"}),
		b.atCommandLine("`ductus lines`", pages, "lines"))
}

func (b *bench) words() error {
	words, err := b.files("ahawp-paragraph-words/*/*.png", 200)
	if err != nil {
		return err
	}
	lexicon, err := b.lexicon()
	if err != nil {
		return err
	}
	return b.race(fmt.Sprintf("Reading %d Arabic words", len(words)),
		b.inBrowser("tesseract.js, as single words", "tesseract", words, options{"language": "ara"}),
		b.inBrowser("ductus.js, against 97 words", "ductus", words, options{"call": "read", "lexicon": b.addresses(lexicon)[0]}),
		b.atCommandLine("`ductus read`, against 97 words", words, "read", "--lexicon", lexicon))
}

func (b *bench) photo() error {
	photo, err := b.photograph()
	if err != nil {
		return err
	}
	gallery, err := b.enrol(10)
	if err != nil {
		return err
	}
	photos := slices.Repeat([]string{photo}, 24)
	return b.race("A 12-megapixel JPEG",
		b.inBrowser("The browser only decodes it", "decoder", photos, nil),
		b.inBrowser("ductus.js identifies it", "ductus", photos, options{"call": "identify", "gallery": galleryAddress}),
		b.inBrowser("The same with two workers", "ductus", photos, options{"call": "identify", "gallery": galleryAddress, "workers": 2}),
		b.atCommandLine("`ductus identify`", photos, "identify", "--gallery", gallery))
}
