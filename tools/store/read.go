package store

import (
	"fmt"
	"os"
)

// ReadUpTo reads a whole file, but refuses one that is too large before taking memory for it.
func ReadUpTo(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > limit {
		return nil, fmt.Errorf("%s has %d bytes, and the limit is %d", path, info.Size(), limit)
	}
	return os.ReadFile(path)
}
