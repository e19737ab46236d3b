package scenegraph

import (
	"fmt"
	"strings"

	"setpiece/internal/base/fault"
)

// A Problem is one reason why a graph cannot be used.
type Problem struct {
	Place  string `json:"place"` // such as "relations[2].target" or "line 7"
	Cause  string `json:"cause"`
	Remedy string `json:"remedy"`
}

// String returns "place: cause; remedy".
func (p Problem) String() string { return p.Place + ": " + p.Cause + "; " + p.Remedy }

// An InvalidError lists what is wrong with a graph. It matches setpiece.ErrInput.
type InvalidError struct {
	File     string // empty unless the graph came from ReadFile
	Problems []Problem
}

// Error gives the first few problems, one a line.
func (e *InvalidError) Error() string {
	const shown = 10
	var lines []string
	for _, p := range e.Problems[:min(shown, len(e.Problems))] {
		if e.File != "" {
			p.Place = e.File + ": " + p.Place
		}
		lines = append(lines, p.String())
	}
	if n := len(e.Problems) - shown; n > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", n))
	}
	return strings.Join(lines, "\n")
}

// Is reports whether target is the error that marks bad input.
func (e *InvalidError) Is(target error) bool { return target == fault.ErrInput }

func invalid(problems ...Problem) error {
	if len(problems) == 0 {
		return nil
	}
	return &InvalidError{Problems: problems}
}
