package prompts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"setpiece/internal/format/spreadsheet"
)

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// rank says how surely name is that of the prompts' column. The user's choice, if any, is the only one.
func rank(name, choice string) spreadsheet.Match {
	w := words(name)
	if choice != "" {
		if strings.EqualFold(strings.TrimSpace(name), choice) || len(w) > 0 && slices.Equal(w, words(choice)) {
			return spreadsheet.Certain
		}
		return spreadsheet.Unrelated
	}
	switch strings.Join(w, " ") {
	case "prompt":
		return spreadsheet.Certain
	case "text", "description", "caption", "text prompt", "prompt text", "scene prompt", "scene description":
		return spreadsheet.Likely
	case "prompts", "descriptions", "captions", "scene", "sentence", "input": // a plural is often a title
		return spreadsheet.Possible
	}
	return spreadsheet.Unrelated
}

// best returns the indexes of the names that rank highest.
func best(names []string, choice string) (at []int) {
	top := spreadsheet.Unrelated
	for i, name := range names {
		if r := rank(name, choice); r > top {
			top, at = r, []int{i}
		} else if r == top && r > spreadsheet.Unrelated {
			at = append(at, i)
		}
	}
	return at
}

// promptColumn returns which of some names holds the prompts, or an error that lists the choices.
func promptColumn(names []string, choice string) (int, error) {
	at := best(names, choice)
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
