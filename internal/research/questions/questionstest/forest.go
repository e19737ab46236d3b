package questionstest

import (
	"math/rand/v2"
	"slices"
)

// An example is the features of a prompt, and the index of its answer.
type example struct {
	features []float64
	label    int
}

// A tree labels features.
type tree func([]float64) int

// learn grows a forest of extremely randomized trees, which vote. Labels are below kinds.
func learn(examples []example, kinds int, random *rand.Rand) tree {
	const size, depth = 15, 8
	trees := make([]tree, size)
	for i := range trees {
		trees[i] = grow(examples, kinds, depth, random)
	}
	return func(features []float64) int {
		votes := make([]int, kinds)
		for _, t := range trees {
			votes[t(features)]++
		}
		return most(votes)
	}
}

// grow cuts half of the features at a random example each, and keeps the cut that sorts the labels best.
func grow(examples []example, kinds, depth int, random *rand.Rand) tree {
	counts := make([]int, kinds)
	for _, e := range examples {
		counts[e.label]++
	}
	label, best, feature, at := most(counts), 0.0, -1, 0.0
	if width := len(examples[0].features); depth > 0 && counts[label] < len(examples) {
		for _, f := range random.Perm(width)[:width/2] {
			cut := examples[random.IntN(len(examples))].features[f]
			if p := purity(examples, kinds, f, cut); p > best {
				best, feature, at = p, f, cut
			}
		}
	}
	if feature < 0 {
		return func([]float64) int { return label }
	}
	sides := map[bool][]example{}
	for _, e := range examples {
		sides[e.features[feature] > at] = append(sides[e.features[feature] > at], e)
	}
	below, above := grow(sides[false], kinds, depth-1, random), grow(sides[true], kinds, depth-1, random)
	return func(features []float64) int {
		if features[feature] > at {
			return above(features)
		}
		return below(features)
	}
}

// purity is Gini's, summed over the examples. It is zero for a cut that leaves one side empty.
func purity(examples []example, kinds, feature int, at float64) float64 {
	counts := make([]float64, 2*kinds)
	var sizes, squares [2]float64
	for _, e := range examples {
		side := 0
		if e.features[feature] > at {
			side = 1
		}
		sizes[side]++
		squares[side] += 2*counts[2*e.label+side] + 1
		counts[2*e.label+side]++
	}
	if min(sizes[0], sizes[1]) == 0 {
		return 0
	}
	return squares[0]/sizes[0] + squares[1]/sizes[1]
}

func most(counts []int) int { return slices.Index(counts, slices.Max(counts)) }
