package edit

import (
	"context"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/language/grammar"
	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

// The meanings of verbs in words.txt: those that say where a thing is to be, and all of them.
var (
	placingVerbs = []string{"put", "lay", "lean", "hang", "centre", "stack", "row", "pile", "scattered"}
	verbs        = append([]string{
		"add", "copy", "remove", "take", "clear", "replace", "swap", "raise", "lower", "turn", "flip", "topple",
		"make", "enlarge", "shrink", "double", "halve", "undo",
	}, placingVerbs...)
)

// do reads one command and carries it out.
func (e *Editor) do(ctx context.Context, w words) error {
	e.flatten()
	verb := w.take(verbs...)
	if verb == "" {
		verb = e.impliedVerb(w)
	}
	return e.doVerb(ctx, verb, w)
}

// impliedVerb returns the verb of "the sofa should be green" or "another chair", or "".
func (e *Editor) impliedVerb(w words) string {
	if w.peek("more") != "" {
		return "add"
	}
	if _, err := e.subjects(&w, whichOnly); err == nil && w.peek("should") != "" {
		return "make"
	}
	return ""
}

func (e *Editor) doVerb(ctx context.Context, verb string, w words) error {
	placing := slices.Contains(placingVerbs, verb)
	if first, second := twoPlacings(w); placing && second != nil {
		if err := e.doVerb(ctx, verb, first); err != nil {
			return err
		}
		return e.doVerb(ctx, verb, second)
	}
	w.take("attribute")
	switch {
	case verb == "":
		return fault.Inputf("it starts with no verb that is known; use add, remove, replace, put, move, turn or make, or configure a model")
	case verb == "undo":
		return fault.Inputf("that is no change to the scene; use --undo, without a text")
	case verb == "add" && w.peek("the") != "" && e.refers(w): // I want the cat on the table.
		verb = "make"
	case verb == "add", placing && e.introduces(w):
		return e.readAdd(ctx, verb, w)
	case verb == "clear":
		verb, w = "remove", slices.Concat(words{"everything", "from"}, w)
	case e.namesScenery(w):
		return e.readScenery(ctx, verb, w)
	}
	role := whichOnly
	if placing || verb == "copy" || verb == "make" && !w.has("should") && w.asksForPlace() {
		role = whichOrWhere
	}
	r, err := e.subjects(&w, role)
	if err != nil {
		return err
	}
	e.earlier, e.last = e.last, r.copies
	return e.act(ctx, verb, r, w)
}

// act reads the rest of a command whose subjects are known.
func (e *Editor) act(ctx context.Context, verb string, r referent, w words) error {
	copies := r.copies
	switch verb {
	case "put", "take":
		if r.source != "" && len(w) == 0 {
			return e.setDown(ctx, r)
		}
		if verb == "put" || w.startsWithAny("to") {
			break
		}
		fallthrough
	case "remove":
		if len(w) > 0 && w.peek("from") == "" && !w.startsWithAny("away", "out", "down") {
			return unread(w)
		}
		return e.remove(ctx, copies)
	case "copy":
		return e.readCopy(ctx, copies, w)
	case "swap":
		return e.readSwap(ctx, copies, w)
	case "replace":
		return e.readReplace(ctx, copies, w)
	case "flip":
		if len(w) == 0 || w.startsWithAny("over") {
			return e.restyle(ctx, copies, scenegraph.Object{Posture: scenegraph.UpsideDown}, nil)
		}
		fallthrough
	case "turn":
		return e.readTurn(ctx, copies, w)
	case "make":
		return e.readChange(ctx, copies, w)
	case "enlarge", "shrink", "double", "halve":
		return e.readChange(ctx, copies, sized(verb, w))
	case "raise":
		w = slices.Concat(words{"up"}, w)
	case "lower":
		w = slices.Concat(words{"down"}, w)
	case "topple", "lay":
		if verb == "topple" || len(w) <= 1 || w.has("side") {
			return e.restyle(ctx, copies, scenegraph.Object{Posture: scenegraph.Lying}, nil)
		}
	case "centre":
		if len(w) == 0 {
			return e.centre(ctx, copies)
		}
	case "stack", "row", "pile", "scattered":
		return e.readArrange(ctx, copies, scenegraph.Arrangement(verb), w)
	}
	if w.take("in a row") != "" {
		return e.readArrange(ctx, copies, scenegraph.Row, w)
	}
	return e.readMove(ctx, copies, verb, w)
}

// twoPlacings cuts "the cat on the table and the dog under it", where one verb serves twice.
func twoPlacings(w words) (first, second words) {
	for i := 2; i < len(w) && w[i-1] != "between"; i++ {
		first, second = w[:i], w[i+1:]
		if w[i] == "and" && second.peek("the", "any") != "" && slices.ContainsFunc(first[1:], isPreposition) && slices.ContainsFunc(second, isPreposition) {
			return first, second
		}
	}
	return w, nil
}

func isPreposition(word string) bool { return lexicon.Lookup(word).Is(lexicon.Preposition) }

func unread(w words) error {
	return fault.Inputf("%.60q was not understood; say it more plainly, or configure a model", w)
}

func (e *Editor) readReplace(ctx context.Context, copies []string, w words) error {
	if w.take("instead") == "" {
		return fault.Inputf(`it does not say with what; say it as in "replace the cat with a dog"`)
	}
	g, warnings, err := grammar.Extract(w.String())
	if err != nil || len(g.Objects) != 1 {
		return fault.Inputf("%.60q does not name one thing to put in its place", w)
	}
	e.Warnings = append(e.Warnings, warnings.Lines()...)
	// Each copy gives way to one new thing, unless the command says how many there are to be.
	wanted := len(copies)
	if _, counted := w.number(); counted || w.peek("any") != "" {
		wanted = g.Objects[0].Copies()
	}
	if wanted < len(copies) {
		e.last = copies[:wanted]
		if err := e.remove(ctx, copies[wanted:]); err != nil {
			return err
		}
		copies = e.last
	}
	if err := e.replace(ctx, copies, g.Objects[0]); err != nil || wanted == len(copies) {
		return err
	}
	return e.duplicate(ctx, e.last[0], wanted-len(copies))
}

// namesScenery reports whether w starts with the floor, a wall, the ceiling or the room.
func (e *Editor) namesScenery(w words) bool {
	rest := w
	rest.take("the", "all")
	rest.take(planSides...)
	return len(rest) > 0 && isScenery(rest[0]) && !e.refers(w)
}

// readScenery reads a change to the ground, which is the only part of the setting that can change
// while all else stays where it is.
func (e *Editor) readScenery(ctx context.Context, verb string, w words) error {
	const remedy = "change graph.json, and run setpiece make --graph with it"
	w.take("the")
	if lexicon.Lookup(w[0]).Value(lexicon.Place) != scenegraph.TargetGround || !slices.Contains([]string{"make", "replace", "turn"}, verb) {
		return fault.Inputf("the room and its walls cannot be edited in words; %s", remedy)
	}
	w = w[1:]
	w.take("instead", "should")
	ground := scenegraph.Ground(w.String())
	if g, _, err := grammar.Extract("A box on a " + w.String() + " floor"); err == nil && g.Ground != "" {
		ground = g.Ground
	}
	switch {
	case !slices.Contains(scenegraph.Grounds(), ground):
		return fault.Inputf("%.60q is no ground; use one of %q", w, scenegraph.Grounds())
	case (ground == scenegraph.GroundWater) != (e.Scene.Ground == scenegraph.GroundWater):
		return fault.Inputf("things stand otherwise on water, so all would move; %s", remedy)
	}
	e.Graph.Ground = ground
	return e.solve(ctx, nil, nil, nil)
}
