package furnish

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// adopt gives each of the user's objects the part that the place has for it, and takes away what
// would change the counts that the user gave.
func (d *design) adopt() {
	for _, name := range d.g.Room.Without {
		d.drop(name, nil)
		for _, s := range d.slots { // without books, there is no book row
			s.dropped = s.dropped || s.rides() && slices.Contains(concept.Words(s.name), concept.For(name).Name)
		}
	}
	own := survey(d.g)
	for _, o := range own.leadsFirst() {
		s := d.partFor(o)
		if !o.Some {
			crowds := list.Keep(d.slots, func(s *slot) bool { return !s.dropped && d.scenery(s) && o.Copies() == 1 })
			d.drop(o.Name, s)
			for _, s := range crowds { // A deer under a tree leaves the forest standing.
				s.dropped = false
			}
		}
		lead := own.lead[o]
		if s != nil {
			s.owner, s.sized = o, o.Width+o.Depth+o.Height+o.Extent > 0
			d.dress(o, s)
		}
		switch {
		case s == nil && (own.led[o] || own.free(o) && concept.For(o.Name).Has(concept.Wall)):
			d.giveNode(o)
		case s == nil && lead == nil:
		case lead != nil: // it stays with what the user put it by
			if s == nil {
				s = &slot{owner: o, concept: concept.For(o.Name)}
				d.slots = append(d.slots, s)
			}
			s.Is, s.by, s.node = nil, nil, d.slotOf(lead).node
		case s.rides() && slices.ContainsFunc(d.g.Relations, func(r scenegraph.Relation) bool { return r.Subject == o.ID && measure.Holding(r) }):
			s.Is = nil // what is on the wall is not on a stand
		case s.rides():
			d.repeatFor(s, o)
			if own.tied[o] && !own.placed[o] && s.by.total() == o.Copies() { // others are placed by it, so it needs its place
				s.by.required = true
			} else if own.tied[o] || s.by.owner == nil {
				s.Is = nil
			}
		case !own.placed[o] || own.led[o]:
			d.take(s, o)
		case o.Pose == nil && o.Group == "" && (s.by == nil && o.Copies() == 1 && d.leads(s) || s.by != nil && s.by.owner != nil && own.placedBy(o, s.by.owner)):
			d.take(s, o) // its group may well meet its relations, and gives way if it does not
			s.Is, s.At = nil, nil
		default:
			s.Is, s.At, s.by, s.node, s.count = nil, nil, nil, nil, 1
		}
	}
	d.seat(d.g.Room.Seats)
	for _, s := range d.slots { // in order, so that it spreads down a chain
		if s.by != nil && s.owner == nil && !s.rides() {
			s.node = s.by.node
		}
		s.dropped = s.dropped || s.by != nil && s.by.dropped && s.owner == nil
	}
}

// keepMain requires the place's first piece of furniture where the user's things or sizes might crowd
// it out, so that a bedroom keeps its bed.
func (d *design) keepMain() {
	const spare = 0.6 // metres that the room must have beyond it
	room := d.g.Room
	if len(d.slots) == 0 || len(d.g.Objects) == 0 && room.Width+room.Depth+room.Area == 0 {
		return
	}
	s := d.slots[0]
	fits := max(s.Width, s.Depth, s.concept.Extent())+spare < min(cmp.Or(room.Width, math.Inf(1)), cmp.Or(room.Depth, math.Inf(1)), math.Sqrt(cmp.Or(room.Area, math.Inf(1))))
	s.required = s.required || fits && s.total() == 1 && s.concept.Has(concept.Furniture)
}

// leads reports whether other things stand on the floor plan with a slot.
func (d *design) leads(s *slot) bool {
	return slices.ContainsFunc(d.slots, func(other *slot) bool { return other != s && other.node == s.node })
}

// wanted reports whether the user has named one of some things, or the first thing of one of some groups.
func (d *design) wanted(names, groups []string) bool {
	for _, name := range groups {
		if things := place.Groups()[name].Things; len(things) > 0 && d.wanted(place.Words(things[0].Name), place.Words(things[0].Group)) {
			return true
		}
	}
	return slices.ContainsFunc(names, func(name string) bool {
		s := slot{name: name, concept: concept.For(name)}
		return slices.ContainsFunc(d.g.Objects, func(o scenegraph.Object) bool { return s.alike(o.Name) >= sameFamily })
	})
}

// How well a slot answers to a noun.
const (
	unlike   = iota
	sameWord // "sales counter" for "counter"
	sameRole // "double bed" for "hammock"
	sameFamily
	sameKind
)

func (s *slot) alike(noun string) int {
	c := concept.For(noun)
	switch {
	case c.Name != "" && s.concept == c:
		return sameKind
	case c.Name != "" && (s.concept.IsA(c) || c.IsA(s.concept)), s.endsIn(noun) && s.sizedLike(c):
		return sameFamily
	case len(c.Roles) > 0 && len(s.concept.Roles) > 0 && c.Roles[0] == s.concept.Roles[0], c.Like != "" && c.Like == s.concept.Name && c.Akin(s.concept):
		return sameRole
	case s.endsIn(noun):
		return sameWord
	}
	return unlike
}

func (s *slot) endsIn(noun string) bool {
	words, said := concept.Words(s.name), concept.Words(noun)
	return len(words) >= len(said) && concept.Key(words[len(words)-len(said):]) == concept.Key(said)
}

// sizedLike reports whether the slot's thing could pass for a concept by its size and by what holds it up.
func (s *slot) sizedLike(c *concept.Concept) bool {
	const most = 3 // times as long
	ratio := s.concept.Extent() / c.Extent()
	return c.Extent() == 0 || ratio < most && 1/ratio < most && s.concept.Has(concept.Mounted|concept.Ceiling) == c.Has(concept.Mounted|concept.Ceiling)
}

// dress gives an object that the user has only named the model and the palette of its part.
func (d *design) dress(o *scenegraph.Object, s *slot) {
	told := concept.Words(strings.Join([]string{o.Name, o.Color, o.Material}, " "))
	plain := !slices.ContainsFunc(concept.Words(o.Description), func(word string) bool { return !slices.Contains(told, word) })
	if !plain || o.Asset != "" || s.alike(o.Name) < sameFamily || !s.endsIn(o.Name) {
		return
	}
	o.Name, o.Asset = s.name, d.choose(s.Asset)
	if o.Color+o.Material == "" {
		o.Color, o.Material = d.paint(d.choose(s.Color)), d.paint(d.choose(s.Material))
	}
	if o.Width+o.Depth+o.Height+o.Extent == 0 {
		o.Width, o.Depth, o.Height, o.Extent = s.Width, s.Depth, s.Height, s.Extent
	}
}

// partFor returns the free slot that suits an object best, in kind and in number, or nil.
func (d *design) partFor(o *scenegraph.Object) *slot {
	fitting := list.Keep(d.slots, func(s *slot) bool {
		return s.owner == nil && !s.dropped && s.alike(o.Name) > sameWord && (o.Some || !d.scenery(s) && (!s.anchored || s.At == nil || o.Copies() == s.total()))
	})
	if len(fitting) == 0 {
		return nil
	}
	return list.Cheapest(fitting, func(s *slot) float64 {
		if o.Some {
			return -float64(s.alike(o.Name)) - math.Log(float64(s.total()))
		}
		return math.Abs(math.Log(float64(max(1, s.total()))/float64(o.Copies()))) - float64(s.alike(o.Name))/2
	})
}

// drop takes away the slots that a noun names, but for one, and any that the user's things need.
func (d *design) drop(noun string, but *slot) {
	for _, s := range d.slots {
		s.dropped = s.dropped || s != but && s.owner == nil && !s.required && (s.alike(noun) >= sameFamily || s.endsIn(noun))
	}
}

func (d *design) slotOf(o *scenegraph.Object) *slot {
	return d.slots[slices.IndexFunc(d.slots, func(s *slot) bool { return s.owner == o })]
}

// take has an object stand where a slot would. The slot's group is repeated as often as that needs.
func (d *design) take(s *slot, o *scenegraph.Object) {
	settled := s.node.outermost().required
	for by := s.by; by != nil; by = by.by {
		by.required, by.dropped = true, false
	}
	if o.Some {
		return
	}
	top := s.node.outermost()
	each := s.count * s.bearers() / top.count
	alone := s.by == nil && !slices.ContainsFunc(d.slots, func(other *slot) bool { return other != s && other.by == nil && other.node.outermost() == top })
	if repeats := top.count > 1 || alone && (s.concept.Has(concept.Ranked) || !d.leads(s)); repeats && !settled { // two sofas make one lounge
		top.count = (o.Copies() + each - 1) / each
		top.Rows, top.Columns = 0, 0
	}
	if top.required = true; o.Rows+o.Columns > 0 && s.node == top {
		top.Pattern, top.Rows, top.Columns = scenegraph.InRows, o.Rows, o.Columns
	}
	d.lengthen(s, o.Copies())
}

// repeatFor repeats a group as often as an object that each copy has one of: fifteen computers get fifteen desks.
func (d *design) repeatFor(s *slot, o *scenegraph.Object) {
	top := s.by.node.outermost()
	if top != nil && top.seats > 0 && !top.required && !o.Some && o.Copies() >= repeated && s.Count == nil && s.Chance == 0 && s.by.total() == top.count {
		top.count, top.Rows, top.Columns, top.required, s.by.required = o.Copies(), 0, 0, true, true
	}
}

// giveNode makes a group of an object that the place has no part for. It comes after the place's main thing.
func (d *design) giveNode(o *scenegraph.Object) {
	n := &node{name: o.Name, count: o.Copies(), required: true, Layout: place.Layout{Rows: o.Rows, Columns: o.Columns}}
	if o.Arrangement == scenegraph.Row && o.Rows+o.Columns == 0 {
		n.Rows = 1
	} else if o.Copies() > 3 && concept.For(o.Name).Has(concept.Ranked) {
		n.Pattern = scenegraph.InRows
	}
	d.nodes = slices.Insert(d.nodes, min(1, len(d.nodes)), n)
	d.slots = append(d.slots, &slot{owner: o, concept: concept.For(o.Name), node: n, count: 1})
}

// seat furnishes the room for a number of people, by the first entry that says how many it is for.
func (d *design) seat(people int) {
	seats := func(s *slot) bool {
		return !s.dropped && (s.Seats > 0 || s.node.outermost() != nil && s.node.outermost().seats > 0)
	}
	i := slices.IndexFunc(d.slots, seats)
	if people == 0 || i < 0 || d.slots[i].owner != nil || d.slots[i].node.outermost().required {
		return
	}
	s, top := d.slots[i], d.slots[i].node.outermost()
	if top.seats > 0 {
		top.count, top.Rows, top.Columns = (people+top.seats-1)/top.seats, 0, 0
	} else {
		s.exact = (people + s.Seats - 1) / s.Seats
		d.lengthen(s, s.exact)
	}
	var counted []*slot
	for _, member := range d.slots {
		if member.node.outermost() == top && !member.dropped && (member.by == nil || member.concept.Has(concept.SatOn)) {
			member.required, counted = true, append(counted, member)
		}
	}
	for _, member := range counted {
		words := concept.Words(member.name)
		d.drop(words[len(words)-1], nil)
	}
}

// lengthen makes what some seats stand round long enough for them, with its rug, and lays it for as many.
func (d *design) lengthen(seats *slot, n int) {
	table := seats.by
	if table == nil || table.Place == 0 || !seats.concept.Has(concept.SatOn) {
		return
	}
	each := max(1, n/table.total())
	more := max(0, table.Place*float64((each-1)/2)-table.Width) // one sits at each end
	table.Width, table.lengthened = table.Width+more, more > 0
	for _, s := range d.slots {
		if least, most := place.Range(s.Count); s.by == table && s.rides() && least == most && int(most) == seats.count {
			s.Count = each
		} else if s.by == table && s.concept.Has(concept.Covering) && s.Width > 0 {
			s.Width += more
		}
	}
}
