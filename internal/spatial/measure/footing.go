package measure

import (
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// A Footing is how a posed item meets the rest of its world.
type Footing struct {
	Cuts     []*Item // what it collides with
	Inside   *Item   // what it is buried in
	On       []*Item // what bears it
	Contacts []physics.Contact

	with         []*Item             // what it touches
	contactsWith [][]physics.Contact // Contacts, for each of those
}

// leastBearing is the upward share of a contact's normal below which it is a brush against a
// wall and not a support.
const leastBearing = 0.1

// Footing finds out how a posed item meets the items that are placed.
func (w *World) Footing(it *Item) Footing {
	var f Footing
	for _, other := range w.Near(it.Box.Grow(physics.Slop), it) {
		contacts, cuts := meet(it.Body, other.Body)
		switch {
		case cuts:
			f.Cuts = append(f.Cuts, other)
		case buried(it, other):
			f.Inside = other
		case other.Wall == "" && slices.ContainsFunc(contacts, func(c physics.Contact) bool { return c.Normal.Z > leastBearing }):
			f.On = append(f.On, other)
		}
		if len(contacts) > 0 {
			f.Contacts = append(f.Contacts, contacts...)
			f.with, f.contactsWith = append(f.with, other), append(f.contactsWith, contacts)
		}
	}
	return f
}

// Clear reports whether the item neither cuts another nor is buried in one.
func (f Footing) Clear() bool { return len(f.Cuts) == 0 && f.Inside == nil }

var easings = [...]r3.Vector{{Z: 1}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: -1}}

// meet returns the contacts of a with b. Bodies that overlap by less than the slop, as those
// placed by hand do, are in contact; others that overlap cut each other.
func meet(a, b physics.Body) (contacts []physics.Contact, cuts bool) {
	const flush = 1e-6 // metres; a contact this close has no direction
	if gap, _ := physics.Distance(a, b, flush); gap >= flush {
		return physics.Contacts(a, b, physics.Slop), false
	}
	for _, dir := range easings {
		if eased := a.Shift(dir.Mul(physics.Slop)); !physics.Overlaps(eased, b) {
			return physics.Contacts(eased, b, 1.5*physics.Slop), false
		}
	}
	return nil, true
}

func buried(a, b *Item) bool {
	outer := b.Box.Grow(3 * physics.Slop)
	return outer.Union(a.Box) == outer && physics.Encloses(b.Body, a.Body.Center())
}

// Touches reports whether two posed items are within the slop of each other.
func Touches(a, b *Item) bool {
	const limit = 1.01 * physics.Slop
	if !a.Box.Grow(limit).Meets(b.Box) {
		return false
	}
	gap, _ := physics.Distance(a.Body, b.Body, limit)
	return gap < limit
}

// withGround adds the item's contacts with the ground.
func (f Footing) withGround(it *Item) []physics.Contact {
	if !it.Grounded() {
		return f.Contacts
	}
	return append(it.groundContacts(), f.Contacts...)
}

func (it *Item) groundContacts() []physics.Contact {
	if !it.Grounded() {
		return nil
	}
	lifted := it.Body.Shift(r3.Vector{Z: max(0, physics.Skin-it.Clearance())})
	return physics.Contacts(lifted, it.Ground(), physics.Slop)
}

// Balanced reports whether the item, as a rigid shell, is held up by its contacts.
func (f Footing) Balanced(it *Item) bool { return physics.Balanced(it.Body, f.withGround(it)) }

// Stable reports whether the item would stay as it is, if it bore nothing and nothing under it
// could move. It is the quick test of a place that is being tried; [Check] judges the whole. A hen or
// a bicycle that is upright has its weight over its feet.
func (f Footing) Stable(it *Item) bool {
	if f.onFloor(it) {
		return true
	}
	contacts := f.withGround(it)
	points := make([]r2.Point, len(contacts))
	for i, c := range contacts {
		points[i] = plan.Flat(c.Point)
	}
	overhang := plan.HullOf(points).Distance(plan.Flat(it.Body.Center()))
	size := it.Box.Size()
	allowed := max(0.005, 0.07*min(size.X, size.Y))
	if it.Upright() {
		return overhang <= allowed || overhang <= allowed+it.Form.Overhang()
	}
	// What reaches out past its contacts levers on them, and only a flower is too light to upset its vase.
	return (overhang <= allowed || it.Has(concept.Stemmed)) && physics.Balanced(it.Body, contacts)
}

// onFloor reports whether the item stands as it was modelled, on the ground or on a covering.
func (f Footing) onFloor(it *Item) bool {
	return it.Upright() && (it.Grounded() || slices.ContainsFunc(f.On, func(below *Item) bool { return below.Covers() && it.StandsOn(below) }))
}

// StandsOn reports whether an upright item would stay up with a covering under it. At the hem it rocks
// by the covering's thickness, which topples what is tall and has a narrow foot.
func (it *Item) StandsOn(covering *Item) bool {
	size, center := it.Form.Box.Size(), it.Body.Center()
	foot := min(size.X, size.Y) / 2
	return CoveringThickness*(center.Z-it.Box.Min.Z) < foot*foot || covering.Rect.Holds(plan.Flat(center))
}

// Outside returns how far the item reaches out of the room, or under the ground.
func (w *World) Outside(it *Item) float64 {
	if it.Fixed && it.Has(concept.Opening) { // it is meant to be in a wall
		return max(0, -it.Clearance())
	}
	return max(-it.Clearance(), it.site.Outside(it.Box, it.Rect))
}
