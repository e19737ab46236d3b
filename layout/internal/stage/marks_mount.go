package stage

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
)

// nose returns the way that a thing goes. One that was modelled side on goes along its length: toward
// the end that is broader high up, where handlebars are, or for an animal higher.
func (s *Stage) nose(it *measure.Item) r2.Point {
	const sideOn = 1.4 // times as wide as it is deep
	if it.Rect.Half.X < sideOn*it.Rect.Half.Y || !it.Has(concept.Sideways|concept.Animal|concept.Profile) {
		return it.Front
	}
	way, best := it.Rect.Right, math.Inf(-1)
	for _, p := range s.points(it) {
		local := it.Rect.Local(plan.Flat(p))
		score := p.Z
		if !it.Has(concept.Animal) {
			score = math.Abs(local.Y)
		}
		if p.Z > it.Box.Min.Z+0.65*it.Box.Size().Z && score > best {
			way, best = it.Rect.Right.Mul(math.Copysign(1, local.X)), score
		}
	}
	return way
}

// handle returns where two hands hold a thing by the high part of one end, given the share of its length that counts as that end.
func (t *try) handle(it *measure.Item, end r2.Point, share float64) *[2]r3.Vector {
	const band, highest, widest = 0.3, 1.25, 0.27 // of its height; metres
	right := plan.Front(t.yaw).Ortho().Mul(-1)
	var ends []r3.Vector
	top := math.Inf(-1)
	for _, p := range t.points(it) {
		if plan.Flat(p).Sub(it.Rect.Center).Dot(end) > (1-2*share)*it.Rect.Reach(end) && p.Z < it.Box.Min.Z+highest {
			ends, top = append(ends, p), max(top, p.Z)
		}
	}
	var grip r3.Vector
	half, best := 0.0, math.Inf(-1)
	for _, p := range ends {
		out := math.Abs(plan.Flat(p).Sub(it.Rect.Center).Dot(right))
		if score := min(out, 1.3*widest) + 0.5*p.Z; p.Z > top-band*it.Box.Size().Z && score > best {
			grip, half, best = p, out, score
		}
	}
	if len(ends) == 0 {
		return nil
	}
	middle := plan.Lift(it.Rect.Center.Add(end.Mul(plan.Flat(grip).Sub(it.Rect.Center).Dot(end))), grip.Z)
	var grips [2]r3.Vector
	for _, side := range figure.Sides {
		grips[side] = middle.Sub(flat(right).Mul(side.Sign() * max(0.08, min(widest, half-0.05))))
		grips[side].Z = max(grip.Z, only(it).Below(grips[side].Add(up(0.08))))
	}
	return &grips
}

// saddles returns the marks of a rider: astride the hollow of an animal's back, or the highest seat of a machine.
func (s *Stage) saddles(r *Role) (marks []mark) {
	const samples, seated = 12, 0.085 // metres from the saddle to the hips
	mount := s.items[r.On]
	if mount == nil {
		return nil
	}
	nose, stretch, k := s.nose(mount), r.Stance.Saddle, r.Puppet.Stride
	length := 2 * mount.Rect.Reach(nose)
	for i := range samples {
		share := stretch[0] + (stretch[1]-stretch[0])*float64(i)/(samples-1)
		at := plan.Lift(mount.Rect.Center.Add(nose.Mul((share-0.5)*length-0.4*k*float64(r.Place))), mount.Box.Max.Z+seated)
		if at.Z = only(mount).Below(at); at.Z < mount.Box.Min.Z+0.3*mount.Box.Size().Z {
			continue
		}
		cost := -at.Z + 0.1*share
		if mount.Has(concept.Animal) {
			cost = at.Z + math.Abs(share-(stretch[0]+stretch[1])/2)
		}
		marks = append(marks, mark{cost: cost, yaw: plan.YawToward(nose), on: mount, take: func(t *try) (pose.Pose, bool) {
			if t.Stance.Hands.Of(0).From == "thing" {
				t.grips = t.handle(mount, nose, 0.48)
			}
			return t.bestride(at.Add(up(seated * k))), true
		}})
	}
	return marks
}

// bestride returns the pose with the hips at a point, and a leg down each side of the mount.
func (t *try) bestride(hip r3.Vector) pose.Pose {
	const apart, crank = 0.1, 0.17 // metres: of the calf from the flank; and between the pedals' heights
	k, turn := t.Puppet.Stride, geom.Yaw(t.yaw)
	body := t.Puppet.Stance(t.Stance, hip, t.yaw, func(r3.Vector) float64 { return 0 })
	for _, side := range figure.Sides {
		foot, out := t.Stance.Feet.Of(int(side)), turn.Apply(r3.Vector{X: side.Sign()})
		spot := hip.Add(turn.Apply(pose.Way(side, foot.At).Mul(k / 100)))
		spot.Z = max(hip.Z-0.76*k, t.on.Box.Min.Z+0.14)
		if t.Stance.Feet.Both == nil && side == figure.Left {
			spot.Z += crank * k
		}
		for _, down := range []float64{0.3, 0.45, 0.6} { // round a broad back
			from := hip.Sub(up(down * k)).Add(out).Add(turn.Front().Mul(0.15 * k))
			if hit, met := only(t.on).Cast(from, from.Sub(out)); met {
				spot = spot.Add(out.Mul(max(0, 1-hit.Distance+apart*k-spot.Sub(hip).Dot(out))))
			}
		}
		spot.Z += 0.3 * max(0, spot.Sub(hip).Dot(out)-0.2*k)
		body.Legs[side] = t.Puppet.Foot(side, foot, spot, t.yaw)
	}
	return body
}

// boards returns the marks of someone who stands on a board: side on, or facing along it.
func (s *Stage) boards(r *Role) (marks []mark) {
	board := s.items[r.On]
	if board == nil {
		return nil
	}
	top := plan.Lift(board.Rect.Center, board.Box.Max.Z+0.1)
	if top.Z = only(board).Below(top); top.Z < board.Box.Min.Z { // between two skis
		top.Z = board.Box.Min.Z + board.Box.Size().Z/2
	}
	for _, ahead := range board.Rect.Sides() {
		m := afoot(top, plan.YawToward(ahead), s.view(r, plan.YawToward(ahead))+5*board.Rect.Reach(ahead))
		if r.Stance.Side == "along" {
			m.cost = 1 - ahead.Dot(s.nose(board))
		}
		stand := m.take
		m.on, m.take = board, func(t *try) (pose.Pose, bool) {
			if t.Stance.Hands.Of(0).From == "thing" {
				t.grips = t.handle(board, ahead, 0.3)
			}
			return stand(t)
		}
		marks = append(marks, m)
	}
	return marks
}

// rungs returns the marks of someone with their feet on two rungs of a ladder, facing it.
func (s *Stage) rungs(r *Role) (marks []mark) {
	ladder := s.items[r.On]
	if ladder == nil {
		return nil
	}
	k := r.Puppet.Stride
	for _, out := range ladder.Rect.Sides() {
		treads, ahead := s.treads(ladder, out), flat(out).Mul(-1)
		for i := 0; i+1 < len(treads) && i < 3; i++ {
			cost := s.view(r, plan.YawToward(out.Mul(-1))) + math.Abs(treads[i].Z-ladder.Box.Min.Z-0.5) + 1 - out.Dot(ladder.Front)/2
			marks = append(marks, mark{cost: cost, yaw: plan.YawToward(out.Mul(-1)), on: ladder, take: func(t *try) (pose.Pose, bool) {
				rise := treads[i+1].Sub(treads[i])
				lean := max(0, rise.Dot(ahead)/rise.Z)
				hip := treads[i].Sub(ahead.Mul((0.42 - 0.7*lean) * k)).Add(up(0.8 * k))
				body := t.Puppet.Stance(t.Stance, hip, t.yaw, func(r3.Vector) float64 { return 0 })
				body.Pelvis = geom.AxisAngle(r3.Vector{X: 1}, 0.12+0.7*lean).Then(geom.Yaw(t.yaw))
				for _, side := range figure.Sides {
					foot := t.Stance.Feet.Of(int(side))
					spot := treads[i+int(side)].Sub(ahead.Mul(0.08 * k)).Add(geom.Yaw(t.yaw).Apply(pose.Way(side, foot.At).Mul(k / 100)))
					body.Legs[side] = t.Puppet.Foot(side, foot, spot, t.yaw)
				}
				return body, true
			}})
		}
	}
	return marks
}

// treads returns the outer top edges of the rungs that are seen on one side of a ladder, from the lowest.
func (s *Stage) treads(ladder *measure.Item, out r2.Point) (treads []r3.Vector) {
	const step, depth, apart = 0.01, 0.02, 0.15 // metres
	reach, solid := ladder.Rect.Reach(out)+depth, only(ladder)
	var last *r3.Vector
	for z := ladder.Box.Min.Z + apart/2; z < ladder.Box.Max.Z; z += step {
		from := plan.Lift(ladder.Rect.Center.Add(out.Mul(reach)), z)
		hit, met := solid.Cast(from, from.Sub(flat(out).Mul(2*reach)))
		at := from.Sub(flat(out).Mul(hit.Distance))
		if last != nil && (!met || last.Sub(at).Dot(flat(out)) > 3*depth) && (len(treads) == 0 || last.Z > treads[len(treads)-1].Z+apart) {
			tread := last.Sub(flat(out).Mul(depth / 2))
			tread.Z = max(last.Z, solid.Below(tread.Add(up(3*step))))
			treads = append(treads, tread)
		}
		if last = nil; met {
			last = &at
		}
	}
	return treads
}
