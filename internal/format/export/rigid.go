package export

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"
	"golang.org/x/sync/errgroup"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/convex"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scene"
)

const (
	gravity = 9.81 // m/s²
	// groundFriction is that of floors and of the land.
	groundFriction = concept.UsualFriction
)

// A link is a part of a prototype that is rigid. Its mesh and its joint are in the frame of the thing as that was made.
type link struct {
	// joint is nil for the first link, which is the thing's own body.
	joint  *geom.Joint
	parent int
	// at is where the joint is now, and pose where that and the joints before it put the link.
	at    float64
	pose  geom.Pose
	mesh  *geom.Mesh
	solid *convex.Solid
	// meets lists the earlier links that its mesh cuts, as those of a robot may, and that it must not collide with.
	meets []int
}

// An inertial is how one link of an instance weighs, in the link's frame.
type inertial struct {
	mass    float64
	center  r3.Vector
	moments r3.Vector // about the axes
	axes    geom.Rotation
	// hold is the friction of its joint, in N·m or N.
	hold float64
}

// A simulation is a scene as simulators need it.
type simulation struct {
	instances  []instance
	prototypes []*prototype
	ground     ground
}

// simulate gives each prototype its links and their collision parts, and each instance its weights.
func simulate(ctx context.Context, s *scene.Scene) (*simulation, error) {
	sim := &simulation{ground: groundOf(s)}
	sim.instances, sim.prototypes = gather(s)
	forms := make([]*form.Form, len(sim.instances))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	studied := map[*prototype]bool{}
	for i, in := range sim.instances {
		first := !studied[in.prototype]
		studied[in.prototype] = true
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if forms[i] = measure.FormOf(&in.Object); first {
				in.cover(len(forms[i].Joints()) > 0 || concept.For(in.Name).Has(concept.Container|concept.Shelving) || len(forms[i].Cavity()) > 0)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	bodies := sim.ground.bodies(s.Bounds())
	for i := range sim.instances {
		in := &sim.instances[i]
		in.weigh(forms[i])
		for _, l := range in.links {
			bodies = append(bodies, convex.Body{Solid: l.solid, Pose: l.pose.Then(in.Pose), Owner: i + 1, Still: in.Fixed && l.joint == nil})
		}
	}
	convex.Separate(bodies)
	return sim, ctx.Err()
}

// cover finds the links of a prototype, and their convex parts. A hollow thing may have more.
func (p *prototype) cover(hollow bool) {
	made, now := p.mesh.AsMade(), p.mesh.Joints()
	p.links = []link{{mesh: made.Link("")}}
	for i, j := range made.Joints() {
		l := link{joint: j, at: now[i].At, mesh: made.Link(j.Name)}
		if j.Parent != nil {
			l.parent = slices.IndexFunc(p.links, func(l link) bool { return l.joint != nil && l.joint.Name == j.Parent.Name })
		}
		l.pose = j.Motion(l.at).Then(p.links[l.parent].pose)
		p.links = append(p.links, l)
	}
	for i, l := range p.links {
		p.links[i].solid = convex.Cover(l.mesh, hollow)
	}
	for i := range p.links {
		p.clear(i)
	}
}

// clear cuts the parts of a prototype until one of its joints runs through its range wherever its mesh does.
func (p *prototype) clear(moving int) {
	const steps = 12
	j := p.links[moving].joint
	for step := 0; j != nil && step <= steps+1; step++ {
		to := p.links[moving].at
		if step > 0 {
			to = j.Opened(float64(step-1) / steps)
		}
		move := p.links[moving].pose.Inverse().Then(j.Motion(to)).Then(p.links[p.links[moving].parent].pose)
		for a, l := range p.links {
			for b, other := range p.links {
				if !l.joint.Under(j.Name) || other.joint.Under(j.Name) {
					continue
				}
				pair := []convex.Body{{Solid: l.solid, Pose: l.pose.Then(move), Owner: 1, Exact: true}, {Solid: other.solid, Pose: other.pose, Owner: 2}}
				if !physics.Overlaps(pair[0].Mesh(), pair[1].Mesh()) {
					convex.Separate(pair)
				} else if later := &p.links[max(a, b)]; step == 0 && !slices.Contains(later.meets, min(a, b)) {
					later.meets = append(later.meets, min(a, b))
				}
			}
		}
	}
}

// weigh takes the weights and the friction that the solver gave an instance.
func (in *instance) weigh(f *form.Form) {
	in.friction, in.rolls = f.Friction, rolls(f, in.Rotation)
	for _, l := range in.links {
		name := ""
		if l.joint != nil {
			name = l.joint.Name
		}
		body, back := f.Weights.Links[name], l.pose.Inverse()
		moments, axes := principal(body.Inertia)
		in.inertials = append(in.inertials, inertial{mass: body.Mass, center: back.Apply(body.Center), moments: moments, axes: axes.Then(back.Rotation)})
	}
	for i, l := range in.links[1:] {
		in.inertials[i+1].hold = in.hold(l.joint)
	}
}

// rolls reports whether a form that is turned some way rests on so little that it could roll.
func rolls(f *form.Form, turn geom.Rotation) bool {
	const narrow = 0.25 // of the height of its centre
	body := physics.Body{Shape: f.Shape, Pose: geom.Pose{Rotation: turn}}
	body = body.Shift(r3.Vector{Z: body.Reach(r3.Vector{Z: -1}) + physics.Skin})
	var feet []r2.Point
	for _, c := range physics.Contacts(body, physics.Ground(), 2*physics.Skin) {
		feet = append(feet, plan.Flat(c.Point))
	}
	outline, center := plan.HullOf(feet), body.Center()
	return slices.ContainsFunc([]r2.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}, func(side r2.Point) bool {
		return outline.Distance(plan.Flat(center).Add(side.Mul(narrow*min(center.Z, f.Box.Size().X, f.Box.Size().Y)))) > 0
	})
}

// hold returns the friction of a joint. A lid or an arm stays where it is put, as a stay or a brake makes the real one do.
func (in *instance) hold(j *geom.Joint) (friction float64) {
	const slight, firm = 0.05, 1.5 // of the load, were that all against it
	share := slight
	if tilted := math.Hypot(j.Axis.X, j.Axis.Y); j.Slides {
		share = 2*slight + firm*math.Abs(j.Axis.Z)
	} else if j.Parent != nil {
		share = firm
	} else if !j.Endless {
		share += firm * tilted
	}
	for i, l := range in.links {
		if arm := in.inertials[i].center.Sub(j.Origin).Cross(j.Axis).Norm(); l.joint.Under(j.Name) {
			if j.Slides {
				arm = 1
			}
			friction += share * in.inertials[i].mass * gravity * arm
		}
	}
	return friction
}

// damping returns that of a joint, which adds to its friction as much again at one radian or metre a second.
func (m inertial) damping() float64 { return m.hold }

// tensor returns the inertia in the link's own axes: xx, yy, zz, xy, xz and yz.
func (m inertial) tensor() (t [6]float64) {
	for i, axis := range [3]r3.Vector{{X: 1}, {Y: 1}, {Z: 1}} {
		a, k := m.axes.Apply(axis), [3]float64{m.moments.X, m.moments.Y, m.moments.Z}[i]
		t = [6]float64{t[0] + k*a.X*a.X, t[1] + k*a.Y*a.Y, t[2] + k*a.Z*a.Z, t[3] + k*a.X*a.Y, t[4] + k*a.X*a.Z, t[5] + k*a.Y*a.Z}
	}
	return t
}
