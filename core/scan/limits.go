package scan

import (
	"errors"
	"fmt"
)

// The limits are checked against a file's headers, before memory is taken for its pixels.
const (
	MaxPixels    = 250_000_000 // an A2 sheet at 600 dpi has 139 million
	MaxSide      = 65_535
	MaxPages     = 10_000
	MaxFileBytes = 4000 << 20
)

// ErrTooLarge is wrapped by every refusal of input that is past a limit.
var ErrTooLarge = errors.New("too large")

// CheckSize refuses a page that has no pixels or is past the limits.
func CheckSize(w, h int) error {
	switch {
	case w < 1 || h < 1:
		return errors.New("the page has no pixels")
	case w > MaxSide || h > MaxSide || int64(w)*int64(h) > MaxPixels:
		return fmt.Errorf("%w: the page has %d × %d pixels, and the limits are %d megapixels and %d pixels a side",
			ErrTooLarge, w, h, MaxPixels/1_000_000, MaxSide)
	}
	return nil
}

// CheckPages refuses a file that has no pages or too many.
func CheckPages(pages int) error {
	switch {
	case pages < 1:
		return errors.New("it has no pages")
	case pages > MaxPages:
		return fmt.Errorf("%w: the file has more than %d pages", ErrTooLarge, MaxPages)
	}
	return nil
}
