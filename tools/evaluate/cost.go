package evaluate

import (
	"os"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/train"
	"github.com/ductus-project/ductus/tools/corpus"
)

// Cost is what a system takes to make and to run. Times are processor time,
// summed over threads, which other work on the machine disturbs least.
type Cost struct {
	// TrainSeconds and PeakBytes are those of the first round's fit.
	TrainSeconds float64 `json:"train_seconds,omitempty"`
	PeakBytes    uint64  `json:"train_peak_bytes,omitempty"`
	// Cached says that the fit took features from the cache, and so less time than it would.
	Cached bool `json:"train_cached,omitempty"`
	// PageSeconds is the time from a file to the model's result, with no cache.
	PageSeconds    float64 `json:"page_seconds,omitempty"`
	Bytes          int     `json:"bytes,omitempty"`
	QuantizedBytes int     `json:"quantized_bytes,omitempty"`
}

// meter runs work, and gives its processor time and the process's peak resident memory meanwhile.
func meter(work func() error) (seconds float64, peak uint64, err error) {
	self := &process.Process{Pid: int32(os.Getpid())}
	debug.FreeOSMemory()
	before, err := self.Times()
	if err != nil {
		return 0, 0, err
	}
	done, ticker := make(chan error), time.NewTicker(20*time.Millisecond)
	defer ticker.Stop()
	go func() { done <- work() }()
	for {
		if memory, err := self.MemoryInfo(); err == nil {
			peak = max(peak, memory.RSS)
		}
		select {
		case <-ticker.C:
		case err := <-done:
			if err != nil {
				return 0, 0, err
			}
			after, err := self.Times()
			if err != nil {
				return 0, 0, err
			}
			return after.User + after.System - before.User - before.System, peak, nil
		}
	}
}

// measureUse fills in the model's sizes, and its time on about half a second's worth of the pages.
func (c *Cost) measureUse(m *model.Model, pages []corpus.Page) error {
	timed := 0
	seconds, _, err := meter(func() error {
		const step = 7919 // a prime, which spreads the sample over the set
		for start := time.Now(); timed < len(pages) && (timed < 5 || time.Since(start) < time.Second/2); timed++ {
			if pixels, err := pages[timed*step%len(pages)].Load(); err == nil {
				_, _ = m.Run(pixels) // the test itself reports the pages that fail
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	full, err := m.Save(model.Float32)
	if err != nil {
		return err
	}
	small, err := m.Save(model.Int8)
	c.PageSeconds, c.Bytes, c.QuantizedBytes = seconds/float64(timed), len(full), len(small)
	return err
}

// watchedCache notes whether a cache was of use.
type watchedCache struct {
	train.Cache
	used atomic.Bool
}

func (c *watchedCache) Get(key string) (stage.Value, bool) {
	value, ok := c.Cache.Get(key)
	if ok {
		c.used.Store(true)
	}
	return value, ok
}
