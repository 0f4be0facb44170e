package browser

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "save a picture of every view in this `folder`")

// TestEveryViewIsAccessibleAndFits fills each view, and checks it on a phone and
// on a desk, in both languages and both themes.
func TestEveryViewIsAccessibleAndFits(t *testing.T) {
	_, pages := syntheticSet(t, 2, 3)
	u := arrive(t, nil)
	u.visit("identify")
	u.must(u.Call(nil, "() => {"+string(readFile(t, inRepository("site/node_modules/axe-core/axe.min.js")))+"\n}"))

	u.inspect("start")
	u.click("#example")
	u.await("#results")
	u.inspect("identify")
	u.click(".why")
	u.await("#report")
	u.inspect("report")
	u.click("#back")
	u.click(".adjust")
	u.await("#ink")
	u.inspect("editor")
	for _, view := range []string{"compare", "group", "lines", "read"} {
		u.switchTo(view)
		u.click("#example")
		u.await("#results")
		u.inspect(view)
	}
	u.switchTo("group")
	u.click(".pick")
	u.await(".held")
	u.inspect("ticked")
	u.switchTo("read")
	u.click("#choose-draw")
	u.drag("#pad", 0.6, 0.2, 0.6, 0.6)
	u.await("#results")
	u.inspect("draw")
	u.switchTo("gallery")
	u.enroll("Clerk A", pages[0]...)
	u.enroll("الناسخ الثاني", pages[1][:2]...)
	u.inspect("gallery")
	u.click(".writers button")
	u.await("#writer-view")
	u.inspect("writer")
	u.switchTo("models")
	u.give("#model-file", inRepository("models/hand.safetensors"))
	u.await("#model")
	u.inspect("models")
}

func (u *user) inspect(view string) {
	u.t.Helper()
	for _, look := range []struct {
		width           int64
		language, theme string
	}{{390, "en", "light"}, {390, "ar", "dark"}, {1440, "ar", "light"}, {1440, "en", "dark"}} {
		name := fmt.Sprintf("%s-%d-%s", view, look.width, look.language)
		u.do(chromedp.EmulateViewport(look.width, 900))
		u.must(u.Call(nil, `(language, theme) => {
			if (document.documentElement.lang !== language) document.getElementById("language").click();
			document.documentElement.dataset.theme = theme;
		}`, look.language, look.theme))
		u.until(fmt.Sprintf(`/[ء-ي]/.test(document.querySelector("#app header p").textContent) === %t`, look.language == "ar"))
		for _, fault := range ask[[]string](u, `async () => {
			const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
			const faults = violations.filter(v => v.impact !== "minor").map(v => v.id + ": " + v.nodes[0].html);
			if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
			return faults;
		}`) {
			u.t.Errorf("%s: %s", name, fault)
		}
		if *screenshots != "" {
			u.do(chromedp.EmulateViewport(look.width, ask[int64](u, "() => document.documentElement.scrollHeight")))
			picture, err := chromedp.Run(u.Context, chromedp.CaptureScreenshot())
			u.must(err)
			writeFile(u.t, filepath.Join(*screenshots, name+".png"), picture)
			u.do(chromedp.EmulateViewport(look.width, 900))
		}
	}
}
