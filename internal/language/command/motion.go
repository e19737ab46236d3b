package command

import (
	"github.com/golang/geo/r3"

	"setpiece/internal/base/fault"
	"setpiece/operation"
	"setpiece/scenegraph"
)

var directions = map[string]r3.Vector{"left": {X: -1}, "right": {X: 1}, "front": {Y: -1}, "back": {Y: 1}, "top": {Z: 1}, "bottom": {Z: -1}}

// Turns, in degrees.
const (
	slightTurn  = 20
	quarterTurn = 90
	halfTurn    = 180
)

func array(v r3.Vector) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// move reads a move by a distance as the viewer sees it, or toward or away from something. It does not
// apply to words that are anything else, such as a place.
func (r *reader) move(things referent, w words) (operation.List, error) {
	var by, steps, way r3.Vector
	var approach *operation.Approach
	metres, effort, sign := 0.0, 1.0, 1.0
	endLeg := func() {
		way, sign = way.Mul(sign), 1
		if metres != 0 {
			by = by.Add(way.Mul(metres))
		} else {
			steps = steps.Add(way.Mul(effort))
		}
		way, metres = r3.Vector{}, 0
	}
	for len(w) > 0 {
		if m := w.measure(); m != nil {
			if len(m.Metres) != 1 {
				return nil, nil
			}
			if metres != 0 {
				endLeg()
			}
			metres = m.Metres[0]
			continue
		}
		if w.drop("minus") {
			sign = -sign
			continue
		}
		if (metres != 0 || way != r3.Vector{}) && w.startsWithAny("from") { // back half a metre from the desk
			w = join(words{"away"}, w)
		}
		if w.startsWith("far", "away") || w.startsWith("to", "the", "back", "wall") {
			return nil, nil
		}
		switch meaning := w.take("left", "right", "front", "back", "top", "bottom", "toward", "away", "together", "apart", "bit", "much", "filler", "and", "x", "y", "z"); meaning {
		case "":
			return nil, nil
		case "filler":
		case "x", "y", "z":
			way = way.Add(directions[map[string]string{"x": "right", "y": "back", "z": "top"}[meaning]])
		case "and":
			if way != (r3.Vector{}) {
				endLeg()
			}
		case "bit":
			effort /= 2
		case "much":
			effort *= 2
		case "together", "apart":
			approach = &operation.Approach{Away: meaning == "apart"}
		case "toward", "away":
			if w.take("viewer") != "" {
				way = map[string]r3.Vector{"toward": directions["front"], "away": directions["back"]}[meaning]
				continue
			}
			approach = &operation.Approach{Away: meaning == "away"}
			if target, found := r.target(things, &w); found && target.err != nil {
				return nil, target.err
			} else if found && !target.is(corner) {
				approach.Target = target.ids()
			} else if found {
				return r.place("put", things, words{"in", "the", corner})
			} else if w.startsWithAny("the") {
				return nil, r.unknown(w)
			}
		default:
			way = way.Add(directions[meaning])
		}
	}
	if approach != nil {
		if approach.Target == nil && len(things.all) == 1 { // Turn it to the ball, and move it closer.
			approach.Target = ids(r.lastPlace)
		}
		approach.Things, approach.Metres, approach.Steps = things.ids(), metres, effort
		return one(*approach)
	}
	if metres != 0 && way == (r3.Vector{}) && by == (r3.Vector{}) {
		return nil, fault.Inputf(`it does not say which way; add left, right, back, forward or "toward the table"`)
	}
	if endLeg(); by == (r3.Vector{}) && steps == (r3.Vector{}) {
		return nil, nil
	}
	return one(operation.Move{Things: things.ids(), By: array(by), Steps: array(steps)})
}

// target takes the thing or the part of the room that a move or a turn of things is about.
func (r *reader) target(things referent, w *words) (referent, bool) {
	if w.take("each other") != "" {
		return things, true
	}
	found := r.targets(*w, mostPlaces)
	if len(found) == 0 {
		return referent{}, false
	}
	best := found[len(found)-1]
	for _, f := range found {
		if f.err == nil {
			best = f
			break
		}
	}
	*w, r.nextPlace = (*w)[len(*w)-best.left:], best.all
	return best, true
}

// cross reads "to the other side of the bed".
func (r *reader) cross(things referent, w words) (operation.List, error) {
	if w.drop("over"); w.startsWith("across", "the", "room") && len(w) == 3 {
		return one(operation.Cross{Things: things.ids(), Target: operation.IDs(scenegraph.TargetRoom)})
	}
	if w.drop("to", "on", "at"); w.take("across") == "" {
		return nil, nil
	}
	op := operation.Cross{Things: things.ids()}
	if w.drop("of") {
		target, found := r.target(things, &w)
		if !found {
			return nil, r.unknown(w)
		} else if target.err != nil {
			return nil, target.err
		}
		op.Target = target.ids()
	}
	return plainly(w, op)
}

// raise reads "raise the painting by 10 cm". What cannot hang higher, such as a table, is made so.
func (r *reader) raise(things referent, up bool, w words) (operation.List, error) {
	way, size := "down", "lower"
	if up {
		way, size = "up", "higher"
	}
	if things.is(scenegraph.TargetRoom, scenegraph.TargetCeiling) || w.startsWithAny("to") && !things.all[0].Fixed {
		return r.try(func() (operation.List, error) { return r.attribute(size, "height", things, w) }, func() (operation.List, error) { return r.put("put", things, w) })
	}
	return r.try(
		func() (operation.List, error) { return r.move(things, join(words{way}, w.after("top", "bottom"))) },
		func() (operation.List, error) { return r.act("take", things, w) },
	)
}

// turn reads a turn by an angle, or toward something.
func (r *reader) turn(things referent, w words) (operation.List, error) {
	degrees, sense, stated := float64(quarterTurn), 1.0, false
	for len(w) > 0 {
		if m := w.measure(); m != nil {
			if m.Degrees == 0 {
				return nil, nil
			}
			degrees, stated = m.Degrees, true
			continue
		}
		if rest := w; rest.peek("around", "quarter") == "" {
			if x, ok := rest.number(); ok && rest.peek("times") == "" {
				rest.drop("deg", "degs")
				degrees, stated, w = x, true, rest
				continue
			}
		}
		if w.peek("facing", "averted") != "" || w.startsWithAny("to") && r.refers(w[1:]) {
			w.drop("to")
			return r.face(things, w)
		}
		if w.drop("minus") {
			sense = -sense
			continue
		}
		switch w.take("around", "quarter", "clockwise", "anticlockwise", "bit", "filler", "and", "z") {
		case "around":
			if !stated {
				degrees = halfTurn
			}
		case "clockwise":
			sense = -sense
		case "bit":
			degrees = slightTurn
		case "":
			return nil, nil
		}
	}
	return one(operation.Turn{Things: things.ids(), Degrees: sense * degrees})
}

// face reads what things are to face, or to face away from.
func (r *reader) face(things referent, w words) (operation.List, error) {
	w = w.after("facing")
	if w.is("around") != "" {
		return one(operation.Turn{Things: things.ids(), Degrees: halfTurn})
	}
	op := operation.Face{Things: things.ids(), Away: w.take("averted") != "" || w.drop("away")}
	if w.drop("to"); w.is("viewer") != "" || op.Away && len(w) == 0 {
		return one(op)
	}
	if w.startsWith("into", "the", "room") {
		w = w[1:]
	}
	target, found := r.target(things, &w)
	if !found {
		return nil, r.unknown(w)
	} else if target.err != nil {
		return nil, target.err
	}
	op.Target = target.ids()
	return plainly(w, op)
}
