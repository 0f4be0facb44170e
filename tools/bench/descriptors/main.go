// Descriptors times the papers' descriptors against scikit-image and OpenCV, on one
// thread and the same synthetic page, and prints a Markdown table. Run it from the
// top of the repository, with a Python that has both.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/ductus-project/ductus/core/catalog"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/synth"
)

func main() {
	python := flag.String("python", "python3", "the Python that runs the peers")
	flag.Parse()
	runtime.GOMAXPROCS(1)
	if err := compare(*python); err != nil {
		log.Fatal(err)
	}
}

func compare(python string) error {
	page := synth.NewHand(synth.Arabic, 2).Page(1500, 400, 1).Image
	block := page.Crop(image.Rect(600, 72, 856, 328))
	peers, err := timePeers(python, page, block)
	if err != nil {
		return err
	}
	fmt.Println("| Stage | Ours, ms | Peer | Peer, ms | Times as fast |\n|---|--:|---|--:|--:|")
	for _, c := range []struct {
		recipe string
		input  *raster.Gray
	}{
		{"lbp points=8 radii=2", page},
		{"obif scales=2", page},
		{"gabor wavelengths=8,4 step=0", block},
		{"gabor wavelengths=8,4", block},
		{"sift", page},
	} {
		ours, err := timeRecipe(c.recipe, c.input)
		if err != nil {
			return err
		}
		theirs := peers[strings.Fields(c.recipe)[0]]
		for _, peer := range slices.Sorted(maps.Keys(theirs)) {
			fmt.Printf("| `%s` | %.1f | %s | %.1f | %.1f |\n", c.recipe, 1000*ours, peer, 1000*theirs[peer], theirs[peer]/ours)
		}
	}
	return nil
}

// timePeers returns the seconds of each peer for each descriptor.
func timePeers(python string, images ...*raster.Gray) (seconds map[string]map[string]float64, err error) {
	dir, err := os.MkdirTemp("", "ductus-bench")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	peers := exec.CommandContext(context.Background(), python, "tools/bench/peers/descriptors.py")
	for i, g := range images {
		var file bytes.Buffer
		path := filepath.Join(dir, fmt.Sprint(i, ".png"))
		if err := errors.Join(png.Encode(&file, g.Image()), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
			return nil, err
		}
		peers.Args = append(peers.Args, path)
	}
	peers.Stderr = os.Stderr
	out, err := peers.Output()
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(out, &seconds)
	return seconds, err
}

// timeRecipe returns the processor time of one run, as the mean over a second of them.
func timeRecipe(text string, input *raster.Gray) (float64, error) {
	recipe, err := model.ParseRecipe([]byte(text))
	if err != nil {
		return 0, err
	}
	m, err := model.New(text, recipe, catalog.All())
	if err != nil {
		return 0, err
	}
	self := &process.Process{Pid: int32(os.Getpid())}
	var start float64
	for runs := 0; ; runs++ {
		times, err := self.Times()
		if err != nil {
			return 0, err
		}
		if now := times.User + times.System; runs == 0 {
			start = now
		} else if now-start >= 1 {
			return (now - start) / float64(runs), nil
		}
		if _, err := m.Run(input); err != nil {
			return 0, err
		}
	}
}
