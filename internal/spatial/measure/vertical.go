package measure

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

const (
	// overheadGap is how far apart in plan, in metres, a picture may be from the sofa it is above.
	overheadGap = 0.25
	// leastLeanCosine asks for a tilt of 4°.
	leastLeanCosine = 0.99756
)

func above(a, b *Item) Miss {
	low := b.Box.Center().Z + 0.1*b.Box.Size().Z - a.Box.Center().Z
	return short(low, "it is too low").or(inLine(a, b))
}

// inLine asks for two things at different heights to be one over the other.
func inLine(a, b *Item) Miss {
	d := b.Rect.Local(a.Rect.Center)
	// Along a wall only one axis can agree, and the other is covered by the gap.
	off := min(math.Abs(d.X)-max(b.Rect.Half.X, a.Rect.Reach(b.Rect.Right)), math.Abs(d.Y)-max(b.Rect.Half.Y, a.Rect.Reach(b.Rect.Front())))
	return short(max(planGap(a, b)-overheadGap, off), "it is off to one side")
}

func under(a, b *Item) Miss {
	switch {
	case b.Fixed:
		return short(a.Box.Center().Z-b.Box.Center().Z+physics.Slop, "it is too high").or(inLine(a, b))
	case a.Covers():
		return unless(a.Rect.Holds(b.Rect.Center) || b.Rect.Holds(a.Rect.Center) || slices.Contains(b.On, a), a, "it lies elsewhere")
	case a.state == sketched || b.state == sketched:
		return short(a.Rect.Gap(b.Rect), "it is off to one side")
	case slices.Contains(b.On, a):
		return Miss{}
	}
	if shelters(b, a) {
		return Miss{}
	}
	covered, middle, size := 0, a.Box.Center(), a.Box.Size()
	for _, x := range [...]float64{0, -0.3, 0.3} {
		for _, y := range [...]float64{0, -0.3, 0.3} {
			from := middle.Add(r3.Vector{X: x * size.X, Y: y * size.Y, Z: 2 * physics.Slop})
			if _, hit := physics.Raycast(b.Body, from, r3.Vector{Z: 1}, math.Inf(1)); hit {
				covered++
			}
		}
	}
	return unless(covered >= 4 || covered >= 2 && b.Rect.Holds(plan.Flat(a.Body.Center())), a, "too little of it is covered")
}

// shelters reports whether a stands at the foot of a light that is over its head. People are under a
// street lamp when they are in its light, however little of them it covers.
func shelters(light, a *Item) bool {
	const taller, spread = 1.3, 0.25 // of a's height, and of the light's
	return light.HasAll(concept.Luminous|concept.Rooted) && a.Floored() && light.Box.Max.Z > taller*a.Box.Max.Z && planGap(a, light) < spread*light.Box.Size().Z
}

func hanging(a, b *Item) Miss {
	return touching(a, b).or(short(a.Box.Center().Z-b.Box.Max.Z, "it is too high"))
}

func touching(a, b *Item) Miss {
	if Touches(a, b) {
		return Miss{}
	}
	return short(Gap(a, b), "it is out of touch")
}

func leaning(a, b *Item) Miss {
	return touching(a, b).or(unless(a.Has(concept.Person) || math.Abs(a.Body.Pose.Rotation.Up().Z) < leastLeanCosine, a, "it is not tilted"))
}

func on(l *Link, b *Item) Miss {
	a := l.Subject
	if rough := a.state == sketched || b.state == sketched; rough && b.Covers() {
		return short(b.Rect.Gap(plan.Rect{Center: a.Rect.Center, Right: b.Rect.Right})+0.02*b.Span(), "it stands elsewhere")
	} else if rough {
		return Miss{}
	}
	over := b.Rect.Holds(plan.Flat(a.Body.Center()))
	switch direct := slices.Contains(a.On, b); {
	case !direct:
		return unless(over && b.Carries(a), a, "it does not rest on it")
	case a.Has(concept.Person) && (over || b.Has(concept.Seat)): // A sitter has feet on the ground, and a rider beside the mount.
		return Miss{}
	case a.Has(concept.Draped) && b.Rect.Holds(a.Rect.Center):
		return Miss{}
	case a.Grounded() && !b.Covers():
		return fails(a, "it stands on the ground")
	}
	levels := Levels(b, l.Part)
	if len(levels) == 0 || b.Covers() || slices.ContainsFunc(levels, func(s *form.Surface) bool { return RestsAt(a, b, s) }) {
		return Miss{}
	}
	// What is too big for the surface that was meant may rest where it can.
	return unless(l.Part == "" && !slices.ContainsFunc(levels, func(s *form.Surface) bool { return Suits(a, s) }), a, "it rests on the wrong part")
}

// Suits reports whether a surface has the room for an item.
func Suits(a *Item, s *form.Surface) bool {
	size, room := a.Form.Box.Size(), s.Bounds.Size()
	return size.Z < s.Headroom && max(size.X, size.Y) < max(room.X, room.Y) && min(size.X, size.Y) < min(room.X, room.Y)
}

// RestsAt reports whether a, which rests on b, does so at the level and within the bounds of s.
func RestsAt(a, b *Item, s *form.Surface) bool {
	foot := b.Local(plan.Lift(a.Rect.Center, a.Box.Min.Z))
	if lap, sits := a.Lap(); sits {
		foot = b.Local(plan.Lift(plan.Flat(a.Body.Center()), a.Box.Min.Z+lap))
	}
	level, height := s.Height, b.Form.Box.Size().Z
	if spot, ok := s.At(plan.Flat(foot)); ok {
		level = spot.At.Z
	}
	rise := foot.Z - level
	return rise > -0.02-0.3*a.Box.Size().Z && rise < min(0.02+0.15*height, s.Headroom) &&
		s.Bounds.ExpandedByMargin(a.Span()/4).ContainsPoint(plan.Flat(foot))
}

// Lap returns the height above its feet at which a seated person meets the seat, and false for
// any other item.
func (it *Item) Lap() (height float64, sits bool) {
	if !it.Has(concept.Person) {
		return 0, false
	}
	return it.Form.Lap()
}

// Foot returns the point of a posed item's foot that is farthest from its middle.
func (it *Item) Foot() r2.Point {
	farthest := it.Rect.Center
	for _, c := range physics.Contacts(it.Body.Shift(r3.Vector{Z: physics.Skin - it.Box.Min.Z}), physics.Ground(), physics.Slop) {
		if at := plan.Flat(c.Point); at.Sub(it.Rect.Center).Norm() > farthest.Sub(it.Rect.Center).Norm() {
			farthest = at
		}
	}
	return farthest
}

func in(a, b *Item) Miss {
	if a.Has(concept.Jointed) && slices.Contains(a.On, b) && b.Rect.Holds(plan.Flat(a.Body.Center())) && a.Box.Min.Z < b.Box.Max.Z { // Limbs may hang out.
		return Miss{}
	}
	rim := b.Box.Max.Z - min(0.011, b.Box.Size().Z/4+physics.Slop)
	where := a.Body.Center()
	if a.Box.Min.Z < rim && a.Box.Max.Z > b.Box.Max.Z && a.Form.Slender() { // a stem may lean far out
		where = plan.Lift(a.Foot(), a.Box.Min.Z)
	}
	if !b.Rect.Holds(plan.Flat(where)) || !b.Carries(a) {
		return fails(a, "it is outside")
	}
	if a.Span() > b.Span() && !b.Rect.Holds(a.Foot()) {
		return fails(a, "it is too big to go inside")
	}
	if a.Box.Min.Z > b.Box.Max.Z+b.Span()/2 {
		return fails(a, "it is heaped too high")
	}
	if heaped := slices.ContainsFunc(a.On, func(below *Item) bool { return below != b }); heaped {
		bearsFromInside := func(base *Item) bool {
			return base.Box.Min.Z < rim && !onLid(base, b) && (base == a || base.Carries(a))
		}
		return unless(slices.ContainsFunc(b.Riders, bearsFromInside), a, "it is on top, not inside")
	}
	if b.Upright() {
		if cavity := b.Form.Cavity(); len(cavity) > 0 && len(b.Form.Shelves()) == 0 {
			hollow := form.Spread(cavity)
			hollow = hollow.Expanded(r2.Point{X: 0.5, Y: 0.5}.Mul(a.Box.Size().Z / 2))
			if !hollow.ContainsPoint(plan.Flat(b.Local(where))) {
				return fails(a, "it is on the rim, not inside")
			}
		}
	}
	return unless(a.Box.Min.Z < rim && !onLid(a, b), a, "it is on top, not inside")
}

// onLid reports whether a lies under the open sky, higher in b than the floor of its inside could be.
func onLid(a, b *Item) bool {
	highestFloor := 0.88 // of the height; a basin or a flowerpot's soil is lower
	if b.Has(concept.Deep) {
		highestFloor = 0.6
	} else if b.Concept.Name != "" {
		return false
	}
	if a.Box.Min.Z < b.Box.Min.Z+highestFloor*b.Box.Size().Z {
		return false
	}
	_, covered := physics.Raycast(b.Body, a.Box.Center(), r3.Vector{Z: 1}, math.Inf(1))
	return !covered
}
