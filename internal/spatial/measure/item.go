package measure

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/physics"
	"setpiece/scene"
)

// CoveringThickness is that of a rug, in metres: little enough for furniture to straddle its edge.
const CoveringThickness = 0.002

// uprightCosine admits a tilt of 3°.
const uprightCosine = 0.99863

// An Item is one body of a [World]: a copy of an object, or a wall.
type Item struct {
	ID      string
	Concept *concept.Concept
	Form    *form.Form
	Fixed   bool
	// Wall is set when the item is one.
	Wall scene.Wall

	Body  physics.Body
	Box   geom.Box
	Rect  plan.Rect
	Front r2.Point
	// On lists the items that bear this one, and Riders those that it bears.
	On, Riders []*Item

	// whole is the site of its world, and site that of the space that it is in.
	whole, site *site.Site
	// rest is the height that its bottom would have on the ground, and up is square to the ground there.
	rest  float64
	up    r3.Vector
	index int
	state state
}

type state uint8

const (
	nowhere  state = iota
	sketched       // Box and Rect are estimates, and Body is not to be asked
	posed
	added
)

// Has reports whether the item has any of some traits.
func (it *Item) Has(traits concept.Trait) bool { return it.Concept.Has(traits) }

// HasAll reports whether it has every one of them.
func (it *Item) HasAll(traits concept.Trait) bool { return it.Concept.HasAll(traits) }

// Placed reports whether the item is in its world.
func (it *Item) Placed() bool { return it.state == added }

// Sketch gives the item a rough place, which is enough for the measures that need no triangles.
func (it *Item) Sketch(rect plan.Rect, bottom, top float64, front r2.Point) {
	it.Rect, it.Box, it.Front, it.state = rect, rect.Box(bottom, top), front, sketched
	it.rest = it.site.Ground(rect.Center)
}

// Pose gives the item an exact place, but does not add it to the world.
func (it *Item) Pose(pose geom.Pose) {
	it.Body, it.state = physics.Body{Shape: it.Form.Shape, Pose: pose}, posed
	it.Box = it.Body.Bounds()
	yaw := pose.Rotation.Heading()
	it.Front = plan.Front(yaw)
	if pose.Rotation.Up().Z > 1-1e-9 {
		it.Rect = plan.Turned(it.Form.Core, plan.Flat(pose.Position), yaw)
	} else {
		it.Rect = plan.Turned(it.Form.Turned(pose.Rotation.Then(geom.Yaw(-yaw))), plan.Flat(pose.Position), yaw)
	}
	if it.site = it.whole.About(it.ID, it.Rect.Center); it.site.Uneven() {
		it.meetGround()
	}
}

// Upright reports whether the item stands the right way up: plumb, or square to a slope.
func (it *Item) Upright() bool {
	up := it.Body.Pose.Rotation.Up()
	return up.Z > uprightCosine || up.Dot(it.up) > uprightCosine
}

// Clearance returns how far the item is over the ground, or over where it would float.
func (it *Item) Clearance() float64 { return it.Box.Min.Z - it.rest }

// Grounded reports whether the item touches the ground.
func (it *Item) Grounded() bool { return it.Clearance() <= physics.Slop }

// Floored reports whether the item is on the ground or on what covers it.
func (it *Item) Floored() bool {
	return it.Grounded() || slices.ContainsFunc(it.On, (*Item).Covers)
}

// sitsOn reports whether the item is a person, and one of those that bear it a seat.
func (it *Item) sitsOn(below *Item) bool {
	return it.Has(concept.Jointed) && below.Has(concept.Seat|concept.SatOn|concept.Berth)
}

// Covers reports whether the item is a floor covering.
func (it *Item) Covers() bool {
	return it.Has(concept.Covering) && it.Box.Size().Z <= CoveringThickness+physics.Slop && it.Clearance() < 5*CoveringThickness
}

// Span returns the longer side of the item's box in plan.
func (it *Item) Span() float64 {
	size := it.Box.Size()
	return max(size.X, size.Y)
}

// Local maps a point of the world to the frame of the item's form.
func (it *Item) Local(p r3.Vector) r3.Vector { return it.Body.Pose.Inverse().Apply(p) }

// Girth returns the plan of the part of the item that lies between two heights, and whether
// there is any.
func (it *Item) Girth(bottom, top float64) (plan.Rect, bool) {
	if top < it.Box.Min.Z || bottom > it.Box.Max.Z {
		return plan.Rect{}, false
	}
	if it.state < posed || !it.Upright() || bottom <= it.Box.Min.Z && top >= it.Box.Max.Z {
		return it.Rect, true
	}
	at := it.Body.Pose.Position
	section := it.Form.Section(bottom-at.Z, top-at.Z)
	return plan.Turned(section, plan.Flat(at), it.Rect.Yaw()), !section.IsEmpty()
}

// Pile returns all that the item bears, directly or not, lowest first.
func (it *Item) Pile() []*Item { return it.reach(func(i *Item) []*Item { return i.Riders }) }

// Carries reports whether the item bears other, directly or not.
func (it *Item) Carries(other *Item) bool {
	return slices.Contains(other.On, it) || slices.Contains(other.reach(func(i *Item) []*Item { return i.On }), it)
}

func (it *Item) reach(next func(*Item) []*Item) []*Item {
	if len(next(it)) == 0 {
		return nil
	}
	found, seen := []*Item{it}, map[*Item]bool{it: true}
	for i := 0; i < len(found); i++ {
		for _, other := range next(found[i]) {
			if !seen[other] {
				found, seen[other] = append(found, other), true
			}
		}
	}
	return found[1:]
}

// boxGap returns the distance in plan between the boxes of two items.
func boxGap(a, b *Item) float64 {
	x := max(0, a.Box.Min.X-b.Box.Max.X, b.Box.Min.X-a.Box.Max.X)
	y := max(0, a.Box.Min.Y-b.Box.Max.Y, b.Box.Min.Y-a.Box.Max.Y)
	return math.Sqrt(x*x + y*y)
}

// planGap returns the distance in plan between two items, which is zero when they overlap.
func planGap(a, b *Item) float64 { return max(boxGap(a, b), a.Rect.Gap(b.Rect)) }

// Gap returns the distance between the surfaces of two items, or an estimate while one is sketched.
func Gap(a, b *Item) float64 {
	if a.state >= posed && b.state >= posed {
		gap, _ := physics.Distance(a.Body, b.Body, math.Inf(1))
		return gap
	}
	rise := max(0, a.Box.Min.Z-b.Box.Max.Z, b.Box.Min.Z-a.Box.Max.Z)
	return math.Hypot(rise, planGap(a, b))
}
