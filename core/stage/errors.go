package stage

import (
	"errors"
	"fmt"
)

// ErrNoWriting is what a stage returns when it finds nothing to work on.
var ErrNoWriting = errors.New("no writing was found on the page")

// ErrNoSamples is what Fit returns when no page of the set reaches its stage.
var ErrNoSamples = errors.New("there is nothing to train on")

// ErrWeights is what Check returns for weights that do not fit each other or the parameters.
var ErrWeights = errors.New("its weights do not fit together")

// CheckLength refuses an input that has not as many values as the stage was fitted on.
func CheckLength(got, fitted int) error {
	if got != fitted {
		return fmt.Errorf("a stage that was fitted on %d values is given %d", fitted, got)
	}
	return nil
}
