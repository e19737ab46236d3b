// Package fault tells bad input apart from failure, so that a caller knows whether to mend
// the request or to try again.
package fault

import (
	"errors"
	"fmt"
)

// ErrInput is matched by every error that the user's input caused.
var ErrInput = errors.New("bad input")

// Inputf is [fmt.Errorf] for an error that matches [ErrInput]. Write the message as
// "place: cause; remedy".
func Inputf(format string, args ...any) error {
	return inputError{fmt.Errorf(format, args...)}
}

type inputError struct{ error }

func (e inputError) Unwrap() []error { return []error{e.error, ErrInput} }
