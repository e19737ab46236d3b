package cast

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// Supply returns g, or a copy of it with what its people need for their actions and do not have: the
// book of one who reads, the chair of one who sits. With some ids, it sees only to those objects.
func Supply(g *scenegraph.Graph, only ...string) *scenegraph.Graph {
	if !slices.ContainsFunc(g.Objects, IsPerson) {
		return g
	}
	s := supplier{g.Clone()}
	for _, step := range []func(*Part){s.answer, s.mount, s.steady, s.station, s.hang, s.focus, s.sight, s.seat, s.prop, s.cover} {
		for _, p := range Parts(s.g, IsPerson) {
			if p.Object = s.g.Object(p.ID); p.Rank == 0 && (only == nil || slices.Contains(only, p.Object.ID)) {
				step(p)
			}
		}
	}
	if only == nil {
		s.clear()
	}
	return s.g
}

type supplier struct{ g *scenegraph.Graph }

// add adds an object with a free id, and returns that.
func (s supplier) add(o scenegraph.Object) string {
	base := strings.ReplaceAll(cmp.Or(o.ID, o.Name), " ", "-")
	o.ID = base
	for n := 2; s.g.Object(o.ID) != nil || s.g.Feature(o.ID) != nil || s.g.Space(o.ID) != nil; n++ {
		o.ID = base + "-" + strconv.Itoa(n)
	}
	if o.Count == 1 {
		o.Count = 0
	}
	s.g.Objects = append(s.g.Objects, o)
	return o.ID
}

// give adds some things for someone.
func (s supplier) give(p *Part, name string, count int) string {
	return s.add(scenegraph.Object{Name: name, Count: count, Space: p.Object.Space, Optional: p.Object.Optional})
}

func (s supplier) relate(subject string, t scenegraph.RelationType, target string) {
	s.g.Relations = append(s.g.Relations, scenegraph.Relation{Subject: subject, Type: t, Target: target})
}

// find returns the object in someone's space that is the first of some things, or nil.
func (s supplier) find(p *Part, things action.Things) (found *scenegraph.Object) {
	best := len(things)
	for i, o := range s.g.Objects {
		if rank := things.Rank(concept.For(o.Name)); rank >= 0 && rank < best && (p.Object.Space == "" || o.Space == p.Object.Space) {
			found, best = &s.g.Objects[i], rank
		}
	}
	return found
}

// loose reports whether nothing is said of what holds an object up, or of what it holds up.
func (s supplier) loose(o *scenegraph.Object) bool {
	return o != nil && !o.Optional && o.Pose == nil && !slices.ContainsFunc(s.g.Relations, func(r scenegraph.Relation) bool {
		return r.Type != scenegraph.Near && r.Type != scenegraph.Facing && (s.g.Object(r.Subject) == o || s.g.Object(r.Target) == o)
	})
}

// unrelate takes out what places someone by an object, or that by them.
func (s supplier) unrelate(a, b string) {
	s.g.Relations = slices.DeleteFunc(s.g.Relations, func(r scenegraph.Relation) bool {
		return r.Subject == a && r.Target == b || r.Subject == b && r.Target == a
	})
}

// answer gives a part to a partner or a led animal that has none.
func (s supplier) answer(p *Part) {
	if other := s.g.Object(p.Partner); other != nil && p.Doing().Partner && other.Action == "" {
		other.Action = cmp.Or(p.Doing().Answer, p.Doing().Name)
	}
	if led := s.g.Object(p.At); led != nil && p.Doing().Tether && led.Action == "" {
		led.Action = action.Stand
	}
}

// mount gives a rider something to ride, a sleeper a bed if there is one, and a wall to one who leans on nothing.
func (s supplier) mount(p *Part) {
	switch on := p.Stance.On; {
	case p.On != "":
	case p.Action != nil && p.Action.In != nil:
		s.relate(p.Object.ID, scenegraph.In, s.give(p, p.Action.In[0], 1))
	case on == action.Prop && p.LeansOn == scenegraph.TargetWall && !s.g.Indoors() && !s.g.OnLand():
		s.unrelate(p.Object.ID, scenegraph.TargetWall)
		s.relate(p.Object.ID, scenegraph.LeaningOn, scenegraph.TargetWall)
	case on == action.Berth && !p.Floored:
		if bed := s.find(p, action.Things{"berth", "lounge"}); bed != nil {
			s.unrelate(p.Object.ID, bed.ID)
			s.relate(p.Object.ID, scenegraph.On, bed.ID)
		} else if p.Action != nil && p.Action.Asleep && len(p.Beside) == 0 && !s.g.OnLand() {
			s.relate(p.Object.ID, scenegraph.On, s.give(p, "bed", p.Object.Copies()))
		}
	case on != action.Ground && p.Stance.At != nil:
		if mount := s.find(p, p.Stance.At[:1]); s.loose(mount) {
			s.unrelate(p.Object.ID, mount.ID)
			s.relate(p.Object.ID, scenegraph.On, mount.ID)
		} else {
			s.relate(p.Object.ID, scenegraph.On, s.give(p, p.Stance.At[0], p.Object.Copies()))
		}
	}
}

// steady leans a ladder that cannot stand alone against a wall, or where there can be none, makes it one that can.
func (s supplier) steady(p *Part) {
	const slim = 0.1 // of its height
	ladder := s.g.Object(p.On)
	if p.Stance.On != action.Ladder || ladder == nil || ladder.Pose != nil {
		return
	}
	leans := func(r scenegraph.Relation) bool { return r.Subject == ladder.ID && r.Type == scenegraph.LeaningOn }
	if size := concept.For(ladder.Name).Size; size.Y > slim*size.Z || slices.ContainsFunc(s.g.Relations, leans) {
		return
	}
	if s.g.OnLand() || s.g.Ground != "" && !s.g.Indoors() {
		ladder.Name = p.Stance.At[0]
	} else {
		s.relate(ladder.ID, scenegraph.LeaningOn, scenegraph.TargetWall)
	}
}

// station gives someone the thing that their action is done at.
func (s supplier) station(p *Part) {
	e := p.Doing()
	if p.At != "" || e.At == nil || e.On != "" && e.On != action.Ground || p.Object.Optional || p.On != "" && !concept.For(s.g.Object(p.On).Name).Has(concept.DrawnUp) {
		return
	}
	switch at := s.find(p, e.At); {
	case at != nil && at.Optional && at.Copies() > 1: // whichever is free will do
	case at != nil:
		s.relate(p.Object.ID, scenegraph.Near, at.ID)
	case !e.Mimed && !p.Floored || p.Stance.On == action.Ground && e.Sets == nil && !e.Mimed:
		count := 1
		if e.Side != "" {
			count = p.Object.Copies()
		}
		s.relate(p.Object.ID, scenegraph.Near, s.give(p, e.At[0], count))
	}
}

// hang puts on a wall what is worked at there, such as a blackboard.
func (s supplier) hang(p *Part) {
	if at := s.g.Object(p.At); s.loose(at) && concept.For(at.Name).Has(concept.Mounted) && !s.g.OnLand() && s.g.Duplicate == "" {
		s.relate(at.ID, scenegraph.MountedOn, scenegraph.TargetWall)
	}
}

// focus puts on that thing what the hands work on.
func (s supplier) focus(p *Part) {
	e := p.Doing()
	if e.Sets == nil || p.At == "" && (p.Object.Optional || p.On == "" && !p.Floored) || p.At == "" && len(p.Held) > 0 {
		return
	} else if p.At == "" { // It goes on their lap.
		id := p.Focus
		if id == "" {
			id = s.give(p, e.Sets[0], p.Object.Copies())
		}
		id, _ = scenegraph.SplitCopy(id)
		s.g.Relations = slices.DeleteFunc(s.g.Relations, func(r scenegraph.Relation) bool { return r.Subject == id || r.Subject == p.Object.ID && r.Target == id })
		s.relate(id, scenegraph.AttachedTo, p.Object.ID)
		return
	}
	at, _ := scenegraph.SplitCopy(p.At)
	focus := s.g.Object(p.Focus)
	if named := s.find(p, e.Sets); focus == nil && s.loose(named) && !slices.ContainsFunc(s.g.Relations, func(r scenegraph.Relation) bool { return s.g.Object(r.Subject) == named }) {
		focus = named // It has no other place.
	}
	switch {
	case focus == nil && concept.For(s.g.Object(at).Name).Has(concept.Surface|concept.Worktop) || focus == nil && e.At.Rank(concept.For(s.g.Object(at).Name)) == 0:
		count := p.Object.Copies()
		if e.Shared {
			count = 1
		}
		s.relate(s.give(p, e.Sets[0], count), scenegraph.On, at)
	case s.loose(focus):
		if size := concept.For(focus.Name).Size; size.Y < size.Z/6 && !concept.For(focus.Name).Has(concept.Viewing|concept.Upright) && e.Stance == "" { // A shirt is laid flat.
			focus.Posture = scenegraph.Lying
		}
		s.relate(focus.ID, scenegraph.On, at)
	}
}

// seat gives a sitter a chair, unless the scene has seats.
func (s supplier) seat(p *Part) {
	if p.Stance.On != action.Seat || p.On != "" || p.Object.Optional {
		return
	}
	seats := action.Things{"seat"}
	if p.At != "" {
		seats = action.Things{"drawn-up"}
	}
	if seat := s.find(p, seats); seat != nil && (seat.Optional || !s.taken(seat)) {
		return
	}
	name := cmp.Or(p.Doing().Seat, "chair")
	id := s.give(p, name, int(math.Ceil(float64(p.Object.Copies())/sitters(concept.For(name)))))
	s.relate(p.Object.ID, scenegraph.On, id)
	if at, _ := scenegraph.SplitCopy(p.At); at != "" {
		s.relate(id, scenegraph.Near, at)
	} else if watched, _ := scenegraph.SplitCopy(p.Watched); watched != "" {
		s.relate(id, scenegraph.Facing, watched)
		s.g.Relations = append(s.g.Relations, scenegraph.Relation{Subject: id, Type: scenegraph.Front, Target: watched, Distance: new(p.Doing().Gap / 100)})
	}
}

// sitters returns how many people a kind of seat is for.
func sitters(seat *concept.Concept) float64 {
	const each = 0.7 // metres
	return max(1, math.Floor(seat.Size.X/each))
}

// sight gives someone what they watch, and that what it usually stands on.
func (s supplier) sight(p *Part) {
	things := p.Doing().Watches
	if things == nil || p.Object.Optional {
		return
	}
	watched := cmp.Or(s.g.Object(p.Watched), s.find(p, things))
	if watched == nil {
		watched = s.g.Object(s.give(p, things[0], 1))
	}
	id := watched.ID
	if bases := concept.For(watched.Name).On; s.loose(watched) && len(bases) > 0 && concept.Exact(bases[0]) != nil {
		s.relate(id, scenegraph.On, s.give(p, bases[0], 1))
	}
	if p.Watched == "" {
		s.relate(p.Object.ID, scenegraph.Facing, id)
	}
}

// cover spreads a blanket over someone who sleeps in a bed, unless there is a cloth already.
func (s supplier) cover(p *Part) {
	bed := s.g.Object(p.On)
	if p.Stance.On != action.Berth || bed == nil || p.Object.Optional {
		return
	}
	id, beds, berth := bed.ID, bed.Copies(), concept.For(bed.Name).Has(concept.Berth)
	if p.Action != nil && p.Action.Cover != "" && berth && !slices.ContainsFunc(s.g.Objects, IsCloth) && (beds == 1 || beds == p.Object.Copies()) {
		s.relate(s.give(p, p.Action.Cover, beds), scenegraph.On, id)
	}
}

// clear takes off the beds and sofas that are lain on what only furnishes them.
func (s supplier) clear() {
	lain, clutter := map[*scenegraph.Object]bool{}, map[string]bool{}
	for _, p := range Parts(s.g, IsPerson) {
		lain[s.g.Object(p.On)] = p.On != "" && p.Stance.On == action.Berth
	}
	for _, r := range s.g.Relations {
		if o := s.g.Object(r.Subject); r.Type == scenegraph.On && lain[s.g.Object(r.Target)] && o.Optional && !IsPerson(*o) {
			clutter[o.ID] = true
		}
	}
	gone := func(ref string) bool { id, _ := scenegraph.SplitCopy(ref); return clutter[id] }
	s.g.Relations = slices.DeleteFunc(s.g.Relations, func(r scenegraph.Relation) bool { return gone(r.Subject) || gone(r.Target) || gone(r.Second) })
	s.g.Remove(func(o scenegraph.Object) bool { return clutter[o.ID] })
}

func (s supplier) taken(seat *scenegraph.Object) bool {
	return slices.ContainsFunc(s.g.Relations, func(r scenegraph.Relation) bool { return r.Type == scenegraph.On && s.g.Object(r.Target) == seat })
}

// prop puts in someone's hands what their action is done with.
func (s supplier) prop(p *Part) {
	for _, id := range p.Held {
		prop := s.g.Object(id)
		prefer(prop, action.GripFor(concept.For(prop.Name), 0, 0).Prefers)
	}
	if p.Action == nil || p.Action.Holds == nil {
		return
	}
	var prop *scenegraph.Object
	if i := slices.IndexFunc(p.Held, func(id string) bool { return concept.For(s.g.Object(id).Name).Worn == "" }); i >= 0 {
		prop = s.g.Object(p.Held[i])
	} else if prop = s.find(p, p.Action.Holds); s.loose(prop) && p.Focus == "" {
		s.unrelate(p.Object.ID, prop.ID)
		s.relate(prop.ID, scenegraph.AttachedTo, p.Object.ID)
	} else {
		id := s.give(p, p.Action.Holds[0], p.Object.Copies())
		s.relate(id, scenegraph.AttachedTo, p.Object.ID)
		prop = s.g.Object(id)
	}
	if prop.Name == p.Action.Holds[0] {
		prefer(prop, p.Action.Prefers)
	}
	if other := p.Action.With; other != "" && len(p.Held) < 2 {
		s.relate(s.give(p, other, p.Object.Copies()), scenegraph.AttachedTo, p.Object.ID)
	}
}

// prefer puts a word, which may be empty, in an object's description, unless that says the opposite.
func prefer(o *scenegraph.Object, word string) {
	if !strings.Contains(o.Description, word) && !strings.Contains(o.Description, "closed") {
		o.Description = word + " " + cmp.Or(o.Description, o.Name)
	}
}
