package command

import (
	"cmp"
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/language/lexicon"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// walls reads "make the walls taller" and "push the back wall out by a metre", if the words are such.
func (r *reader) walls(verb string, w words) (operation.List, error) {
	w.drop("the")
	side := w.take("left", "right", "front", "back")
	if !w.drop("wall", "walls") || r.refers(join(words{"the", "wall"}, w)) {
		return nil, nil
	}
	if side == "" && (verb == "raise" || verb == "lower" || w.has("taller", "higher", "lower", "tall", "high")) {
		return r.act(verb, scenery(scenegraph.TargetCeiling), w)
	}
	if verb != "put" || side == "" || !w.has("out", "outward", "outwards", "in", "inward", "inwards", side) {
		return nil, nil
	}
	comparatives := map[bool][2]string{true: {"wider", "narrower"}, false: {"deeper", "shallower"}}[side == "left" || side == "right"]
	comparative := comparatives[0]
	if w.startsWithAny("in", "inward", "inwards") || w[len(w)-1:].startsWithAny("in", "inward", "inwards") {
		comparative = comparatives[1]
	}
	return r.restyle(scenery(scenegraph.TargetRoom), append(w.without("out", "outward", "outwards", "in", "inward", "inwards", side), comparative))
}

// ground reads a command that says only what the floor or the ground is to be: "make the floor tiled",
// "I'd like a wooden floor", "carpet the floor".
func (r *reader) ground(w words) (operation.List, error) {
	rest := w
	verb := takeVerb(&rest)
	if !slices.Contains([]string{"", "make", "want", "add", "give", "replace", "swap", "turn", "put", "lay", "cover", "paint", "darken", "lighten"}, verb) {
		return nil, nil
	}
	named := r.it(false).is(scenegraph.TargetGround) && (verb == "" || rest.startsWithAny("it"))
	var said words
	rest, _, _ = rest.cut("instead of")
	if whole := rest; whole.take("room", "everything") != "" || r.it(false).guessed && whole.take("it") != "" {
		if whole.drop("on", "in") && !r.refers(whole) && slices.ContainsFunc(whole, func(word string) bool { return groundOf(word) != "" }) { // Put it all on the beach.
			named, rest = true, whole
		}
	}
	for len(rest) > 0 {
		if len(rest) > 2 && rest[0] == "the" && groundOf(rest[1]) != "" && !r.refers(rest) && rest[2:].peek("instead") != "" { // Change the grass to sand.
			named, rest = true, rest[2:]
		}
		switch meaning := rest.take("floor", "room", "coat", "should", "be", "instead", "same", "it", "needs", "color", "is"); meaning {
		case "":
			said, rest = append(said, rest[0]), rest[1:]
		case "floor":
			if named = true; len(rest) > 0 && isNoun(rest[0]) && groundOf(rest[0]) == "" { // a floor lamp
				return nil, nil
			}
		}
	}
	if color := surfaceColor(verb, said); named && color != "" && !slices.ContainsFunc(said, func(word string) bool { return groundOf(word) != "" }) && r.scene.Indoors() {
		return one(operation.PaintRoom{Floor: color})
	}
	if !named || len(said) == 0 || said.has("wall", "walls") || said.placeAt() < len(said) || r.refers(said) && groundOf(said[0]) == "" {
		return nil, nil
	}
	var ground scenegraph.Ground
	for _, word := range said { // The last counts: "from wood to tiles".
		ground = cmp.Or(groundOf(word), ground)
	}
	if ground == "" {
		if len(said) > 2 || !w.has("floor", "floors", "flooring", "ground") || verb == "cover" || verb == "add" {
			return nil, nil
		}
		return nil, refusal{fault.Inputf("%.60q is no ground; use one of %q", said, scenegraph.Grounds())}
	}
	ops := operation.List{operation.SetGround{Ground: ground}}
	others := slices.DeleteFunc(slices.Clone(said), func(word string) bool { return groundOf(word) != "" || word == "planks" || word == "boards" })
	if color := surfaceColor("", others); color != "" && r.scene.Indoors() {
		return append(ops, operation.PaintRoom{Floor: color}), nil
	} else if len(others) > 0 {
		r.note(diagnostic.New(diagnostic.NotSupported, "the floor is %s, but cannot be made %.60q", ground, others).Try("leave that out"))
	}
	return ops, nil
}

func groundOf(text string) scenegraph.Ground {
	word := lexicon.Lookup(text)
	if ground := scenegraph.Ground(word.Lemma); slices.Contains(scenegraph.Grounds(), ground) {
		return ground
	}
	return scenegraph.Ground(cmp.Or(word.Value(lexicon.Floor), word.Value(lexicon.Setting), lexicon.Lookup(word.Lemma).Value(lexicon.Floor)))
}
