// Package must ends a benchmark's program at its first error. It imports nothing of Ductus.
package must

import "log"

// Do stops the program if err is not nil.
func Do(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Get gives a call's value, or stops the program with its error.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}
