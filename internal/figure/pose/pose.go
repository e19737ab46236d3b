package pose

import (
	"cmp"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
)

// A Pose is a whole figure in the world. Its angles are radians.
type Pose struct {
	Hips   r3.Vector // midway between the hip joints
	Pelvis geom.Rotation
	// Bend is forward, Twist and Glance to the left, Tilt to the left, and Nod down.
	Bend, Twist, Tilt, Nod, Glance float64
	Legs, Arms                     [2]Limb
}

// A Limb is where a hand or a foot is to be. One that is out of reach is pointed at.
type Limb struct {
	To   r3.Vector // the ankle, or the middle of the hand
	Pole r3.Vector // where the knee or the elbow points
	// Along is the way of the toes or the fingers, and Down that of the sole or the palm. A hand with no Along goes on from its forearm.
	Along, Down r3.Vector
	// Curl runs from 0 for a straight finger to 1 for a fist.
	Curl [figure.Fingers]float64
	// Planted is set for a foot on the floor, whose toes lie flat.
	Planted bool
}

// Frames take each bone from where it is at rest to where a pose has it.
type Frames [figure.Bones]geom.Pose

var axisX, axisY, axisZ = r3.Vector{X: 1}, r3.Vector{Y: 1}, r3.Vector{Z: 1}

// square returns the direction of v's part that is square to the unit vector n.
func square(v, n r3.Vector) r3.Vector {
	if rest := v.Sub(n.Mul(v.Dot(n))); rest.Norm2() > 1e-12 {
		return rest.Normalize()
	}
	return n.Ortho()
}

// twist returns the angle about the unit vector axis from a to b.
func twist(axis, a, b r3.Vector) float64 {
	a, b = square(a, axis), square(b, axis)
	return math.Atan2(a.Cross(b).Dot(axis), a.Dot(b))
}

// Match returns the rotation that takes one direction to another exactly, and a second as near to another as that allows.
func Match(from, fromSide, to, toSide r3.Vector) geom.Rotation {
	q := geom.Align(from, to)
	return q.Then(geom.AxisAngle(to, twist(to.Normalize(), q.Apply(fromSide), toSide)))
}

// toward returns a share of the shortest turn from one direction to another.
func toward(from, to r3.Vector, share float64) geom.Rotation {
	return geom.AxisAngle(cmp.Or(from.Cross(to), axisX), share*from.Angle(to).Radians())
}

// joint returns where a bone starts, once its parent has its frame.
func (p *Puppet) joint(f *Frames, bone int) r3.Vector {
	return f[figure.Parent(bone)].Apply(p.rest[bone])
}

// set gives a bone its rotation in the world.
func (p *Puppet) set(f *Frames, bone int, q geom.Rotation) {
	f[bone] = geom.Pose{Position: p.joint(f, bone).Sub(q.Apply(p.rest[bone])), Rotation: q}
}

// flex gives a bone a rotation from its parent's.
func (p *Puppet) flex(f *Frames, bone int, q geom.Rotation) {
	p.set(f, bone, q.Then(f[figure.Parent(bone)].Rotation))
}

// Solve returns the frames of a pose.
func (p *Puppet) Solve(pose *Pose) *Frames {
	f := &Frames{}
	p.trunk(f, pose)
	for _, side := range figure.Sides {
		p.leg(f, side, pose.Legs[side])
		p.arm(f, side, pose.Arms[side])
		p.fingers(f, side, pose.Arms[side])
	}
	return f
}

// At returns where a bone starts.
func (p *Puppet) At(f *Frames, bone int) r3.Vector { return f[bone].Apply(p.rest[bone]) }

// Palm returns the middle of a hand.
func (p *Puppet) Palm(f *Frames, side figure.Side) r3.Vector {
	return f[side.Bone(figure.Hand)].Apply(p.hands[side].middle)
}

// Shoulders returns the frame of the chest, with its origin between the shoulders.
func (p *Puppet) Shoulders(f *Frames) geom.Pose {
	return geom.Pose{Position: f[figure.Chest].Apply(p.rest.Between(figure.Arm)), Rotation: f[figure.Chest].Rotation}
}

func (p *Puppet) trunk(f *Frames, pose *Pose) {
	const neckShare = 0.4
	f[figure.Pelvis] = geom.Pose{Position: pose.Hips.Sub(pose.Pelvis.Apply(p.rest.Between(figure.Thigh))), Rotation: pose.Pelvis}
	each := geom.Yaw(pose.Twist / 3).Then(geom.AxisAngle(axisY, pose.Tilt/3)).Then(geom.AxisAngle(axisX, pose.Bend/3))
	for bone := figure.Loins; bone <= figure.Chest; bone++ {
		p.flex(f, bone, each)
	}
	for i, share := range [2]float64{neckShare, 1 - neckShare} {
		p.flex(f, figure.Neck+i, geom.AxisAngle(axisX, share*pose.Nod).Then(geom.Yaw(share*pose.Glance)))
	}
}

// span bends two bones, from the first, so that the third starts at a point. restPole is where their joint points at rest.
func (p *Puppet) span(f *Frames, first int, to, pole, restPole r3.Vector) {
	upper, lower := p.rest[first+1].Sub(p.rest[first]), p.rest[first+2].Sub(p.rest[first+1])
	a, b, way := upper.Norm(), lower.Norm(), to.Sub(p.joint(f, first))
	reach, n := max(0.25*(a+b), min(way.Norm(), 0.999*(a+b))), cmp.Or(way.Normalize(), axisZ)
	along := (a*a - b*b + reach*reach) / (2 * reach)
	pole = square(pole, n)
	middle := n.Mul(along).Add(pole.Mul(math.Sqrt(max(0, a*a-along*along))))
	hinge, restHinge := pole.Cross(n), restPole.Cross(upper.Add(lower))
	p.set(f, first, Match(upper, restHinge, middle, hinge))
	p.set(f, first+1, Match(lower, restHinge, n.Mul(reach).Sub(middle), hinge))
}

// footTurn returns the rotation of a foot.
func (p *Puppet) footTurn(side figure.Side, l Limb) geom.Rotation {
	ahead := square(p.rest[side.Bone(figure.Toes)].Sub(p.rest[side.Bone(figure.Foot)]), axisZ)
	return Match(ahead, axisZ.Mul(-1), l.Along, l.Down)
}

func (p *Puppet) leg(f *Frames, side figure.Side, l Limb) {
	p.span(f, side.Bone(figure.Thigh), l.To, l.Pole, axisY.Mul(-1))
	p.set(f, side.Bone(figure.Foot), p.footTurn(side, l))
	if l.Planted && l.Along.Z < 0 && l.Down.Z < 0 {
		l.Along, l.Down = square(l.Along, axisZ), axisZ.Mul(-1)
	}
	p.set(f, side.Bone(figure.Toes), p.footTurn(side, l))
}

// Ankle returns how high a foot's ankle is when it stands on the floor as a limb turns it.
func (p *Puppet) Ankle(side figure.Side, l Limb) (height float64) {
	q, ball := p.footTurn(side, l), p.rest[side.Bone(figure.Toes)].Sub(p.rest[side.Bone(figure.Foot)])
	if l.Planted && l.Along.Z < 0 && l.Down.Z < 0 {
		return p.rest[side.Bone(figure.Toes)].Z - q.Apply(ball).Z
	}
	for _, at := range p.soles[side] {
		height = max(height, -q.Apply(at).Z)
	}
	return height
}

func (p *Puppet) arm(f *Frames, side figure.Side, l Limb) {
	const shrug, mostFlex, bentAtRest = 0.16, 1.1, 0.3 // the share of the arm's turn that the collarbone takes; radians
	arm, hand, h := side.Bone(figure.Arm), side.Bone(figure.Hand), p.hands[side]
	upper, lower := p.rest[arm+1].Sub(p.rest[arm]), p.rest[hand].Sub(p.rest[arm+1])
	p.flex(f, arm-1, toward(upper, f[figure.Chest].Inverse().Apply(l.To).Sub(p.rest[arm]), shrug*0.7))
	restPole := axisY
	if upper.Angle(lower).Radians() > bentAtRest {
		restPole = upper.Normalize().Sub(lower.Normalize())
	}
	along := cmp.Or(l.Along, l.To.Sub(p.joint(f, arm))).Normalize()
	var forearm r3.Vector
	for range 3 { // The wrist depends on how the hand lies, and that on the forearm.
		p.span(f, arm, l.To.Sub(along.Mul(h.middle.Distance(p.rest[hand]))), l.Pole, restPole)
		forearm = f[arm+1].Rotation.Apply(lower).Normalize()
		wanted := cmp.Or(l.Along, forearm)
		along = toward(forearm, wanted, min(1, mostFlex/forearm.Angle(wanted).Radians())).Apply(forearm)
	}
	q := Match(h.along, h.palm, along, l.Down)
	thumb := h.along.Cross(h.palm)
	turned := twist(forearm, f[arm+1].Rotation.Apply(thumb), q.Apply(thumb))
	p.set(f, arm+1, f[arm+1].Rotation.Then(geom.AxisAngle(forearm, turned/2)))
	p.set(f, hand, q)
}

func (p *Puppet) fingers(f *Frames, side figure.Side, l Limb) {
	for finger, curl := range l.Curl {
		p.finger(f, side, finger, curl)
	}
}

func (p *Puppet) finger(f *Frames, side figure.Side, finger int, curl float64) {
	const together = 0.65 // the share of their spread that the fingers give up
	h, first := p.hands[side], side.Finger(finger, 0)
	knuckles, way := h.along.Cross(h.palm), p.ends[first].Sub(p.rest[first])
	angles := [figure.Phalanges]float64{1.15*curl - 0.2, 1.5*curl - 0.15, curl}
	q := geom.AxisAngle(h.palm, together*twist(h.palm, way, h.along))
	if finger == 0 {
		q, angles = toward(way, h.along.Add(h.palm.Mul(0.6*curl)), 0.35), [figure.Phalanges]float64{0, 0.3 * curl, 0.5 * curl}
	}
	for phalanx, angle := range angles {
		p.flex(f, first+phalanx, q.Then(geom.AxisAngle(knuckles, angle)))
		q = geom.Rotation{}
	}
}

// A blend is the motion of a vertex that follows several bones, as a dual quaternion, which keeps the volume of a bent joint.
type blend struct{ real, dual geom.Rotation }

func (f *Frames) blends() (all [figure.Bones]blend) {
	for bone, frame := range f {
		q, t := frame.Rotation.Normalize(), frame.Position.Mul(0.5)
		v := r3.Vector{X: q.X, Y: q.Y, Z: q.Z}
		d := t.Mul(q.W).Add(t.Cross(v))
		all[bone] = blend{q, geom.Rotation{X: d.X, Y: d.Y, Z: d.Z, W: -t.Dot(v)}}
	}
	return all
}

// follow returns the motion of a vertex with a binding.
func (f *Frames) follow(all *[figure.Bones]blend, b geom.Binding) geom.Pose {
	if b.Weights[1] == 0 {
		return f[b.Joints[0]]
	}
	add := func(to *geom.Rotation, q geom.Rotation, w float64) {
		to.X, to.Y, to.Z, to.W = to.X+w*q.X, to.Y+w*q.Y, to.Z+w*q.Z, to.W+w*q.W
	}
	var sum blend
	first := all[b.Joints[0]].real
	for k := 0; k < len(b.Joints) && b.Weights[k] > 0; k++ {
		o := &all[b.Joints[k]]
		w := math.Copysign(float64(b.Weights[k]), first.X*o.real.X+first.Y*o.real.Y+first.Z*o.real.Z+first.W*o.real.W)
		add(&sum.real, o.real, w)
		add(&sum.dual, o.dual, w)
	}
	r, d := r3.Vector{X: sum.real.X, Y: sum.real.Y, Z: sum.real.Z}, r3.Vector{X: sum.dual.X, Y: sum.dual.Y, Z: sum.dual.Z}
	shift := d.Mul(sum.real.W).Sub(r.Mul(sum.dual.W)).Add(r.Cross(d)).Mul(2 / (r.Norm2() + sum.real.W*sum.real.W))
	return geom.Pose{Position: shift, Rotation: sum.real.Normalize()}
}
