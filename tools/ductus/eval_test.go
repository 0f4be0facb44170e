package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/evaluate"
)

// inStripesFolder moves to a folder with a set of upright and level stripes by
// four writers, and a recipe that tells the two apart.
func inStripesFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	files := map[string]string{
		"mine.recipe": "hog across=1 down=1 bins=4\nnormalise\nnearest k=1\n",
		"labels.csv":  "path,text,writer,split\n",
	}
	for writer := range 4 {
		g := raster.NewPaper(40, 40)
		for y := 0; y < g.H; y += 5 + writer {
			clear(g.Row(y))
		}
		for label, g := range map[string]*raster.Gray{"level": g, "upright": g.Transpose()} {
			name := fmt.Sprint(label, writer, ".png")
			writePNG(t, name, g)
			files["labels.csv"] += fmt.Sprintf("%s,%s,w%d,%s\n", name, label, writer, []string{"test", "train"}[min(writer, 1)])
		}
	}
	for name, content := range files {
		writeFile(t, name, []byte(content))
	}
}

func TestEvalDividesASetInEveryWay(t *testing.T) {
	inStripesFolder(t)
	for flags, pages := range map[string]int{"": 2, "--split train": 6, "--folds 2": 8, "--leave-one-out": 8} {
		o := decodeFrom[evaluate.Outcome](t, "eval --recipe mine.recipe --vary hog.bins=4 --vary nearest= --label text --report r.html labels.csv "+flags)
		for _, r := range o.Results {
			if r.Top1.Count != pages || r.Top1.Of != pages {
				t.Errorf("%q: %s has %d of %d right, want all of %d", flags, r.System, r.Top1.Count, r.Top1.Of, pages)
			}
		}
		if len(o.Results) != 2 || len(o.Paired) != 1 || o.ANOVA == nil {
			t.Errorf("%q: the two systems are not compared: %+v", flags, o)
		}
	}
	if again := decodeFrom[evaluate.Outcome](t, "eval --recipe mine.recipe --label text labels.csv"); !again.Results[0].Cost.Cached {
		t.Error("a later run finds nothing in the cache")
	}
}

func TestEvalRefusesWhatItCannotMeasure(t *testing.T) {
	inStripesFolder(t)
	decodeFrom[any](t, "train --recipe mine.recipe --label text --out mine.model labels.csv")
	for line, cause := range map[string]string{
		"eval":                            "give either",
		"eval --benchmark latin --data .": "no benchmark",
		"eval --model mine.model --folds 2 labels.csv":             "give its --recipe",
		"eval --recipe mine.recipe --split dev labels.csv":         "0 of 8 pages",
		"eval --recipe mine.recipe --test labels.csv labels.csv":   "no page to test on",
		"eval --recipe mine.recipe --report labels.csv labels.csv": "labels.csv",
		"eval --recipe cnn-features labels.csv":                    "--weights",
	} {
		if _, err := ductusSays(line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v, want %q", line, err, cause)
		}
	}
}

func TestPredictAndInspectATrainedModel(t *testing.T) {
	inStripesFolder(t)
	decodeFrom[any](t, "train --recipe mine.recipe --label text --split train --out mine.model labels.csv")
	said := decodeFrom[struct{ Labels []struct{ Label string } }](t, "predict --model mine.model upright0.png")
	if len(said.Labels) != 2 || said.Labels[0].Label != "upright" {
		t.Errorf("predict says %v", said)
	}
	about := decodeFrom[struct{ Recipe, SHA256 string }](t, "inspect mine.model")
	if !strings.HasPrefix(about.Recipe, "hog across=1 down=1 bins=4\n") || len(about.SHA256) != 64 {
		t.Errorf("inspect says %v", about)
	}
	if out, err := ductusSays("inspect --stages"); err != nil || !strings.Contains(out, "hog: image → vector") {
		t.Errorf("the stages are %s, %v", out, err)
	}

	decodeFrom[any](t, "inspect --model mine.model --pictures steps level0.png")
	decodeFrom[any](t, "inspect --model mine.model --pictures steps level0.png")
	pictures, _ := filepath.Glob("steps/*/*.png")
	if len(pictures) != 3 || os.Rename("level1.png", pictures[0]) != nil {
		t.Fatalf("pictures = %v, want one for each of three stages", pictures)
	}
	if _, err := ductusSays("inspect --model mine.model --pictures steps level0.png"); err == nil {
		t.Error("the user's own image is replaced by a picture")
	}
	// Level stripes have only upright gradients, which fall in the third of four bins.
	if _, err := ductusSays("inspect --recipe mine.recipe --vectors v.csv absent.png level0.png"); err == nil {
		t.Error("a missing file is no error")
	}
	file, _ := os.ReadFile("v.csv")
	rows, _ := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if len(rows) != 2 || rows[1][0] != "level0.png" {
		t.Fatalf("vectors = %v", rows)
	}
	if third, _ := strconv.ParseFloat(rows[1][5], 64); third < 0.999 {
		t.Errorf("vector = %v", rows[1])
	}
}
