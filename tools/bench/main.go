// Bench times Ductus beside its peers, and prints Markdown tables. Each ratio
// comes from one run, with one thread on each side. `make bench` installs the
// peers and runs it from the top of the repository.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/ductus-project/ductus/tools/browser"
)

// Where the Makefile puts what is measured.
const (
	command = "bin/ductus"
	siteDir = "dist/site"
	workDir = ".cache/bench"
	peerDir = "tools/bench/peers"
)

// bench holds what the parts share.
type bench struct {
	data   string
	rounds int
	cpu    bool
	// scratch is a folder that the browser sees as /scratch/.
	scratch string
	host    *browser.Host
	tab     *browser.Tab
}

var parts = map[string]func(*bench) error{
	"writers":  (*bench).writers,
	"simd":     (*bench).simd,
	"memory":   (*bench).memory,
	"lines":    (*bench).lines,
	"words":    (*bench).words,
	"kernels":  (*bench).kernels,
	"photo":    (*bench).photo,
	"features": (*bench).features,
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.data, "data", "", "the folder of the public sets")
	flag.IntVar(&b.rounds, "rounds", 3, "how often each side runs; its best time counts")
	flag.BoolVar(&b.cpu, "cpu", false, "count processor time, for a machine that is busy; it hides what a second worker gains")
	flag.Parse()
	for _, name := range flag.Args() {
		if parts[name] == nil {
			log.Fatalf("there is no part called %q", name)
		}
		if err := b.run(parts[name]); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

// run gives a part a new browser and an empty scratch folder.
func (b bench) run(part func(*bench) error) (err error) {
	if b.scratch, err = os.MkdirTemp("", "ductus-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	closeBrowser, err := b.openBrowser()
	if err != nil {
		return err
	}
	defer closeBrowser()
	return part(&b)
}

// files gives count files of the public sets, spread evenly over those that match.
func (b *bench) files(pattern string, count int) ([]string, error) {
	all, err := filepath.Glob(filepath.Join(b.data, pattern))
	if len(all) < count {
		return nil, errors.Join(err, fmt.Errorf("%s needs %d files like %s", b.data, count, pattern))
	}
	chosen := make([]string, count)
	for i := range chosen {
		chosen[i] = all[i*len(all)/count]
	}
	return chosen, nil
}

// A contender does one job, and gives the seconds that it took for each item.
type contender struct {
	name string
	run  func() (float64, error)
}

// best runs the contenders in turn, round after round, so that a busy spell on
// the machine falls on all alike, and gives each one's shortest time.
func (b *bench) best(contenders ...contender) ([]float64, error) {
	times := make([][]float64, len(contenders))
	for range max(b.rounds, 1) {
		for i, c := range contenders {
			seconds, err := c.run()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.name, err)
			}
			times[i] = append(times[i], seconds)
		}
	}
	shortest := make([]float64, len(times))
	for i := range times {
		shortest[i] = slices.Min(times[i])
	}
	return shortest, nil
}

// race prints each contender's time, and its speed beside the first one's.
func (b *bench) race(title string, contenders ...contender) error {
	seconds, err := b.best(contenders...)
	if err != nil {
		return err
	}
	fmt.Printf("\n| %s | ms each | Times as fast |\n|---|--:|--:|\n", title)
	for i, c := range contenders {
		fmt.Printf("| %s | %.1f | %.2f |\n", c.name, 1000*seconds[i], seconds[0]/seconds[i])
	}
	return nil
}
