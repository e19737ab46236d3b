// Package joints finds the joints of a mesh that some words mean, such as "top drawer", and opens them.
package joints

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
)

// The words that mean joints of any thing.
const (
	// Main is what one opens to open the thing: its doors, its lid, or its top drawer.
	Main = "main"
	All  = "all"
)

// alike is the distance, in metres, within which two joints are in one row or column.
const alike = 0.02

// A placed is a joint with the middle of what it moves, as that was made.
type placed struct {
	*geom.Joint
	at    r3.Vector
	words []string
}

// Called returns the joints that a phrase means. In the singular it means one of those that it fits,
// the highest and leftmost, unless every is set.
func Called(mesh *geom.Mesh, phrase string, every bool) []*geom.Joint {
	all := mesh.Joints()
	if phrase == All || len(all) == 0 {
		return all
	}
	if i := slices.IndexFunc(all, func(j *geom.Joint) bool { return j.Name == phrase }); i >= 0 {
		return all[i : i+1]
	}
	made, fitting := mesh.AsMade(), make([]placed, len(all))
	for i, j := range all {
		fitting[i] = placed{j, made.Link(j.Name).Bounds().Center(), stems(j.Name)}
	}
	switch words := concept.Words(phrase); {
	case phrase == Main:
		first := nouns(fitting[0].words)
		fitting = list.Keep(fitting, func(j placed) bool { return slices.Equal(nouns(j.words), first) })
		if !every {
			fitting, every = row(fitting, concept.Highest), !fitting[0].Slides
		}
	case len(words) == 0:
		return nil
	default:
		last := words[len(words)-1]
		fitting, every = named(fitting, stems(phrase)), every || concept.Stem(last) != last && strings.HasSuffix(last, "s")
	}
	if !every && len(fitting) > 0 {
		fitting = column(row(fitting, concept.Highest), -1)[:1]
	}
	found := make([]*geom.Joint, len(fitting))
	for i, j := range fitting {
		found[i] = j.Joint
	}
	return found
}

func stems(phrase string) (words []string) {
	for _, word := range concept.Words(phrase) {
		words = append(words, concept.Stem(word))
	}
	return words
}

// nouns returns the words of a name without those before its last that say where it is.
func nouns(words []string) []string {
	last := max(len(words)-1, 0)
	return append(list.Keep(words[:last], func(word string) bool { return concept.PartOfAnything(word) == concept.Part{} && !isOrdinal(word) }), words[last:]...)
}

func isOrdinal(word string) bool { return strings.HasSuffix(word, "th") }

// named returns the joints that have some words in their names, or else that are of the kind and in the place that those say.
func named(all []placed, words []string) []placed {
	having := func(words []string) []placed {
		return list.Keep(all, func(j placed) bool {
			return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(j.words, word) })
		})
	}
	if found := having(words); len(found) > 0 {
		return found
	}
	noun := nouns(words)
	found := having(noun)
	if moves := concept.PartOfAnything(noun[len(noun)-1]).Moves; len(found) == 0 && len(noun) == 1 && moves != "" {
		found = list.Keep(all, func(j placed) bool { return j.Slides == (moves == concept.Slides) })
	}
	if len(found) == 0 || slices.ContainsFunc(words[:len(words)-1], isOrdinal) {
		return nil
	}
	where := concept.PartOfAnything(strings.Join(words[:len(words)-1], " "))
	if words[0] == "first" { // Shelves are counted from the floor, and drawers from the top.
		where.Level = concept.Highest
	}
	if found = row(found, where.Level); where.X != 0 && len(found) > 0 {
		return column(found, where.X)
	}
	return found
}

// row returns the joints at one level, counted from the top.
func row(all []placed, level concept.Level) []placed {
	var heights []float64
	for _, j := range all {
		heights = append(heights, -j.at.Z)
	}
	slices.Sort(heights)
	heights = slices.CompactFunc(heights, func(a, b float64) bool { return math.Abs(a-b) < alike })
	i, ok := map[concept.Level]int{concept.Highest: 0, concept.Second: 1, concept.Third: 2, concept.Halfway: len(heights) / 2, concept.Lowest: len(heights) - 1}[level]
	if !ok {
		return all
	}
	return list.Keep(all, func(j placed) bool { return i < len(heights) && !(math.Abs(j.at.Z+heights[i]) >= alike) })
}

// column returns the joints that are farthest to one side.
func column(all []placed, side float64) []placed {
	end := list.Cheapest(all, func(j placed) float64 { return -side * j.at.X })
	return list.Keep(all, func(j placed) bool { return !(math.Abs(j.at.X-end.at.X) >= alike) })
}

// Shares returns how far open each joint is to be, by its name, given the same by phrases. A longer phrase
// overrules a shorter. It also returns the phrases that mean no joint.
func Shares(mesh *geom.Mesh, open map[string]float64) (shares map[string]float64, unknown []string) {
	breadth := func(phrase string) int { return map[string]int{All: 2, Main: 1}[phrase] - len(strings.Fields(phrase)) }
	shares = map[string]float64{}
	for _, phrase := range slices.SortedFunc(maps.Keys(open), func(a, b string) int { return cmp.Or(breadth(b)-breadth(a), cmp.Compare(a, b)) }) {
		found := Called(mesh, phrase, open[phrase] == 0)
		if len(found) == 0 {
			unknown = append(unknown, phrase)
		}
		for _, j := range found {
			shares[j.Name] = open[phrase]
		}
	}
	return shares, unknown
}

// Open returns a mesh with some joints open by their shares, and the scale that is left for it. A door must
// keep its shape as it turns, so a scale that stretches is baked in first. Where nothing changes it returns what it was given.
func Open(mesh *geom.Mesh, scale r3.Vector, shares map[string]float64) (*geom.Mesh, r3.Vector) {
	const even, same = 1e-4, 1e-6
	want, moves, posed := map[string]float64{}, false, false
	for _, j := range mesh.Joints() {
		share, said := shares[j.Name]
		if !said || math.Abs(share-j.Share()) < same {
			share = j.Share()
		}
		want[j.Name], moves, posed = share, moves || share != j.Share(), posed || j.At != 0
	}
	if stretches := math.Abs(scale.X/scale.Z-1)+math.Abs(scale.Y/scale.Z-1) > even; stretches && (moves || posed) {
		mesh, scale = mesh.AsMade().Transformed(scale, geom.Pose{}), r3.Vector{X: 1, Y: 1, Z: 1}
	}
	return mesh.Moved(func(j *geom.Joint) float64 {
		if math.Abs(want[j.Name]-j.Share()) < same {
			return j.At
		}
		return j.Opened(want[j.Name])
	}), scale
}

// Into returns the joints that one opens to put something in a part of a thing, or in no part in particular.
// Of several that the words fit, those that are open already are meant.
func Into(mesh *geom.Mesh, part string) []*geom.Joint {
	fitting := Called(mesh, part, true)
	if len(fitting) == 0 {
		if concept.PartOfAnything(part).Moves == concept.Slides { // A door does not do for a drawer.
			return nil
		}
		part, fitting = Main, mesh.Joints()
	}
	if open := list.Keep(fitting, func(j *geom.Joint) bool { return j.Share() > Ajar }); len(open) > 0 {
		return open
	}
	return Called(mesh, part, false)
}

// Ajar is the share by which a joint must be open for anything to go in.
const Ajar = 0.1
