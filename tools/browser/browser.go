// Package browser drives a real Chromium, for the site's tests (which are in
// this folder) and for the benchmarks. It may import anything; nothing that
// ships imports it.
//
// Under GOEXPERIMENT=nojsonv2, chromedp needs the build tag cdproto_jsoncompat.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
)

// Tab is one tab of a headless Chromium.
type Tab struct {
	// Context runs any chromedp action in the tab.
	Context context.Context

	cancel     context.CancelFunc
	mu         sync.Mutex
	complaints []string
}

// Start launches Chromium from PATH with an empty profile, and returns its
// first tab. Closing that tab ends the browser.
func Start(ctx context.Context, options ...chromedp.ExecAllocatorOption) (*Tab, error) {
	all := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU,
		chromedp.StartTimeout(2*time.Minute),
		chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		// Chromium refuses to start as root with its sandbox on.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, append(all, options...)...)
	ctx, closeTab := chromedp.NewContext(ctx)
	return attach(ctx, func() { closeTab(); stopBrowser() })
}

// NewTab opens another tab, which shares this one's storage.
func (t *Tab) NewTab() (*Tab, error) {
	return attach(chromedp.NewContext(t.Context))
}

func attach(ctx context.Context, cancel context.CancelFunc) (*Tab, error) {
	if err := chromedp.Do(ctx); err != nil {
		cancel()
		return nil, fmt.Errorf("starting Chromium: %w", err)
	}
	t := &Tab{Context: ctx, cancel: cancel}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			t.mu.Lock()
			t.complaints = append(t.complaints, message.String())
			t.mu.Unlock()
		}
	}()
	return t, nil
}

// Close closes the tab.
func (t *Tab) Close() { t.cancel() }

// Console returns all that the tab has written to its console, uncaught
// exceptions and policy violations included.
func (t *Tab) Console() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return append([]string(nil), t.complaints...)
}

// Open loads a page.
func (t *Tab) Open(url string) error {
	return chromedp.Do(t.Context, chromedp.Navigate(url))
}

// Call runs a JavaScript function, such as "async (a, b) => a + b", in the page
// and waits for it. The arguments and the result travel as JSON; result may be nil.
func (t *Tab) Call(result any, function string, args ...any) error {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return err
	}
	script := fmt.Sprintf("(async () => JSON.stringify(await (%s)(...%s) ?? null))()", function, list)
	text, err := chromedp.Run(t.Context, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal([]byte(text), result)
}
