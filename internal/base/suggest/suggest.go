// Package suggest finds the word that a user probably meant.
package suggest

import (
	"fmt"
	"strings"
)

// longest bounds the words compared, so that the quadratic comparison stays cheap.
const longest = 64

// Closest returns the choice nearest to word, if one is near enough to be a slip of the hand.
func Closest[S ~string](word string, choices []S) (best S, ok bool) {
	if len(word) > longest {
		return best, false
	}
	typed := []rune(strings.ToLower(word))
	least := 2 + len(typed)/5
	for _, c := range choices {
		if len(c) > longest {
			continue
		}
		if d := distance(typed, []rune(strings.ToLower(string(c)))); d < least {
			best, least, ok = c, d, true
		}
	}
	return best, ok
}

// Remedy says what to write in place of word: the closest choice, or else the first few.
func Remedy[S ~string](word string, choices []S) string {
	if best, ok := Closest(word, choices); ok {
		return fmt.Sprintf("did you mean %q?", best)
	}
	const shown = 24
	var names []string
	for _, c := range choices[:min(len(choices), shown)] {
		names = append(names, string(c))
	}
	if len(choices) > shown {
		names = append(names, "…")
	}
	return "use one of " + strings.Join(names, ", ")
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range old {
		old[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}
