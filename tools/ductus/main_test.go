package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/synth"
)

// said is what a command wrote, and how it ended.
type said struct {
	out, errs string
	err       error
}

func command(args ...string) said {
	var out, errs bytes.Buffer
	root := newRoot()
	root.SetOut(&out)
	root.SetErr(&errs)
	root.SetArgs(args)
	err := root.Execute()
	return said{out.String(), errs.String(), err}
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	s := command(args...)
	if s.err != nil {
		t.Fatalf("ductus %q: %v\n%s%s", args, s.err, s.out, s.errs)
	}
	return s.out
}

// fields gives one field of each JSON line, with spaces between.
func fields(t *testing.T, lines, name string) string {
	t.Helper()
	var values []string
	for _, object := range objects[map[string]any](t, lines) {
		value, _ := object[name].(string)
		values = append(values, value)
	}
	return strings.Join(values, " ")
}

func writeFile(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
		t.Fatal(err)
	}
}

func writePNG(t *testing.T, path string, page *raster.Gray) {
	t.Helper()
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, page.Image()); err != nil {
		t.Fatal(err)
	}
	writeFile(t, path, file.Bytes())
}

func writeHand(t *testing.T, path string, hand, text uint64) {
	t.Helper()
	writePNG(t, path, synth.NewHand(synth.Script(hand%2), hand).Page(1000, 500, text).Image)
}

func objects[T any](t *testing.T, lines string) (all []T) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var object T
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		all = append(all, object)
	}
	return all
}

// ductusSays runs a command line whose arguments have no spaces.
func ductusSays(line string) (string, error) {
	s := command(strings.Fields(line)...)
	return s.out + s.errs, s.err
}

func decodeFrom[T any](t *testing.T, line string) T {
	t.Helper()
	return objects[T](t, succeed(t, strings.Fields(line+" --json")...))[0]
}

func TestOnlyAMisspeltCommandIsShownItsUsage(t *testing.T) {
	for line, misspelt := range map[string]bool{
		"identify a.png": true, "identify --gallery g": true, "identify --tpo 1": true, "read --amount --lexicon l a.png": true,
		"identify --gallery absent a.png": false,
	} {
		root := newRoot()
		root.SetArgs(strings.Fields(line))
		if cmd, err := root.ExecuteC(); err == nil || cmd.SilenceUsage == misspelt {
			t.Errorf("%s: %v", line, err)
		}
	}
}
