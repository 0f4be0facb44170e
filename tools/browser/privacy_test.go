package browser

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// withWorkers moves the user to a new tab, and shows each worker that it starts to found before the worker runs.
func (u *user) withWorkers(found func(context.Context, *chromedp.Target)) {
	tab, err := attach(chromedp.NewContext(u.Context, chromedp.WithChildTargets(func(ctx context.Context, t *chromedp.Target, info *target.Info) error {
		if info.Type == "worker" {
			found(ctx, t)
		}
		return nil
	})))
	u.must(err)
	u.watch(tab)
}

// recordRequests notes the method and address of each request of the page and its workers, to any host.
func (u *user) recordRequests() func() []string {
	var mu sync.Mutex
	var requests []string
	record := func(ctx context.Context, t *chromedp.Target) {
		events := cdp.Events(ctx, t, network.RequestWillBeSent)
		_, _ = cdp.Call(ctx, t, network.Enable, network.EnableParams{})
		go func() {
			for event, err := range events {
				if err != nil {
					return
				}
				mu.Lock()
				requests = append(requests, event.Request.Method+" "+event.Request.URL)
				mu.Unlock()
			}
		}()
	}
	u.withWorkers(record)
	record(u.Context, chromedp.FromContext(u.Context).Target)
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		if len(requests) == 0 {
			u.t.Error("no request was recorded")
		}
		return slices.Clone(requests)
	}
}

func TestNeitherThePageNorAWorkerCanReachAnotherOrigin(t *testing.T) {
	other := Serve(nil)
	defer other.Close()
	u := arrive(t, nil)
	workers := make(chan *chromedp.Target, 16)
	u.withWorkers(func(_ context.Context, worker *chromedp.Target) { workers <- worker })
	u.tolerated = []string{"Content Security Policy"}
	u.visit("identify")
	u.click("#example")
	u.await("#results")

	worker := <-workers
	try := func(url string) string {
		return "fetch(" + literal(url) + `, { mode: "no-cors" }).then(() => "reached", () => "blocked")`
	}
	inWorker := func(url string) string {
		reply, err := cdp.Call(u.Context, worker, runtime.Evaluate, runtime.EvaluateParams{Expression: try(url), AwaitPromise: new(true)})
		u.must(err)
		return strings.Trim(string(reply.Result.Value), `"`)
	}
	got := []string{inWorker(u.host.URL + folder), inWorker(other.URL), ask[string](u, "() => "+try(other.URL))}
	if !slices.Equal(got, []string{"reached", "blocked", "blocked"}) || len(other.Requests()) > 0 {
		t.Errorf("worker to the site, worker and page to the other origin: %v; it got %v", got, other.Requests())
	}

	// Without the policy the same request goes through, so it is the policy that stops it.
	u.must(u.Open(u.host.URL))
	if got := ask[string](u, "() => "+try(other.URL)); got != "reached" {
		t.Errorf("from a page with no policy: %s", got)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const name = `=1+1 <img src=x onerror="alert(1)"> & '../'`
	_, pages := syntheticSet(t, 1, 2)
	u := arrive(t, nil)
	u.visit("identify")
	u.enroll(name, pages[0][0])
	u.give("#questioned", pages[0][1])
	u.awaitText(".ranking .name", name)
	if cell := table(t, u.download("#csv"))[0][4]; cell != "'"+name {
		t.Errorf("the CSV has %q", cell)
	}
	u.click(".why")
	u.await("#report")
	if !strings.Contains(u.text(".verdict strong, figcaption"), name) || len(u.texts(`img[src="x"]`)) > 0 {
		t.Errorf("the report has %q", u.text("figcaption"))
	}
}
