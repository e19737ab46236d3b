package stage

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/figure/cloth"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scene"
)

// Spread adds a cloth to the scene, over a thing and whoever lies on it, and under all else that is
// there. It has the material of o's mesh. Spread reports whether it could.
func (s *Stage) Spread(o scene.Object, over string) bool {
	const crease = 1.2 // radians
	host := s.items[over]
	if host == nil || !host.Upright() || len(host.Form.Proper()) == 0 {
		return false
	}
	riders := list.Keep(host.Pile(), func(it *measure.Item) bool { return !it.Has(concept.Person) })
	sheet := s.sheet(host, list.Keep(host.Riders, func(it *measure.Item) bool { return it.Has(concept.Person) && it.Box.Size().Z < it.Span() }), riders)
	if len(sheet.Outline) < 3 {
		return false
	}
	part, ok := cloth.Drape(sheet)
	if !ok {
		return false
	}
	material := meshops.MaterialOf(new(list.Cheapest(o.Mesh.Parts, func(p geom.Part) float64 { return -(&geom.Mesh{Parts: []geom.Part{p}}).Bounds().Size().Norm() })))
	material = material.Retextured(func(*geom.Texture) *geom.Texture { return nil })
	material.OneSided, part.Material = false, &material
	o.Instance = standing(&geom.Mesh{Parts: []geom.Part{meshops.Smooth(part, crease)}}, host.Body.Pose.Rotation.Heading())
	it := s.item(o)
	t := &try{Stage: s, moved: map[*measure.Item]geom.Pose{}}
	for _, rider := range list.Keep(riders, func(r *measure.Item) bool { return slices.Contains(r.On, host) }) {
		t.raise(rider, it)
	}
	if footing := s.world.Footing(it); footing.Clear() && len(footing.On) > 0 && s.world.Outside(it) <= physics.Slop {
		t.commit(o, it, footing.On...)
		return true
	}
	for moved, was := range t.moved {
		s.world.Move(moved, was)
	}
	return false
}

// raise lifts a thing, with all that it bears, onto a cloth that it would cut.
func (t *try) raise(rider, onto *measure.Item) {
	const over = 0.4 // metres
	fall, met := physics.Sweep(rider.Body.Shift(up(over)), onto.Body, up(-1), over+physics.Slop)
	if rise := over - fall + physics.Skin; met && rise > physics.Skin/2 {
		for _, it := range append(rider.Pile(), rider) {
			if _, raised := t.moved[it]; !raised {
				t.moved[it] = it.Body.Pose
				t.world.Move(it, it.Body.Pose.Shift(up(rise)))
			}
		}
	}
}

// sheet returns where a cloth lies on a thing: over its top and down its sides, but up to whatever
// rises from it, and on a bed up to the pillows or the sleepers' chests.
func (s *Stage) sheet(host *measure.Item, sleepers, riders []*measure.Item) cloth.Sheet {
	const rim, rises, hang, pillows, chest = 0.14, 0.14, 0.24, 0.3, 0.42 // metres; the fourth is a share of a bed's length
	levels := host.Form.Proper()
	top, bounds := host.Body.Pose.Position.Z+levels[0].Height, levels[0].Bounds
	for _, level := range levels {
		if math.Abs(level.Height-levels[0].Height) < rises/2 {
			bounds = bounds.Union(level.Bounds)
		}
	}
	local := func(p r2.Point) r2.Point { return plan.Flat(host.Local(plan.Lift(p, top))) }
	points, limit := s.points(host), bounds.ExpandedByMargin(rim)
	inner := bounds.ExpandedByMargin(-0.02)
	for _, p := range points {
		if at := local(plan.Flat(p)); p.Z > top+rises && !inner.ContainsPoint(at) {
			switch off := at.Sub(inner.ClampPoint(at)); {
			case off.Y > 0:
				limit.Y.Hi = inner.Y.Hi
			case off.Y < 0:
				limit.Y.Lo = inner.Y.Lo
			case off.X > 0:
				limit.X.Hi = inner.X.Hi
			default:
				limit.X.Lo = inner.X.Lo
			}
		}
	}
	if host.Has(concept.Berth) && len(sleepers) == 0 {
		limit.Y.Hi = min(limit.Y.Hi, host.Form.Box.Max.Y-pillows*host.Form.Box.Size().Y)
	}
	sheet := cloth.Sheet{Level: top, Under: only(host), Around: s.around(host.Box.Center(), host.Box.Extent())}
	for _, sleeper := range sleepers {
		sheet.Under = sheet.Under.With(solid(sleeper))
		neck := local(sleeper.Rect.Center.Sub(sleeper.Front.Mul(sleeper.Rect.Half.Y - chest*sleeper.Span()/1.7)))
		switch feet := local(sleeper.Rect.Center).Sub(neck); {
		case math.Abs(feet.Y) > math.Abs(feet.X) && feet.Y < 0:
			limit.Y.Hi = min(limit.Y.Hi, neck.Y)
		case math.Abs(feet.Y) > math.Abs(feet.X):
			limit.Y.Lo = max(limit.Y.Lo, neck.Y)
		case feet.X < 0:
			limit.X.Hi = min(limit.X.Hi, neck.X)
		default:
			limit.X.Lo = max(limit.X.Lo, neck.X)
		}
	}
	var outline []r2.Point
	for _, p := range points {
		if p.Z > top-hang/2 && p.Z < top+rises {
			outline = append(outline, plan.Flat(host.Body.Pose.Apply(plan.Lift(limit.ClampPoint(local(plan.Flat(p))), 0))))
		}
	}
	sheet.Outline = plan.HullOf(outline)
	sheet.Hang = func(p r2.Point) float64 {
		if !limit.ContainsPoint(local(p)) && only(host).Below(plan.Lift(p, top+rises)) > top-rises {
			return 0
		}
		return hang
	}
	sheet.Around.Solids = slices.DeleteFunc(sheet.Around.Solids, func(solid pose.Solid) bool {
		return slices.ContainsFunc(riders, func(it *measure.Item) bool { return it.Body == solid.Body })
	})
	return sheet
}
