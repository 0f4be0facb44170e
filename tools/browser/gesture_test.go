package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	cdbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// aim scrolls to an element and gives its box. The page can still move before the mouse
// comes, so from then on it lets through only a gesture that finds the element in that box.
const aim = `(selector, last) => {
	const box = () => {
		const { x, y, width, height } = document.querySelector(selector)?.getBoundingClientRect() ?? {};
		return [x, y, width, height];
	};
	document.querySelector(selector)?.scrollIntoView({ block: "center", behavior: "instant" });
	const [aimed, over] = [box(), new AbortController()];
	window.gesture?.over.abort();
	const gesture = (window.gesture = { over, landed: false, missed: false });
	for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
		addEventListener(type, (event) => {
			gesture.missed ||= !document.querySelector(selector)?.contains(event.target) || String(box()) !== String(aimed);
			if (gesture.missed) {
				event.preventDefault();
				event.stopImmediatePropagation();
				document.dispatchEvent(new PointerEvent("pointercancel", { pointerId: event.pointerId }));
			} else if (type === last) {
				gesture.landed = true;
				over.abort();
			}
		}, { capture: true, signal: over.signal });
	}
	return aimed;
}`

// A box is an element's left, top, width and height.
type box [4]float64

func (b box) at(across, down float64) (x, y float64) { return b[0] + across*b[2], b[1] + down*b[3] }

// usable waits until an element is on show and enabled. All but a task's own buttons wait for the work to end.
func (u *user) usable(selector string) {
	u.t.Helper()
	u.until(fmt.Sprintf(`(e => e?.checkVisibility() && !e.disabled && (e.closest(".task") || %s))(document.querySelector(%s))`, idle, literal(selector)))
}

// gesture uses the mouse on an element until the event that ends the gesture has reached it, once.
func (u *user) gesture(selector, last string, move func(box) chromedp.Action[chromedp.Void]) {
	u.t.Helper()
	_, err := chromedp.Call(u.Context, page.BringToFront, struct{}{})
	u.must(err)
	u.waitFor("the mouse reaches "+selector, func() bool {
		u.usable(selector)
		u.do(move(ask[box](u, aim, selector, last)))
		// An error, or a page that knows of no gesture, is a reload that the gesture has caused.
		var landed bool
		return u.Call(&landed, "() => window.gesture?.landed ?? true") != nil || landed
	})
}

func (u *user) click(selector string) {
	u.t.Helper()
	u.gesture(selector, "click", func(b box) chromedp.Action[chromedp.Void] { return chromedp.MouseClickXY(b.at(0.5, 0.5)) })
}

// drag moves the mouse between two points of an element, given as shares of its size.
func (u *user) drag(selector string, x0, y0, x1, y1 float64) {
	u.t.Helper()
	u.gesture(selector, "pointerup", func(b box) chromedp.Action[chromedp.Void] {
		fromX, fromY := b.at(x0, y0)
		toX, toY := b.at(x1, y1)
		return chromedp.DragAndDropXY(fromX, fromY, toX, toY)
	})
}

// fill replaces an input's value, as pasting would.
func (u *user) fill(selector, value string) {
	u.t.Helper()
	u.usable(selector)
	u.must(u.Call(nil, `(selector, value) => {
		const input = document.querySelector(selector);
		input.focus();
		input.value = value;
		for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
	}`, selector, value))
}

// give chooses files in a drop zone's or a button's picker.
func (u *user) give(zone string, paths ...string) {
	u.t.Helper()
	u.usable(zone)
	u.upload(zone+" input.files", paths...)
}

// upload chooses files in an input, and waits until the page has them: a folder is listed first.
func (u *user) upload(input string, paths ...string) {
	u.t.Helper()
	u.must(u.Call(nil, `() => {
		window.uploaded = false;
		addEventListener("change", ({ target }) => (uploaded ||= target.type === "file"));
	}`))
	u.do(chromedp.SetUploadFiles(chromedp.CSS(input), paths))
	u.until("uploaded")
}

func (u *user) enroll(writer string, paths ...string) {
	u.t.Helper()
	u.fill("#writer", writer)
	u.give("#known", paths...)
	u.await("#known")
}

// download clicks a button, and returns the path of the file that it saves.
func (u *user) download(selector string) string {
	u.t.Helper()
	ctx, cancel := context.WithTimeout(u.Context, patience)
	defer cancel()
	dir, progress := u.t.TempDir(), chromedp.BrowserEvents(ctx, cdbrowser.DownloadProgress)
	_, err := chromedp.CallBrowser(ctx, cdbrowser.SetDownloadBehavior, cdbrowser.SetDownloadBehaviorParams{Behavior: "allowAndName", DownloadPath: dir, EventsEnabled: new(true)})
	u.must(err)
	u.click(selector)
	for event, err := range progress {
		if err != nil || event.State == cdbrowser.DownloadProgressStateCanceled {
			break
		}
		// Chromium may report a finished download more than once, so this one must lie in this folder.
		path := filepath.Join(dir, event.GUID)
		if _, err := os.Stat(path); err == nil && event.State == cdbrowser.DownloadProgressStateCompleted {
			return path
		}
	}
	u.fail(selector + " saves a file")
	return ""
}

func TestAClickReachesAButtonThatMovesAwayOnce(t *testing.T) {
	u := arrive(t, nil)
	u.must(u.Open(u.host.URL))
	u.must(u.Call(nil, `() => {
		document.body.innerHTML = '<button id="wanted" style="display: block">a</button><button style="display: block">b</button>';
		window.clicked = [];
		document.addEventListener("click", ({ target }) => clicked.push(target.textContent));
		// The other button takes its place between the press and the release.
		document.addEventListener("mousedown", () => document.body.prepend(document.body.lastChild), { once: true });
	}`))
	u.click("#wanted")
	if clicked := ask[string](u, "() => clicked.join()"); clicked != "a" {
		t.Errorf("clicked: %q", clicked)
	}
}
