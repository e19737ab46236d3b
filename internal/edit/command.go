package edit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/internal/extract/grammar"
	"setpiece/internal/extract/lexicon"
	"setpiece/internal/fault"
	"setpiece/internal/plan"
	"setpiece/scenegraph"
)

// do reads one command and carries it out.
func (e *Editor) do(ctx context.Context, w words) error {
	e.flatten()
	verb := w.take(verbs...)
	if verb == "" {
		return fault.Inputf("it starts with no verb that is known; use add, remove, replace, put, move, turn or make, or configure a model")
	}
	placing := slices.Contains([]string{"put", "lay", "lean", "hang"}, verb)
	if len(w) > 3 && placing {
		// In "put the cat on the table and the dog under it", the verb serves twice.
		for i := 2; i < len(w); i++ {
			if next := w[i+1:]; w[i] == "and" && !slices.Contains(w[:i], "between") && slices.ContainsFunc(w[1:i], isPreposition) && slices.ContainsFunc(next, isPreposition) && next.peek("the", "any") != "" {
				first := phrases()[verb][0]
				if err := e.do(ctx, slices.Concat(first, w[:i])); err != nil {
					return err
				}
				return e.do(ctx, slices.Concat(first, next))
			}
		}
	}
	if verb == "add" || placing && e.introduces(w) {
		return e.readAdd(ctx, verb, w)
	}
	w.take("attribute")
	e.sayingWhich = !placing
	copies, err := e.subjects(&w)
	if e.sayingWhich = false; err != nil {
		return err
	}
	e.last = copies
	switch verb {
	case "take":
		if len(w) == 0 && e.Scene.Object(copies[0]).Position.Z > 0.01 { // "off the table" has been read
			return e.put(ctx, copies, []scenegraph.Relation{{Type: scenegraph.On, Target: scenegraph.TargetGround}})
		}
		return e.remove(ctx, copies)
	case "remove":
		if len(w) > 0 && w.peek("from") == "" {
			return unread(w)
		}
		return e.remove(ctx, copies)
	case "replace":
		return e.readReplace(ctx, copies, w)
	case "turn":
		return e.readTurn(ctx, copies, w)
	case "make":
		return e.readChange(ctx, copies, w)
	case "enlarge":
		return e.readChange(ctx, copies, sized(w, "bigger"))
	case "shrink":
		return e.readChange(ctx, copies, sized(w, "smaller"))
	case "raise":
		return e.readMove(ctx, copies, "", append(w, "up"))
	case "lower":
		return e.readMove(ctx, copies, "", append(w, "down"))
	case "lay":
		if len(w) <= 1 || slices.Contains(w, "side") {
			return e.restyle(ctx, copies, scenegraph.Object{Posture: scenegraph.Lying})
		}
	case "lean", "hang":
		return e.readMove(ctx, copies, verb, w)
	}
	return e.readMove(ctx, copies, "", w)
}

func isPreposition(word string) bool { return lexicon.Lookup(word).Is(lexicon.Preposition) }

func unread(w words) error {
	return fault.Inputf("%.60q was not understood; say it more plainly, or configure a model", w)
}

// introduces reports whether a thing that is to be put somewhere is a new one: "put a cup on the table".
func (e *Editor) introduces(w words) bool {
	rest := w
	_, counted := rest.number()
	if counted {
		return len(rest) == 0 || rest[0] != "of"
	}
	return w.peek("the", "all", "it") == "" && (w.peek("any") != "" || len(w) > 0 && slices.Contains(words{"another", "some", "several"}, w[0]) || !e.refers(w))
}

func (e *Editor) readAdd(ctx context.Context, verb string, w words) error {
	// "Add a lamp to the desk" puts it there, and "to the room" says nothing.
	if i := slices.Index(w, "to"); i > 0 && w[i-1] != "next" && w[i-1] != "close" {
		if rest := w[i+1:]; e.refers(rest) && !slices.Contains(rest, "of") {
			w = slices.Concat(w[:i], words{"on"}, rest)
		} else if len(rest) == 2 && (rest[1] == "scene" || rest[1] == "room") {
			w = w[:i]
		}
	}
	if manner := map[string]string{"lean": "leaning", "hang": "hanging"}[verb]; manner != "" {
		if i := slices.IndexFunc(w, isPreposition); i > 0 {
			w = slices.Concat(w[:i], words{manner}, w[i:])
		}
	}
	p := passage{Editor: e}
	if err := p.add(w); err != nil {
		return err
	}
	objects, relations, err := p.read()
	if err == nil && len(objects) == 0 {
		err = fault.Inputf(`it names nothing new; say "add a lamp" or "add another chair"`)
	}
	if err != nil {
		return err
	}
	return e.add(ctx, objects, relations)
}

func (e *Editor) readReplace(ctx context.Context, copies []string, w words) error {
	if w.take("instead") == "" {
		return fault.Inputf(`it does not say with what; say it as in "replace the cat with a dog"`)
	}
	g, warnings, err := grammar.Extract(w.String())
	if err != nil || len(g.Objects) != 1 {
		return fault.Inputf("%.60q does not name one thing to put in its place", w)
	}
	e.Warnings = append(e.Warnings, warnings...)
	return e.replace(ctx, copies, g.Objects[0])
}

var directions = map[string]r3.Vector{"left": {X: -1}, "right": {X: 1}, "front": {Y: -1}, "back": {Y: 1}, "top": {Z: 1}, "bottom": {Z: -1}}

// readMove reads a move by a distance, as the viewer sees it, or else a place.
func (e *Editor) readMove(ctx context.Context, copies []string, verb string, w words) error {
	box := e.Scene.Object(copies[0]).Bounds()
	var move r3.Vector
	distance, usual, rest := 0.0, min(0.5, max(0.1, box.Extent()/2)), w
	var direction r3.Vector
	flush := func() {
		move, direction, distance = move.Add(direction.Mul(cmp.Or(distance, usual))), r3.Vector{}, 0
	}
	for len(rest) > 0 {
		if metres, ok := rest.length(); ok {
			distance = metres
			continue
		}
		switch meaning := rest.take("left", "right", "front", "back", "top", "bottom", "toward", "away", "bit", "much", "filler", "then"); meaning {
		case "filler":
			if len(rest) > 0 && direction != (r3.Vector{}) && w[len(w)-len(rest)-1] == "of" { // "to the left of the table"
				return e.readPlace(ctx, copies, verb, w)
			}
		case "then":
			flush()
		case "bit":
			usual /= 2
		case "much":
			usual *= 2
		case "toward", "away":
			other, found, err := e.reference(&rest)
			if !found || w[0] == "at" || w[0] == "facing" || w[0] == "far" {
				return e.readPlace(ctx, copies, verb, w)
			} else if err != nil {
				return err
			}
			far := e.Scene.Object(other[0]).Bounds()
			if direction = plan.Lift(plan.Flat(box.Center().Sub(far.Center())).Normalize(), 0); meaning == "toward" {
				direction, usual = direction.Mul(-1), 0.6*max(0.02, plan.Of(box).Gap(plan.Of(far)))
			}
		case "":
			return e.readPlace(ctx, copies, verb, w)
		default:
			direction = direction.Add(directions[meaning])
		}
	}
	if flush(); move == (r3.Vector{}) {
		return e.readPlace(ctx, copies, verb, w)
	}
	return e.shift(ctx, copies, move, func(string) float64 { return 0 }, nil)
}

func (e *Editor) readPlace(ctx context.Context, copies []string, verb string, w words) error {
	if len(w) > 0 && (w[0] == "upright" || w[0] == "up") {
		return e.restyle(ctx, copies, scenegraph.Object{Posture: scenegraph.Upright})
	}
	relations, err := e.placement(copies, verb, w)
	if err != nil {
		return err
	}
	return e.put(ctx, copies, relations)
}

func (e *Editor) readTurn(ctx context.Context, copies []string, w words) error {
	degrees, sense, rest := 90.0, 1.0, w
	for len(rest) > 0 {
		if x, ok := rest.number(); ok {
			if degrees = x; len(rest) > 0 && (rest[0] == "°" || lexicon.Lookup(rest[0]).Value(lexicon.Unit) == "degree") {
				rest = rest[1:]
			}
			continue
		}
		switch meaning := rest.take("around", "clockwise", "anticlockwise", "bit", "toward", "away", "filler"); meaning {
		case "around":
			degrees = 180
		case "clockwise":
			sense = -1
		case "bit":
			degrees = 20
		case "toward", "away":
			return e.readFacing(ctx, copies, rest, meaning == "away")
		case "":
			return e.readChange(ctx, copies, w) // "turn it red", "turn it upside down"
		}
	}
	return e.shift(ctx, copies, r3.Vector{}, func(string) float64 { return sense * degrees * math.Pi / 180 }, nil)
}

func (e *Editor) readFacing(ctx context.Context, copies []string, w words, away bool) error {
	var target []string
	if w.take("viewer") == "" {
		var err error
		if target, err = e.subjects(&w); err != nil {
			return err
		}
	}
	if len(w) > 0 {
		return unread(w)
	}
	var relations []scenegraph.Relation
	if target != nil && !away {
		relations = []scenegraph.Relation{{Type: scenegraph.Facing, Target: target[0]}}
	}
	return e.shift(ctx, copies, r3.Vector{}, func(id string) float64 {
		o, yaw := e.Scene.Object(id), 0.0
		if target != nil {
			yaw = plan.YawToward(plan.Flat(e.Scene.Object(target[0]).Bounds().Center().Sub(o.Bounds().Center())))
		}
		if away {
			yaw += math.Pi
		}
		return math.Remainder(yaw-o.Rotation.Heading(), 2*math.Pi)
	}, relations)
}
