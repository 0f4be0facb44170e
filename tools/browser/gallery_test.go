package browser

import (
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

func (u *user) awaitWriters(want string) {
	u.t.Helper()
	u.awaitText(".writers .name, .writers small", want)
}

func TestRenameMergeNoteDeleteUndoAndErase(t *testing.T) {
	_, pages := syntheticSet(t, 2, 2)
	u := arrive(t, nil)
	u.inject("if (navigator.storage) navigator.storage.persist = async () => (localStorage.asked = true)")
	u.visit("gallery")
	u.enroll("A", pages[0]...)
	u.enroll("B", pages[1][0])
	u.enroll("A", pages[0][0])
	u.enroll("C", pages[0][0])
	if problem := u.text(".problems li"); !strings.Contains(problem, "already in the gallery, under “A”") {
		t.Errorf("the same page under another name: %q", problem)
	}
	u.awaitWriters("A|2 pages|B|1 page")
	u.until("localStorage.asked")

	u.click(".writers button")
	u.fill(".shelfmark", "MS 12, f. 3r")
	u.fill("#new-name", "B")
	u.awaitText("#rename", "Merge")
	u.click("#rename")
	u.awaitText("#app header :is(h1, p)", "B|3 pages")
	u.click("#undo")
	u.awaitText("#app header :is(h1, p)", "A|2 pages")
	u.fill("#new-name", "Zayd")
	u.click("#rename")
	u.awaitText("h1", "Zayd")
	u.click("#remove-writer")
	u.awaitText("#app header p", "0 pages")
	u.click("#undo")
	u.awaitText("#app header p", "2 pages")

	u.visit("gallery")
	u.awaitWriters("B|1 page|Zayd|2 pages")
	u.fill("input[type=search]", "f. 3R")
	u.awaitWriters("Zayd|2 pages")
	u.until(`[...document.querySelectorAll(".writers img")].every(img => img.src.startsWith("blob:") && img.naturalWidth > 100)`)

	u.click("#erase")
	u.click("#erase-for-good")
	u.await(".empty")
	u.visit("gallery")
	u.awaitWriters("")
}

func TestTheGalleryFileIsTheCommands(t *testing.T) {
	dir, pages := syntheticSet(t, 2, 1)
	theirs := filepath.Join(t.TempDir(), "command.ductus")
	command[any](t, "enroll", "--gallery", theirs, dir)
	whole := readFile(t, theirs)
	whole[len(whole)-9] ^= 1
	damaged := writeFile(t, filepath.Join(t.TempDir(), "damaged.ductus"), whole)
	third := writePNG(t, filepath.Join(t.TempDir(), "third.png"), syntheticPage(2, 0))

	u := arrive(t, nil)
	u.visit("gallery")
	u.give("#import", damaged)
	u.await("#toast.bad")
	u.awaitWriters("")
	u.enroll("writer-0", pages[0][0])
	u.enroll("third", third)
	u.give("#import", theirs)
	u.awaitWriters("third|1 page|writer-0|1 page|writer-1|1 page")
	u.await("#unexported")
	ours := u.download("#export")
	u.until(`document.querySelector("#unexported").hidden`)

	var best []string
	for w := range 3 {
		questioned := writePNG(t, filepath.Join(t.TempDir(), "q.png"), syntheticPage(w, 5))
		best = append(best, command[identified](t, "identify", "--gallery", ours, questioned)[0].Matches[0].Writer)
	}
	if !slices.Equal(best, []string{"writer-0", "writer-1", "third"}) {
		t.Errorf("with the exported gallery the command names %v", best)
	}
}

func TestTwoTabsLoseNothing(t *testing.T) {
	_, pages := syntheticSet(t, 2, 3)
	u := arrive(t, nil)
	v := u.anotherTab()
	for i, tab := range []*user{u, v} {
		tab.visit("gallery")
		tab.fill("#writer", []string{"A", "B"}[i])
	}
	u.give("#known", pages[0]...)
	v.give("#known", pages[1]...)
	u.awaitWriters("A|3 pages|B|3 pages")
	v.awaitWriters("A|3 pages|B|3 pages")
}

func TestAFullDiskRefusesThePageAndKeepsTheRest(t *testing.T) {
	_, pages := syntheticSet(t, 2, 1)
	u := arrive(t, nil)
	setQuota := func(bytes *float64) {
		_, err := chromedp.Call(u.Context, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: u.host.URL, QuotaSize: bytes})
		u.must(err)
	}
	u.inject("delete Navigator.prototype.serviceWorker")
	// Chromium looks at the quota only now and then, so it is set before the first write.
	setQuota(new(400e3))
	u.visit("gallery")
	u.enroll("A", pages[0][0])
	u.enroll("B", writeFile(t, filepath.Join(t.TempDir(), "large.jpg"), photograph(t, syntheticPage(1, 0), 4000, 3000)))
	if problem := u.text(".problems li"); !strings.HasPrefix(problem, "large.jpg: There is no room") {
		t.Errorf("on a full disk: %q", problem)
	}
	u.visit("gallery")
	u.awaitWriters("A|1 page")
	setQuota(nil)
	u.enroll("B", pages[1][0])
	u.awaitWriters("A|1 page|B|1 page")
}

func TestACrashInMidWriteLeavesTheOldGallery(t *testing.T) {
	_, pages := syntheticSet(t, 2, 1)
	u := arrive(t, nil)
	u.visit("gallery")
	u.enroll("A", pages[0][0])

	// The second tab hangs after it has written a page's entry and before its pictures, and then crashes.
	v := u.anotherTab()
	v.inject(`const put = IDBObjectStore.prototype.put;
		IDBObjectStore.prototype.put = function (...args) {
			if (this.name === "pictures") for (console.log("half written"); ; );
			return put.apply(this, args);
		}`)
	v.tolerated = []string{"half written"}
	var crashed atomic.Bool
	u.must(chromedp.Listen(v.Context, func(event any) {
		if _, ok := event.(*inspector.EventTargetCrashed); ok {
			crashed.Store(true)
		}
	}))
	v.visit("gallery")
	v.fill("#writer", "B")
	v.do(chromedp.SetUploadFiles(chromedp.CSS("#known input.files"), pages[1]))
	u.waitFor("the second tab hangs", func() bool { return v.logged("half written") })
	go func() { _, _ = chromedp.Call(v.Context, page.Crash, struct{}{}) }() // a dead tab gives no answer
	u.waitFor("the second tab crashes", crashed.Load)

	u.visit("gallery")
	u.awaitWriters("A|1 page")
	u.enroll("B", pages[1][0])
	if n := len(command[any](t, "gallery", "list", "--gallery", u.download("#export"))); n != 2 {
		t.Errorf("the export has %d pages", n)
	}
}

func TestABrowserWithNoStorageSaysSo(t *testing.T) {
	_, pages := syntheticSet(t, 1, 1)
	u := arrive(t, nil)
	u.inject(`for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError") } })`)
	u.visit("gallery")
	u.await("p.note.bad")
	u.enroll("A", pages[0][0])
	u.awaitWriters("A|1 page")
}
