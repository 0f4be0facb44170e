//go:build unix

package browser

import (
	"bytes"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/image/tiff"
)

var others = flag.Bool("others", false, "run the main flow in Firefox and WebKitGTK (Debian: firefox-esr, webkit2gtk-driver, xvfb)")

// exifTurnRight is a JPEG segment with orientation 6: the stored picture is to be turned clockwise.
const exifTurnRight = "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"

func TestTheMainFlowInOtherBrowsers(t *testing.T) {
	if !*others {
		t.Skip("run with -others")
	}
	dir, _ := syntheticSet(t, 3, 1)
	gallery := filepath.Join(t.TempDir(), "hands.ductus")
	command[any](t, "enroll", "--gallery", gallery, dir)
	photo := photograph(t, syntheticPage(1, 1).Turn(3), 2280, 3300)
	var scan bytes.Buffer
	_ = tiff.Encode(&scan, syntheticPage(2, 1).Image(), nil)
	want := command[identified](t, "identify", "--gallery", gallery,
		writeFile(t, filepath.Join(dir, "sideways.jpg"), slices.Concat(photo[:2], []byte(exifTurnRight), photo[2:])),
		writeFile(t, filepath.Join(dir, "scan.tif"), scan.Bytes()))

	lines := command[struct{ Lines []any }](t, "lines", inRepository("site/static/app/examples/synthetic-arabic.png"))[0].Lines

	// As in Tor Browser, this setting scrambles what a canvas gives back.
	private := filepath.Dir(writeFile(t, filepath.Join(t.TempDir(), "user.js"), []byte(`user_pref("privacy.resistFingerprinting", true);`)))
	webKit, _ := filepath.Glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser")
	for name, start := range map[string][]string{
		"Firefox":         {"firefox-esr", "--headless", "--no-remote", "--profile", t.TempDir()},
		"Firefox-private": {"firefox-esr", "--headless", "--no-remote", "--profile", private},
		"WebKitGTK":       append([]string{"xvfb-run", "--auto-servernum"}, webKit...),
	} {
		t.Run(name, func(t *testing.T) {
			host := Serve(map[string]string{folder: builtSite(t), "files": dir, "test": "testdata"})
			defer host.Close()
			said := strings.Split(report(t, host, append(start, host.URL+"/test/flow.html?site="+folder)), "|")
			if len(said) != 6 || said[0] != "Clerk 1" || said[2] != "Clerk 2" || said[4] != fmt.Sprint(len(lines), " lines") || said[5] != "بغداد" {
				t.Fatalf("%q", said)
			}
			for i, page := range want {
				if score, _ := strconv.ParseFloat(said[2*i+1], 64); !near(score, page.Matches[0].Score, true) {
					t.Errorf("%s scores %g, and %g at the command line", page.Path, score, page.Matches[0].Score)
				}
			}
		})
	}
}

// report runs a browser until its page reports to the host.
func report(t *testing.T, host *Host, start []string) string {
	cmd := exec.CommandContext(t.Context(), start[0], start[1:]...)
	cmd.Env = append(cmd.Environ(), "HOME="+t.TempDir())
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	}()
	for deadline := time.Now().Add(4 * patience); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		for _, r := range host.Requests() {
			if said, ok := strings.CutPrefix(r.Path, "/report/"); ok {
				return said
			}
		}
	}
	t.Fatalf("no report after %v", host.Requests())
	return ""
}
