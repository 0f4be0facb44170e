package store

import (
	"os"

	"github.com/gofrs/flock"
)

// lock waits for the lock file at path. The system releases it when the process dies.
func lock(path string) (unlock func(), err error) {
	for {
		held := flock.New(path, flock.SetPermissions(0o666))
		if err := held.Lock(); err != nil {
			return nil, err
		}
		// Holders remove the file to leave no litter, so ours may be one that no longer has a name.
		ours, err := held.Stat()
		if err != nil {
			_ = held.Unlock()
			return nil, err
		}
		if named, err := os.Stat(path); err == nil && os.SameFile(ours, named) {
			return func() { _, _ = os.Remove(path), held.Unlock() }, nil
		}
		if err := held.Unlock(); err != nil {
			return nil, err
		}
	}
}
