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
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/pattern"
)

// seats returns the marks of a sitter: on their own seat or any, as it stands or drawn up to their table.
func (s *Stage) seats(r *Role) (marks []mark) {
	const mostSeats, beside = 12, 0.6 // metres from its table
	hosts, tables := []*measure.Item{s.items[r.On]}, s.workplaces(r)
	tableOf := func(seat *measure.Item) *measure.Item {
		near := tables
		if len(near) == 0 {
			near = list.Keep(s.world.Near(seat.Box.Grow(beside), seat), func(it *measure.Item) bool { return it.Has(concept.SatAt | concept.SatRound | concept.WorkedAt) })
		}
		if near = list.Keep(near, func(it *measure.Item) bool { return it == s.items[r.At] || it.Rect.Gap(seat.Rect) < beside }); len(near) == 0 {
			return nil
		}
		return list.Cheapest(near, func(it *measure.Item) float64 {
			return it.Rect.Gap(plan.Rect{Center: seat.Rect.Center.Add(seat.Front.Mul(beside)), Right: it.Rect.Right})
		})
	}
	price := func(seat *measure.Item) float64 {
		cost := s.away(r, seat.Rect.Center) + float64(s.sitters[seat.ID])*(2-min(1.5, seat.Span())) + 0.6*r.chance(seat.Rect.Center.X, seat.Rect.Center.Y)
		if len(tables) > 0 && tableOf(seat) == nil || !seat.Has(concept.Seat) {
			cost += 3
		}
		if watched := s.items[r.Watched]; watched != nil {
			cost += 4 * (1 - seat.Front.Dot(watched.Rect.Center.Sub(seat.Rect.Center).Normalize()))
		}
		if len(tables) == 0 && !r.Object.Optional && !seat.Has(concept.Lounge) && (!r.Doing().Tabled() || tableOf(seat) == nil) { // With no work to do, the softest is taken.
			cost += 0.7
		}
		if r.Toward != nil {
			cost += plan.Flat(*r.Toward).Sub(seat.Rect.Center).Norm()
		}
		return cost
	}
	if hosts[0] == nil {
		hosts = list.SortedBy(s.all(func(it *measure.Item) bool {
			return it.Has(concept.Seat|concept.SatOn) && it.Upright() && !it.Fixed && float64(s.sitters[it.ID]+1)*shoulders < it.Span()+shoulders/2
		}), price)
	}
	for _, host := range hosts[:min(len(hosts), mostSeats)] {
		table := tableOf(host)
		own := s.perches(r, host, table)
		if table != nil && table == s.items[r.At] && drawable(r, host) && len(own) > 0 {
			own = append(own, s.drawnUp(r, host, table)...)
		}
		for _, m := range append(own, s.hollows(r, host)...) {
			m.cost += price(host)
			marks = append(marks, m)
		}
	}
	return marks
}

// drawable reports whether a sitter would move a seat: one that is made for that, or any small one if there is work to reach.
func drawable(r *Role, seat *measure.Item) bool {
	const small = 1.1 // metres
	return seat.Has(concept.DrawnUp) || r.Doing().At != nil && seat.Span() < small
}

// shoulders is the width, in metres, that a sitter takes.
const shoulders = 0.58

// rim is how far, in metres, below its top the inside of a thing starts.
const rim = 0.1

// sunk reports whether someone is to be down in a thing, as in a bath or a boat, and not on its edge.
func sunk(r *Role, host *measure.Item) bool {
	return r.Inside && host.ID == r.On && host.Has(concept.Container)
}

// hollows returns the marks of someone who sits on the bottom of a thing, with their legs along it.
func (s *Stage) hollows(r *Role, host *measure.Item) (marks []mark) {
	const step, places = 0.12, 5 // metres
	low := action.Named(r.Stance.Low)
	if low == nil || !sunk(r, host) {
		return nil
	}
	for _, ahead := range host.Rect.Sides() {
		for i := range places {
			at := plan.Lift(host.Rect.Center.Sub(ahead.Mul(0.3+step*outward(i))), host.Box.Max.Z)
			if at.Z = only(host).Below(at); at.Z < host.Box.Min.Z || at.Z > host.Box.Max.Z-rim || host.Rect.Reach(ahead) < host.Rect.Reach(ahead.Ortho()) {
				continue
			}
			cost := 0.05*float64(i) + s.view(r, plan.YawToward(ahead))/2 - 1
			marks = append(marks, mark{cost: cost, yaw: plan.YawToward(ahead), on: host, take: func(t *try) (pose.Pose, bool) {
				return t.Puppet.Stance(low, at, t.yaw, func(p r3.Vector) float64 { return max(at.Z, only(host).Below(p.Add(up(2*rim)))) }), true
			}})
		}
	}
	return marks
}

// A perch is a place on a seat, in the seat's own frame: a point of its surface and the way that the sitter faces.
type perch struct {
	at    r3.Vector
	ahead r2.Point
	cost  float64
}

// perchesOf returns the places on a thing that could be sat on.
func perchesOf(r *Role, host *measure.Item) (perches []perch) {
	const usual, leastArea, headroom, step, mostLevels = 0.45, 0.025, 0.6, 0.14, 4 // metres
	var named []*form.Surface                                                      // the seat of a vehicle
	if seat := measure.Levels(host, "seat"); !host.Has(concept.Seat) && !slices.Equal(seat, host.Form.Proper()) {
		named = seat
	}
	levels := 0
	for rank, level := range host.Form.Surfaces() {
		if sunk(r, host) && level.Height > host.Form.Box.Max.Z-rim || level.Shut || level.Area < leastArea || level.Headroom < headroom || !host.Upright() || levels >= mostLevels && !slices.Contains(named, level) {
			continue
		}
		levels++
		for _, ahead := range []r2.Point{{Y: -1}, {X: 1}, {X: -1}, {Y: 1}} {
			across, size := ahead.Ortho(), plan.Flat(host.Form.Box.Size())
			if sunk(r, host) && math.Abs(across.Dot(size)) > 1.5*math.Abs(ahead.Dot(size)) { // One faces along a boat.
				continue
			}
			width := math.Abs(across.Dot(level.Bounds.Size()))
			middle, wanted := level.Bounds.Center(), pattern.FromMiddle(r.Place, max(1, r.Company))*max(shoulders*r.Puppet.Scale, width/float64(r.Company+1))
			if r.Company <= 1 && width > 2*shoulders && host.Has(concept.Seat) {
				wanted = width / 5 // Nobody sits on the seam.
			}
			cost := 0.15*float64(rank) + math.Abs(level.Height-usual)
			if slices.Contains(named, level) {
				cost -= 3
			}
			if host.Has(concept.Seat) || slices.Contains(named, level) {
				cost += 1.5 * min(1, 1+ahead.Y)
			} else if sunk(r, host) {
				cost += middle.Norm() / 2
			} else if host.Has(concept.Berth) && ahead.Y != 0 {
				cost += 0.5 + ahead.Y
			}
			for off := -step * math.Floor(max(0, width-shoulders)/2/step); off <= max(0, width-shoulders)/2+1e-9; off += step {
				at := middle.Add(across.Mul(off))
				if _, ok := level.At(at); !ok && off == 0 {
					at = level.Middle
				}
				perches = append(perches, perch{plan.Lift(at, level.Height), ahead, cost + math.Abs(off-wanted)})
			}
		}
	}
	if sunk(r, host) {
		return perches
	}
	for _, ahead := range []r2.Point{{Y: -1}, {X: 1}, {X: -1}, {Y: 1}} { // A rock or a log has no level place.
		over := plan.Lift(host.Rect.Center, host.Box.Max.Z+step)
		over.Z = max(host.Box.Min.Z, only(host).Below(over))
		perches = append(perches, perch{host.Local(over), ahead, 2})
	}
	return perches
}

// perches returns the marks on a seat where it stands. One that is at a table is drawn out as far as the sitter needs.
func (s *Stage) perches(r *Role, host, table *measure.Item) (marks []mark) {
	for _, p := range perchesOf(r, host) {
		ahead := plan.Flat(host.Body.Pose.Rotation.Apply(flat(p.ahead))).Normalize()
		m := mark{cost: p.cost, yaw: plan.YawToward(ahead), on: host}
		m.cost += s.view(r, m.yaw)
		at := plan.Flat(host.Body.Pose.Apply(p.at))
		if host.Has(concept.SatAt|concept.SatRound) && ahead.Dot(host.Rect.Center.Sub(at)) > 0.3 { // the bench of a picnic table
			m.at, m.cost = host, m.cost-0.5
		} else if table != nil && table.Rect.Gap(plan.Rect{Center: at.Add(ahead.Mul(0.7)), Right: table.Rect.Right}) < 0.15 {
			m.at, m.focus = table, s.focusOn(r, table, at)
		} else if r.At != "" {
			m.cost += 2
		}
		if r.Doing().Shared && s.open() { // Their seats are better set face to face.
			m.cost += 9
		}
		for i, gap := range gapsFor(r, m.at != nil && m.at != host && drawable(r, host)) {
			m.take = func(t *try) (pose.Pose, bool) { return t.sit(p, gap) }
			m.cost += 0.2 * float64(i)
			marks = append(marks, m)
		}
	}
	return marks
}

// gapsFor returns the distances from the hips to a table's edge that are worth a try, or zero to leave a seat where it is.
func gapsFor(r *Role, drawn bool) []float64 {
	if !drawn {
		return []float64{0}
	}
	gap := cmp.Or(r.Doing().Gap/100, 0.26) * r.Puppet.Scale
	return []float64{gap, gap + 0.12, gap + 0.28, 0}
}

// drawnUp returns the marks on a seat that is first set before a table, at each place where that is used.
func (s *Stage) drawnUp(r *Role, host, table *measure.Item) (marks []mark) {
	p := list.Cheapest(perchesOf(r, host), func(p perch) float64 { return p.cost })
	for _, st := range s.sidesOf(r, table) {
		for i, gap := range gapsFor(r, true)[:3] {
			m := mark{cost: st.cost + 0.25 + 0.2*float64(i) + p.cost, yaw: plan.YawToward(st.ahead), on: host, at: table, focus: s.focusOn(r, table, st.edge)}
			m.take = func(t *try) (pose.Pose, bool) {
				turn := geom.Yaw(t.yaw - plan.YawToward(p.ahead))
				at := st.edge.Sub(st.ahead.Mul(gap + 0.05)).Sub(plan.Flat(turn.Apply(p.at)))
				for back := 0.0; back < 0.3; back += 0.07 {
					if t.move(host, geom.Pose{Position: plan.Lift(at.Sub(st.ahead.Mul(back)), host.Body.Pose.Position.Z), Rotation: turn}) {
						return t.sit(p, gap)
					}
				}
				return pose.Pose{}, false
			}
			marks = append(marks, m)
		}
	}
	return marks
}

// sit returns the pose on a perch: as far back as the thighs allow, with the feet down if they reach.
// With a gap, the seat is first moved so that the hips are that far from the table.
func (t *try) sit(p perch, gap float64) (pose.Pose, bool) {
	const behind, knee, seated, mostRecline = 0.13, 0.11, 0.088, 0.42 // metres from the hips to the back, the knee to the edge, and the seat to the hips; radians
	host, ahead, k := t.on, flat(plan.Front(t.yaw)), t.Puppet.Stride
	edge, ok := t.edgeOf(host.Body.Pose.Apply(p.at), ahead)
	if !ok {
		return pose.Pose{}, false
	}
	t.set = t.around(edge, 1.6*k)
	backAt := func(height float64) float64 {
		from := edge.Add(up(height * k)).Sub(ahead.Mul(knee))
		hit, _ := t.set.Cast(from, from.Sub(ahead))
		return knee + hit.Distance
	}
	depth := max(0.07, min(t.Puppet.Thigh()-knee*k, backAt(0.14)-behind*k, t.depthOf(edge, ahead)-0.7*behind*k))
	hip := edge.Sub(ahead.Mul(depth))
	hip.Z = max(edge.Z-0.1, only(host).Below(hip.Add(up(0.2)))) + seated*k
	recline := 0.0
	if room := backAt(0.42) - depth - behind*k; t.at == nil && room < 0.5 && t.Doing().Bend <= 0 {
		recline = max(0, min(mostRecline, math.Atan2(room, 0.42*k)))
	}
	if gap > 0 {
		shift := t.draw(hip, ahead, gap)
		hip = hip.Add(shift)
		t.set = t.around(hip, 1.6*k)
	}
	t.fetch(hip)
	body := t.Puppet.Stance(t.Stance, hip, t.yaw, func(r3.Vector) float64 { return 0 })
	body.Hips, body.Pelvis = hip, geom.AxisAngle(r3.Vector{X: 1}, -recline-0.1).Then(geom.Yaw(t.yaw))
	body.Bend, body.Nod = body.Bend+0.1, body.Nod+0.6*recline
	for _, side := range figure.Sides {
		foot := *t.Stance.Feet.Of(int(side))
		spot := hip.Add(ahead.Mul(t.Puppet.Thigh())).Add(geom.Yaw(t.yaw).Apply(pose.Way(side, foot.At).Mul(k / 100)))
		spot.Z = t.set.Below(plan.Lift(plan.Flat(spot), edge.Z-0.2*k))
		// From a low seat the feet go forward, and from a high one they hang.
		if drop := hip.Z - spot.Z - t.Puppet.Shank(); drop < 0 {
			spot = spot.Add(ahead.Mul(min(0.3*k, -1.3*drop)))
		} else if drop > 0.15*k {
			foot.At[2], foot.Heel, spot.Z = 1, 20, hip.Z-t.Puppet.Shank()-0.09*k
		} else {
			foot.Heel = 200 * max(0, drop-0.05*k)
		}
		body.Legs[side] = t.Puppet.Foot(side, &foot, spot, t.yaw)
	}
	return body, true
}

// edgeOf follows a seat from a point of it to its edge. It reports false if something rises in the way.
func (t *try) edgeOf(at, ahead r3.Vector) (r3.Vector, bool) {
	const step, rise, fall, slat, farthest = 0.02, 0.12, 0.09, 0.07, 1.3 // metres
	seat, edge := only(t.on), at
	for out := step; out < farthest && out < edge.Sub(at).Dot(ahead)+slat; out += step {
		next := at.Add(ahead.Mul(out))
		if _, met := seat.Cast(plan.Lift(plan.Flat(edge), at.Z+rise), next.Add(up(rise))); met {
			return edge, false
		}
		if next.Z = seat.Below(next.Add(up(rise))); next.Z > at.Z-fall {
			edge = next
		}
	}
	edge.Z = max(edge.Z, at.Z-fall/3)
	return edge, true
}

// depthOf returns how far a seat goes back from its edge.
func (t *try) depthOf(edge, ahead r3.Vector) float64 {
	back, _ := t.edgeOf(edge, ahead.Mul(-1))
	return plan.Flat(back.Sub(edge)).Norm()
}

// draw moves the seat until the hips are a gap from the table, or as near to that as it will go, and returns how far it went.
func (t *try) draw(hip, ahead r3.Vector, gap float64) r3.Vector {
	const step, farthest = 0.02, 1.0 // metres
	table := only(t.at)
	for out := -0.3; out < farthest; out += step {
		if table.Below(plan.Lift(plan.Flat(hip.Add(ahead.Mul(out))), hip.Z+0.6)) < hip.Z {
			continue
		}
		for _, share := range []float64{1, 0.7, 0.4} {
			if shift := ahead.Mul(share * (out - gap)); shift.Norm() > step && t.move(t.on, t.on.Body.Pose.Shift(shift)) {
				return shift
			}
		}
		break
	}
	return r3.Vector{}
}

// fetch brings the thing that the hands work on before a figure, and turns it that way, if there is room.
func (t *try) fetch(hip r3.Vector) {
	const largest, margin = 0.62, 0.05 // metres
	if t.focus == nil || t.at == nil || t.focus.Span() > largest || !t.focus.Upright() || t.Doing().Shared && (!t.open() || t.items[t.Partner] != nil) || !slices.Contains(t.focus.On, t.at) {
		return
	}
	ahead, was := plan.Front(t.yaw), t.focus.Body.Pose
	edge := t.at.Rect.Center.Sub(plan.Flat(hip)).Dot(ahead) - t.at.Rect.Reach(ahead)
	for _, more := range []float64{0, 0.07, 0.15} {
		at := plan.Flat(hip).Add(ahead.Mul(edge + margin + more + t.focus.Form.Box.Size().Y/2))
		if t.Doing().Shared {
			at = plan.Flat(hip).Add(ahead.Mul(edge + t.at.Rect.Reach(ahead)))
		}
		if t.move(t.focus, geom.Pose{Position: plan.Lift(at, was.Position.Z), Rotation: geom.Yaw(t.yaw + math.Pi)}) {
			return
		}
	}
}
