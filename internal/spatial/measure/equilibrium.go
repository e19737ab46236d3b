package measure

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/physics"
)

const (
	// poise is how far, in metres, a person shifts a load to keep their balance, and a stand props a bicycle.
	poise = 0.3
	// give is the same for all else. Things flatten a little where they touch, which keeps fruit from rolling.
	give = 3 * physics.Slop
	// wobble is how far, as a share of its span, an upright thing may rock onto a foot that is a
	// little short: one degree.
	wobble = 0.0175
	// footCosine admits as a foot what is within 8° of straight over its support.
	footCosine = 0.99
)

// Mass returns the item's mass, in kilograms.
func (it *Item) Mass() float64 { return it.Form.Weights.Mass }

// Upsets reports whether a posed item with the given footing would give way, or make the nearest
// of the placed items do so.
func (w *World) Upsets(it *Item, f Footing) bool {
	const nearest = 8 // items; the footing of each is slow to find
	loose, footings := []*Item{it}, map[*Item]Footing{it: f}
	for i := 0; i < len(loose); i++ {
		for _, other := range footings[loose[i]].with {
			if !other.Fixed && len(loose) < nearest && !slices.Contains(loose, other) {
				loose, footings[other] = append(loose, other), w.Footing(other)
			}
		}
	}
	return len(givingWay(loose, footings)) > 0
}

// givingWay returns those of the loose items that cannot stay as they are, under their own weight
// and all that rests or leans on them. Every other item is taken as immovable.
func givingWay(loose []*Item, footings map[*Item]Footing) []*Item {
	touching := map[*Item]bool{}
	for _, it := range loose {
		for _, other := range footings[it].with {
			if !other.Fixed && !other.Covers() && !it.Covers() {
				touching[it], touching[other] = true, true
			}
		}
	}
	loose = ridersFirst(list.Keep(loose, func(it *Item) bool {
		f := footings[it]
		if it.Has(concept.Stemmed) && !it.Upright() && f.Stable(it) { // stems bend and tangle, and weigh next to nothing
			return false
		}
		return !it.Covers() && (!f.onFloor(it) || touching[it] && !it.Has(concept.Rooted|concept.Canopied))
	}))
	number := make(map[*Item]int, len(loose))
	for i, it := range loose {
		number[it] = i
	}
	members := make([]physics.Member, len(loose))
	var joints []physics.Joint
	join := func(upper int, other *Item, contacts []physics.Contact) {
		lower, moves := number[other]
		if !moves {
			lower = physics.Immovable
		}
		if len(contacts) > 0 && (!moves || lower > upper) {
			joints = append(joints, physics.Joint{Upper: upper, Lower: lower, Contacts: contacts})
		}
	}
	for i, it := range loose {
		f := footings[it]
		members[i] = f.member(it)
		join(i, nil, it.groundContacts())
		for n, other := range f.with {
			join(i, other, f.contactsWith[n])
		}
	}
	giving := physics.GivingWay(members, joints)
	if len(giving) > 0 { // short feet are slow to find, and seldom matter
		for i, it := range loose {
			if it.Upright() && (len(it.Riders) > 0 || slices.Contains(giving, i)) {
				if it.Floored() {
					join(i, nil, it.shortFeet(it.Ground()))
				}
				for _, below := range it.On {
					join(i, below, it.shortFeet(below.Body))
				}
			}
		}
		giving = physics.GivingWay(members, joints)
	}
	items := make([]*Item, len(giving))
	for n, i := range giving {
		items[n] = loose[i]
	}
	return items
}

// shortFeet returns the contacts that an upright item would make with a support by rocking a little.
func (it *Item) shortFeet(support physics.Body) []physics.Contact {
	lifted := it.Body.Shift(r3.Vector{Z: physics.Slop})
	reach := max(wobble*it.Span(), CoveringThickness) + 2*physics.Slop
	return list.Keep(physics.Contacts(lifted, support, reach), func(c physics.Contact) bool { return c.Normal.Z > footCosine })
}

// member returns an item as a part of an assembly. What keeps its own balance may shift its load.
func (f Footing) member(it *Item) physics.Member {
	m := physics.Member{Body: it.Body, Mass: it.Mass(), Weight: it.Body.Center(), Poise: give}
	if it.Upright() && it.Has(concept.Person|concept.Sideways) && f.Stable(it) {
		m.Poise = poise
	}
	return m
}

// ridersFirst returns items in an order in which each comes after all that it bears.
func ridersFirst(items []*Item) (ordered []*Item) {
	waiting := make(map[*Item]bool, len(items))
	for _, it := range items {
		waiting[it] = true
	}
	var visit func(*Item)
	visit = func(it *Item) {
		if waiting[it] {
			waiting[it] = false
			for _, rider := range it.Riders {
				visit(rider)
			}
			ordered = append(ordered, it)
		}
	}
	for _, it := range items {
		visit(it)
	}
	return ordered
}
