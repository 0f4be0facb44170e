package browser

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/ductus-project/ductus/tools/synth"
)

// stopwatch keeps, in window.taken, the time from the last choice of files until the interface was last idle again.
const stopwatch = `() => {
	let chosen = 0;
	addEventListener("change", () => (chosen = performance.now()), { capture: true });
	new MutationObserver(() => ` + idle + ` && (window.taken = performance.now() - chosen))
		.observe(document.body, { subtree: true, attributeFilter: ["data-busy"] });
}`

// BenchmarkViews times each view from a file's choice to its answer on the screen: for the first file of a visit, and for another.
func BenchmarkViews(b *testing.B) {
	dir, hand := b.TempDir(), synth.NewHand(synth.Latin, 1)
	inputs := map[string][]string{"photograph": photographs(b, 2)}
	for n := range uint64(2) {
		path := func(name string) string { return filepath.Join(dir, fmt.Sprint(name, n, ".png")) }
		inputs["word"] = append(inputs["word"], writePNG(b, path("word"), synth.NewHand(synth.Arabic, 1).Image("بغداد", n)))
		inputs["paragraph"] = append(inputs["paragraph"], writePNG(b, path("paragraph"), hand.Page(1100, 760, n).Image))
		inputs["scan"] = append(inputs["scan"], writePNG(b, path("scan"), hand.Page(1500, 2100, n).Image.Resize(4961, 7016)))
	}
	known := writePNG(b, filepath.Join(dir, "known.png"), syntheticPage(0, 5))
	for _, view := range []struct{ name, zone string }{
		{"read", "#word"}, {"identify", "#questioned"}, {"compare", "#questioned"}, {"group", "#box"}, {"lines", "#manuscript"},
	} {
		sizes := []string{"paragraph", "photograph", "scan"}
		if view.name == "read" {
			sizes = []string{"word"}
		}
		for _, size := range sizes {
			b.Run(view.name+"/"+size, func(b *testing.B) {
				u := arrive(b, nil)
				u.visit(view.name)
				switch view.name {
				case "read":
					u.click("#choose-picture")
				case "identify":
					u.enroll("A", known)
				case "compare":
					u.give("#known", known)
				case "group":
					u.give(view.zone, known)
				}
				u.await(view.zone)
				u.must(u.Call(nil, stopwatch))
				for i, unit := range []string{"ms-first", "ms-second"} {
					u.give(view.zone, inputs[size][i])
					u.await("#results")
					b.ReportMetric(ask[float64](u, "() => taken"), unit)
				}
			})
		}
	}
}
