//go:build js

package ui

import (
	"syscall/js"
	"time"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/domrender"
)

// Run shows the interface for as long as the page lives.
func Run(host js.Value) error {
	// vugu evals its helper script, which the policy forbids. The page has loaded it as vugu.js.
	eval := js.Global().Get("eval")
	js.Global().Set("eval", js.Global().Get("String"))
	renderer, err := domrender.New("#app")
	js.Global().Set("eval", eval)
	if err != nil {
		return err
	}
	builder, err := vugu.NewBuildEnv(renderer.EventEnv())
	if err != nil {
		return err
	}
	app := newApp(renderer.EventEnv(), host)

	// vugu asks for a render for each event. Many requests make one here.
	stale := make(chan struct{}, 1)
	go func() {
		for renderer.EventWait() {
			host.Call("markBusy", true)
			select {
			case stale <- struct{}{}:
			default:
			}
		}
	}()
	for range stale {
		if texts == nil || app.route == "" {
			continue
		}
		start := time.Now()
		app.env.Lock()
		results := builder.RunBuild(app)
		moved := app.moved
		app.moved = ""
		app.env.UnlockOnly()
		tidy(results, results.Out.Out[0])
		if err := renderer.Render(results); err != nil {
			return err
		}
		host.Call("markBusy", len(app.tasks) > 0 || app.due > 0 || len(stale) > 0)
		host.Call("rendered", moved, app.wouldLoseWork())
		// Leave the browser at least half of the time.
		time.Sleep(min(max(time.Since(start), 4*time.Millisecond), 100*time.Millisecond))
	}
	return nil
}

// tidy marks empty elements as empty: vugu would leave in them the children of whatever stood at their place before.
func tidy(results *vugu.BuildResults, node *vugu.VGNode) {
	if node.Component != nil {
		node = results.ResultFor(node.Component).Out[0]
	}
	for child := node.FirstChild; child != nil; child = child.NextSibling {
		tidy(results, child)
	}
	if node.FirstChild == nil && node.InnerHTML == nil {
		node.InnerHTML = new("")
	}
}

// classes gives the base classes, with one more if a condition holds.
func classes(base string, condition bool, more string) string {
	if condition {
		return base + " " + more
	}
	return base
}

// typed is the value of the input that an event came from.
func typed(event vugu.DOMEvent) string { return event.PropString("target", "value") }

func ticked(event vugu.DOMEvent) bool { return event.PropBool("target", "checked") }

// detail is what one of the page's own events carries.
func detail(event vugu.DOMEvent) js.Value { return js.Value(event.JSEvent()).Get("detail") }

// firstFew cuts a long list, so that no render takes long.
func firstFew[T any](list []T, n int) []T { return list[:min(len(list), n)] }
