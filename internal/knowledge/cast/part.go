// Package cast works out from a graph what each of its people does and with which things, and
// supplies the things that an action needs and the people that a busy place has.
package cast

import (
	"cmp"
	"slices"

	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// A Part is what one copy of a person does. Things are given by the ids of their copies.
type Part struct {
	ID     string
	Object *scenegraph.Object
	Rank   int // among the copies of its object
	// Stance is never nil, and Action is nil for someone who does no more than that.
	Stance, Action *action.Entry
	// On is what bears them, and LeansOn a thing or the wall. They are Floored if said to be on the ground, and Inside if in what bears them.
	On, LeansOn     string
	Floored, Inside bool
	// At is what they work or sit at, and Focus the very thing that their hands are on.
	At, Focus string
	// Partner is whom they do it with, and Watched what they look at from afar.
	Partner, Watched string
	// Held has what they hold or wear, that of the action first. Beside has all else that places them.
	Held, Beside []string
}

// Doing returns the entry that says where the part is played: its action if that is at a thing, or else its stance.
func (p *Part) Doing() *action.Entry {
	if p.Action != nil && (p.Action.At != nil || p.Stance.At == nil) {
		return p.Action
	}
	return p.Stance
}

// Bound reports whether a thing, and not the layout, decides where they are.
func (p *Part) Bound() bool {
	switch p.Stance.On {
	case action.Ground:
		return p.At != "" && p.On == "" && p.Object.Pose == nil
	case action.Berth:
		return p.On != ""
	}
	return true
}

func (p *Part) lies() bool { return p.Stance != nil && p.Stance.On == action.Berth }

// IsPerson reports whether an object is a person of flesh and blood, unlike a robot or a statue.
func IsPerson(o scenegraph.Object) bool { return concept.For(o.Name).Has(concept.Jointed) }

// A script is a graph with its relations dealt over its copies.
type script struct {
	g        *scenegraph.Graph
	items    map[string]*measure.Item
	from, to map[string][]*measure.Link // by subject, and by target
}

func read(g *scenegraph.Graph) *script {
	s := &script{g, map[string]*measure.Item{}, map[string][]*measure.Link{}, map[string][]*measure.Link{}}
	for _, o := range g.Objects {
		kind := concept.For(o.Name)
		for _, id := range g.CopyIDs(o) {
			s.items[id] = &measure.Item{ID: id, Concept: kind}
		}
	}
	for _, l := range measure.Links(g, g.Indoors(), s.items) {
		if s.from[l.Subject.ID] = append(s.from[l.Subject.ID], l); l.Target != nil {
			s.to[l.Target.ID] = append(s.to[l.Target.ID], l)
		}
	}
	return s
}

// support returns what a copy is said to be on or in, or nil.
func (s *script) support(id string) *measure.Item {
	for _, l := range s.from[id] {
		if l.Entry.Is(relation.Riding) && l.Target != nil {
			return l.Target
		}
	}
	return nil
}

// Parts returns the part of each copy of the objects that pass a test, in the order of the graph.
func Parts(g *scenegraph.Graph, acts func(scenegraph.Object) bool) (parts []*Part) {
	if !slices.ContainsFunc(g.Objects, acts) {
		return nil
	}
	s := read(g)
	for i, o := range g.Objects {
		for rank, id := range g.CopyIDs(o) {
			if acts(o) && !slices.ContainsFunc(s.from[id], func(l *measure.Link) bool { return measure.Holding(*l.Relation) }) {
				parts = append(parts, s.part(&Part{ID: id, Object: &g.Objects[i], Rank: rank}))
			}
		}
	}
	return parts
}

func (s *script) part(p *Part) *Part {
	p.Stance, p.Action = action.Named(p.Object.Stance), action.Named(p.Object.Action)
	if p.Action != nil && p.Action.On != "" {
		p.Stance, p.Action = p.Action, nil
	}
	var faced *measure.Item
	for _, l := range s.from[p.ID] {
		switch riding := l.Entry.Is(relation.Riding); {
		case l.Type == scenegraph.LeaningOn && l.Target == nil:
			p.LeansOn = scenegraph.TargetWall
		case l.Type == scenegraph.LeaningOn:
			p.LeansOn = l.Target.ID
		case riding && (l.Target == nil || l.Target.Has(concept.Covering) && !p.lies()):
			p.Floored = l.Place != scenegraph.TargetRoom
		case riding:
			p.On, p.Inside = l.Target.ID, l.Type == scenegraph.In
		case l.Target != nil && l.Type != scenegraph.Far:
			if p.Beside = append(p.Beside, l.Target.ID); l.Type == scenegraph.Facing {
				faced = l.Target
			}
		}
	}
	for _, l := range s.to[p.ID] {
		if l.Entry.Is(relation.Fastening) || l.Entry.Is(relation.Riding) {
			p.Held = append(p.Held, l.Subject.ID)
		} else if l.Type != scenegraph.Far {
			p.Beside = append(p.Beside, l.Subject.ID)
		}
	}
	if p.Action != nil {
		rank := func(id string) int { return min(0, p.Action.Holds.Rank(s.items[id].Concept)) }
		slices.SortStableFunc(p.Held, func(a, b string) int { return cmp.Compare(rank(b), rank(a)) })
	}
	said := p.Stance != nil
	s.takeStance(p)
	s.findThings(p, faced)
	s.suitStance(p, said)
	return p
}

// takeStance settles the stance by what bears someone, as far as the graph leaves it open.
func (s *script) takeStance(p *Part) {
	usual := action.Named(action.Stand)
	if p.Action != nil {
		usual = cmp.Or(action.Named(p.Action.Stance), usual)
	}
	if p.Object.Posture == scenegraph.Lying {
		p.Stance = cmp.Or(p.Stance, action.Named(action.Lie))
	}
	host := s.items[p.On]
	switch {
	case p.LeansOn != "" && host == nil:
		p.Stance = action.Named(action.Lean)
	case host == nil:
		if p.Action != nil && p.Action.Restful && !p.Floored && !p.Object.Optional && s.seatAtHand(p) {
			usual = action.Named(action.Sit)
		}
	case action.Ridden(host.Concept) != nil && (p.Stance == nil || p.Stance.On != action.Ground && p.Stance.On != action.Berth || action.Ridden(host.Concept).On == action.Board):
		p.Stance = action.Ridden(host.Concept)
	case p.Stance != nil && p.Stance.At != nil && p.Stance.On != action.Ground: // One rides in a cart by sitting.
		p.Stance = action.Named(action.Sit)
	case p.Stance != nil || usual.On == action.Berth:
	case host.Has(concept.Berth) && p.Action == nil:
		usual = action.Named(action.Lie)
	case p.Action != nil && p.Action.At.Has(host.Concept) && p.Inside: // One kneels in a sandbox.
	case host.Has(concept.Seat|concept.SatOn|concept.Berth) || p.Inside || action.Driven().Has(host.Concept):
		usual = action.Named(action.Sit)
	}
	p.Stance = cmp.Or(p.Stance, usual)
}

// seatAtHand reports whether someone's space has a seat, and nothing but seats, tables and people places them.
func (s *script) seatAtHand(p *Part) bool {
	return slices.ContainsFunc(s.g.Objects, func(o scenegraph.Object) bool {
		return concept.For(o.Name).Has(concept.Seat) && (p.Object.Space == "" || o.Space == p.Object.Space)
	}) && !slices.ContainsFunc(p.Beside, func(id string) bool {
		return !s.items[id].Has(concept.Seat | concept.SatAt | concept.SatRound | concept.Viewing | concept.Jointed)
	})
}

// findThings finds what someone is at, and with whom, among all that is related to them or their seat.
func (s *script) findThings(p *Part, faced *measure.Item) {
	var things []*measure.Item
	for _, id := range p.Beside {
		things = append(things, s.items[id])
	}
	for _, l := range s.from[p.On] {
		if l.Target != nil && l.Entry.Is(relation.Lateral) {
			things = append(things, l.Target)
		}
	}
	first := func(test func(*concept.Concept) bool) *measure.Item {
		if i := slices.IndexFunc(things, func(it *measure.Item) bool { return test(it.Concept) }); i >= 0 {
			return things[i]
		}
		return nil
	}
	e := p.Doing()
	if other := first(func(c *concept.Concept) bool { return c.Has(concept.Jointed) }); other != nil {
		p.Partner = other.ID
	} else if copies := s.g.CopyIDs(*p.Object); (e.Partner || e.Shared) && p.Rank^1 < len(copies) && !p.Object.Optional {
		p.Partner = copies[p.Rank^1]
	} else if i := slices.IndexFunc(s.g.Objects, func(o scenegraph.Object) bool {
		return o.ID != p.Object.ID && IsPerson(o) && !o.Optional && o.Action == e.Name
	}); (e.Partner || e.Shared) && i >= 0 {
		p.Partner = s.g.CopyIDs(s.g.Objects[i])[0]
	}
	if watched := first(e.Watches.Has); watched != nil {
		p.Watched = watched.ID
	}
	if e.On != "" && e.On != action.Ground && e.At != nil { // its things are what it is on
		return
	}
	focus, at := first(e.Sets.Has), first(e.At.Has)
	if e.Sets != nil && faced != nil && !faced.Has(concept.Floor|concept.Furniture|concept.Large|concept.Being) { // whatever is cooked or cut
		focus, faced = cmp.Or(focus, faced), nil
	}
	if focus != nil && s.support(focus.ID) != s.items[p.On] {
		at = cmp.Or(s.support(focus.ID), at)
	} else if at == nil && e.At != nil && faced != nil && !faced.Has(concept.Jointed) {
		at = faced
	}
	if at == nil && p.Stance.On == action.Seat {
		at = first(func(c *concept.Concept) bool { return c.Has(concept.SatAt | concept.SatRound | concept.WorkedAt) })
	}
	if at != nil {
		p.At = at.ID
		for _, l := range s.to[at.ID] {
			if focus == nil && l.Entry.Is(relation.Riding) && e.Sets.Has(l.Subject.Concept) && (l.Rank == p.Rank%len(l.Peers)) {
				focus = l.Subject
			}
		}
	}
	if focus != nil {
		p.Focus = focus.ID
	}
}

// suitStance changes a stance that the things at hand do not allow.
func (s *script) suitStance(p *Part, said bool) {
	const low, high = 0.45, 0.9      // metres: what is worked at from a crouch, and from standing
	const embrace, shorter = 50, 0.8 // centimetres apart; and the share of their height that one kneels to
	crouches := p.Stance.On == action.Ground && p.Stance.Hips[2] < 100*low+10
	switch at := s.items[p.At]; {
	case p.Stance.On == action.Seat && p.On == "" && p.Stance.Low != "" && (p.Floored || at == nil && p.Doing().At == nil && p.Doing().Watches == nil && s.outdoors(p)):
		p.Stance = action.Named(cmp.Or(p.Doing().Low, p.Stance.Low))
	case p.Stance.On == action.Prop && p.LeansOn == "":
		if len(p.Beside) > 0 {
			p.LeansOn = p.Beside[0]
		} else {
			p.LeansOn = scenegraph.TargetWall
		}
	case !said && p.Partner != "" && p.Doing().Partner && p.Doing().Gap < embrace && s.items[p.Partner].Concept.Size.Z < shorter*s.items[p.ID].Concept.Size.Z:
		p.Stance = action.Named(action.Kneel)
	case said || at == nil:
	case crouches && at.Concept.Size.Z > high:
		p.Stance = action.Named(action.Stand)
	case crouches && at.Has(concept.SatAt):
		p.Stance = action.Named(action.Sit)
	case p.Stance.Name == action.Stand && at.Concept.Size.Z < low && s.support(p.At) == nil && p.Doing().Gap == 0:
		p.Stance = action.Named(action.Crouch)
	}
}

// outdoors reports whether someone is placed by the land or by what stands on it, with no seat in sight.
func (s *script) outdoors(p *Part) bool {
	seat := func(o scenegraph.Object) bool { return concept.For(o.Name).Has(concept.Seat) }
	thing := func(id string) bool { return !s.items[id].Has(concept.Jointed) }
	return !s.g.Indoors() && (slices.ContainsFunc(p.Beside, thing) || !slices.ContainsFunc(s.g.Objects, seat) && (s.g.OnLand() || s.g.Ground != ""))
}
