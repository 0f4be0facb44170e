package engine

import (
	"errors"

	"github.com/ductus-project/ductus/core/gallery"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/wasm/job"
)

var errNoOp = errors.New("there is no such job")

type blamed struct {
	error
	code string
}

func (b blamed) Unwrap() error { return b.error }

// Blame gives an error, if there is one, the code to fail with unless it has a more exact cause.
func Blame(code string, err error) error {
	if err == nil {
		return nil
	}
	return blamed{err, code}
}

// failure finds an error's code. docs/hosting.md lists them.
func (e *Engine) failure(err error) error {
	failure := &job.Failure{Code: "other", Message: err.Error()}
	_, noDecoder := errors.AsType[*scan.NoDecoderError](err)
	fromPage, _ := errors.AsType[*job.Failure](err)
	input, isBlamed := errors.AsType[blamed](err)
	switch {
	case e.Partial && (noDecoder || errors.Is(err, errNoOp) || errors.Is(err, model.ErrUnknownStage)):
		failure.Code = "module"
	case errors.Is(err, stage.ErrNoWriting):
		failure.Code = "no-writing"
	case errors.Is(err, scan.ErrUnknown):
		failure.Code = "not-an-image"
	case errors.Is(err, scan.ErrTooLarge):
		failure.Code = "too-large"
	case fromPage != nil && fromPage.Code != "":
		failure.Code = fromPage.Code
	case errors.Is(err, gallery.ErrNotGallery), errors.Is(err, gallery.ErrDamaged):
		failure.Code = "bad-gallery"
	case isBlamed:
		failure.Code = input.code
	}
	return failure
}
