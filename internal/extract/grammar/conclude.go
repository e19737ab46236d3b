package grammar

import (
	"slices"

	"setpiece/internal/extract/lexicon"
	"setpiece/scenegraph"
)

// conclude settles what could be known only once the whole text was read.
func (w *world) conclude() {
	if len(w.things) == 0 && w.room == nil && w.runnerUp != nil {
		(&reader{world: w}).introduce(w.runnerUp)
		w.unused = slices.DeleteFunc(w.unused, func(words string) bool { return lastWord(words) == lastWord(w.runnerUp.Name) })
	}
	if !w.outdoors && slices.ContainsFunc(w.things, func(t *thing) bool { return t.is(lexicon.Opening) || t.FixedTo != "" }) {
		w.enter(nil)
	}
	w.weighAssumptions()
	for _, t := range w.things {
		w.hang(t)
	}
	w.shareSupports()
}

// weighAssumptions drops each assumption that a statement, or an earlier assumption, overrules.
func (w *world) weighAssumptions() {
	for i := range w.facts {
		f := &w.facts[i]
		if !f.assumed {
			continue
		}
		overruled := w.find(f.subject, func(g fact) bool {
			switch {
			case g.assumed || g.kind == "" || g.kind == scenegraph.Facing || g.kind == scenegraph.Rotation:
				return false
			case g.target.thing == f.target.thing:
				return g.kind != scenegraph.CenterAligned && g.kind != scenegraph.Corner
			case !f.supports():
				return f.part == "" && f.kind == scenegraph.Near && (g.target.thing != nil || g.place != scenegraph.TargetGround)
			}
			// A lamp beside the sofa is not on the table, but one beside the vase is.
			return g.supports() || g.place != "" || g.target.thing != nil && !g.target.small() && !g.target.is(lexicon.Opening) || g.kind == scenegraph.Above
		})
		if f.assumed = false; overruled != nil {
			// What stands on a tray that the table "holds" leaves the tray on the table.
			if by := *overruled; f.supports() && by.supports() && by.target.thing != nil && by.target.thing != f.target.thing && by.target.small() && w.find(by.target, fact.supports) == nil {
				lifted := *f
				lifted.subject, f.kind = by.target, ""
				w.state(lifted)
				continue
			}
			f.kind = ""
		}
	}
}

// hang fixes to a wall or the ceiling what is said to hang, in a room, from nothing in particular.
func (w *world) hang(t *thing) {
	r := ref{thing: t}
	if w.room == nil || t.is(lexicon.Opening) || w.find(r, fact.supports) != nil {
		return
	}
	raised := t.hung || w.find(r, func(f fact) bool { return f.kind == scenegraph.Above }) != nil ||
		t.is(lexicon.Picture) && slices.ContainsFunc(w.facts, func(f fact) bool { return f.kind == scenegraph.Under && f.target.thing == t })
	switch {
	case t.FixedTo == scenegraph.TargetCeiling, t.is(lexicon.Pendant) && raised, t.hung && t.is(lexicon.Luminous):
		w.state(fact{subject: r, kind: scenegraph.HangingFrom, place: scenegraph.TargetCeiling})
	case t.FixedTo == scenegraph.TargetWall, raised && t.is(lexicon.Picture, lexicon.Shelving), t.hung && !t.is(lexicon.Plant):
		w.state(fact{subject: r, kind: scenegraph.MountedOn, place: scenegraph.TargetWall})
	}
}

// shareSupports puts a small thing on whatever bears the small thing that it is beside.
func (w *world) shareSupports() {
	const longestChain = 6
	for range longestChain {
		stated := len(w.facts)
		for _, f := range w.facts[:stated] {
			if beside(f.kind) && f.target.thing != nil && f.subject.small() && f.target.small() {
				w.shareSupport(f.subject, f.target)
				w.shareSupport(f.target, f.subject)
			}
		}
		if len(w.facts) == stated {
			return
		}
	}
}

func (w *world) shareSupport(t, neighbour ref) {
	under := w.find(neighbour, func(f fact) bool {
		return f.kind == scenegraph.On && f.target.thing != nil && f.target.thing != t.thing
	})
	elsewhere := w.find(t, func(f fact) bool {
		return f.supports() || f.kind == scenegraph.Under || f.kind == scenegraph.LeaningOn || f.kind == scenegraph.Above || f.kind != "" && f.place != "" ||
			under != nil && f.target.thing == under.target.thing && beside(f.kind)
	})
	if under != nil && elsewhere == nil && !under.target.small() {
		w.state(fact{subject: t, kind: scenegraph.On, target: under.target, part: under.part})
	} else if under != nil && elsewhere == nil { // Beside a cup on a saucer is on the saucer's table.
		w.shareSupportOf(t, under.target)
	}
}

func (w *world) shareSupportOf(t, base ref) {
	if under := w.find(base, func(f fact) bool { return f.kind == scenegraph.On && f.target.thing != nil && !f.target.small() }); under != nil {
		w.state(fact{subject: t, kind: scenegraph.On, target: under.target})
	}
}

func beside(kind scenegraph.Type) bool {
	switch kind {
	case scenegraph.Near, scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind, scenegraph.Around, scenegraph.Between, scenegraph.Against:
		return true
	}
	return false
}
