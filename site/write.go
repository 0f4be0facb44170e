package site

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// ledgerName is the file in which Write notes the hashes of what it wrote, so
// that the next Write knows which files are its own to replace.
const ledgerName = "ductus-site.json"

type ledger map[string][]string

// Write publishes the release in dir, in place of any earlier one. It changes
// nothing if that would overwrite a file that it did not write.
func (f Files) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()

	earlier := ledger{}
	if text, err := root.ReadFile(ledgerName); err == nil && json.Unmarshal(text, &earlier) != nil {
		return fmt.Errorf("%s was not written by ductus: move it, or choose another folder", filepath.Join(dir, ledgerName))
	}
	current, both := ledger{}, ledger{}
	maps.Copy(both, earlier)
	for name, content := range f {
		current[name] = []string{integrity(content)}
		both[name] = slices.Concat(earlier[name], current[name])
		old, err := root.ReadFile(name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err == nil && !slices.Contains(both[name], integrity(old)) {
			return fmt.Errorf("%s was not written by ductus, or has been edited: move it, or choose another folder", filepath.Join(dir, name))
		}
	}

	// With both releases in the ledger, a run that is killed can be run again.
	if err := both.write(root); err != nil {
		return err
	}
	// The entry points go last, so a visitor never gets one that names missing files.
	names := slices.SortedFunc(maps.Keys(f), func(a, b string) int { return strings.Count(b, "/") - strings.Count(a, "/") })
	for _, name := range names {
		if err := replace(root, name, f[name]); err != nil {
			return err
		}
	}
	for name, hashes := range earlier {
		if old, err := root.ReadFile(name); err == nil && f[name] == nil && slices.Contains(hashes, integrity(old)) {
			// Removing stops at the first folder that still holds something.
			for name != "." && root.Remove(name) == nil {
				name = path.Dir(name)
			}
		}
	}
	return current.write(root)
}

func (l ledger) write(root *os.Root) error {
	text, err := json.MarshalIndent(l, "", " ")
	if err != nil {
		return err
	}
	return replace(root, ledgerName, text)
}

func replace(root *os.Root, name string, content []byte) error {
	const partial = ".ductus-partial"
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	if err := root.WriteFile(partial, content, 0o644); err != nil {
		return err
	}
	return root.Rename(partial, name)
}
