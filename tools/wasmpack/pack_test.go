package main

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

func TestJoinsNearSegmentsAndKeepsTheRest(t *testing.T) {
	preamble, memory := "\x00asm\x01\x00\x00\x00", "\x05\x03\x01\x00\x01"
	// Bytes at 68, 64 and 8192. As signed LEB128 these addresses are c4 00, c0 00 and 80 c0 00.
	split := "\x0b\x17\x03" + "\x00\x41\xc4\x00\x0b\x01b" + "\x00\x41\xc0\x00\x0b\x01a" + "\x00\x41\x80\xc0\x00\x0b\x01c"
	joined := "\x0b\x14\x02" + "\x00\x41\xc0\x00\x0b\x05a\x00\x00\x00b" + "\x00\x41\x80\xc0\x00\x0b\x01c"
	if got, want := pack([]byte(preamble+memory+split), false), []byte(preamble+memory+joined); !bytes.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAPackedProgramPrintsWhatTheNativeOneDoes(t *testing.T) {
	output := func(environment []string, args ...string) []byte {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Env = append(os.Environ(), environment...)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return out
	}
	want := output(nil, "run", "testdata/flow.go")
	if got := output([]string{"GOOS=js", "GOARCH=wasm"}, "run", "-exec", "./exec", "testdata/flow.go"); !bytes.Equal(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
