package edit

import (
	"context"
	"math"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/spatial/plan"
	"setpiece/layout"
	"setpiece/scenegraph"
)

// readCopy reads "copy the chair", with "twice", "3 times" or a place for the copy.
func (e *Editor) readCopy(ctx context.Context, copies []string, w words) error {
	times := 1
	if rest := w; rest.take("twice") != "" {
		times, w = 2, rest
	} else if n := rest.count(); n > 0 && rest.take("times") != "" {
		times, w = n, rest
	}
	var made []string
	for _, id := range copies {
		if err := e.duplicate(ctx, id, times); err != nil {
			return err
		}
		made = append(made, e.last...)
	}
	if e.last = made; len(w) == 0 {
		return nil
	}
	return e.readMove(ctx, made, "put", w)
}

// duplicate adds n things like a copy, in its kind of place.
func (e *Editor) duplicate(ctx context.Context, id string, n int) error {
	like := *e.Graph.Object(id)
	o := scenegraph.Object{ID: e.freeID(like.ID, nil)}
	if n > 1 {
		o.Count = n
	}
	o = e.modelledOn(like, o)
	relations := e.inherited(id, o.ID)
	if !slices.ContainsFunc(relations, func(r scenegraph.Relation) bool { return !supports(r) }) {
		relations = append(relations, scenegraph.Relation{Subject: o.ID, Type: scenegraph.Near, Target: id})
	}
	return e.admit(ctx, []scenegraph.Object{o}, nil, relations)
}

// readSwap reads "swap the two chairs" and "swap the cat with the dog", or else a replacement.
func (e *Editor) readSwap(ctx context.Context, copies []string, w words) error {
	if rest := w; rest.take("instead") != "" {
		if rest.peek("any", "more") != "" || rest.peek("the") == "" && !rest.startsWithID() || !e.refers(rest) {
			return e.readReplace(ctx, copies, w)
		}
		other, err := e.subjects(&rest, whichOnly)
		if err != nil {
			return err
		}
		copies, w = slices.Concat(copies, without(other.copies, copies)), rest
	}
	if len(w) > 0 && !w.startsWithAny("around", "round", "over") {
		return unread(w)
	}
	if len(copies) != 2 {
		return fault.Inputf(`it takes two things to change places, not %d; say it as in "swap the cat and the dog"`, len(copies))
	}
	return e.swap(ctx, copies[0], copies[1])
}

// swap gives each of two copies the other's place. What stands on one goes with it.
func (e *Editor) swap(ctx context.Context, a, b string) error {
	copies, other := []string{a, b}, map[string]string{a: b, b: a}
	e.last = copies
	e.spellOut(func(r scenegraph.Relation) bool { return names(r.Subject, copies) })
	var relations []scenegraph.Relation
	for _, r := range e.Graph.Relations {
		if other[r.Subject] != "" && other[r.Target] == "" && other[r.Second] == "" {
			r.Subject = other[r.Subject]
			relations = append(relations, r)
		}
	}
	if e.support(a) != e.support(b) || e.Scene.Object(a).Fixed || e.Scene.Object(b).Fixed {
		return e.put(ctx, copies, relations)
	}
	e.release(copies)
	e.Graph.Relations = append(e.Graph.Relations, relations...)
	return e.shift(ctx, copies, func(id string) layout.Change {
		from, to := e.Scene.Object(id), e.Scene.Object(other[id])
		turn := math.Remainder(to.Rotation.Heading()-from.Rotation.Heading(), 2*math.Pi)
		return layout.Change{ID: id, Move: plan.Lift(plan.Flat(to.Position.Sub(from.Position)), 0), Turn: turn}
	}, nil)
}

// readArrange lays copies of one thing together in some way, where they are or where w says.
func (e *Editor) readArrange(ctx context.Context, copies []string, how scenegraph.Arrangement, w words) error {
	for w.take("in a row") != "" || w.startsWithAny("up") && w.take("top") != "" {
		continue
	}
	if len(copies) == 1 && len(w) > 0 { // Stack the cup on the plate.
		return e.readPlace(ctx, copies, "put", w)
	}
	if len(copies) == 1 || len(e.byObject(copies)) > 1 {
		return fault.Inputf(`only several of one thing can be arranged; place others one by one, as in "put the cup on the plate"`)
	}
	id := e.detach(copies)[0]
	copies = e.copiesOf([]string{id})
	e.Graph.Object(id).Arrangement, e.last = how, copies
	if len(w) > 0 {
		return e.readPlace(ctx, copies, "put", w)
	}
	return e.put(ctx, copies, []scenegraph.Relation{{Type: scenegraph.On, Target: e.support(copies[0])}})
}

// centre puts copies in the middle of what they stand on.
func (e *Editor) centre(ctx context.Context, copies []string) error {
	below := e.support(copies[0])
	if below == scenegraph.TargetGround {
		return e.put(ctx, copies, []scenegraph.Relation{{Type: scenegraph.CenterAligned, Target: scenegraph.TargetRoom}})
	}
	return e.put(ctx, copies, []scenegraph.Relation{{Type: scenegraph.On, Target: below}, {Type: scenegraph.CenterAligned, Target: below}})
}
