package svat

import (
	"math/rand/v2"
	"slices"

	"setpiece/internal/research/questions"
)

const (
	examples = 4
	// margin is, in pixels, the least distance of any centre from the boundary, and the least by
	// which every other boundary must fail.
	margin = 28
)

// A puzzle is four labelled pictures and a query, which is the last. The first object is the one
// whose place matters.
type puzzle struct {
	Objects []string `json:"objects"`
	// Centers gives the pixel of each object in each picture.
	Centers [][examples + 1][2]int `json:"centers"`
	Labels  [examples + 1]bool     `json:"labels"`
	// The first object is well placed where Sign · (its coordinate on Axis − Boundary) is positive.
	Axis     int `json:"axis"`
	Boundary int `json:"boundary"`
	Sign     int `json:"sign"`
}

// newPuzzle draws places until the examples decide the query: no level or upright line fits them
// but on the first object's own axis, and all that do agree about the query.
func newPuzzle(random *rand.Rand, objects []string, answer bool) puzzle {
	const lowest, span = spriteSide / 2, side - spriteSide
	p := puzzle{Objects: objects, Axis: random.IntN(2), Sign: 2*random.IntN(2) - 1, Boundary: lowest + span/3 + random.IntN(span/3)}
	copy(p.Labels[:], append(questions.Shuffled(random, []bool{true, true, false, false}), answer))
	for len(p.Centers) < len(objects) {
		var centers [examples + 1][2]int
		for i := range centers {
			for fits := false; !fits; {
				at := [2]int{lowest + random.IntN(span), lowest + random.IntN(span)}
				centers[i], fits = at, !slices.ContainsFunc(p.Centers, func(other [examples + 1][2]int) bool {
					return max(at[0]-other[i][0], other[i][0]-at[0], at[1]-other[i][1], other[i][1]-at[1]) < spriteSide
				})
				if fits && len(p.Centers) == 0 {
					fits = p.depth(at, p.Labels[i]) >= margin
				}
			}
		}
		if p.telling(centers) {
			p.Centers = append(p.Centers, centers)
		}
	}
	return p
}

// depth returns how far a point is into the side with a label.
func (p puzzle) depth(at [2]int, label bool) int {
	if label {
		return p.Sign * (at[p.Axis] - p.Boundary)
	}
	return p.Sign * (p.Boundary - at[p.Axis])
}

// telling reports whether the places of the next object mislead in no way: its examples of yes and
// of no are mixed along each axis but the rule's own, and there the query lies deeper in its side
// than an example of its answer.
func (p puzzle) telling(centers [examples + 1][2]int) bool {
	for axis := range 2 {
		sides := map[bool][]int{}
		for i, at := range centers[:examples] {
			sides[p.Labels[i]] = append(sides[p.Labels[i]], at[axis])
		}
		if len(p.Centers) > 0 || axis != p.Axis {
			if min(slices.Max(sides[true])-slices.Min(sides[false]), slices.Max(sides[false])-slices.Min(sides[true])) < margin {
				return false
			}
			continue
		}
		answer, passed := p.Labels[examples], false
		for i, at := range centers[:examples] {
			passed = passed || p.Labels[i] == answer && p.depth(centers[examples], answer) >= p.depth(at, answer)+margin/2
		}
		if !passed {
			return false
		}
	}
	return true
}
