package grammar

import (
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

// conclude settles what could be known only once the whole text was read.
func (w *world) conclude() {
	if len(w.things) == 0 && w.room == nil && w.land == nil && w.runnerUp != nil {
		(&reader{world: w}).introduce(w.runnerUp)
		w.entries = slices.DeleteFunc(w.entries, func(e entry) bool { return e.span == w.runnerUp.Span })
	}
	w.bringFireIn()
	if !w.outdoors && slices.ContainsFunc(w.things, w.needsRoom) {
		w.enter(nil)
	}
	for _, f := range w.sided {
		if i := slices.IndexFunc(w.things, func(t *thing) bool { return t != f.subject.thing }); i >= 0 {
			f.target = ref{thing: w.things[i]}
			w.state(f)
		}
	}
	w.pour()
	w.weighAssumptions()
	w.enact()
	w.takeSides()
	for _, t := range w.things {
		w.hang(t)
		w.seat(t)
		w.stackPair(t)
		w.checkRing(t)
		w.nameByLoad(t)
		w.scale(t)
		w.checkDamage(t)
		w.litter(t)
	}
	w.lower()
	w.handOver()
	w.shareSupports()
	w.setOut()
	w.keepTogether()
	w.shareSupports()
	for _, t := range w.things {
		w.dealColors(t)
	}
	w.partHeaps()
	w.concludeLand()
	w.concludeFloor()
	w.leaveOut()
	w.excuseThemes()
}

// bringFireIn makes a fireplace of "the fire" in a room, or among upholstery.
func (w *world) bringFireIn() {
	soft := func(t *thing) bool {
		return t.concept() != nil && t.concept().Serves("rug", "sofa", "armchair")
	}
	for _, t := range w.things {
		if t.name == "fire" && !w.outdoors && (w.room != nil || slices.ContainsFunc(w.things, soft)) {
			t.name, t.head, t.words = "fireplace", lexicon.Lookup("fireplace"), append(slices.Clip(t.words[:len(t.words)-1]), "fireplace")
		}
	}
}

// nameByLoad makes a guitar stand of the stand that a guitar is on, as a word with no size has no model.
func (w *world) nameByLoad(t *thing) {
	f := w.find(ref{thing: t}, fact.supports)
	if f == nil || f.target.thing == nil || f.target.head.Concept() == nil || f.target.head.Concept().Size.Norm() > 0 {
		return
	}
	if c := concept.Exact(lastWord(t.name) + " " + f.target.name); c != nil && c.Size.Norm() > 0 {
		name := lastWord(t.name) + " " + f.target.name
		f.target.name, f.target.head, f.target.words = name, lexicon.Lookup(name), append(slices.Clip(f.target.words[:len(f.target.words)-1]), name)
	}
}

// handOver puts what a person is busy with on the table that they are at.
func (w *world) handOver() {
	for _, f := range w.facts {
		if f.kind != scenegraph.Near || !f.subject.is(lexicon.Person) || f.target.thing == nil || !f.target.small() || f.target.is(lexicon.Being) || w.anchored(f.target) || f.subject.action != nil && f.subject.action.At.Has(concept.For(f.target.name)) {
			continue
		}
		if at := w.find(f.subject, func(g fact) bool { return g.kind == scenegraph.Near && isTable(g.target.thing) }); at != nil {
			w.state(fact{subject: f.target, kind: scenegraph.On, target: at.target})
		}
	}
}

func isTable(t *thing) bool {
	return t.is(lexicon.Furniture) && t.is(lexicon.Surface) && !t.is(lexicon.Seat)
}

// pour makes one thing of "milk in a glass", as a model of milk would come with a vessel of its own.
func (w *world) pour() {
	for _, f := range w.facts {
		if vessel := f.target; f.kind == scenegraph.In && f.subject.is(lexicon.Stuff) && !f.subject.is(lexicon.Thing) && f.subject.count == 1 && vessel.is(lexicon.Container) && vessel.small() {
			vessel.details = append(vessel.details, "of "+strings.Join(f.subject.words, " "))
			w.withdraw(f.subject.thing)
		}
	}
}

// setOut puts a small thing that has no place but by other small things on the surface that the text
// was setting out: "A laptop is on the desk. A mug stands next to a pen."
func (w *world) setOut() {
	for _, t := range w.things {
		r := ref{thing: t}
		loose := t.small() && !t.is(lexicon.Being, lexicon.Wearable, lexicon.Picture, lexicon.Plant)
		if t.surface.thing != nil && loose && !w.anchored(r) && !slices.ContainsFunc(t.facts, func(i int) bool { return w.anchored(w.facts[i].target) }) {
			w.state(fact{subject: r, kind: scenegraph.On, target: t.surface})
		}
	}
}

// keepTogether puts a small thing of which nothing is said where the next of its list is: "a pad and a pen beside a cup on a desk".
func (w *world) keepTogether() {
	for i, t := range w.things[:max(0, len(w.things)-1)] {
		next := ref{thing: w.things[i+1]}
		unsaid := t.facts == nil && !slices.ContainsFunc(w.facts, func(f fact) bool { return f.target.thing == t })
		if unsaid && t.small() && !t.is(lexicon.Being, lexicon.Picture, lexicon.Plant) && next.small() && !next.is(lexicon.Being) && w.words(diagnostic.Span{Start: min(t.span.End, next.span.Start), End: next.span.Start}) == "and" {
			w.shareSupport(ref{thing: t}, next)
		}
	}
}

// anchored reports whether r is held up by something, or placed by something large or by the room.
func (w *world) anchored(r ref) bool {
	return w.find(r, func(f fact) bool {
		return f.kind != "" && (f.supports() || f.place != "" || f.target.thing != nil && !f.target.small())
	}) != nil
}

// needsRoom reports whether t is in a wall, or hangs from one or from a ceiling.
func (w *world) needsRoom(t *thing) bool {
	indoor := t.is(lexicon.Picture, lexicon.Pendant, lexicon.Shelving) || t.head.Serves("tv")
	aloft := (t.hung && indoor || w.overhangs(t)) && w.find(ref{thing: t}, fact.supports) == nil
	return t.is(lexicon.Opening) || t.FixedTo != "" || aloft
}

// weighAssumptions drops each assumption that a statement, or an earlier assumption, overrules.
func (w *world) weighAssumptions() {
	for i := range w.facts {
		if !w.facts[i].assumed {
			continue
		}
		f := w.facts[i]
		by := w.find(f.subject, func(g fact) bool { return w.overrules(g, f) })
		if w.facts[i].assumed = false; by == nil {
			continue
		}
		w.facts[i].kind = ""
		// A cup on a tray, which the table "holds", leaves the tray on the table.
		tray := by.target
		portable := tray.thing != nil && (tray.small() || tray.name == "stand")
		if f.supports() && by.supports() && portable && tray.thing != f.target.thing && w.find(tray, fact.supports) == nil {
			f.subject, f.assumed = tray, false
			w.state(f)
		}
	}
}

// overrules reports whether g leaves no room for the assumption f about the same thing.
func (w *world) overrules(g, f fact) bool {
	switch {
	case g.assumed || g.kind == "" || g.kind == scenegraph.Facing || g.kind == scenegraph.Rotation:
		return false
	case g.target.thing == f.target.thing:
		return g.kind != scenegraph.CenterAligned && g.kind != scenegraph.Corner
	case !f.supports():
		return g.place != scenegraph.TargetGround
	}
	// A lamp beside the sofa is not on the table, but one beside the vase is, unless the vase is elsewhere.
	if under := w.find(g.target, fact.supports); under != nil && beside(g.kind) && g.target.small() {
		return under.target.thing != f.target.thing
	}
	return g.supports() || g.place != "" || g.kind == scenegraph.Above || g.kind != scenegraph.Under && g.target.is(lexicon.Furniture, lexicon.Large)
}

// takeSides puts two lone things that flank a third to its left and right.
func (w *world) takeSides() {
	waiting := map[ref]*fact{}
	for i := range w.facts {
		f := &w.facts[i]
		if f.kind != scenegraph.Near || f.part != bothSides || f.subject.copies() > 1 {
			continue
		}
		if f.part = ""; waiting[f.target] == nil {
			waiting[f.target] = f
		} else {
			waiting[f.target].kind, f.kind, waiting[f.target] = scenegraph.Left, scenegraph.Right, nil
		}
	}
}

// hang fixes to a wall or the ceiling of a room what hangs from nothing in particular, and places
// what has its place in its name: a wall clock, a corner shower.
func (w *world) hang(t *thing) {
	r := ref{thing: t}
	if w.room == nil || w.land != nil && !w.housed() || t.is(lexicon.Opening) {
		return
	}
	if f := w.find(r, dresses); f != nil {
		if f.kind, f.part = scenegraph.HangingFrom, ""; t.vague || f.subject.copies() > f.target.copies() { // A pair of curtains is one set.
			t.count = f.target.copies()
		}
		return
	}
	if w.find(r, fact.supports) != nil {
		return
	}
	if window := w.windowFor(t); window != nil {
		if t.vague {
			t.count = window.count
		}
		w.state(fact{subject: r, kind: scenegraph.HangingFrom, target: ref{thing: window}})
		return
	}
	named := func(place string) bool { return strings.HasPrefix(t.name, place+" ") }
	raised := t.hung || w.overhangs(t) || w.find(r, func(f fact) bool { return f.kind == scenegraph.Above }) != nil
	switch {
	case named("corner") && !w.placed(r):
		w.state(fact{subject: r, kind: scenegraph.Corner, place: scenegraph.TargetRoom})
	case t.FixedTo == scenegraph.TargetCeiling,
		t.is(lexicon.Pendant) && (raised || named("ceiling")),
		t.is(lexicon.Luminous) && (t.hung || named("ceiling")):
		w.state(fact{subject: r, kind: scenegraph.HangingFrom, place: scenegraph.TargetCeiling})
	case t.FixedTo == scenegraph.TargetWall, t.is(lexicon.Drapery),
		t.is(lexicon.Picture, lexicon.Shelving) && (raised || named("wall")),
		t.hung && !t.is(lexicon.Plant, lexicon.Being):
		w.state(fact{subject: r, kind: scenegraph.MountedOn, place: scenegraph.TargetWall})
	}
}

// windowFor returns the window that curtains with no stated place hang from: the last one named
// before them, or else the first after.
func (w *world) windowFor(t *thing) (window *thing) {
	if !t.is(lexicon.Drapery) || w.placed(ref{thing: t}) {
		return nil
	}
	passed := false
	for _, other := range w.things {
		passed = passed || other == t
		if other.is(lexicon.Opening) && lastWord(other.name) == "window" && (window == nil || !passed) && (t.vague || t.count <= other.count) {
			window = other
		}
	}
	return window
}

// dresses reports whether f puts curtains at, over or before a window, from which they then hang.
func dresses(f fact) bool {
	return f.subject.is(lexicon.Drapery) && f.target.is(lexicon.Opening) && f.distance == nil && f.subject.copies() <= 2*f.target.copies() &&
		slices.Contains([]scenegraph.RelationType{scenegraph.Near, scenegraph.Above, scenegraph.Front, scenegraph.Around, scenegraph.On, scenegraph.Against}, f.kind)
}

// overhangs reports whether t must be off the floor, being a picture or a shelf with furniture under it.
func (w *world) overhangs(t *thing) bool {
	return (t.is(lexicon.Picture, lexicon.Pendant) || lastWord(t.name) == "shelf" || t.name == "shelving") && slices.ContainsFunc(w.facts, func(f fact) bool {
		return f.kind == scenegraph.Under && f.target.thing == t && f.subject.is(lexicon.Furniture)
	})
}

// lower puts what is "below the TV" on the stand that the TV is on, as nothing fits between them.
func (w *world) lower() {
	for i, f := range w.facts {
		if f.kind != scenegraph.Under || f.target.thing == nil || !f.target.small() || f.subject.is(lexicon.Surface) || w.find(f.subject, fact.supports) != nil {
			continue
		}
		if stand := w.find(f.target, func(g fact) bool { return g.kind == scenegraph.On && g.target.is(lexicon.Furniture) }); stand != nil && f.subject.small() {
			w.facts[i].kind, w.facts[i].target = scenegraph.On, stand.target
		}
	}
}

// shareSupports puts a small thing on whatever bears the small thing that it is beside.
func (w *world) shareSupports() {
	const longestChain = 6
	for range longestChain {
		stated := len(w.facts)
		for _, f := range w.facts[:stated] {
			before := f.kind == scenegraph.Front && (f.subject.is(lexicon.Person) || f.target.is(lexicon.Person))
			if beside(f.kind) && !before && f.part != "foot" && f.target.thing != nil && w.onTable(f.subject) && w.onTable(f.target) && (!f.acts || !f.target.is(lexicon.Being)) {
				w.shareSupport(f.subject, f.target)
				w.shareSupport(f.target, f.subject)
			}
		}
		if len(w.facts) == stated {
			return
		}
	}
}

// onTable reports whether t is, or could be, on a piece of furniture.
func (w *world) onTable(t ref) bool {
	return t.small() && !t.is(lexicon.Picture) || w.find(t, func(f fact) bool { return f.kind == scenegraph.On && f.target.is(lexicon.Furniture) }) != nil
}

func (w *world) shareSupport(t, neighbour ref) {
	rests := func(f fact) bool {
		return f.kind == scenegraph.On && f.target.thing != nil && f.target.thing != t.thing
	}
	under := w.find(neighbour, rests)
	if under != nil && under.target.small() { // Beside a cup on a saucer is on the saucer's table.
		under = w.find(under.target, rests)
	}
	if under == nil || under.target.small() {
		return
	}
	elsewhere := w.find(t, func(f fact) bool {
		return f.supports() || f.kind == scenegraph.Under || f.kind == scenegraph.LeaningOn || f.kind == scenegraph.Above ||
			f.kind != "" && f.place != "" || f.target.thing == under.target.thing && beside(f.kind)
	})
	if elsewhere == nil {
		w.state(fact{subject: t, kind: scenegraph.On, target: under.target, part: under.part})
	}
}
