package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Under the name ductus, the test program is the command.
func init() {
	if filepath.Base(os.Args[0]) == "ductus" {
		main()
		os.Exit(0)
	}
}

func TestTheManualsParallelExampleRuns(t *testing.T) {
	if version, _ := exec.Command("parallel", "--version").Output(); !strings.Contains(string(version), "GNU parallel") {
		t.Skip("GNU parallel is not installed")
	}
	manual, err := os.ReadFile("../../docs/archives.md")
	if err != nil {
		t.Fatal(err)
	}
	_, script, _ := strings.Cut(string(manual), "```sh\n")
	script, _, _ = strings.Cut(script, "```")

	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	t.Chdir(folder)
	if err := os.Symlink(self, "ductus"); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("PARALLEL_HOME", folder)
	for hand := range uint64(3) {
		writeHand(t, fmt.Sprintf("known/Clerk %d/1.png", hand), hand, 1)
		writeHand(t, fmt.Sprintf("box/leaf %d.png", hand), hand, 2)
	}
	if said, err := exec.Command("sh", "-ec", script).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	answers, _ := os.ReadFile("answers.jsonl")
	lines := strings.Split(strings.TrimSpace(string(answers)), "\n")
	for hand, line := range lines {
		if len(lines) != 3 || !strings.Contains(line, fmt.Sprintf(`"matches":[{"writer":"Clerk %d"`, hand)) {
			t.Errorf("answer %d of %d: %s", hand+1, len(lines), line)
		}
	}
}
