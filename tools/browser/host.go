package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
)

// Host is a bare static host on loopback, which sets no policy headers and
// remembers what was asked of it. Its root is an empty page to run scripts in.
type Host struct {
	*httptest.Server

	mu       sync.Mutex
	requests []Request
}

// Request is one request that a Host received.
type Request struct {
	Method, Path string
}

// Serve hosts each folder under its name: {"site": "dist/site"} gives /site/.
func Serve(folders map[string]string) *Host {
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><title>Empty</title><link rel="icon" href="data:,">`)
	})
	for name, dir := range folders {
		prefix := "/" + strings.Trim(name, "/") + "/"
		mux.Handle(prefix, http.StripPrefix(prefix, http.FileServer(http.Dir(dir))))
	}
	h := &Host{}
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		h.requests = append(h.requests, Request{r.Method, r.URL.Path})
		h.mu.Unlock()
		mux.ServeHTTP(w, r)
	}))
	return h
}

// Requests returns the requests so far, in order.
func (h *Host) Requests() []Request {
	h.mu.Lock()
	defer h.mu.Unlock()
	return append([]Request(nil), h.requests...)
}
