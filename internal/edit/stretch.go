package edit

import (
	"cmp"
	"strings"

	"setpiece/scene"
	"setpiece/scenegraph"
)

// A stretch multiplies a thing's "width", "depth" and "height", or with "extent" all three.
type stretch map[string]float64

func (s stretch) along(axis string) float64 { return cmp.Or(s[axis], 1) }

// size returns the fields of a graph that state the size of a copy once it is stretched.
func (s stretch) size(o *scene.Object) scenegraph.Object {
	sides := o.Mesh.Bounds().Size().Mul(s.along("extent"))
	width, depth, height := sides.X*o.Scale.X*s.along("width"), sides.Y*o.Scale.Y*s.along("depth"), sides.Z*o.Scale.Z*s.along("height")
	if even := o.Scale.X == o.Scale.Y && o.Scale.Y == o.Scale.Z; even && len(s) == 1 && s["extent"] > 0 {
		return scenegraph.Object{Extent: max(width, depth, height)}
	}
	return scenegraph.Object{Width: width, Depth: depth, Height: height}
}

// readFactor reads a size by comparison: "bigger", "twice as tall", "20% smaller", "1.5 times".
func readFactor(w words) (axis string, factor float64, ok bool) {
	var comparisons []string
	for _, axis := range []string{"extent", "width", "depth", "height"} {
		comparisons = append(comparisons, "grow "+axis, "shrink "+axis)
	}
	const slightStep, usualStep, greatStep = 1.1, 1.25, 1.6
	step, times := usualStep, 0.0
	var shrinks, percent bool
	for len(w) > 0 {
		if x, isNumber := w.number(); isNumber {
			times, ok = x, true
			continue
		}
		switch meaning := w.take(append(comparisons, "bit", "much", "twice", "times", "percent", "filler")...); meaning {
		case "":
			return "", 0, false
		case "bit":
			step = slightStep
		case "much":
			step = greatStep
		case "twice":
			times, ok = 2, true
		case "percent":
			percent = true
		case "times", "filler":
		default:
			var sense string
			sense, axis, _ = strings.Cut(meaning, " ")
			shrinks, ok = sense == "shrink", true
		}
	}
	switch {
	case percent && shrinks:
		factor = 1 - times/100
	case percent && axis != "":
		factor = 1 + times/100
	case percent:
		factor = times / 100
	case shrinks && (times == 0 || times > 1):
		factor = 1 / cmp.Or(times, step)
	default:
		factor = cmp.Or(times, step)
	}
	return cmp.Or(axis, "extent"), factor, ok
}
