package align

import (
	"errors"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

type align struct {
	Width  int     `param:"width" range:"8,512"`
	Height int     `param:"height" range:"8,512"`
	Margin float64 `param:"margin" range:"0.5,3"`
	Source string  `param:"source"` // names the model that the weights came from

	Weights []kernel.Matrix `weights:"weights"`

	finder finder
}

// Stage turns an image so that its landmarks' principal axis is vertical, and
// stretches their extent, with a margin, to a fixed size.
func Stage() stage.Definition {
	return stage.Define("align", "Sets an object upright and to scale, by the landmarks that another model finds.",
		&align{Width: 80, Height: 175, Margin: 1.2})
}

func (*align) Wants() string { return "a model with a landmarks stage" }

func (s *align) Borrow(lender any, source string) (bool, error) {
	other, ok := lender.(*landmarks)
	if ok {
		s.Weights, s.Source = other.Weights, source
	}
	return ok, nil
}

func (s *align) Check() (err error) {
	s.finder, err = newFinder(s.Weights)
	return err
}

func (s *align) Apply(m stage.Image) (stage.Image, error) {
	if s.finder.net == nil {
		return m, errors.New("align needs the weights of " + s.Wants())
	}
	points, err := s.finder.find(m.Gray, whole(m.Gray))
	if err != nil {
		return m, err
	}
	w := points.around(points.upright()).grown(s.Margin, s.Margin)
	corner, step := w.at(-1, -1), w.right*complex(2/float64(s.Width), 0)
	return m.Moved(w.cut(m.Gray, s.Width, s.Height), pointOf(corner), stage.Point{X: float32(real(step)), Y: float32(imag(step))}), nil
}
