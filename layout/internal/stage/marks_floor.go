package stage

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/figure"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// afoot returns the mark of someone on the floor, or on a thing whose top is at some height.
func afoot(at r3.Vector, yaw, cost float64) mark {
	return mark{cost: cost, yaw: yaw, take: func(t *try) (pose.Pose, bool) { return t.stand(at) }}
}

// stand returns the stance over a point. It reports false at once where there is plainly no room.
func (t *try) stand(at r3.Vector) (pose.Pose, bool) {
	const stepUp, girth = 0.12, 0.1 // metres
	k := t.Puppet.Stride
	t.set = t.around(at.Add(up(k)), 1.6*k)
	floor := func(p r3.Vector) float64 {
		if z := t.set.Below(plan.Lift(plan.Flat(p), at.Z+stepUp)); z > at.Z-stepUp && (z < at.Z+stepUp/4 || t.on != nil || t.world.Site.Uneven()) {
			return z
		}
		return at.Z
	}
	at.Z = floor(at)
	body := t.Puppet.Stance(t.Stance, at, t.yaw, floor)
	spot := plan.Rect{Center: plan.Flat(at), Half: r2.Point{X: girth, Y: girth}, Right: r2.Point{X: 1}}
	outside := t.world.Site.About("", spot.Center).Outside(spot.Box(at.Z, at.Z+girth), spot) > 0
	t.fetch(body.Hips)
	return body, !outside && t.set.Nearness(body.Hips.Add(up(girth)), girth*k) >= girth*k
}

// ground returns the point of the ground under another.
func (s *Stage) ground(at r2.Point) r3.Vector { return plan.Lift(at, s.world.Site.Ground(at)) }

// spots returns the marks of someone whom no thing places: where they were put, or near that, or else anywhere.
func (s *Stage) spots(r *Role) (marks []mark) {
	if r.Spot == nil {
		return s.anywhere(r)
	}
	if r.Free && s.items[r.Partner] == nil {
		marks = list.SortedBy(s.anywhere(r), func(m mark) float64 { return m.cost })
		for i := range marks {
			marks[i].cost -= 100
		}
		marks = marks[:min(len(marks), 3)]
	}
	at, yaw := r.Spot.Position, r.Spot.Rotation.Heading()
	if r.On == "" {
		at = s.ground(plan.Flat(at))
	}
	if partner := s.items[r.Partner]; r.Doing().Partner && r.Toward != nil && !r.Keep {
		if yaw = plan.YawToward(plan.Flat(r.Toward.Sub(at))); partner != nil {
			for i, more := range []float64{0, 0.05, 0.12, 0.25} {
				before := plan.Flat(partner.Body.Center()).Add(partner.Front.Mul(r.Doing().Gap/100*r.Puppet.Scale + more))
				marks = append(marks, afoot(s.ground(before), plan.YawToward(partner.Front.Mul(-1)), 0.01*float64(i)-1))
			}
		} else if s.open() {
			yaw = math.Copysign(math.Pi/2, yaw) + Viewer*pose.Degree
		}
	}
	if faced, ok := s.nearest(scenegraph.Ground(r.Doing().Faces), plan.Flat(at)); ok && !r.Keep {
		yaw = plan.YawToward(faced.Sub(plan.Flat(at)))
	}
	for i := range 25 {
		sin, cos := math.Sincos(2.4 * float64(i))
		m := afoot(at.Add(r3.Vector{X: cos, Y: sin}.Mul(0.1*math.Pow(float64(i), 0.75))), yaw, 0.1*float64(i))
		m.on, m.at = s.items[r.On], s.items[r.At]
		marks = append(marks, m)
	}
	return append(marks, s.platform(r)...)
}

// platform returns the marks of someone who stands on a large machine, such as a treadmill, and faces what rises from it.
func (s *Stage) platform(r *Role) (marks []mark) {
	const rises, low, step = 0.8, 0.4, 0.12 // metres
	host := s.items[r.On]
	if host == nil || r.Keep || r.Company > 1 || host.Span() > 3 {
		return nil
	}
	deck := plan.Lift(host.Rect.Center, only(host).Below(plan.Lift(host.Rect.Center, host.Box.Min.Z+low)))
	top := list.Cheapest(s.points(host), func(p r3.Vector) float64 { return -p.Z })
	if deck.Z < host.Box.Min.Z || top.Z < deck.Z+rises {
		return nil
	}
	ahead := list.Cheapest(new(host.Rect.Sides())[:], func(way r2.Point) float64 { return -way.Dot(plan.Flat(top.Sub(deck))) })
	for i := range 4 {
		m := afoot(deck.Sub(flat(ahead).Mul(step*float64(i))), plan.YawToward(ahead), 0.1*float64(i)-1)
		m.on = host
		marks = append(marks, m)
	}
	return marks
}

// nearest returns about the nearest point of a kind of ground, or false if there is none within a stone's throw.
func (s *Stage) nearest(ground scenegraph.Ground, from r2.Point) (r2.Point, bool) {
	const ways, farthest = 24, 20 // metres
	for far := 1.0; far < farthest && ground != ""; far *= 1.4 {
		var sum r2.Point
		for i := range ways {
			way := plan.Front(2 * math.Pi * float64(i) / ways)
			if f := s.world.Site.FeatureAt(from.Add(way.Mul(far))); f != nil && f.Ground == ground {
				sum = sum.Add(way)
			}
		}
		if sum.Norm() > 0.5 {
			return from.Add(sum.Normalize().Mul(far)), true
		}
	}
	return from, false
}

// anywhere returns marks on the open floor, apart from other people, and near what the role belongs with.
func (s *Stage) anywhere(r *Role) (marks []mark) {
	const tries, elbowRoom, company, widest, nearest = 120, 0.42, 1.6, 9.0, 7.0 // metres
	box := s.scene.Bounds()
	if box.IsEmpty() {
		box = geom.Box{}
	}
	if !s.world.Site.Indoors() {
		box = box.Grow(company)
		near, far := -widest, widest
		if s.Back > 0 { // in the foreground of the land's own view
			near, far = nearest-s.Back, nearest-s.Back+2*widest
		}
		box.Min, box.Max = r3.Vector{X: max(box.Min.X, -widest), Y: max(box.Min.Y, near)}, r3.Vector{X: min(box.Max.X, widest), Y: min(box.Max.Y, far)}
	}
	people := s.all(func(it *measure.Item) bool { return it.Has(concept.Person) })
	for i := range tries {
		at := s.ground(r2.Point{X: box.Min.X + r.chance(float64(i), 1)*box.Size().X, Y: box.Min.Y + r.chance(float64(i), 2)*box.Size().Y})
		cost, feature := s.away(r, plan.Flat(at))+r.chance(float64(i), 3), s.world.Site.FeatureAt(plan.Flat(at))
		column := geom.Box{Min: at.Add(up(elbowRoom + 0.05)), Max: at.Add(up(1.2))}.Grow(elbowRoom)
		if slices.ContainsFunc(s.world.Near(column, nil), func(it *measure.Item) bool { return !it.Has(concept.Canopied) }) || feature != nil && feature.Ground == scenegraph.GroundWater {
			continue
		}
		if s.Back > 0 && math.Abs(at.X) > 0.45*(at.Y+s.Back) { // out of that view
			cost += 2
		}
		for _, other := range people {
			cost += max(0, company-other.Rect.Center.Sub(plan.Flat(at)).Norm())
		}
		for _, door := range s.world.Near(column.Grow(2*elbowRoom), nil) {
			if door.Has(concept.Passage) {
				cost += 10
			}
		}
		yaw := 2 * math.Pi * r.chance(float64(i), 4)
		if r.Free { // with space round them, and their face to the room's front
			tall := list.Keep(s.world.Near(column.Grow(2*elbowRoom), nil), func(it *measure.Item) bool { return it.Box.Max.Z > elbowRoom })
			cost, yaw = cost+0.4*float64(len(tall))+0.25*plan.Flat(at.Sub(box.Center())).Norm(), math.Copysign(r.Doing().View*pose.Degree/2, -at.X)
			if r.Doing().Partner { // side on, with room for the other
				yaw = math.Copysign(math.Pi/2, -at.X)
				before := flat(plan.Front(yaw)).Mul(r.Doing().Gap / 100)
				cost += 10 * float64(len(s.world.Near(geom.Box{Min: column.Min.Add(before), Max: column.Max.Add(before)}, nil)))
			}
		} else if feature != nil && feature.Ground == scenegraph.GroundAsphalt {
			cost += 3
		} else if feature != nil && len(feature.Line) > 1 { // People keep to a path, and go along it.
			cost, yaw = cost-1, plan.YawToward(feature.Line[len(feature.Line)-1].Sub(feature.Line[0]))+math.Pi*math.Round(yaw/2/math.Pi)
		} else if s.world.Site.Indoors() { // The camera is at the front.
			cost += 2 * figure.Ease(at.Y, box.Center().Y, box.Min.Y)
		}
		marks = append(marks, afoot(at, yaw, cost))
	}
	return marks
}

// workplaces returns the thing that a role is played at or, if none is named, all that would do.
func (s *Stage) workplaces(r *Role) []*measure.Item {
	if at := s.items[r.At]; at != nil {
		return []*measure.Item{at}
	}
	e := r.Doing()
	if e.At == nil || e.On != "" && e.On != action.Ground || r.On != "" {
		return nil
	}
	return list.SortedBy(s.all(func(it *measure.Item) bool { return e.At.Has(it.Concept) }), func(it *measure.Item) float64 { return float64(e.At.Rank(it.Concept)) })
}

// focusOn returns what the hands work on at a table: the role's own thing, or the nearest that would do, or nil.
func (s *Stage) focusOn(r *Role, table *measure.Item, from r2.Point) *measure.Item {
	const reach = 0.9 // metres
	if own := s.items[r.Focus]; own != nil {
		return own
	}
	things := list.Keep(table.Pile(), func(it *measure.Item) bool {
		return r.Doing().Sets.Has(it.Concept) && it.Rect.Center.Sub(from).Norm() < reach
	})
	if len(things) == 0 {
		return nil
	}
	return list.Cheapest(things, func(it *measure.Item) float64 {
		return it.Rect.Center.Sub(from).Norm() + 0.05*float64(r.Doing().Sets.Rank(it.Concept))
	})
}

// A side is a point of a thing's edge from which it is used, and the way that its user faces.
type side struct {
	edge, ahead r2.Point
	cost        float64
}

func (s *Stage) sidesOf(r *Role, thing *measure.Item) (sides []side) {
	const step = 0.35 // metres
	base, aim := thing, cmp.Or(s.items[r.Focus], thing).Rect.Center
	for len(base.On) > 0 && !base.Floored() {
		base = base.On[0]
	}
	for _, out := range base.Rect.Sides() {
		cost, front := s.view(r, plan.YawToward(out.Mul(-1))), out.Dot(base.Front)
		switch {
		case r.Doing().Side == "back":
			cost += 2 * (1 + out.Dot(s.nose(base)))
		case base.Concept.Use == concept.FromFront || base.Has(concept.WorkedAt|concept.Wall) || base.Fixed || r.Doing().Fronts:
			cost += 2 * min(1, 1-front)
		case base.Has(concept.Animal):
			cost += math.Abs(front)
		case r.cuts(): // across it, and not along
			cost += 10 * base.Rect.Reach(out)
		}
		if partner := s.items[r.Partner]; r.Doing().Shared && partner != nil { // They face each other.
			cost += 3 * (1 - partner.Front.Dot(out))
		} else if r.Doing().Shared {
			cost += 3 * base.Rect.Reach(out)
		}
		across, half := out.Ortho(), max(0, base.Rect.Reach(out.Ortho())-shoulders/2)
		wanted := max(-half, min(half, aim.Sub(base.Rect.Center).Dot(across)))
		if r.Stance.On == action.Seat && s.items[r.Focus] != nil && half < step { // The thing can be fetched.
			wanted = 0
		}
		for i := range 1 + 2*int(2*half/step) {
			if off := wanted + step*outward(i); math.Abs(off) <= half+1e-9 {
				edge := base.Rect.Center.Add(out.Mul(base.Rect.Reach(out))).Add(across.Mul(off))
				sides = append(sides, side{edge, out.Mul(-1), cost + math.Abs(off-wanted) + 0.3*edge.Sub(aim).Norm()})
			}
		}
	}
	return sides
}

// stations returns the marks of someone who stands at a thing.
func (s *Stage) stations(r *Role) (marks []mark) {
	const mostThings = 6
	things, e := s.workplaces(r), r.Doing()
	for rank, thing := range things[:min(len(things), mostThings)] {
		sides := s.sidesOf(r, thing)
		switch nose := s.nose(thing); e.Side {
		case "beside": // and a little behind
			for _, hand := range []float64{1, -1} {
				out := nose.Ortho().Mul(hand * (thing.Rect.Reach(nose.Ortho()) + e.Gap/100))
				sides = append(sides, side{thing.Rect.Center.Add(out), nose, -10 - hand})
			}
		case "before": // with the thing at their right hand
			sides = append(sides, side{thing.Rect.Center.Add(thing.Front.Mul(thing.Rect.Half.Y + 2*e.Gap/100)).Add(thing.Front.Ortho().Mul(0.7 * thing.Rect.Half.X)), thing.Front, -10})
		}
		for _, st := range sides {
			for i, more := range []float64{0, 0.1, 0.25} {
				at := st.edge.Sub(st.ahead.Mul(cmp.Or(e.Gap, 23)/100*r.Puppet.Stride + more))
				if r.Stance.Hips[2] < 60 && e.Gap == 0 {
					at = at.Sub(st.ahead.Mul(0.2))
				}
				m := afoot(s.ground(at), plan.YawToward(st.ahead), st.cost+0.3*float64(i+rank)+0.3*s.away(r, at))
				m.at, m.focus = thing, s.focusOn(r, thing, st.edge)
				if stand := m.take; e.Side == "back" {
					m.take = func(t *try) (pose.Pose, bool) { t.grips = t.handle(thing, st.ahead.Mul(-1), 0.12); return stand(t) }
				}
				marks = append(marks, m)
			}
			if e.Side == "back" && st.ahead.Dot(s.nose(thing)) > 0.5 {
				marks = append(marks, s.wheeledOut(r, thing, st))
			}
		}
	}
	return marks
}

// wheeledOut returns the mark behind a thing that is first pushed a pace forward, as from a wall.
func (s *Stage) wheeledOut(r *Role, thing *measure.Item, behind side) mark {
	const pace = 1.1 // metres
	at := behind.edge.Add(behind.ahead.Mul(pace - r.Doing().Gap/100*r.Puppet.Stride))
	return mark{cost: behind.cost + 1, yaw: plan.YawToward(behind.ahead), at: thing, take: func(t *try) (pose.Pose, bool) {
		if !t.move(thing, thing.Body.Pose.Shift(flat(behind.ahead).Mul(pace))) {
			return pose.Pose{}, false
		}
		t.grips = t.handle(thing, behind.ahead.Mul(-1), 0.12)
		return t.stand(s.ground(at))
	}}
}

// backrests returns the marks of someone who leans their back on a thing or a wall.
func (s *Stage) backrests(r *Role) (marks []mark) {
	const step, behind, outside = 0.4, 0.2, 0.5 // metres: between marks; from the surface to the hips; where it is looked for from
	things := []*measure.Item{s.items[r.LeansOn]}
	if things[0] == nil {
		things = list.Keep(s.world.Near(s.scene.Bounds().Grow(step), nil), func(it *measure.Item) bool { return it.Wall != "" })
	}
	k := r.Puppet.Stride
	for _, thing := range things {
		for _, out := range thing.Rect.Sides() {
			middle := thing.Rect.Center
			if girth, ok := thing.Girth(thing.Box.Min.Z+0.6, thing.Box.Min.Z+1.2); ok && thing.Wall == "" {
				middle = girth.Center
			}
			for i := range 1 + 2*int(max(0, thing.Rect.Reach(out.Ortho())-step)/step) {
				line := middle.Add(out.Ortho().Mul(step * outward(i)))
				far, reach := thing.Rect.Reach(out)+outside, math.Inf(-1)
				for _, height := range []float64{0.7, 0.9, 1.1, 1.3} {
					from := s.ground(line).Add(flat(out).Mul(far)).Add(up(height * k))
					if hit, met := only(thing).Cast(from, from.Sub(flat(out).Mul(2*far))); met {
						reach = max(reach, far-hit.Distance+behind*k*min(1, height-0.2))
					}
				}
				if at := line.Add(out.Mul(reach)); reach > math.Inf(-1) {
					m := afoot(s.ground(at), plan.YawToward(out), 3*s.view(r, plan.YawToward(out))+0.03*float64(i)+s.away(r, at))
					stand := m.take
					m.on, m.take = thing, func(t *try) (pose.Pose, bool) { t.toward = flat(out).Mul(-1); return stand(t) }
					marks = append(marks, m)
				}
			}
		}
	}
	return marks
}

// outward counts 0, 1, −1, 2, −2 and so on.
func outward(i int) float64 { return float64((i + 1) / 2 * (2*(i%2) - 1)) }
