package edit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"setpiece/internal/extract/grammar"
	"setpiece/internal/extract/lexicon"
	"setpiece/internal/fault"
	"setpiece/scenegraph"
)

// sized gives a verb such as "shrink" the words that say the same after "make", unless a size follows.
func sized(verb string, w words) words {
	if w.startsWithAny("to") {
		return w
	}
	return append(slices.Clip(w), map[string]string{"enlarge": "bigger", "shrink": "smaller", "double": "twice", "halve": "half"}[verb])
}

// readChange reads what a thing is to be made: another colour, material, size, way up or thing.
func (e *Editor) readChange(ctx context.Context, copies []string, w words) error {
	// In "make the table red and the chair blue", the verb serves twice.
	for i := range w {
		if next := w[i+1:]; (w[i] == "and" || w[i] == ",") && next.peek("the", "all") != "" && e.refers(next) {
			if err := e.readChange(ctx, copies, w[:i]); err != nil {
				return err
			}
			return e.doVerb(ctx, "make", next)
		}
	}
	w.take("should")
	rest := w
	rest.take("instead")
	switch {
	case w.startsWithAny("face", "faces", "facing"):
		return e.readFacing(ctx, copies, w[1:], false)
	case w.peek("lean", "hang") != "":
		verb := w.take("lean", "hang")
		return e.readPlace(ctx, copies, verb, w)
	case len(w) > 0 && lexicon.Lookup(w[0]).Manner() && w[1:].startsWithPlace(): // Make the cat sit on the table.
		return e.readPlace(ctx, copies, "put", w[1:])
	case w.startsWithPlace():
		return e.readPlace(ctx, copies, "put", w)
	case rest.peek("any") != "" && rest.peek("bit", "much") == "" && namesOneThing(rest):
		return e.readReplace(ctx, copies, slices.Concat(words{"with"}, rest))
	}
	var traits scenegraph.Object
	for part := range strings.SplitSeq(strings.ReplaceAll(strings.TrimSuffix(rest.String(), ","), " and ", ","), ",") {
		if axis, factor, ok := readFactor(split(part)); ok {
			if err := e.scaled(&traits, copies[0], axis, factor); err != nil {
				return err
			}
		} else if err := readTraits(&traits, split(part)); err != nil {
			if name := e.Scene.Object(copies[0]).Name; lexicon.Lookup(strings.TrimSpace(part)).Describes() {
				return fault.Inputf("%.60q was not understood as a colour, material or size; for another model, say \"replace the %s with a %.60s %s\"", part, name, part, name)
			}
			return err
		}
	}
	return e.restyle(ctx, copies, traits)
}

func namesOneThing(w words) bool {
	g, _, err := grammar.Extract(w.String())
	return err == nil && len(g.Objects) == 1
}

// readTraits has the grammar of descriptions read adjectives and measurements.
func readTraits(traits *scenegraph.Object, w words) error {
	rest := w
	if metres, ok := rest.length(); ok && len(rest) == 0 {
		traits.Extent = metres
		return nil
	}
	if len(w) == 0 {
		return fault.Inputf(`it does not say what to change; say it as in "make the chair red"`)
	}
	if w[0] == "of" || w[0] == "out" {
		w = slices.Concat(words{"made"}, w)
	}
	g, warnings, err := grammar.Extract("A " + w.String() + " box")
	if err != nil || len(g.Objects) != 1 || len(warnings) > 0 || g.Objects[0].Name != "box" || w[0] == "made" {
		g, warnings, err = grammar.Extract("A box is " + w.String())
	}
	if err != nil || len(g.Objects) != 1 || len(warnings) > 0 {
		return unread(w)
	}
	said, before := g.Objects[0], *traits
	traits.Color, traits.Material, traits.Posture = cmp.Or(said.Color, traits.Color), cmp.Or(said.Material, traits.Material), cmp.Or(said.Posture, traits.Posture)
	traits.Extent, traits.Width = cmp.Or(said.Extent, traits.Extent), cmp.Or(said.Width, traits.Width)
	traits.Depth, traits.Height = cmp.Or(said.Depth, traits.Depth), cmp.Or(said.Height, traits.Height)
	if *traits == before {
		return unread(w)
	}
	return nil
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

// scaled sets in traits the size of a copy, multiplied along one of its axes or all of them.
func (e *Editor) scaled(traits *scenegraph.Object, id, axis string, factor float64) error {
	if factor <= 0 {
		return fault.Inputf("that would leave nothing of it; remove it instead")
	}
	o := e.Scene.Object(id)
	size := o.Mesh.Bounds().Size()
	sides := map[string]float64{"width": size.X * o.Scale.X, "depth": size.Y * o.Scale.Y, "height": size.Z * o.Scale.Z}
	for side := range sides {
		if axis == side || axis == "extent" {
			sides[side] *= factor
		}
	}
	if even := o.Scale.X == o.Scale.Y && o.Scale.Y == o.Scale.Z; even && axis == "extent" {
		traits.Extent = max(sides["width"], sides["depth"], sides["height"])
	} else {
		traits.Width, traits.Depth, traits.Height = sides["width"], sides["depth"], sides["height"]
	}
	return nil
}
