// Package list has the few functions on slices that the standard library lacks.
package list

import (
	"cmp"
	"slices"
)

// SortedBy returns a copy of all in the order of a key, and otherwise as it was.
func SortedBy[T any](all []T, key func(T) float64) []T {
	type entry struct {
		key   float64
		index int
	}
	entries := make([]entry, len(all))
	for i, x := range all {
		entries[i] = entry{key(x), i}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return a.index - b.index
	})
	sorted := make([]T, len(all))
	for i, e := range entries {
		sorted[i] = all[e.index]
	}
	return sorted
}

// Cheapest returns the first of all, which must not be empty, with the least cost.
func Cheapest[T any](all []T, cost func(T) float64) T {
	return slices.MinFunc(all, func(a, b T) int { return cmp.Compare(cost(a), cost(b)) })
}

// Keep returns those of all that are wanted.
func Keep[T any](all []T, wanted func(T) bool) []T {
	var kept []T
	for _, x := range all {
		if wanted(x) {
			kept = append(kept, x)
		}
	}
	return kept
}
