package runfolder

import (
	"errors"
	"testing"
)

// ErrKilled is what a commit that was cut short returns.
var ErrKilled = errors.New("killed")

// KillAfter cuts the next commit short after some steps, or none if that is negative.
func KillAfter(t *testing.T, steps int) {
	t.Cleanup(func() { interrupt = func() error { return nil } })
	killed := false
	interrupt = func() error {
		if killed = killed || steps == 0; killed {
			return ErrKilled
		}
		steps--
		return nil
	}
}
