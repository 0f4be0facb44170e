package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAProgramRunsWithoutItsTraceTables(t *testing.T) {
	path := filepath.Join(t.TempDir(), "runtime.wasm")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", path, "testdata/tables.go")
	build.Env = append(build.Environ(), "GOOS=js", "GOARCH=wasm")
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	module, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, pack(module, true), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	run := exec.CommandContext(t.Context(), "node", filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec_node.js"), path)
	run.Env = []string{"PATH=" + os.Getenv("PATH")} // wasm has room for only a small environment
	said, _ := run.CombinedOutput()
	for _, want := range []string{
		"50005000\n", "index out of range [6] with length 3\n", "main.named.String called using nil *named pointer\n", "4002002\n",
		"panic: the end\n", "main.die()\n\t?:0",
	} {
		if !strings.Contains(string(said), want) {
			t.Errorf("it did not say %q:\n%s", want, said)
		}
	}
}
