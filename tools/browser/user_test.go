package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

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
	u.until(idle) // or the site would ask before leaving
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

// waitFor polls until something is so.
func (u *user) waitFor(what string, met func() bool) {
	u.t.Helper()
	for deadline := time.Now().Add(patience); !met(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) || u.logged("panic:") {
			u.fail(what)
		}
	}
}

func (u *user) fail(what string) {
	u.t.Helper()
	u.t.Fatalf("never true: %s\nThe page says:\n%s", what, ask[string](u, "() => document.body.innerText"))
}

func (u *user) logged(text string) bool { return strings.Contains(strings.Join(u.Console(), ""), text) }

// until waits for a JavaScript condition.
func (u *user) until(condition string) {
	u.t.Helper()
	u.waitFor(condition, func() (met bool) {
		// An error is a page in the middle of loading.
		return u.Call(&met, "async () => Boolean("+condition+")") == nil && met
	})
}

func literal(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// idle is true when the interface has no work going on or due, and shows its latest state.
const idle = `!document.querySelector("#app[data-busy]")`

// await waits until an element is on show and the interface is idle.
func (u *user) await(selector string) {
	u.t.Helper()
	u.until(fmt.Sprintf("document.querySelector(%s)?.checkVisibility() && %s", literal(selector), idle))
}

// awaitText waits until the texts of the elements, joined by "|", are as wanted, and the interface is idle.
func (u *user) awaitText(selector, want string) {
	u.t.Helper()
	u.until(idle + " && " + fmt.Sprintf(`[...document.querySelectorAll(%s)].map(e => e.textContent.replace(/[\u2068\u2069]/g, "")).join("|") === %s`, literal(selector), literal(want)))
}

func (u *user) texts(selector string) []string {
	u.t.Helper()
	return ask[[]string](u, `s => [...document.querySelectorAll(s)].map(e => e.textContent.replace(/[\u2068\u2069]/g, ""))`, selector)
}

func (u *user) text(selector string) string { return strings.Join(u.texts(selector), "|") }
