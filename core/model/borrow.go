package model

import (
	"fmt"

	"github.com/ductus-project/ductus/core/stage"
)

// Borrow gives each stage that needs weights from elsewhere those of the first
// lender that has them. The lenders must have been loaded from files.
func (c Chain) Borrow(lenders []*Model) error {
	for step := range c.Stages() {
		if borrower, ok := step.Stage.(stage.Borrower); ok {
			if err := borrow(borrower, lenders); err != nil {
				return fmt.Errorf("stage %s: %w", step.ID, err)
			}
			if err := step.Check(); err != nil {
				return err
			}
		}
	}
	return nil
}

func borrow(borrower stage.Borrower, lenders []*Model) error {
	for _, lender := range lenders {
		for offer := range lender.Chain.Stages() {
			if taken, err := borrower.Borrow(offer.Stage, fmt.Sprintf("%.16s", lender.Hash)); taken || err != nil {
				return err
			}
		}
	}
	return fmt.Errorf("it needs the weights of %s", borrower.Wants())
}
