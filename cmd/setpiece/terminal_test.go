package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestMessagesCannotSteerTheTerminal(t *testing.T) {
	const text = "a\x1b[2Jb\u009b\rc\nd"
	var out strings.Builder
	cmd := new(cobra.Command)
	cmd.SetErr(&out)
	warn(cmd, text)
	complain(&out, errors.New(text))
	if want := "warning: a [2Jb  c d\nsetpiece: a [2Jb  c\nd\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
