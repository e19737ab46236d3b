package furnish

import (
	"cmp"
	"math"
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/knowledge/relation"
	"setpiece/scenegraph"
)

// A node is a group that the design has chosen.
type node struct {
	place.Layout
	parent *node
	name   string
	count  int // for each copy of its parent
	seats  int
	// required is set once the number of its copies has been asked for.
	required bool
}

func (n *node) total() int {
	if n == nil {
		return 1
	}
	return n.count * n.parent.total()
}

func (n *node) outermost() *node {
	for n != nil && n.parent != nil {
		n = n.parent
	}
	return n
}

// A slot is a thing that the design has chosen.
type slot struct {
	place.Entry
	name    string
	concept *concept.Concept
	node    *node // nil for what is placed by its relations alone
	// by is what its relations are to, or nil for none or for the room.
	by *slot
	// count is for each copy of what it is placed by, or else of its node, and share is how many
	// names it shares a shelf with.
	count, share int

	// owner is the user's object that takes its part.
	owner             *scenegraph.Object
	required, dropped bool
	anchored          bool // it is placed by a feature, or by the ground of a site
	// sized is set if its owner was given a size, and lengthened if it is a table that more must sit at.
	sized, lengthened bool
	exact             int // copies in all, where that has been asked for
}

func (s *slot) relations() []string { return place.Words(s.Is) }

// rides reports whether the slot is on or in another, and so has no place on the floor plan.
func (s *slot) rides() bool {
	riding := func(name string) bool { return relation.Of(name).Is(relation.Riding) }
	return s.by != nil && s.At == nil && !s.by.concept.Has(concept.Covering) && slices.ContainsFunc(s.relations(), riding)
}

// bearers returns how many times its count is given.
func (s *slot) bearers() int {
	if s.by != nil {
		return s.by.total()
	}
	return s.node.total()
}

func (s *slot) total() int {
	if s.owner != nil && !s.owner.Some {
		return s.owner.Copies()
	}
	return cmp.Or(s.exact, s.count*s.bearers())
}

// A scope is where an entry stands.
type scope struct {
	node *node
	// first is what relations are to unless they say, and from the number of slots before the group's own.
	first *slot
	from  int
	stock []string
}

// suits reports whether an entry is for a room of this style, plan and size.
func (d *design) suits(e place.Entry) bool {
	styled := func(name string) bool { return slices.Contains(d.styles, name) }
	least, most := place.Range(e.Floor)
	return (e.When == nil || slices.ContainsFunc(e.When, styled)) && !slices.ContainsFunc(e.Unless, styled) &&
		(e.Plan == nil || slices.Contains(place.Words(e.Plan), d.plan)) && (e.Floor == nil || least <= d.area && d.area < most)
}

// expand adds the slots of an entry, and returns the first, or nil.
func (d *design) expand(e place.Entry, in scope) *slot {
	if !d.suits(e) {
		return nil
	}
	e, anchored, ok := d.onSite(e)
	if !ok {
		return nil
	}
	by := in.first
	if e.Of != "" && !isPlace(e.Of) && !anchored {
		if by = d.find(e.Of, in.from); by == nil {
			return nil
		}
	}
	if wanted := list.Keep(place.Words(e.Group), func(name string) bool { return d.wanted(nil, []string{name}) }); len(wanted) > 0 {
		e.Group, e.Chance = wanted, 0
	} else if e.Is == nil && d.wanted(place.Words(e.Name), nil) {
		e.Chance = 0
	}
	if group := place.Groups()[d.choose(e.Group)]; group != nil {
		if stock := place.Words(e.Stock); stock != nil {
			in.stock = stock
		}
		if !d.happens(e.Chance) {
			return nil
		}
		if anchored {
			return d.expandAnchored(e, group, in)
		}
		return d.expandGroup(e, group, by, in)
	}
	if anchored || e.At == nil && (e.Is == nil || isPlace(e.Of)) {
		by = nil
	} else if by == nil {
		return nil
	}
	names := place.Words(e.Name)
	if stocked, _ := e.Stock.(bool); stocked && in.stock != nil {
		names = in.stock
	}
	var first *slot
	assets, choices := place.Words(e.Asset), len(names)
	if choices == 1 {
		choices = max(1, len(assets))
	}
	picks := d.rng.Perm(choices)
	if len(assets) == choices && concept.For(names[0]).Has(concept.Picture) || len(names) > 1 && by != nil && e.Stock == nil { // no picture or ornament twice, while there are others
		picks = list.SortedBy(picks, func(i int) float64 {
			return float64(len(list.Keep(d.slots, func(s *slot) bool { return s.name == names[i%len(names)] && (len(names) > 1 || s.Asset == assets[i]) })))
		})
	}
	picks = picks[:min(choices, max(1, e.Pick))]
	for _, i := range picks {
		s := &slot{Entry: e, name: names[i%len(names)], by: by, share: len(picks), anchored: anchored}
		if s.concept = concept.For(s.name); len(assets) == choices {
			s.Asset = assets[i]
		}
		first = cmp.Or(first, d.add(s, in))
	}
	return first
}

func isPlace(target string) bool {
	return slices.Contains([]string{scenegraph.TargetWall, scenegraph.TargetCeiling, scenegraph.TargetGround}, target)
}

func (d *design) happens(chance float64) bool { return chance == 0 || d.rng.Float64() < chance }

// add puts a slot into its group, or into one of its own, and dresses it.
func (d *design) add(s *slot, in scope) *slot {
	s.count, s.node = d.roll(s.Count), in.node
	switch {
	case s.rides(): // its chance and count are rolled for each of its hosts, once their number is known
		s.node = nil
	case !d.happens(s.Chance) || s.count == 0:
		return nil
	case s.by != nil:
		s.node = s.by.node
	case in.node == nil:
		s.node, s.count = d.newNode(s.Entry, s.Layout, s.name, nil), 1
	}
	d.slots = append(d.slots, s)
	for _, name := range s.With {
		d.expand(place.Entry{Group: name}, scope{s.node, s, len(d.slots), in.stock})
	}
	return s
}

// expandGroup adds a group's things: to what they dress, to the group that they are within, or else as a group of their own.
func (d *design) expandGroup(e place.Entry, group *place.Group, by *slot, in scope) (first *slot) {
	dressing := len(group.Things) > 0 && (group.Things[0].At != nil || group.Things[0].Is != nil && !isPlace(group.Things[0].Of))
	layout, times := over(e.Layout, group.Layout), d.roll(e.Count)
	nested := e.Rows+e.Columns > 0 || e.BackToBack || e.Faces != "" || e.Gap != nil
	placed := e.Is != nil || e.At != nil
	things := group.Things
	if !dressing && !placed && (in.node == nil || nested) {
		if in.node == nil && layout.Pattern == scenegraph.InARun && e.Count == nil {
			things = d.lengthened(things, layout)
		}
		in.node, times = d.newNode(e, layout, "", in.node), 1
	}
	if placed && !dressing {
		times = 1 // its first thing has the count
	}
	for range times {
		inner := scope{in.node, nil, len(d.slots), in.stock}
		if dressing {
			inner.first = by
		}
		for i, thing := range things {
			own := inner
			if i == 0 && placed && !dressing {
				thing.Is, thing.Part, thing.Distance, own.first = e.Is, e.Part, e.Distance, by
				thing.At, thing.Step, thing.Turn, thing.Count = e.At, e.Step, e.Turn, e.Count
			}
			s := d.expand(thing, own)
			if first = cmp.Or(first, s); i == 0 && !dressing {
				if s == nil {
					break
				}
				inner.first, inner.node = s, cmp.Or(inner.node, s.node)
			}
		}
	}
	return first
}

func (d *design) newNode(e place.Entry, layout place.Layout, name string, parent *node) *node {
	const several = 3 // copies, from which their number goes with the size of the room
	n := &node{Layout: layout, parent: parent, name: name, count: d.roll(e.Count), seats: e.Seats}
	if _, most := place.Range(e.Count); most >= several && parent == nil && layout.Rows*layout.Columns == 0 {
		n.count = max(1, int(math.Round(float64(n.count)*d.growthOf(e, layout))))
	}
	d.nodes = append(d.nodes, n)
	return n
}

// growth returns how many times as much room a layout has as in the place's usual size: of wall, or else of floor.
func (d *design) growth(l place.Layout) float64 {
	if len(l.Walls) == 0 && (l.Pattern == scenegraph.AtWalls || l.Pattern == scenegraph.InARun) {
		return (d.wide + d.deep) / 2
	} else if len(l.Walls) == 0 {
		return d.wide * d.deep
	}
	sum := 0.0
	for _, wall := range l.Walls {
		if wall == "left" || wall == "right" {
			sum += d.deep
		} else {
			sum += d.wide
		}
	}
	return sum / float64(len(l.Walls))
}

// lengthened returns the units of a run with more of those that it repeats, as its walls are longer than usual.
func (d *design) lengthened(units []place.Entry, l place.Layout) []place.Entry {
	repeated := list.Keep(units, func(e place.Entry) bool {
		same := func(other place.Entry) bool { return slices.Equal(place.Words(other.Group), place.Words(e.Group)) }
		return e.Group != nil && len(list.Keep(units, same)) > 1
	})
	more := int(float64(len(units)) * (d.growth(l) - 1))
	for i := 0; i < more && len(repeated) > 0; i++ {
		units = append(slices.Clip(units), repeated[i%len(repeated)])
	}
	return units
}

// over returns a layout with what it leaves out taken from another.
func over(l, under place.Layout) place.Layout {
	if l.Walls == nil {
		l.Walls = under.Walls
	}
	l.Pattern, l.Zone, l.Faces = cmp.Or(l.Pattern, under.Pattern), cmp.Or(l.Zone, under.Zone), cmp.Or(l.Faces, under.Faces)
	l.Rows, l.Columns, l.BackToBack = cmp.Or(l.Rows, under.Rows), cmp.Or(l.Columns, under.Columns), l.BackToBack || under.BackToBack
	l.Gap, l.Aisle, l.Loose = cmp.Or(l.Gap, under.Gap), cmp.Or(l.Aisle, under.Aisle), cmp.Or(l.Loose, under.Loose)
	return l
}

// find returns the latest slot of the present group that a word names, as one of its entry's names or as
// a role; or else the earliest of the whole room.
func (d *design) find(word string, from int) *slot {
	kind := concept.Exact(word)
	for _, named := range []func(*slot) bool{
		func(s *slot) bool { return slices.Contains(place.Words(s.Name), word) },
		func(s *slot) bool { return kind != nil && s.concept.IsA(kind) || s.concept.Serves(word) },
	} {
		for i := len(d.slots) - 1; i >= from && from > 0; i-- {
			if named(d.slots[i]) {
				return d.slots[i]
			}
		}
		if i := slices.IndexFunc(d.slots, named); i >= 0 {
			return d.slots[i]
		}
	}
	return nil
}
