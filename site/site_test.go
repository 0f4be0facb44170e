package site

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func releaseOf(t *testing.T, script string) Files {
	t.Helper()
	files, err := versioned(Files{
		"index.html": []byte(`<script src="./app/main.js">`), "sw.js": []byte("// worker"),
		"app/main.js": []byte(script), "models/a b.safetensors": []byte("abc"),
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestAReleaseNamesOnlyItsOwnFiles(t *testing.T) {
	one, two := releaseOf(t, "one"), releaseOf(t, "two")
	named := func(f Files) string { return strings.TrimPrefix(strings.Split(string(f["index.html"]), `"`)[1], "./") }
	if string(one[named(one)]) != "one" || string(two[named(two)]) != "two" || named(one) == named(two) {
		t.Errorf("the pages name %s and %s", named(one), named(two))
	}
	// The SHA-256 of "abc" is the first example of FIPS 180.
	const model = `{"url":"models/a%20b.safetensors?ba7816bf8f01","integrity":"sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0="}`
	if !bytes.Contains(one["sw.js"], []byte(model)) {
		t.Errorf("the service worker lacks the model: %s", one["sw.js"])
	}
}

func onDisk(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path != ledgerName {
			content, _ := os.ReadFile(filepath.Join(dir, path))
			found[path] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestWriteReplacesItsOwnFilesAndNoOthers(t *testing.T) {
	dir, two := t.TempDir(), releaseOf(t, "two")
	_ = os.WriteFile(filepath.Join(dir, "notes.txt"), []byte("mine"), 0o644)
	for _, files := range []Files{releaseOf(t, "one"), two} {
		if err := files.Write(dir); err != nil {
			t.Fatal(err)
		}
	}
	want := map[string]string{"notes.txt": "mine"}
	for name, content := range two {
		want[name] = string(content)
	}
	if got := onDisk(t, dir); !maps.Equal(got, want) {
		t.Errorf("the folder holds %v", slices.Sorted(maps.Keys(got)))
	}

	want["index.html"] = "edited"
	_ = os.WriteFile(filepath.Join(dir, "index.html"), []byte("edited"), 0o644)
	if err := releaseOf(t, "three").Write(dir); err == nil || !strings.Contains(err.Error(), "index.html") || !maps.Equal(onDisk(t, dir), want) {
		t.Errorf("over an edited file: %v", err)
	}
}

func TestHandlerServesOnlyTheSite(t *testing.T) {
	wasm := bytes.Repeat([]byte("\x00asm"), 1000)
	handler := Files{"index.html": []byte("home"), "embed/index.html": []byte("example"), "main.wasm": wasm}.Handler()
	request := func(method, path string) *httptest.ResponseRecorder {
		w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), method, path, nil)
		r.Header.Set("Accept-Encoding", "gzip")
		handler.ServeHTTP(w, r)
		return w
	}
	for line, want := range map[string]int{
		"GET /": http.StatusOK, "GET /embed/": http.StatusOK, "POST /": http.StatusMethodNotAllowed,
		"GET /site.go": http.StatusNotFound, "GET /%2e%2e/go.mod": http.StatusNotFound,
	} {
		method, path, _ := strings.Cut(line, " ")
		if got := request(method, path).Code; got != want {
			t.Errorf("%s: %d, want %d", line, got, want)
		}
	}
	w := request("GET", "/main.wasm")
	body, err := gzip.NewReader(w.Body)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := io.ReadAll(body); !bytes.Equal(got, wasm) || w.Header().Get("Content-Type") != "application/wasm" {
		t.Errorf("the wasm came as %s", w.Header().Get("Content-Type"))
	}
}

func texts(t *testing.T, language string) (texts map[string]string) {
	t.Helper()
	file, _ := embedded.ReadFile("static/app/text/" + language + ".json")
	if err := json.Unmarshal(file, &texts); err != nil {
		t.Fatal(err)
	}
	return texts
}

func TestEveryTextIsInBothLanguages(t *testing.T) {
	english, arabic := texts(t, "en"), texts(t, "ar")
	slot := regexp.MustCompile(`\{\d\}`)
	slots := func(text string) []string { return slices.Sorted(slices.Values(slot.FindAllString(text, -1))) }
	for key, text := range english {
		if strings.HasSuffix(key, ".one") || strings.HasPrefix(key, "error.") && !strings.Contains(arabic[key], "{0}") {
			// Arabic says "one page" in words, and may leave out an error's English.
			text = strings.ReplaceAll(text, "{0}", "")
		}
		if arabic[key] == "" || !slices.Equal(slots(text), slots(arabic[key])) {
			t.Errorf("%s is %q in English, and %q in Arabic", key, text, arabic[key])
		}
	}
	sources, _ := filepath.Glob("../wasm/ui/*")
	used := regexp.MustCompile(`(?:\bt\(|start\(|data-text=|data-label=)"([a-z.-]+[a-z])"`)
	for _, path := range append(sources, "static/index.html") {
		source, _ := os.ReadFile(path)
		for _, match := range used.FindAllSubmatch(source, -1) {
			if english[string(match[1])] == "" {
				t.Errorf("%s uses %s, which has no text", path, match[1])
			}
		}
	}
}
