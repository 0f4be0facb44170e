package align

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ductus-project/ductus/core/plaintext"
)

// mostLandmarks is far more than any published scheme has.
const mostLandmarks = 1000

// parsePTS reads landmarks in iBUG's format: a header with "n_points: N", then
// N lines of "x y" between braces.
func parsePTS(file []byte) (shape, error) {
	text, err := plaintext.Decode(file)
	if err != nil {
		return nil, err
	}
	header, rest, opened := strings.Cut(text, "{")
	body, _, closed := strings.Cut(rest, "}")
	_, declared, counted := strings.Cut(header, "n_points:")
	if !opened || !closed || !counted {
		return nil, errors.New(`a .pts file has "n_points:", and then its points between { and }`)
	}
	numbers := strings.Fields(body)
	var count int
	if _, err := fmt.Sscan(declared, &count); err != nil || count < 3 || count > mostLandmarks || len(numbers) != 2*count {
		return nil, fmt.Errorf("it has %d numbers between its braces, and needs two for each of its n_points, from 3 to %d", len(numbers), mostLandmarks)
	}
	points := make(shape, count)
	for i, number := range numbers {
		v, err := strconv.ParseFloat(number, 64)
		if err != nil || !(math.Abs(v) < 1e6) {
			return nil, fmt.Errorf("%q is not a coordinate", number)
		}
		points[i/2] += complex(v, 0) * [2]complex128{1, 1i}[i%2]
	}
	return points, nil
}
