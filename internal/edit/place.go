package edit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// relate places the subjects of relations. The layout may resize an object to make it fit, so if that
// would change copies that are not concerned, the subjects first become an object of their own.
func (e *Editor) relate(ctx context.Context, op operation.Relate) error {
	before := e.clone()
	if err := e.place(ctx, op, false); err != nil {
		return err
	}
	for _, o := range before.Scene.Objects {
		if is := e.Scene.Object(o.ID); is != nil && is.Scale != o.Scale && !slices.Contains(e.Last, o.ID) && names(o.Object, e.Last) {
			*e = *before
			return e.place(ctx, op, true)
		}
	}
	return nil
}

func (e *Editor) place(ctx context.Context, op operation.Relate, apart bool) error {
	if len(op.Relations) == 0 {
		return fault.Inputf("relations: there are none; give those that are to hold")
	}
	var copies []string
	for _, r := range op.Relations {
		subjects, err := e.subjects(r.Subject)
		if err != nil {
			return err
		}
		copies = append(copies, without(subjects, copies)...)
	}
	relations, err := e.spelt(op.Relations, nil)
	if err != nil {
		return err
	}
	if apart || slices.ContainsFunc(relations, e.leaves) || slices.ContainsFunc(copies, func(id string) bool { return e.Graph.Object(id).Group != "" || e.Graph.Object(id).Optional }) {
		copies = e.copiesOf(e.detach(copies))
	}
	if relations, err = e.spelt(op.Relations, nil); err != nil {
		return err
	}
	if r, below := relations[0], e.support(copies[0]); len(op.Relations) == 1 && r.Type == scenegraph.On && r.Target == scenegraph.TargetGround && below != r.Target {
		relations = append(relations, scenegraph.Relation{Type: scenegraph.Near, Target: e.base(below)}) // and not in some far corner
	}
	e.Last = copies
	e.unbend(relations)
	return e.put(ctx, copies, relations)
}

// spelt returns relations as a graph has them. Those that have no subject are about some copies.
func (e *Editor) spelt(relations []operation.Relation, about []string) (all []scenegraph.Relation, err error) {
	for _, r := range relations {
		subjects := about
		if len(r.Subject) > 0 {
			if subjects, err = e.subjects(r.Subject); err != nil {
				return nil, err
			}
		}
		targets, err := e.targets(r.Target)
		if err != nil {
			return nil, err
		}
		second, err := e.targets(r.Second)
		if err != nil {
			return nil, err
		}
		one := scenegraph.Relation{Type: r.Type, Part: r.Part, Distance: r.Distance, Within: r.Within, Angle: r.Angle, Frame: r.Frame}
		if len(second) > 0 {
			one.Second = second[0]
		}
		switch others := without(targets, subjects); {
		case len(targets) == 0:
			targets = []string{""}
		case len(others) > 0:
			targets = others
		case len(subjects) == 1:
			return nil, fault.Inputf("%s cannot be placed by itself; name another thing", subjects[0])
		}
		if targets[0] == scenegraph.TargetWall || targets[0] == scenegraph.TargetCeiling {
			if !e.Graph.Indoors() {
				return nil, fault.Inputf("the scene is in no room, so it has no %s; name a thing, or make a scene in a room", targets[0])
			}
			one.Part = e.wallMeant(subjects[0], one)
		}
		all = append(all, e.deal(one, subjects, targets)...)
	}
	return all, nil
}

// deal returns r for each subject, with the targets shared evenly among them.
func (e *Editor) deal(r scenegraph.Relation, subjects, targets []string) (dealt []scenegraph.Relation) {
	if r.Type == scenegraph.Between && r.Second == "" && len(targets) == 2 {
		r.Second, targets = targets[1], targets[:1]
	}
	if targets = e.refs(targets); len(targets) == 1 {
		subjects = e.refs(subjects)
	}
	for i, subject := range subjects {
		r.Subject, r.Target = subject, targets[i*len(targets)/len(subjects)]
		dealt = append(dealt, r)
	}
	return dealt
}

// wallMeant returns the part of a relation to a wall, with "opposite" and "other" taken from the wall
// that its subject is at, if it compares with nothing else.
func (e *Editor) wallMeant(id string, r scenegraph.Relation) string {
	if r.Second != "" || r.Part != "opposite" && r.Part != "other" || e.Scene.Object(id) == nil {
		return r.Part
	}
	away := e.nearestWall(id).Inward().Mul(-1)
	return string(scene.Walls()[slices.IndexFunc(scene.Walls(), func(w scene.Wall) bool { return w.Inward().Dot(away) > 0 })])
}

// copiesNamed returns the copies that the subject of a relation means.
func (e *Editor) copiesNamed(ref string) []string {
	if _, number := scenegraph.SplitCopy(ref); number > 0 {
		return []string{ref}
	}
	return e.copiesOf([]string{ref})
}

// stated gives each relation that has no subject to every copy.
func (e *Editor) stated(copies []string, relations []scenegraph.Relation) (all []scenegraph.Relation) {
	for _, r := range relations {
		if r.Subject == "" {
			all = append(all, e.deal(r, copies, []string{r.Target})...)
		} else {
			all = append(all, r)
		}
	}
	return all
}

// release takes away what the graph says of where some copies are.
func (e *Editor) release(copies []string) {
	e.single(copies)
	e.Graph.Relations = slices.DeleteFunc(e.Graph.Relations, func(r scenegraph.Relation) bool { return names(r.Subject, copies) })
}

// put places copies by new relations.
func (e *Editor) put(ctx context.Context, copies []string, relations []scenegraph.Relation) error {
	relations = e.slipUnder(e.stated(copies, relations))
	for _, r := range relations {
		if e.Scene.Object(r.Subject) != nil && !slices.Contains(copies, r.Subject) {
			copies = append(slices.Clip(copies), r.Subject)
		}
	}
	e.release(copies)
	relations, err := e.house(relations)
	if err != nil {
		return err
	}
	var objects []string
	for _, group := range e.byObject(copies) {
		if o := e.Graph.Object(group[0]); len(group) < o.Copies() {
			o.Arrangement = "" // it no longer describes them all
		} else {
			objects = append(objects, o.ID)
		}
	}
	// To be put on what it carries, a thing must first let that go.
	e.Graph.Relations = slices.DeleteFunc(e.Graph.Relations, func(old scenegraph.Relation) bool {
		return names(old.Target, copies) && slices.ContainsFunc(relations, func(r scenegraph.Relation) bool { return r.Target == old.Subject })
	})
	e.Graph.Relations = append(e.Graph.Relations, relations...)
	e.ungroup(objects...)
	e.imply(objects)
	before := e.clone()
	if err := e.solve(ctx, copies, afresh(copies), relations); err != nil || !e.misses(relations) {
		return err
	}
	return e.clearPlace(ctx, before, copies, relations)
}

// slipUnder rewrites "a coaster under the cup", where the cup stands on a table, as the coaster on
// the table and the cup on the coaster. A chair that is tucked under a desk is at it.
func (e *Editor) slipUnder(relations []scenegraph.Relation) (all []scenegraph.Relation) {
	for _, r := range relations {
		if target := e.Graph.Object(r.Target); r.Type == scenegraph.Under && target != nil && concept.For(target.Name).Has(concept.SatAt|concept.SatRound|concept.WorkedAt) &&
			concept.For(e.Graph.Object(r.Subject).Name).Has(concept.DrawnUp) {
			r.Type = scenegraph.Near
		}
		if r.Type == scenegraph.Under && e.Scene.Object(r.Target) != nil && !names(r.Subject, []string{e.support(r.Target)}) {
			if below := e.support(r.Target); below != scenegraph.TargetGround {
				all = append(all, scenegraph.Relation{Subject: r.Subject, Type: scenegraph.On, Target: below})
				r = scenegraph.Relation{Subject: r.Target, Type: scenegraph.On, Target: r.Subject}
			}
		}
		all = append(all, r)
	}
	return all
}

// support returns the piece of furniture, or other copy, that a copy stands on; or else the ground.
func (e *Editor) support(id string) string {
	on := e.Scene.Object(id).RestingOn
	for _, below := range on {
		if o := e.Scene.Object(below); o != nil && !slices.Contains(on, scenegraph.TargetGround) && !conceptOf(o).Has(concept.Covering) {
			return below
		}
	}
	return scenegraph.TargetGround
}

// base returns the copy at the bottom of the pile that a copy is in.
func (e *Editor) base(id string) string {
	for range e.Scene.Objects { // Two things may lean on each other.
		below := e.support(id)
		if below == scenegraph.TargetGround {
			break
		}
		id = below
	}
	return id
}

// swap gives each of two copies the other's place. What stands on one goes with it.
func (e *Editor) swap(ctx context.Context, copies []string, _ operation.Swap) error {
	if len(copies) != 2 {
		return fault.Inputf(`it takes two things to change places, not %d; say it as in "swap the cat and the dog"`, len(copies))
	}
	apart := e.spaceOf(copies[0]) != e.spaceOf(copies[1])
	if apart {
		copies = e.detach(copies)
		e.Last = copies
	}
	a, b := copies[0], copies[1]
	other := map[string]string{a: b, b: a}
	e.spellOut(func(r scenegraph.Relation) bool { return names(r.Subject, copies) })
	var relations []scenegraph.Relation
	for _, r := range e.Graph.Relations {
		if other[r.Subject] != "" && other[r.Target] == "" && other[r.Second] == "" {
			if r.Target == scenegraph.TargetWall && e.Graph.Indoors() {
				r.Part, r.Second = string(e.nearestWall(r.Subject)), ""
			}
			r.Subject = other[r.Subject]
			relations = append(relations, r)
		}
	}
	if apart || e.support(a) != e.support(b) || e.Scene.Object(a).Fixed || e.Scene.Object(b).Fixed {
		for _, id := range copies { // The graph need not say what each stands on.
			told := slices.ContainsFunc(relations, func(r scenegraph.Relation) bool { return r.Subject == other[id] })
			if below := e.support(id); !told && other[below] == "" && !e.Scene.Object(id).Fixed {
				relations = append(relations, scenegraph.Relation{Subject: other[id], Type: scenegraph.On, Target: below})
			}
			if apart {
				relations = append(relations, scenegraph.Relation{Subject: other[id], Type: scenegraph.In, Target: e.spaceOf(id)})
			}
		}
		return e.put(ctx, copies, relations)
	}
	e.release(copies)
	e.Graph.Relations = append(e.Graph.Relations, relations...)
	return e.shift(ctx, copies, shifting{vague: true}, func(id string) layout.Change {
		from, to := e.Scene.Object(id), e.Scene.Object(other[id])
		turn := math.Remainder(to.Rotation.Heading()-from.Rotation.Heading(), 2*math.Pi)
		return layout.Change{ID: id, Move: plan.Lift(plan.Flat(to.Position.Sub(from.Position)), 0), Turn: turn}
	})
}

func (e *Editor) arrange(ctx context.Context, copies []string, op operation.Arrange) error {
	name := e.Scene.Object(copies[0]).Name
	if len(copies) == 1 || op.Arrangement == "" || len(only(copies, func(id string) bool { return e.Scene.Object(id).Name != name })) > 0 {
		return fault.Inputf(`only several of one thing can be arranged; place others one by one, as in "put the cup on the plate"`)
	}
	below := e.support(slices.MinFunc(copies, func(a, b string) int { return cmp.Compare(e.Scene.Object(a).Position.Z, e.Scene.Object(b).Position.Z) }))
	if slices.ContainsFunc(copies, func(id string) bool { return e.spaceOf(id) != e.spaceOf(copies[0]) }) {
		return fault.Inputf(`they are in several spaces; say which, as in "the plates in the kitchen"`)
	}
	id, err := e.merge(e.detach(copies))
	if err != nil {
		return err
	}
	copies = e.copiesOf([]string{id})
	e.Graph.Object(id).Arrangement, e.Last = op.Arrangement, copies
	relations, err := e.spelt(op.Relations, copies)
	if err != nil {
		return err
	}
	if len(relations) == 0 && e.Scene.Object(copies[0]).Fixed { // They stay on what holds them.
		for _, r := range e.Graph.Relations {
			if measure.Holding(r) && names(r.Subject, copies[:1]) {
				r.Subject = ""
				relations = append(relations, r)
			}
		}
	}
	if len(relations) == 0 {
		relations = []scenegraph.Relation{{Type: scenegraph.On, Target: below}}
	}
	return e.put(ctx, copies, relations)
}

// merge makes one object of several that look alike, such as some books and those that were added to them.
func (e *Editor) merge(objects []string) (string, error) {
	if len(objects) == 1 {
		return objects[0], nil
	}
	copies, first := e.copiesOf(objects), *e.Graph.Object(objects[0])
	for _, id := range objects[1:] {
		if o := e.Graph.Object(id); o.Color != first.Color || o.Material != first.Material || sides(e.Scene.Object(e.Graph.CopyIDs(*o)[0])) != sides(e.Scene.Object(copies[0])) {
			return "", fault.Inputf(`only several of one thing can be arranged, and %s differs from %s; place them one by one, as in "put %[1]s on %[2]s"`, id, first.ID)
		}
	}
	e.unpin(copies)
	e.spellOut(func(r scenegraph.Relation) bool { return names(r.Subject, copies) || names(r.Target, copies) })
	renames := map[string]string{}
	for i, id := range copies {
		renames[id] = fmt.Sprintf("%s#%d", first.ID, i+1)
	}
	e.Graph.Remove(func(o scenegraph.Object) bool { return slices.Contains(objects[1:], o.ID) })
	e.Graph.Object(first.ID).Count = len(copies)
	e.rename(renames)
	return first.ID, nil
}
