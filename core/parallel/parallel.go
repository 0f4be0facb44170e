// Package parallel spreads numbered jobs over goroutines. It imports nothing else of Ductus.
package parallel

import (
	"iter"

	"golang.org/x/sync/errgroup"
)

// For calls work for each number below n, on at most jobs goroutines, and returns the first error.
func For(n, jobs int, work func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(max(jobs, 1))
	for i := range n {
		group.Go(func() error { return work(i) })
	}
	return group.Wait()
}

// Map yields work's result for each input, in order. At most jobs results are
// in the making or waiting at once, so memory does not grow with the input.
func Map[In, Out any](inputs iter.Seq[In], jobs int, work func(In) (Out, error)) iter.Seq2[Out, error] {
	type result struct {
		value Out
		err   error
	}
	return func(yield func(Out, error) bool) {
		var pending []chan result
		next := func() bool {
			r := <-pending[0]
			pending = pending[1:]
			return yield(r.value, r.err)
		}
		for input := range inputs {
			done := make(chan result, 1)
			pending = append(pending, done)
			go func() {
				value, err := work(input)
				done <- result{value, err}
			}()
			if len(pending) >= jobs && !next() {
				return
			}
		}
		for len(pending) > 0 {
			if !next() {
				return
			}
		}
	}
}

// Count yields the numbers below n.
func Count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}
