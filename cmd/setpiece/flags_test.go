package main

import (
	"os"
	"strings"
	"testing"
)

// testdata/flags.txt lists each released command with its flags. Lines and flags are only ever added.
func TestReleasedFlagsAreKept(t *testing.T) {
	released, err := os.ReadFile("testdata/flags.txt")
	if err != nil {
		t.Fatal(err)
	}
	root := new(app).rootCommand()
	for line := range strings.Lines(string(released)) {
		path, flags, _ := strings.Cut(line, ":")
		cmd, _, err := root.Find(strings.Fields(path)[1:])
		if err != nil || cmd.CommandPath() != path {
			t.Errorf("%s is gone", path)
			continue
		}
		for _, flag := range strings.Fields(flags) {
			if name, long := strings.CutPrefix(flag, "--"); long && cmd.Flag(name) == nil || !long && cmd.Flags().ShorthandLookup(flag[1:]) == nil {
				t.Errorf("%s has lost %s", path, flag)
			}
		}
	}
}
