package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ductus-project/ductus/tools/browser"
)

func prepare(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	cmd.Stderr = os.Stderr
	return cmd
}

func execute(program string, args ...string) ([]byte, error) {
	out, err := prepare(program, args...).Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return out, nil
}

// atCommandLine times one call of the command on all the files, its start included.
func (b *bench) atCommandLine(name string, files []string, args ...string) contender {
	return contender{name, func() (float64, error) {
		cmd, start := prepare(command, slices.Concat(args, []string{"--jobs", "1"}, files)...), time.Now()
		if err := cmd.Run(); err != nil {
			return 0, err
		}
		taken := time.Since(start)
		if b.cpu {
			taken = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		}
		return taken.Seconds() / float64(len(files)), nil
	}}
}

func python(script string, args ...string) ([]byte, error) {
	return execute(workDir+"/venv/bin/python", append([]string{filepath.Join(peerDir, script)}, args...)...)
}

// inPython runs a script that prints its own processor time for each file, without its start.
func inPython(name, script string, files []string) contender {
	return contender{name, func() (seconds float64, err error) {
		out, err := python(script, files...)
		if err == nil {
			err = json.Unmarshal(out, &seconds)
		}
		return seconds, err
	}}
}

func (b *bench) openBrowser() (closeBrowser func(), err error) {
	if b.tab, err = browser.Start(context.Background()); err != nil {
		return nil, err
	}
	b.host = browser.Serve(map[string]string{"site": siteDir, "data": b.data, "built": workDir, "peers": peerDir, "scratch": b.scratch})
	closeBrowser = func() {
		b.tab.Close()
		b.host.Close()
	}
	if err = b.tab.Open(b.host.URL); err != nil {
		closeBrowser()
	}
	return closeBrowser, err
}

// addresses gives where the browser finds files.
func (b *bench) addresses(files ...string) []string {
	all := make([]string, len(files))
	for i, file := range files {
		for prefix, dir := range map[string]string{"/data/": b.data, "/scratch/": b.scratch} {
			if rest, err := filepath.Rel(dir, file); err == nil && !strings.HasPrefix(rest, "..") {
				all[i] = prefix + filepath.ToSlash(rest)
			}
		}
	}
	return all
}

// call runs a function that one of the peers' modules exports.
func (b *bench) call(result any, module, function string, args ...any) error {
	return b.tab.Call(result, fmt.Sprintf("async (...args) => (await import('/peers/%s.js')).%s(...args)", module, function), args...)
}

// options are those of a runner in pages.js.
type options map[string]any

// inBrowser times one of the runners of pages.js on the files, once it is warm.
func (b *bench) inBrowser(name, runner string, files []string, o options) contender {
	return b.roundInBrowser(name, "prepare", runner, files, o)
}

func (b *bench) roundInBrowser(name, preparation, runner string, files []string, o options) contender {
	return contender{name, func() (float64, error) {
		if err := b.call(nil, "pages", preparation, runner, o, b.addresses(files...)); err != nil {
			return 0, err
		}
		now := b.browserClock()
		start := now()
		err := b.call(nil, "pages", "round")
		return (now() - start) / float64(len(files)), err
	}}
}

// browserClock tells seconds: those that pass, or those that all the browser's processes use.
func (b *bench) browserClock() func() float64 {
	if !b.cpu {
		start := time.Now()
		return func() float64 { return time.Since(start).Seconds() }
	}
	processes := descendants("")
	return func() (seconds float64) {
		for _, p := range processes {
			if times, err := p.Times(); err == nil {
				seconds += times.User + times.System
			}
		}
		return seconds
	}
}
