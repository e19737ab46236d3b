package pose

import (
	"cmp"
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/mesh/meshops"
)

// Degree is one in radians.
const Degree = math.Pi / 180

// Way returns a vector of the data in the frame of a figure at rest, in the data's own unit.
func Way(side figure.Side, v action.Vector) r3.Vector {
	return r3.Vector{X: side.Sign() * v[0], Y: -v[1], Z: v[2]}
}

// Stance returns the trunk and the legs of a stance, over a point of a floor and turned by a yaw, with
// the arms at ease. floor returns the height of what is under a foot.
func (p *Puppet) Stance(e *action.Entry, at r3.Vector, yaw float64, floor func(r3.Vector) float64) Pose {
	const standing = 88 // centimetres, the height of the hips in the data
	turn := geom.Yaw(yaw)
	hips := Way(figure.Right, e.Hips).Mul(p.Stride / 100)
	hips.Z = e.Hips[2] / standing * p.rest.Between(figure.Thigh).Z
	pose := Pose{
		Hips: at.Add(turn.Apply(hips)), Pelvis: geom.AxisAngle(axisY, e.Roll*Degree).Then(geom.AxisAngle(axisX, e.Pitch*Degree)).Then(turn),
		Bend: e.Bend * Degree, Twist: e.Twist * Degree, Tilt: e.Tilt * Degree, Nod: e.Nod * Degree, Glance: e.Glance * Degree,
	}
	for _, side := range figure.Sides {
		foot := e.Feet.Of(int(side))
		spot := at.Add(turn.Apply(Way(side, action.Vector{foot.At[0], foot.At[1]}).Mul(p.Stride / 100)))
		spot.Z = floor(spot) + foot.At[2]*p.Stride/100
		pose.Legs[side] = p.Foot(side, foot, spot, yaw)
	}
	if e.On == action.Ground || e.On == action.Board || e.On == action.Prop {
		p.Plant(&pose)
	}
	p.Gesture(&pose, action.Named(action.Stand).Hands)
	return pose
}

// Foot returns the leg whose sole is over a spot.
func (p *Puppet) Foot(side figure.Side, foot *action.Foot, spot r3.Vector, yaw float64) Limb {
	const sink = 0.003 // metres by which a sole is pressed flat
	q := geom.AxisAngle(axisY, side.Sign()*foot.Roll*Degree).Then(geom.AxisAngle(axisX, foot.Heel*Degree)).Then(geom.Yaw(yaw + side.Sign()*foot.Turn*Degree))
	l := Limb{Along: q.Front(), Down: q.Up().Mul(-1), Planted: foot.At[2] == 0}
	l.Pole = geom.Yaw(yaw).Apply(Way(side, cmp.Or(foot.Knee, action.Vector{0.15, 1, 0.2})))
	l.To = spot.Add(r3.Vector{Z: p.Ankle(side, l) - sink})
	return l
}

// Plant lowers the hips until each planted foot is within reach.
func (p *Puppet) Plant(pose *Pose) {
	leg := 0.997 * (p.length(figure.Thigh) + p.length(figure.Calf))
	for _, side := range figure.Sides {
		hip := pose.Hips.Add(pose.Pelvis.Apply(p.rest[side.Bone(figure.Thigh)].Sub(p.rest.Between(figure.Thigh))))
		if l := pose.Legs[side]; l.Planted {
			way := hip.Sub(l.To)
			pose.Hips.Z -= max(0, way.Z-math.Sqrt(max(0, leg*leg-way.X*way.X-way.Y*way.Y)))
		}
	}
}

// Frame returns the frame that the data measures from: the "head", or by default the shoulders.
func (p *Puppet) Frame(f *Frames, from string) geom.Pose {
	if from == "head" {
		return geom.Pose{Position: p.At(f, figure.Head), Rotation: f[figure.Head].Rotation}
	}
	return p.Shoulders(f)
}

// Hand returns the arm that puts a hand of the data at a point, with its directions turned by a rotation.
func Hand(side figure.Side, h *action.Hand, at r3.Vector, q geom.Rotation) Limb {
	l := Limb{
		To: at, Along: q.Apply(Way(side, h.Fingers)), Down: q.Apply(Way(side, cmp.Or(h.Palm, action.Vector{-1, 0, 0}))),
		Pole: q.Apply(Way(side, cmp.Or(h.Elbow, action.Vector{0.45, -0.6, -0.7}))),
	}
	for finger := range l.Curl {
		l.Curl[finger] = h.Curl * (0.85 + 0.06*float64(finger))
	}
	if h.Points {
		l.Curl[1] = 0
	}
	return l
}

// Gesture sets those of some hands that are measured from the figure's own body.
func (p *Puppet) Gesture(pose *Pose, hands action.Pair[action.Hand]) {
	const thighRadius = 0.085 // metres, with half of a hand
	f := p.Solve(pose)
	for _, side := range figure.Sides {
		switch h := hands.Of(int(side)); {
		case h == nil:
		case h.From == "thigh":
			thigh := side.Bone(figure.Thigh)
			q := f[thigh].Rotation
			at := figure.Lerp(p.At(f, thigh), p.At(f, thigh+1), h.On).Add(q.Front().Mul(thighRadius * p.Stride))
			pose.Arms[side] = Hand(side, h, at, f[figure.Chest].Rotation)
			pose.Arms[side].Along, pose.Arms[side].Down = p.At(f, thigh+1).Sub(p.At(f, thigh)), q.Front().Mul(-1)
		case h.From == "" || h.From == "head":
			frame := p.Frame(f, h.From)
			pose.Arms[side] = Hand(side, h, frame.Apply(Way(side, h.At).Mul(p.Scale/100)), frame.Rotation)
		}
	}
}

// Act adds the turn that an action gives the spine and the head.
func (pose *Pose) Act(e *action.Entry) {
	pose.Bend, pose.Twist, pose.Tilt = pose.Bend+e.Bend*Degree, pose.Twist+e.Twist*Degree, pose.Tilt+e.Tilt*Degree
	pose.Nod, pose.Glance = pose.Nod+e.Nod*Degree, pose.Glance+e.Glance*Degree
}

// Alone returns a stance and an action, which may be nil, at the origin with nothing around.
func (p *Puppet) Alone(stance, act *action.Entry) *Frames {
	pose := p.Stance(stance, r3.Vector{}, 0, func(r3.Vector) float64 { return 0 })
	if act != nil {
		pose.Act(act)
	}
	if p.Gesture(&pose, stance.Hands); act != nil {
		p.Gesture(&pose, act.Hands)
	}
	return p.Solve(&pose)
}

// AtEase returns the mesh of a rig that stands at ease, with its origin at its bottom centre.
func AtEase(rig *geom.Rig) *geom.Mesh {
	p := New(rig)
	mesh, _ := p.Press(p.Alone(action.Named(action.Stand), nil), Set{Ground: func(r2.Point) float64 { return 0 }})
	return meshops.Stand(mesh, meshops.Even(1))
}
