package edit

import (
	"cmp"
	"context"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/internal/language/lexicon"
	"setpiece/internal/spatial/plan"
	"setpiece/layout"
	"setpiece/scenegraph"
)

var directions = map[string]r3.Vector{"left": {X: -1}, "right": {X: 1}, "front": {Y: -1}, "back": {Y: 1}, "top": {Z: 1}, "bottom": {Z: -1}}

// How far a thing is moved or turned when the command does not say.
const (
	shortestStep, longestStep = 0.1, 0.5 // metres; between them, a step is half the thing's extent
	gapClosed                 = 0.6      // the share of the gap that "toward" closes
	smallestGap               = 0.02     // metres, so that "toward" is always a move
	usualTurn, slightTurn     = 90, 20   // degrees
)

// readMove reads a move by a distance, as the viewer sees it, or else a place.
func (e *Editor) readMove(ctx context.Context, copies []string, verb string, w words) error {
	moves := map[string]r3.Vector{}
	for _, id := range copies {
		// Things keep together, unless each goes its own way to or from another.
		if moves[id] = moves[copies[0]]; id != copies[0] && !w.has("toward", "towards", "from", "closer", "nearer") {
			continue
		}
		var err error
		if moves[id], err = e.displacement(id, w); err != nil {
			return err
		}
	}
	if moves[copies[0]] == (r3.Vector{}) {
		return e.readPlace(ctx, copies, verb, w)
	}
	return e.shift(ctx, copies, func(id string) layout.Change { return layout.Change{ID: id, Move: moves[id]} }, nil)
}

// displacement returns the move that w asks of a copy, or zero if w is anything else.
func (e *Editor) displacement(id string, w words) (move r3.Vector, err error) {
	box := e.Scene.Object(id).Bounds()
	var direction r3.Vector
	distance, step, effort := 0.0, min(longestStep, max(shortestStep, box.Extent()/2)), 1.0
	endLeg := func() {
		move = move.Add(direction.Mul(cmp.Or(distance, effort*step)))
		direction, distance = r3.Vector{}, 0
	}
	for len(w) > 0 {
		if metres, ok := w.length(); ok {
			distance = metres
			continue
		}
		if w[0] == "of" && direction != (r3.Vector{}) || w.startsWithAny("at", "facing") || w.startsWith(words{"far", "away"}) { // to the left of the table
			return r3.Vector{}, nil
		}
		switch meaning := w.take("left", "right", "front", "back", "top", "bottom", "toward", "away", "bit", "much", "filler", "then"); meaning {
		case "":
			return r3.Vector{}, nil
		case "filler":
		case "then":
			if direction != (r3.Vector{}) {
				endLeg()
			}
		case "bit":
			effort /= 2
		case "much":
			effort *= 2
		case "toward", "away":
			other, found, err := e.reference(&w, whichOnly)
			if !found || err != nil {
				return r3.Vector{}, err
			}
			far := e.Scene.Object(other.copies[0]).Bounds()
			if direction = plan.Lift(plan.Flat(box.Center().Sub(far.Center())).Normalize(), 0); meaning == "toward" {
				direction, step = direction.Mul(-1), gapClosed*max(smallestGap, plan.Of(box).Gap(plan.Of(far)))
				effort = min(effort, 1/gapClosed)
			}
		default:
			direction = direction.Add(directions[meaning])
		}
	}
	endLeg()
	return move, nil
}

func (e *Editor) readTurn(ctx context.Context, copies []string, w words) error {
	degrees, sense, rest := float64(usualTurn), 1.0, w
	for len(rest) > 0 {
		if x, ok := rest.number(); ok {
			if degrees = x; len(rest) > 0 && lexicon.Lookup(rest[0]).Value(lexicon.Unit) == "degree" {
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
			degrees = slightTurn
		case "toward", "away":
			return e.readFacing(ctx, copies, rest, meaning == "away")
		case "":
			return e.readChange(ctx, copies, w) // "turn it red", "turn it upside down"
		}
	}
	turn := sense * math.Mod(degrees, 360) * math.Pi / 180
	return e.shift(ctx, copies, func(id string) layout.Change { return layout.Change{ID: id, Turn: turn} }, nil)
}

// readFacing reads what copies are to face, or to face away from: a thing or the viewer.
func (e *Editor) readFacing(ctx context.Context, copies []string, w words, away bool) error {
	var target string
	if w.take("viewer") == "" {
		r, err := e.subjects(&w, whichOnly)
		if err != nil {
			return err
		}
		target = r.copies[0]
	}
	if len(w) > 0 {
		return unread(w)
	}
	var relations []scenegraph.Relation
	if target != "" && !away {
		relations = []scenegraph.Relation{{Type: scenegraph.Facing, Target: target}}
	}
	return e.shift(ctx, copies, func(id string) layout.Change {
		o, yaw := e.Scene.Object(id), 0.0
		if target != "" {
			yaw = plan.YawToward(plan.Flat(e.Scene.Object(target).Bounds().Center().Sub(o.Bounds().Center())))
		}
		if away {
			yaw += math.Pi
		}
		return layout.Change{ID: id, Turn: math.Remainder(yaw-o.Rotation.Heading(), 2*math.Pi)}
	}, relations)
}
