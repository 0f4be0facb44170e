package browser

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/catalog"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/models"
	"github.com/ductus-project/ductus/tools/synth"
)

type predicted struct {
	Labels []struct {
		Label string
		Score float64
	}
}

// smallSet writes a set of three writers' short pages, and beside it a further page of each.
func smallSet(t *testing.T, dir string) (set string, questioned []string) {
	for w := range 3 {
		for n := range 6 {
			path := filepath.Join(dir, "set", fmt.Sprint("writer-", w), fmt.Sprint(n, ".png"))
			if n == 0 {
				path = filepath.Join(dir, fmt.Sprint(w, ".png"))
				questioned = append(questioned, path)
			}
			writePNG(t, path, synth.NewHand(synth.Latin, uint64(w+1)).Page(560, 360, uint64(10*w+n)).Image)
		}
	}
	return filepath.Join(dir, "set"), questioned
}

// classifiesAlone is true of a recipe that gives labels, and needs no weights from elsewhere.
func classifiesAlone(t *testing.T, name string) bool {
	text, _ := models.Recipe(name)
	recipe, err := model.ParseRecipe(text)
	if err != nil {
		t.Fatal(err)
	}
	m, err := model.New(name, recipe, catalog.All())
	if err != nil {
		t.Fatal(err)
	}
	for step := range m.Chain.Stages() {
		if _, borrows := step.Stage.(stage.Borrower); borrows {
			return false
		}
	}
	return m.Classifies()
}

func TestEveryRecipeGivesTheCommandsTopLabel(t *testing.T) {
	dir := t.TempDir()
	set, questioned := smallSet(t, dir)
	u := embed(t, dir)
	u.must(u.Call(nil, "async () => { window.ductus = await open({ workers: 1 }) }"))
	for _, recipe := range models.Recipes() {
		t.Run(recipe, func(t *testing.T) {
			if !classifiesAlone(t, recipe) {
				t.Skip("it gives no labels, or needs weights that are not in the repository")
			}
			exact, small := filepath.Join(dir, recipe+"-exact"), filepath.Join(dir, recipe)
			command[any](t, "train", "--no-cache", "--recipe", recipe, "--out", exact, set)
			command[any](t, "quantize", "--out", small, exact)
			for w, want := range command[predicted](t, append([]string{"predict", "--model", small}, questioned...)...) {
				var got predicted
				if err := u.Call(&got, `async (name, model) => ductus.predict(await file(name), { model })`, fmt.Sprint(w, ".png"), "files/"+recipe); err != nil {
					t.Fatal(err)
				}
				if got.Labels[0].Label != want.Labels[0].Label || math.Abs(got.Labels[0].Score-want.Labels[0].Score) > 0.02 {
					t.Errorf("the browser gives %v, and the command %v", got, want)
				}
			}
		})
	}
}

func TestLinesAndWordsAreTheCommands(t *testing.T) {
	dir := t.TempDir()
	set, pages := smallSet(t, dir)
	word := writePNG(t, filepath.Join(dir, "word.png"), synth.NewHand(synth.Arabic, 1).Image("مدرسة", 1))
	seams := filepath.Join(dir, "seams")
	command[any](t, "train", "--no-cache", "--recipe", "seam-lines", "--out", seams, set)
	u := embed(t, dir)

	type layout struct {
		Lines []struct{ Baseline [][2]float64 }
	}
	for _, own := range []string{"", seams} {
		got := ask[layout](u, `async (own) => (await open({ models: own ? { lines: "files/seams" } : {} })).lines(await file("0.png"))`, own)
		want := command[layout](t, "lines", "--model", own, pages[0])[0]
		if len(got.Lines) != len(want.Lines) || len(got.Lines) == 0 || math.Abs(got.Lines[0].Baseline[0][1]-want.Lines[0].Baseline[0][1]) > 1 {
			t.Errorf("the browser gives %v, and the command %v", got, want)
		}
	}
	type reading struct{ Readings []struct{ Text string } }
	got, want := ask[reading](u, `async () => (await open()).read(await file("word.png"))`), command[reading](t, "read", word)[0]
	if got.Readings[0] != want.Readings[0] {
		t.Errorf("the browser reads %v, and the command %v", got, want)
	}
}

func TestTheSiteRunsTheUsersModel(t *testing.T) {
	dir := t.TempDir()
	set, questioned := smallSet(t, dir)
	mine := filepath.Join(dir, "mine.safetensors")
	command[any](t, "train", "--no-cache", "--recipe", "texture-columns", "--out", mine, set)
	want := command[predicted](t, "predict", "--model", mine, questioned[1])[0].Labels[0].Label

	u := arrive(t, map[string]string{folder: publish(t, t.TempDir(), "--model", mine), "files": dir})
	u.visit("identify")
	for w, page := range questioned {
		u.enroll(fmt.Sprint("writer-", w), page)
	}
	u.click("#to-published")
	u.give("#model-file", questioned[0])
	u.await(".problems li")
	u.give("#model-file", mine)
	u.give("#unlabelled", questioned[1])
	u.awaitText(".scores li:first-child .name", want)

	// The gallery was made by the shipped model, and is described again from its ink.
	u.click(".published")
	u.await("#use")
	u.click("#use")
	u.switchTo("identify")
	u.give("#questioned", filepath.Join(set, "writer-2", "1.png"))
	u.awaitText(".ranking li:first-child .name", "writer-2")
	if said := u.text(".verdict p"); !strings.Contains(said, "no calibration") {
		t.Errorf("the verdict of the user's model: %q", said)
	}

	u.must(u.Open(u.host.URL))
	got := ask[predicted](u, `async (site) => {
		const ductus = await (await import(site + "ductus.js")).open();
		return ductus.predict(await (await fetch("/files/1.png")).blob(), { model: "models/mine.safetensors" });
	}`, folder)
	if got.Labels[0].Label != want {
		t.Errorf("the published model gives %v, not %s", got, want)
	}
}
