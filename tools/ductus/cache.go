package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/train"
	"github.com/ductus-project/ductus/tools/cache"
)

// cacheFlags choose the feature cache of a command that trains.
type cacheFlags struct {
	dir       string
	megabytes int
	off       bool
}

func (f *cacheFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.dir, "cache", "", "the `folder` for features kept between runs (default: ductus in the user's cache folder)")
	cmd.Flags().IntVar(&f.megabytes, "cache-size", 2000, "the most that the cache may hold, in `MB`")
	cmd.Flags().BoolVar(&f.off, "no-cache", false, "neither read nor write kept features")
}

// open gives nil where the cache is off.
func (f *cacheFlags) open() (train.Cache, error) {
	if f.off {
		return nil, nil
	}
	if f.megabytes < 1 {
		return nil, errors.New("--cache-size must be at least 1")
	}
	dir := f.dir
	if dir == "" {
		home, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("%w; give --cache or --no-cache", err)
		}
		dir = filepath.Join(home, "ductus")
	}
	opened, err := cache.Open(dir, int64(f.megabytes)*1e6)
	if err != nil {
		return nil, fmt.Errorf("%w; give --cache or --no-cache", err)
	}
	return opened, nil
}
