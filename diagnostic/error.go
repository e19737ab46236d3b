package diagnostic

import "errors"

type codedError struct {
	code Code
	text string
}

func (e *codedError) Error() string { return e.text }

// NewError returns an error that [Failure] gives a code of its own.
func NewError(code Code, text string) error { return &codedError{code, text} }

// Failure tells of an error that was done without: what came of it, and then the error. Its code
// is [ServiceFailed], unless the error is or wraps one from [NewError].
func Failure(err error, format string, args ...any) Diagnostic {
	d := New(ServiceFailed, format, args...)
	if coded, ok := errors.AsType[*codedError](err); ok {
		d.Code = coded.code
	}
	d.Text += ": " + err.Error()
	return d
}
