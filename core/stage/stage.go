package stage

import (
	"math/rand/v2"
	"reflect"
)

// Definition is a stage as a recipe knows it. Two definitions may share a name
// if they take different kinds of value.
type Definition struct {
	Name, Doc string
	In, Out   Type
	// New returns a pointer to the stage's struct, with its default parameters.
	New func() any
	// Apply runs a stage made by New on a value of type In.
	Apply func(stage any, in Value) (Value, error)
}

// Applier is a pointer to a stage's struct.
type Applier[In, Out Value] interface{ Apply(In) (Out, error) }

// Define makes a definition from a stage that holds its default parameters.
// The types that it takes and gives are those of its Apply method.
func Define[In, Out Value](name, doc string, defaults Applier[In, Out]) Definition {
	var in In
	var out Out
	return Definition{
		Name: name, Doc: doc, In: in.Type(), Out: out.Type(),
		New: func() any {
			s := reflect.New(reflect.TypeOf(defaults).Elem())
			s.Elem().Set(reflect.ValueOf(defaults).Elem())
			return s.Interface()
		},
		Apply: func(s any, in Value) (Value, error) {
			out, err := s.(Applier[In, Out]).Apply(As[In](in))
			if err != nil {
				return nil, err
			}
			many, ok := any(out).(nested)
			if !ok {
				return out, nil
			}
			if parts := many.parts(); len(parts) > 0 {
				return parts, nil
			}
			return nil, ErrNoWriting
		},
	}
}

// Fitter is a stage that learns its weights from the training set.
type Fitter interface{ Fit(*Data) error }

// Combiner is a Fitter after a recipe's branches that must learn from what they
// say of pages which they were not fitted on. Folds is how often to refit them.
type Combiner interface {
	Fitter
	Folds() int
}

// Augmenter is a stage that, in training only, also passes on altered copies of each page.
type Augmenter interface {
	Copies() int
	// Alter makes copy number n, from 1 up to Copies.
	Alter(page Image, n int, rng *rand.Rand) Image
}

// Checker is a stage whose weights need checking against each other, or unpacking,
// before Apply. Check is called after fitting and after loading, and must not
// trust the weights: they may come from a damaged file.
type Checker interface{ Check() error }

// Borrower is a stage whose weights were fitted elsewhere, on other data than its recipe's.
type Borrower interface {
	// Wants says what model it needs them from.
	Wants() string
	// Borrow takes the weights of another model's stage, if they suit it, and notes
	// their source in a parameter, so that the recipe tells one set of weights from another.
	Borrow(lender any, source string) (bool, error)
}
