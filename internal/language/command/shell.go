package command

import (
	"cmp"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/mesh/paint"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// repaint reads a command that says only what colour the walls are to be: "paint the walls blue", "white
// walls", "the walls are too dark".
func (r *reader) repaint(w words) (operation.List, error) {
	rest := w
	verb := takeVerb(&rest)
	if !slices.Contains([]string{"", "make", "want", "add", "give", "swap", "turn", "put", "paint", "darken", "lighten"}, verb) {
		return nil, nil
	}
	var said words
	named, single := verb == "" && r.it(false).is(scenegraph.TargetWall), false
	rest, _, _ = rest.cut("instead of")
	for len(rest) > 0 {
		if r.refers(rest) && rest.peek("room", "it", "them") == "" && said.has("same", "as", "match") { // as the sofa
			return nil, fault.Inputf("the walls cannot take the colour of a thing; name the colour")
		}
		switch meaning := rest.take("walls", "wall", "room", "it", "them", "should", "be", "is", "needs", "same", "coat", "color"); meaning {
		case "":
			said, rest = append(said, rest[0]), rest[1:]
		case "walls", "wall":
			named, single = true, meaning == "wall"
		case "room":
			named = named || r.scene.Indoors() && (verb == "paint" || verb == "make")
		case "it", "them":
			named = named || r.it(false).is(scenegraph.TargetWall)
		}
	}
	var material string
	finish := slices.DeleteFunc(said.without("left", "right", "back", "front", "far", "one", "accent", "feature", "exposed", "bare"), func(word string) bool {
		if paint.IsMaterial(word) && !lexicon.Lookup(word).Is(lexicon.Color) {
			material = word
			return true
		}
		return false
	})
	color := surfaceColor(verb, finish)
	switch {
	case !named || color == "" && (material == "" || len(finish) > 0 || verb == "add" && single) || said.peek("floor") != "" || slices.ContainsFunc(said, func(word string) bool { return r.has(word, false) }):
		return nil, nil
	case single && said.has("left", "right", "back", "front", "far", "one", "accent", "feature"):
		return nil, refusal{fault.Inputf(`the walls have one colour; say "paint the walls %s"`, color)}
	}
	return one(operation.PaintRoom{Walls: color, Material: material})
}

// surfaceColor returns the colour that a verb and some words give the walls or the floor, or "".
func surfaceColor(verb string, w words) string {
	if at := slices.Index(w, "from"); at == 0 && len(w) > 2 { // from white to blue
		w = w[2:]
	}
	complains := w.has("too")
	w = w.after("too", "bit", "much")
	tone := cmp.Or(w.is("darker", "lighter"), comparatives[verb])
	switch {
	case tone == "" || len(w) > 0 && w.is("darker", "lighter") == "":
		if len(w) > 0 && !complains && isColor(w) {
			return w.String()
		}
		return ""
	case (tone == "darker") != complains:
		return operation.Darker
	}
	return operation.Lighter
}

// square reads "make the room square". The shorter side grows, so that everything still fits.
func (r *reader) square() (operation.List, error) {
	size := r.scene.RoomSize()
	side := max(size.X, size.Y)
	return one(operation.ResizeRoom{Sizing: operation.Sizing{To: operation.Size{Width: side, Depth: side}}})
}
