package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// descendants lists the processes under this one whose command line holds a mark.
func descendants(mark string) []*process.Process {
	var found []*process.Process
	for queue := []*process.Process{{Pid: int32(os.Getpid())}}; len(queue) > 0; queue = queue[1:] {
		children, _ := queue[0].Children() // a process that has ended has none
		for _, child := range children {
			if line, _ := child.Cmdline(); strings.Contains(line, mark) {
				found = append(found, child)
			}
		}
		queue = append(queue, children...)
	}
	return found
}

func resident(processes []*process.Process) (bytes uint64) {
	for _, p := range processes {
		if memory, err := p.MemoryInfo(); err == nil {
			bytes += memory.RSS
		}
	}
	return bytes
}

// peakResident gives the most memory that the processes held together while work ran.
func peakResident(processes []*process.Process, work func() error) (peak uint64, err error) {
	done := make(chan error)
	go func() { done <- work() }()
	for {
		select {
		case err := <-done:
			return peak, err
		case <-time.After(time.Millisecond):
			peak = max(peak, resident(processes))
		}
	}
}

func (b *bench) memory() error {
	photo, err := b.photograph()
	if err != nil {
		return err
	}
	gallery, err := b.enrol(10)
	if err != nil {
		return err
	}
	photos := []string{photo, photo, photo}
	cmd := prepare(command, append([]string{"identify", "--jobs", "1", "--gallery", gallery}, photos...)...)
	if err := cmd.Start(); err != nil {
		return err
	}
	native, err := peakResident([]*process.Process{{Pid: int32(cmd.Process.Pid)}}, cmd.Wait)
	if err != nil {
		return err
	}

	tabs := descendants("--type=renderer")
	empty := resident(tabs)
	busy, err := peakResident(tabs, func() error {
		_, err := b.inBrowser("", "ductus", photos, options{"call": "identify", "gallery": galleryAddress}).run()
		return err
	})
	if err != nil {
		return err
	}
	var wasm uint64
	if err := b.call(&wasm, "pages", "workerMemory"); err != nil {
		return err
	}
	fmt.Printf(`
| Identifying 12-megapixel JPEGs, one after another | Peak, MB |
|---|--:|
| The command, resident | %d |
| The worker's wasm memory | %d |
| The whole tab, with the browser's decoder and compiler, over an empty one | %d |
`, native/1e6, wasm/1e6, (busy-empty)/1e6)
	return nil
}
