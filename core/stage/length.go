package stage

import (
	"errors"
	"fmt"
)

// ErrWeights is what Check returns for weights that do not fit each other or the parameters.
var ErrWeights = errors.New("its weights do not fit together")

// CheckLength refuses an input that has not as many values as the stage was fitted on.
func CheckLength(got, fitted int) error {
	if got != fitted {
		return fmt.Errorf("it was fitted on %d values and is given %d", fitted, got)
	}
	return nil
}
