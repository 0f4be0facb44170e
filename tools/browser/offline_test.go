package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// publish writes a copy of the site that a test may change.
func publish(t *testing.T, dir string, flags ...string) string {
	command[any](t, append([]string{"site", dir}, flags...)...)
	return dir
}

func (u *user) awaitOffline(state string) {
	u.t.Helper()
	u.until(`document.querySelector("#offline")?.dataset.state === ` + literal(state))
}

// unplug takes the host away, and what the browser cached by itself.
func (u *user) unplug() {
	u.host.CloseClientConnections()
	u.host.Close()
	_, err := chromedp.Call(u.Context, network.ClearBrowserCache, struct{}{})
	u.must(err)
	u.tolerated = append(u.tolerated, "fetching the script")
}

func TestOneVisitIsEnoughToWorkOffline(t *testing.T) {
	u := arrive(t, nil)
	u.visit("models")
	u.awaitOffline("ready")
	problems, err := chromedp.Call(u.Context, page.GetInstallabilityErrors, struct{}{})
	u.must(err)
	for _, problem := range problems.InstallabilityErrors {
		t.Errorf("not installable: %s", problem.ErrorID)
	}

	before := len(u.host.Requests())
	u.visit("identify")
	u.click("#example")
	u.await("#results")
	for _, r := range u.host.Requests()[before:] {
		if !strings.HasSuffix(r.Path, "/sw.js") {
			t.Errorf("the second visit downloaded %s", r.Path)
		}
	}

	u.unplug()
	for _, view := range []string{"identify", "lines", "read"} {
		u.visit(view)
		u.click("#example")
		u.await("#results")
	}
	u.click("#language")
	u.awaitText("h1", "ماذا كُتب هنا؟")
}

func TestTheLargeDecodersCanBeKeptForOfflineUse(t *testing.T) {
	dir := sharedData(t, "image-files")
	u := arrive(t, nil)
	u.visit("models")
	u.awaitOffline("ready")
	for _, r := range u.host.Requests() {
		if strings.Contains(r.Path, "/heavy/") {
			t.Errorf("%s was fetched unasked", r.Path)
		}
	}
	u.click("#keep-decoders")
	u.awaitText("#toast.bad", "")
	u.unplug()
	for file, width := range map[string]string{"pdf/scan-jpeg.pdf": "800", "heic/iphone.heic": "3024"} {
		u.visit("lines")
		u.give("#manuscript", filepath.Join(dir, file))
		u.await(`#results image[width="` + width + `"]`)
	}
}

func TestAnErrorPageIsNeverKeptAsAModel(t *testing.T) {
	dir := publish(t, t.TempDir())
	model := filepath.Join(dir, "models", "lines.safetensors")
	good := readFile(t, model)
	writeFile(t, model, []byte("<h1>Please log in to the Wi-Fi</h1>"))
	u := arrive(t, map[string]string{folder: dir})
	u.tolerated = []string{"integrity", "SRI"}
	u.visit("models")
	u.awaitOffline("failed")
	u.switchTo("lines")
	u.click("#example")
	u.until(`document.querySelector(".problems li")?.textContent.includes("could not be downloaded")`)

	writeFile(t, model, good)
	u.visit("models")
	u.awaitOffline("ready")
	u.unplug()
	u.visit("lines")
	u.click("#example")
	u.await("#results")
}

func TestAnUpdateNeverMixesReleases(t *testing.T) {
	dir := publish(t, t.TempDir())
	u := arrive(t, map[string]string{folder: dir})
	u.visit("models")
	u.awaitOffline("ready")
	release := func() string { return ask[string](u, "() => ductusPage.version") }
	old := release()

	// The host now has a new release, and none of the old one's scripts.
	publish(t, dir, "--model", writeFile(t, filepath.Join(t.TempDir(), "ours.safetensors"), readFile(t, inRepository("models/hand.safetensors"))))
	if _, err := os.Stat(filepath.Join(dir, "app-"+old)); err == nil {
		t.Error("the old release is still there")
	}
	u.must(u.Call(nil, "async () => { await (await navigator.serviceWorker.ready).update() }"))
	u.awaitOffline("update")
	u.switchTo("read")
	u.click("#example")
	u.await("#results")
	if release() != old {
		t.Error("the release changed unasked")
	}

	u.click(".toast button")
	u.until("ductusPage.version !== " + literal(old))
	u.unplug()
	u.visit("models")
	u.awaitText(".published", "ours")
	if caches := ask[[]string](u, "() => caches.keys()"); len(caches) != 1 {
		t.Errorf("caches: %v", caches)
	}
}

func TestABrowserWithoutSIMDGetsThePlainBuild(t *testing.T) {
	u := arrive(t, nil)
	u.inject("WebAssembly.validate = () => false")
	u.visit("identify")
	u.click("#example")
	u.until(`document.querySelector(".ranking .name")?.textContent === "Synthetic hand B"`)
	u.switchTo("models")
	u.awaitOffline("ready")
	for _, r := range u.host.Requests() {
		if strings.HasSuffix(r.Path, ".wasm") && !strings.HasSuffix(r.Path, "-plain.wasm") {
			t.Errorf("%s was fetched", r.Path)
		}
	}
}
