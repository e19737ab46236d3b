package user

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
)

const (
	// flat is the thickness, as a share of its length, up to which a part is a plane.
	flat = 0.005
	// sheetLike is the same for a thing, such as a rug or a poster, that a plane may be most of.
	sheetLike = 0.15
	// A backdrop has at least this many times the area that the model covers on it.
	backdropArea = 3
	// maxBackdrops is a floor and three walls.
	maxBackdrops = 4
)

// withoutBackdrops returns a mesh without the shadow planes and backdrops that were only there for
// its maker's picture, and a warning for each. The noun may be nil.
func withoutBackdrops(mesh *geom.Mesh, noun *concept.Concept) (*geom.Mesh, []string) {
	var suspects []int // the largest first
	boxes := make([]geom.Box, len(mesh.Parts))
	for i := range mesh.Parts {
		boxes[i] = (&geom.Mesh{Parts: mesh.Parts[i : i+1]}).Bounds()
		if isPlane(boxes[i]) || hasAny(partWords(mesh.Parts[i]), vocabulary.Backdrops) {
			suspects = append(suspects, i)
		}
	}
	slices.SortStableFunc(suspects, func(a, b int) int { return cmp.Compare(boxes[b].Extent(), boxes[a].Extent()) })
	gone := slices.DeleteFunc(slices.Clone(suspects), func(i int) bool { return !hasAny(partWords(mesh.Parts[i]), vocabulary.Shadows) })
	suspects = slices.DeleteFunc(suspects, func(i int) bool { return slices.Contains(gone, i) })
	for count := min(len(suspects), maxBackdrops); count > 0; count-- {
		rest := geom.EmptyBox()
		for i, box := range boxes {
			if !slices.Contains(gone, i) && !slices.Contains(suspects[:count], i) {
				rest = rest.Union(box)
			}
		}
		if !rest.IsEmpty() && !slices.ContainsFunc(suspects[:count], func(i int) bool { return !isBackdrop(mesh.Parts[i], boxes[i], rest, noun) }) {
			gone = append(gone, suspects[:count]...)
			break
		}
	}
	if len(gone) == 0 || len(gone) == len(mesh.Parts) {
		return mesh, nil
	}
	kept := &geom.Mesh{}
	var warnings []string
	for i, part := range mesh.Parts {
		if slices.Contains(gone, i) {
			warnings = append(warnings, fmt.Sprintf("its part %q is left out as a shadow plane or backdrop; to keep that, name it for what it is, such as \"rug\"", part.Name))
		} else {
			kept.Parts = append(kept.Parts, part)
		}
	}
	return kept, slices.Compact(warnings)
}

func partWords(part geom.Part) []string {
	if part.Material == nil {
		return concept.Words(part.Name)
	}
	return concept.Words(part.Name + " " + part.Material.Name)
}

func shortest(size r3.Vector) float64 { return min(size.X, size.Y, size.Z) }

func isPlane(box geom.Box) bool { return shortest(box.Size()) <= flat*box.Extent() }

// isBackdrop reports whether a part lies under or behind the rest of a model, and reaches well beyond it.
func isBackdrop(part geom.Part, box, rest geom.Box, noun *concept.Concept) bool {
	if hasAny(partWords(part), vocabulary.Backdrops) && box.Extent() > rest.Extent() {
		return true
	}
	words := slices.DeleteFunc(concept.Words(part.Name), func(w string) bool { return hasOnly([]string{w}, vocabulary.Leftovers, vocabulary.Planes) })
	if names, known := namesOf(words, false); known {
		if thing := concept.Of(names[0]); thing != nil && thing != noun && isSheetLike(thing) {
			return false // a rug under a table
		}
	}
	if !isPlane(box) {
		return false
	}
	along := func(v r3.Vector) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }
	normal, slack := int(box.Size().SmallestComponent()), resting*rest.Extent()
	low, high, restLow, restHigh := along(box.Min), along(box.Max), along(rest.Min), along(rest.Max)
	if high[normal] > restLow[normal]+slack && low[normal] < restHigh[normal]-slack {
		return false // it passes through the model
	}
	area := 1.0 // as a multiple of what the rest covers
	for axis := range low {
		if axis != normal {
			if low[axis] > restLow[axis]+slack || high[axis] < restHigh[axis]-slack {
				return false
			}
			area *= (high[axis] - low[axis]) / max(restHigh[axis]-restLow[axis], slack)
		}
	}
	under := normal == int(r3.ZAxis) && low[normal] < restLow[normal]+slack
	if under && part.Material != nil && part.Material.Alpha == geom.Blend && !isPlane(rest) && (noun == nil || !isSheetLike(noun)) {
		return area > 1 // a painted shadow
	}
	switch {
	case area < backdropArea || 2*box.Extent() < rest.Extent() || normal == int(r3.ZAxis) && !under:
		return false
	case noun == nil:
		return under && !isPlane(rest)
	case isSheetLike(noun): // the plane may be the thing itself
		off := func(b geom.Box) float64 { return math.Abs(math.Log(b.Extent() / noun.Extent())) }
		return off(rest) < math.Log(usualSpread) && off(box) > math.Log(noun.Spread)
	}
	return true
}

func isSheetLike(noun *concept.Concept) bool { return shortest(noun.Size) < sheetLike*noun.Extent() }
