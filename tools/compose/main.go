// Command compose makes the synthetic pages that the line model trains on: real
// and synthetic words laid out as manuscripts are, on worn paper, each with its
// true lines. It may import core and the other tools.
//
//	compose -out DIR -words SET [-pages N] [FONT…]
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image/jpeg"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"

	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/quote"
)

func main() {
	out := flag.String("out", "", "a new folder for the pages and their labels.csv")
	words := flag.String("words", "", "a set of handwritten Arabic words, labelled by writer")
	pages := flag.Int("pages", 1000, "how many pages to make")
	flag.Parse()
	if err := run(*out, *words, flag.Args(), *pages); err != nil {
		log.Fatal(err)
	}
}

func run(out, words string, fonts []string, pages int) error {
	if out == "" || words == "" || pages < 1 {
		return errors.New("usage: compose -out DIR -words SET [-pages N] [FONT…]")
	}
	scribes, err := loadScriptorium(words, fonts)
	if err != nil {
		return err
	}
	if err := os.Mkdir(out, 0o755); err != nil {
		return err
	}
	rows := make([][]string, pages)
	err = parallel.For(pages, runtime.GOMAXPROCS(0), func(i int) error {
		name := fmt.Sprintf("%04d", i)
		rows[i] = []string{name + ".jpg", name + ".json", "composed"}
		return save(filepath.Join(out, name), scribes, dice{rand.New(rand.NewPCG(uint64(i), 0))})
	})
	if err != nil {
		return err
	}
	var labels bytes.Buffer
	if err := quote.CSV(&labels, append([][]string{{"path", "truth", "script"}}, rows...)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, "labels.csv"), labels.Bytes(), 0o644)
}

func save(stem string, scribes *scriptorium, d dice) error {
	picture, truth := compose(scribes, d)
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, picture.Image(), &jpeg.Options{Quality: 60 + d.IntN(35)}); err != nil {
		return err
	}
	lines, err := json.Marshal(truth)
	return errors.Join(err, os.WriteFile(stem+".jpg", encoded.Bytes(), 0o644), os.WriteFile(stem+".json", lines, 0o644))
}
