package prompts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// How surely a name marks the prompts' column. A plural ranks low, as it is often a title.
const (
	unrelated = iota
	possible
	likely
	certain
)

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// rank says how surely name is that of the prompts' column. The user's choice, if any, is the only one.
func rank(name, choice string) int {
	w := words(name)
	if choice != "" {
		if strings.EqualFold(strings.TrimSpace(name), choice) || len(w) > 0 && slices.Equal(w, words(choice)) {
			return certain
		}
		return unrelated
	}
	switch strings.Join(w, " ") {
	case "prompt":
		return certain
	case "text", "description", "caption", "text prompt", "prompt text", "scene prompt", "scene description":
		return likely
	case "prompts", "descriptions", "captions", "scene", "sentence", "input":
		return possible
	}
	return unrelated
}

// best returns the highest rank among names, and the names that have it.
func best(names []string, choice string) (top int, at []int) {
	for i, name := range names {
		if r := rank(name, choice); r > top {
			top, at = r, []int{i}
		} else if r == top && r > unrelated {
			at = append(at, i)
		}
	}
	return top, at
}

// promptColumn returns which of some names holds the prompts, or an error that lists the choices.
func promptColumn(names []string, choice string) (int, error) {
	_, at := best(names, choice)
	if n, err := strconv.Atoi(choice); len(at) == 0 && err == nil && n >= 1 && n <= len(names) {
		return n - 1, nil
	}
	switch {
	case len(at) == 1:
		return at[0], nil
	case len(at) > 1:
		return 0, fmt.Errorf("%q (column %d) and %q (column %d) could both hold the prompts; choose one with --column", names[at[0]], at[0]+1, names[at[1]], at[1]+1)
	case choice != "":
		return 0, fmt.Errorf("it has no column %q; give --column one of %s, or a number from 1", choice, quoted(names))
	}
	return 0, fmt.Errorf("no column is called prompt, text, description or caption; give --column one of %s, or a number from 1", quoted(names))
}

// idColumn returns which of some names holds the user's own ids, or -1.
func idColumn(names []string, prompt int) int {
	for _, want := range []string{"id", "prompt id", "scene id", "file", "filename", "file name", "name"} {
		for i, name := range names {
			if i != prompt && strings.Join(words(name), " ") == want {
				return i
			}
		}
	}
	return -1
}

func quoted(names []string) string {
	var list []string
	for _, name := range names[:min(len(names), 12)] {
		list = append(list, fmt.Sprintf("%.40q", name))
	}
	return strings.Join(list, ", ")
}
