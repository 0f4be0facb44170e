package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// features times each job on each size of input, to show the worst gap.
func (b *bench) features() error {
	word, err := b.files("ahawp-paragraph-words/*/p2_03.png", 1)
	if err != nil {
		return err
	}
	paragraph, err := b.files("khatt/images/*_4l.png", 1)
	if err != nil {
		return err
	}
	photo, err := b.photograph()
	if err != nil {
		return err
	}
	scan, err := b.scan()
	if err != nil {
		return err
	}
	gallery, err := b.enrol(10)
	if err != nil {
		return err
	}
	inputs := []struct{ name, file string }{{"a paragraph", paragraph[0]}, {"a 12-megapixel JPEG", photo}, {"a 600 dpi A4 PNG", scan}}
	fmt.Print("\n| Job, in ms | Command | ductus.js, from `open` | ductus.js, warm |\n|---|--:|--:|--:|\n")
	if err := b.feature("read, a word", word[0], "read"); err != nil {
		return err
	}
	for _, job := range []string{"identify", "enroll", "compare", "group", "lines"} {
		for _, input := range inputs {
			args := map[string][]string{
				"identify": {"--gallery", gallery},
				"enroll":   {"--gallery", filepath.Join(b.scratch, newGallery), "--writer", "A"},
				"compare":  {input.file},
				"group":    {input.file},
			}[job]
			if err := b.feature(job+", "+input.name, input.file, append([]string{job}, args...)...); err != nil {
				return err
			}
		}
	}
	return nil
}

const newGallery = "new.gallery"

func (b *bench) feature(title, file string, args ...string) error {
	o, files := options{"call": args[0]}, []string{file}
	if args[0] == "identify" {
		o["gallery"] = galleryAddress
	}
	once := b.atCommandLine("command", files, args...)
	afresh := contender{once.name, func() (float64, error) {
		seconds, err := once.run()
		return seconds, errors.Join(err, os.RemoveAll(filepath.Join(b.scratch, newGallery)))
	}}
	s, err := b.best(afresh, b.roundInBrowser("cold", "prepareCold", "ductus", files, o), b.inBrowser("warm", "ductus", files, o))
	if err == nil {
		fmt.Printf("| %s | %.0f | %.0f | %.0f |\n", title, 1000*s[0], 1000*s[1], 1000*s[2])
	}
	return err
}
