package stage

// Borrower is a stage whose weights were fitted elsewhere, on other data than its recipe's.
type Borrower interface {
	// Wants says what model it needs them from.
	Wants() string
	// Borrow takes the weights of another model's stage, if they suit it, and notes
	// their source in a parameter, so that the recipe tells one set of weights from another.
	Borrow(lender any, source string) (bool, error)
}
