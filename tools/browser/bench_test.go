package browser

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"

	"github.com/ductus-project/ductus/core/gallery"
	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/models"
	"github.com/ductus-project/ductus/tools/synth"
)

// watchWorkers keeps, in window.memory, the size of a worker's wasm memory after each job.
const watchWorkers = `window.memory = [];
	Worker = class extends Worker {
		constructor(url) {
			super(url);
			this.addEventListener("message", ({ data }) => data.memory && memory.push(data.memory));
		}
	}`

// photographs writes ten different 12-megapixel photographs, and returns n paths that go round them.
func photographs(t testing.TB, n int) (paths []string) {
	dir := t.TempDir()
	for i := range n {
		if i < 10 {
			page := synth.NewHand(synth.Latin, uint64(i%5+1)).Page(1500, 2000, uint64(i)).Image
			paths = append(paths, writeFile(t, filepath.Join(dir, fmt.Sprint(i, ".jpg")), photograph(t, page, 3000, 4000)))
		} else {
			paths = append(paths, paths[i%10])
		}
	}
	return paths
}

func TestTwelveMegapixelsFitInAWorker(t *testing.T) {
	u := arrive(t, nil)
	u.inject(watchWorkers)
	u.visit("identify")
	paths := photographs(t, 3)
	u.enroll("A", paths[0])
	u.give("#questioned", paths[1:]...)
	u.await("#results")
	most := slices.Max(ask[[]float64](u, "() => memory")) / 1e6
	t.Logf("%.0f MB of wasm memory", most)
	// The decoded frame and its copy lie outside wasm.
	if most+2*18 > 200 {
		t.Errorf("a worker has %.0f MB of wasm memory", most)
	}
}

// resident is the memory of the largest renderer, which holds the page and all its workers. It needs Linux.
func (u *user) resident() (megabytes float64) {
	info, err := chromedp.CallBrowser(u.Context, systeminfo.GetProcessInfo, struct{}{})
	u.must(err)
	for _, process := range info.ProcessInfo {
		status, _ := os.ReadFile(fmt.Sprint("/proc/", process.ID, "/status"))
		if _, rest, ok := strings.Cut(string(status), "VmRSS:"); ok && process.Type == "renderer" {
			kilobytes, _ := strconv.ParseFloat(strings.Fields(rest)[0], 64)
			megabytes = max(megabytes, kilobytes/1000)
		}
	}
	return megabytes
}

// traceTasks watches the page's own thread. Its result gives the longest task there, by
// the clock and in processor time, which other work on the machine does not lengthen.
func (u *user) traceTasks() func() (clock, processor float64) {
	type event struct {
		Name      string
		Pid, Tid  int
		Dur, Tdur float64
		Args      struct{ Name string }
	}
	var events []event
	complete := make(chan struct{})
	u.must(chromedp.Listen(u.Context, func(message any) {
		switch message := message.(type) {
		case *tracing.EventDataCollected:
			for _, raw := range message.Value {
				var e event
				_ = json.Unmarshal(raw, &e) // events of other shapes do not matter
				events = append(events, e)
			}
		case *tracing.EventTracingComplete:
			close(complete)
		}
	}))
	config := &tracing.TraceConfig{IncludedCategories: []string{"disabled-by-default-devtools.timeline"}, ExcludedCategories: []string{"*"}}
	_, err := chromedp.Call(u.Context, tracing.Start, tracing.StartParams{TraceConfig: config})
	u.must(err)
	return func() (clock, processor float64) {
		_, err := chromedp.Call(u.Context, tracing.End, struct{}{})
		u.must(err)
		<-complete
		isPage := map[[2]int]bool{}
		for _, e := range events {
			if e.Args.Name == "CrRendererMain" {
				isPage[[2]int{e.Pid, e.Tid}] = true
			}
		}
		for _, e := range events {
			if e.Name == "RunTask" && isPage[[2]int{e.Pid, e.Tid}] {
				clock, processor = max(clock, e.Dur/1000), max(processor, e.Tdur/1000)
			}
		}
		return clock, processor
	}
}

// BenchmarkBox sorts 300 photographs through the interface.
func BenchmarkBox(b *testing.B) {
	paths := photographs(b, 300)
	u := arrive(b, nil)
	u.inject(watchWorkers)
	u.visit("group")
	longestTask := u.traceTasks()
	var resident []float64
	b.ResetTimer()
	u.give("#box", paths...)
	for !ask[bool](u, `() => Boolean(document.querySelector("#results"))`) {
		resident = append(resident, u.resident())
		time.Sleep(200 * time.Millisecond)
	}
	u.await("#results")
	b.StopTimer()
	memory := ask[[]float64](u, "() => memory")
	b.ReportMetric(ask[float64](u, "() => ductusPage.session.workers"), "workers")
	clock, processor := longestTask()
	b.ReportMetric(clock, "ms-longest-task")
	b.ReportMetric(processor, "ms-longest-task-cpu")
	b.ReportMetric(slices.Max(memory[:len(memory)-270])/1e6, "MB-wasm-after-30")
	b.ReportMetric(slices.Max(memory)/1e6, "MB-wasm-after-300")
	b.ReportMetric(slices.Max(resident[:len(resident)/2]), "MB-tab-first-half")
	b.ReportMetric(slices.Max(resident[len(resident)/2:]), "MB-tab-second-half")
}

// largeGallery writes a gallery of n pages, two to a writer, whose samples are one real sample with noise.
func largeGallery(t testing.TB, path string, n int) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	m, err := models.Load("hand")
	must(err)
	r, err := hand.New(m)
	must(err)
	sample, err := r.Describe(syntheticPage(0, 0))
	must(err)
	page, err := gallery.NewPage(syntheticPage(0, 0).Fit(100))
	must(err)
	file, random := bytes.NewBuffer(gallery.Header(n)), rand.New(rand.NewPCG(1, 1))
	for i := range n {
		noisy := gallery.Sample{Vector: slices.Clone(sample.Vector), Measures: sample.Measures}
		for j := range noisy.Vector {
			noisy.Vector[j] = 0.7 * (noisy.Vector[j] + sample.Vector[random.IntN(len(sample.Vector))])
		}
		page.ID, page.Writer = fmt.Sprintf("%x", i), fmt.Sprint("Clerk ", i/2)
		must(page.Describe(m.Hash, noisy))
		must(gallery.WriteRecords(file, []*gallery.Page{page}))
	}
	writeFile(t, path, file.Bytes())
}

// BenchmarkLargeGallery times a query, from bytes to answer, against 50 known pages and against 5,000.
func BenchmarkLargeGallery(b *testing.B) {
	dir := b.TempDir()
	largeGallery(b, filepath.Join(dir, "50"), 50)
	largeGallery(b, filepath.Join(dir, "5000"), 5000)
	writePNG(b, filepath.Join(dir, "q.png"), synth.NewHand(synth.Latin, 1).Page(1500, 2000, 1).Image)
	u := embed(b, dir)
	u.must(u.Call(nil, "() => {"+watchWorkers+"}"))
	times := ask[[2][]float64](u, `async () => {
		const both = [await open({ workers: 1, gallery: await file("50") }), await open({ workers: 1, gallery: await file("5000") })];
		const [page, times] = [await file("q.png"), [[], []]];
		for (let round = 0; round < 16; round++) {
			for (const i of [0, 1]) {
				const start = performance.now();
				await both[i].identify(page);
				times[i].push(performance.now() - start);
			}
		}
		return times;
	}`)
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(times[1][0], "ms-first-5000")
	b.ReportMetric(median(times[0][1:]), "ms-50")
	b.ReportMetric(median(times[1][1:]), "ms-5000")
	b.ReportMetric(median(times[1][1:])/median(times[0][1:]), "ratio")
	b.ReportMetric(slices.Max(ask[[]float64](u, "() => memory"))/1e6, "MB-wasm")
}

// BenchmarkJPEGAgreement measures what the browser's JPEG decoder changes, against Go's in the command.
func BenchmarkJPEGAgreement(b *testing.B) {
	dir, seen := sharedData(b, "manuscript-hands"), map[string]bool{}
	var known [][]string
	var questioned, paths []string
	set := "path,writer\n"
	for _, row := range table(b, filepath.Join(dir, "labels.csv")) {
		if seen[row[1]] {
			questioned, paths = append(questioned, row[0]), append(paths, filepath.Join(dir, row[0]))
		} else {
			seen[row[1]], known, set = true, append(known, row), set+filepath.Join(dir, row[0])+","+row[1]+"\n"
		}
	}
	file := filepath.Join(b.TempDir(), "hands.ductus")
	command[any](b, "enroll", "--gallery", file, writeFile(b, filepath.Join(b.TempDir(), "set.csv"), []byte(set)))
	got := ask[[]identified](embed(b, dir), `async (known, questioned) => {
		const ductus = await open({ workers: 1 });
		for (const [path, writer] of known) await ductus.enroll(writer, await file(path));
		return Promise.all(questioned.map(async (path) => ductus.identify(await file(path))));
	}`, known, questioned)
	var sameTop, sameVerdict float64
	var gaps []float64
	for i, want := range command[identified](b, append([]string{"identify", "--gallery", file}, paths...)...) {
		if got[i].Matches[0].Writer == want.Matches[0].Writer {
			sameTop++
		} else {
			b.Logf("%s: %s in the browser, %s at the command line", questioned[i], got[i].Verdict, want.Verdict)
		}
		if got[i].Verdict == want.Verdict {
			sameVerdict++
		}
		gaps = append(gaps, math.Abs(got[i].Matches[0].Score-want.Matches[0].Score))
	}
	slices.Sort(gaps)
	b.ReportMetric(float64(len(got)), "pages")
	b.ReportMetric(sameTop, "same-writer")
	b.ReportMetric(sameVerdict, "same-verdict")
	b.ReportMetric(gaps[len(gaps)/2], "median-gap")
	b.ReportMetric(gaps[len(gaps)-1], "widest-gap")
}
