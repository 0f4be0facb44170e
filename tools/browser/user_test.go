package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is how long a test waits for the page. It guards against hanging, and times nothing.
const patience = 2 * time.Minute

// A user is a person at one tab. Any step that fails ends the test.
type user struct {
	*Tab
	t    testing.TB
	host *Host
	// tolerated lists the console messages that the test brings about on purpose.
	tolerated []string
}

// folder is where the tests host the site: not the root, as on most static hosts.
const folder = "/some/sub/folder/"

// arrive starts a browser with an empty profile, and a host with the built site and any other folders.
func arrive(t testing.TB, folders map[string]string, options ...chromedp.ExecAllocatorOption) *user {
	t.Helper()
	all := map[string]string{folder: builtSite(t)}
	for name, dir := range folders {
		all[name] = dir
	}
	host := Serve(all)
	t.Cleanup(host.Close)
	tab, err := Start(context.Background(), options...)
	if err != nil {
		t.Fatal(err)
	}
	u := &user{t: t, host: host}
	u.watch(tab)
	return u
}

func (u *user) anotherTab() *user {
	tab, err := u.NewTab()
	u.must(err)
	other := &user{t: u.t, host: u.host}
	other.watch(tab)
	return other
}

// watch moves the user to a tab, and fails the test if that writes anything to its console.
func (u *user) watch(tab *Tab) {
	u.Tab = tab
	u.t.Cleanup(func() {
		for _, message := range tab.Console() {
			if !containsAny(message, u.tolerated) {
				u.t.Errorf("console: %s", message)
			}
		}
		tab.Close()
	})
	u.do(chromedp.EmulateViewport(1440, 900))
}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func (u *user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) do(steps ...chromedp.Action[chromedp.Void]) {
	u.t.Helper()
	ctx, cancel := context.WithTimeout(u.Context, patience)
	defer cancel()
	u.must(chromedp.Do(ctx, steps...))
}

func ask[T any](u *user, function string, args ...any) (result T) {
	u.t.Helper()
	u.must(u.Call(&result, function, args...))
	return result
}

// inject runs a script before those of each page that the tab loads from now on.
func (u *user) inject(script string) {
	_, err := chromedp.Call(u.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	u.must(err)
}

// visit loads the site afresh at a view.
func (u *user) visit(view string) {
	u.t.Helper()
	u.must(u.Open("about:blank"))
	u.must(u.Open(u.host.URL + folder + "#" + view))
	u.await("#" + view + "-view")
}

// switchTo goes to a view by its link.
func (u *user) switchTo(view string) {
	u.t.Helper()
	u.click(`.masthead :is(.tabs, .settings) a[href="#` + view + `"]`)
	u.await("#" + view + "-view")
}

// until waits for a JavaScript condition.
func (u *user) until(condition string) {
	u.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		var met bool
		// An error is a page in the middle of loading.
		if u.Call(&met, "async () => Boolean("+condition+")") == nil && met {
			return
		}
		if time.Now().After(deadline) || containsAny(strings.Join(u.Console(), ""), []string{"panic:"}) {
			u.t.Fatalf("never true: %s\nThe page says:\n%s", condition, ask[string](u, "() => document.body.innerText"))
		}
	}
}

func literal(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// await waits until an element is on show and no work is going on.
func (u *user) await(selector string) {
	u.t.Helper()
	const look = `(document.querySelector(%s)?.checkVisibility() && !document.querySelector("#app[data-busy]"))`
	seen := fmt.Sprintf(look, literal(selector))
	u.until(seen + " && await new Promise(done => setTimeout(done, 120, true)) && " + seen)
}

// awaitText waits until the texts of the elements, joined by "|", are as wanted.
func (u *user) awaitText(selector, want string) {
	u.t.Helper()
	u.until(fmt.Sprintf(`[...document.querySelectorAll(%s)].map(e => e.textContent.replace(/[\u2068\u2069]/g, "")).join("|") === %s`, literal(selector), literal(want)))
}

func (u *user) texts(selector string) []string {
	u.t.Helper()
	return ask[[]string](u, `s => [...document.querySelectorAll(s)].map(e => e.textContent.replace(/[\u2068\u2069]/g, ""))`, selector)
}

func (u *user) text(selector string) string { return strings.Join(u.texts(selector), "|") }

// place scrolls to an element, and gives the point at shares of its width and height.
func (u *user) place(selector string, across, down float64) (x, y float64) {
	u.t.Helper()
	u.until(fmt.Sprintf("document.querySelector(%[1]s)?.checkVisibility() && !document.querySelector(%[1]s).disabled", literal(selector)))
	box := ask[[4]float64](u, `s => {
		const element = document.querySelector(s);
		element.scrollIntoView({ block: "center", behavior: "instant" });
		const { x, y, width, height } = element.getBoundingClientRect();
		return [x, y, width, height];
	}`, selector)
	return box[0] + across*box[2], box[1] + down*box[3]
}

func (u *user) click(selector string) {
	u.t.Helper()
	u.do(chromedp.MouseClickXY(u.place(selector, 0.5, 0.5)))
}

// drag moves the mouse between two points of an element, given as shares of its size.
func (u *user) drag(selector string, x0, y0, x1, y1 float64) {
	u.t.Helper()
	fromX, fromY := u.place(selector, x0, y0)
	toX, toY := u.place(selector, x1, y1)
	u.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY))
}

// fill replaces an input's value, as pasting would.
func (u *user) fill(selector, value string) {
	u.t.Helper()
	u.place(selector, 0, 0)
	u.must(u.Call(nil, `async (s, value) => {
		const input = document.querySelector(s);
		input.focus();
		input.value = value;
		for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
		await new Promise(done => setTimeout(done, 30));
	}`, selector, value))
}

// give chooses files in a drop zone's or a button's picker.
func (u *user) give(zone string, paths ...string) {
	u.t.Helper()
	u.place(zone, 0, 0)
	u.upload(zone+" input.files", paths...)
}

func (u *user) upload(input string, paths ...string) {
	u.t.Helper()
	u.do(chromedp.SetUploadFiles(chromedp.CSS(input), paths))
	time.Sleep(50 * time.Millisecond)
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
	dir := u.t.TempDir()
	_, err := chromedp.CallBrowser(u.Context, cdbrowser.SetDownloadBehavior, cdbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	u.must(err)
	u.click(selector)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		files, _ := os.ReadDir(dir)
		if len(files) == 1 && !strings.HasPrefix(files[0].Name(), ".") && !strings.HasSuffix(files[0].Name(), ".crdownload") {
			return filepath.Join(dir, files[0].Name())
		}
	}
	u.t.Fatalf("%s saved nothing. The page says:\n%s", selector, ask[string](u, "() => document.body.innerText"))
	return ""
}
