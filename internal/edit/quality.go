package edit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/language/grammar"
	"setpiece/internal/language/lexicon"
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
	growth := stretch{}
	for part := range strings.SplitSeq(strings.ReplaceAll(strings.TrimSuffix(rest.String(), ","), " and ", ","), ",") {
		if axis, factor, ok := readFactor(split(part)); ok {
			if factor <= 0 {
				return fault.Inputf("that would leave nothing of it; remove it instead")
			}
			growth[axis] = factor * growth.along(axis)
		} else if err := readTraits(&traits, split(part)); err != nil {
			if name := e.Scene.Object(copies[0]).Name; lexicon.Lookup(strings.TrimSpace(part)).Describes() {
				return fault.Inputf("%.60q was not understood as a colour, material or size; for another model, say \"replace the %s with a %.60s %s\"", part, name, part, name)
			}
			return err
		}
	}
	return e.restyle(ctx, copies, traits, growth)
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
