package store

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
)

func put(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func expectFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %.40q (%v), want %.40q", path, got, err, want)
	}
}

func expectOnly(t *testing.T, names ...string) {
	t.Helper()
	if entries, err := os.ReadDir("."); err != nil || len(entries) != len(names) {
		t.Errorf("the folder holds %v (%v), want %v", entries, err, names)
	}
}

func TestOnlyOurOwnOutputsAreReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	const model = "\x20\x00\x00\x00\x00\x00\x00\x00{\"ductus.format\":\"1\"}"
	files := map[string]string{
		"notes.txt": "about ductus.format", "other.safetensors": "\x02\x00\x00\x00\x00\x00\x00\x00{}ductus", "input": model, "kept": model,
	}
	for path, content := range files {
		put(t, path, content)
	}
	if err := errors.Join(os.Symlink("input", "link"), os.Link("input", "hard"), os.Chmod("kept", 0o400), os.Mkdir("folder", 0o700)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"notes.txt": "not a file of this kind", "other.safetensors": "not a file of this kind", "./input": "an input", "link": "an input",
		"hard": "an input", "kept": "read-only", "folder": "a folder", "absent/model": "no folder",
	} {
		if err := (File{path, Model, []string{"input"}}).WriteBytes([]byte("new")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	for path, content := range files {
		expectFile(t, path, content)
	}

	if err := (File{Path: "link", Kind: Model}).WriteBytes([]byte("new")); err != nil {
		t.Fatal(err)
	}
	expectFile(t, "input", "new")
	if info, err := os.Stat("input"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("a private file became %v (%v)", info.Mode(), err)
	}
}

func TestAFailedWriteLeavesTheOldFileAndNoLitter(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "out", "ours")
	put(t, beside("out", "partial"), "left by a killed writer")
	failure := errors.New("half way")
	err := File{Path: "out", Kind: Marked("ours")}.Write(func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, failure)
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	expectFile(t, "out", "ours")
	expectOnly(t, "out")
}
