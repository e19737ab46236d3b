package stage

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scene"
)

// mostStrain is the overlap, in metres, past which a pose is not worth a mesh.
const mostStrain = 0.022

// How dear each way of easing a pose is. At 0.01, moving 10 cm is as bad as lying 1 cm deep in a thing.
const supple, firm, stiff = 0.002, 0.01, 0.1

// weight draws a body down until flesh bears it.
const weight = 0.012

func hips(p *pose.Pose) *r3.Vector { return &p.Hips }

// settle adds the action to the trunk, and eases that and the legs out of the set. It reports whether they are clear enough.
func (t *try) settle(p *pose.Pose) bool {
	const mostGlance = 1.0 // radians
	if t.set = t.around(p.Hips, 1.6*t.Puppet.Stride); t.Action != nil {
		p.Act(t.Action)
	}
	toward := t.Toward
	if watched := t.items[t.Watched]; watched != nil {
		toward = new(watched.Box.Center())
	}
	if toward != nil && (t.Doing().Partner || t.Action == nil || t.Watched != "") {
		p.Glance += max(-mostGlance, min(mostGlance, math.Remainder(plan.YawToward(plan.Flat(toward.Sub(p.Hips)))-t.yaw, 2*math.Pi)))
	} else if t.Doing().Grip == "" {
		p.Glance += 0.4 * (t.chance(1) - 0.5)
	}
	return t.ease(p)
}

// ease fits the trunk, and then each leg.
func (t *try) ease(p *pose.Pose) bool {
	const lever = 0.5 // metres from the hips to the shoulders
	ahead := flat(plan.Front(t.yaw))
	aside := ahead.Cross(up(1))
	pitch := pose.Knob{Turn: func(p *pose.Pose, by float64) { p.Pelvis = p.Pelvis.Then(geom.AxisAngle(aside, -by/lever)) }, Stiffness: firm, Most: 0.25}
	bend := pose.Knob{Turn: func(p *pose.Pose, by float64) { p.Bend += by / lever }, Stiffness: firm, Most: 0.3}
	nod := pose.Knob{Turn: func(p *pose.Pose, by float64) { p.Nod += 3 * by / lever }, Stiffness: firm, Most: 0.12}
	rise, slide := pose.Shift(hips, up(1), 0, 0.15), pose.Shift(hips, ahead, firm, 0.2)
	var knobs []pose.Knob
	switch rise.Pull = weight; t.Stance.On {
	case action.Seat, action.Mount:
		knobs = []pose.Knob{rise, slide, pitch, pose.Shift(hips, aside, stiff, 0.08)}
	case action.Berth:
		pitch.Pull, nod.Pull = weight/4, weight/10
		knobs = []pose.Knob{rise, pitch, bend, nod, slide}
	case action.Prop:
		pitch.Pull, pitch.Most = weight, 0.15
		knobs = []pose.Knob{pitch, slide, nod}
	default:
		if knobs = []pose.Knob{pose.Shift(hips, ahead, stiff, 0.08), bend}; t.Stance.Hips[2] < 30 {
			knobs = append(knobs, rise)
		} else if t.Stance.Hips[2] < 60 {
			knobs = append(knobs, pose.Shift(hips, up(1), firm, 0.08))
		}
	}
	if t.Puppet.Fit(p, t.set, pose.Trunk, knobs...) > 2*mostStrain {
		return false
	}
	frames := t.Puppet.Solve(p)
	for _, side := range figure.Sides {
		leg := func(p *pose.Pose) *pose.Limb { return &p.Legs[side] }
		ankle, lift := func(p *pose.Pose) *r3.Vector { return &p.Legs[side].To }, supple
		if p.Legs[side].Planted {
			lift = 5 * stiff
		}
		t.Puppet.Fit(p, t.set, pose.Leg(side), pose.Shift(ankle, ahead, supple, 0.35), pose.Shift(ankle, aside, supple, 0.25), pose.Shift(ankle, up(1), lift, 0.3),
			pose.Swivel(leg, t.Puppet.At(frames, side.Bone(figure.Thigh)), supple))
	}
	return t.Puppet.Strain(t.Puppet.Solve(p), t.set, pose.Armless) < mostStrain
}

// finish poses the arms, makes the mesh, and adds the figure and its props to the scene if all is sound.
func (t *try) finish(p pose.Pose) bool {
	const rounds = 4
	for range rounds {
		acting := p
		props, set, ok := t.perform(&acting)
		if !ok {
			return false
		}
		frames := t.Puppet.Solve(&acting)
		mesh, depth := t.Puppet.Press(frames, set)
		if depth > pose.MostPressed {
			if t.slack += palm / 2; !t.ease(&p) {
				return false
			}
			continue
		}
		t.tether(mesh, frames)
		o := t.Figure
		o.Instance, o.Pressed = standing(mesh, t.yaw), math.Round(1e4*depth)/1e4
		it := t.item(o)
		footing := t.world.Footing(it)
		if !footing.Clear() || t.world.Outside(it) > physics.Slop {
			return false
		}
		if !t.borne(it, footing) {
			t.sink(&p, it)
			continue
		}
		if len(footing.On) > 0 && !it.Grounded() && t.world.Upsets(it, footing) {
			return false
		}
		t.commit(o, it, footing.On...)
		if t.on != nil {
			t.sitters[t.on.ID]++
		}
		for _, prop := range props {
			t.fasten(prop, it)
		}
		return true
	}
	return false
}

// sink brings a pose, whose mesh does not touch what it is on, so near that it presses on that.
func (t *try) sink(p *pose.Pose, it *measure.Item) {
	const press, farthest = 0.004, 0.08 // metres
	fall := min(farthest, t.world.Fall(it))
	if t.on != nil {
		gap, _ := physics.Sweep(it.Body, t.on.Body, t.toward, farthest)
		p.Hips = p.Hips.Add(t.toward.Mul(gap + press))
		if t.Stance.On == action.Seat || t.Stance.On == action.Prop && it.Grounded() {
			return
		}
	}
	if t.on == nil || t.Stance.On == action.Prop {
		p.Hips.Z -= fall + press/2
	}
	for side := range p.Legs {
		p.Legs[side].To.Z -= fall + press/2
	}
}

// borne reports whether the figure touches what it is meant to be on.
func (t *try) borne(it *measure.Item, footing measure.Footing) bool {
	held := it.Grounded() || len(footing.On) > 0
	switch {
	case t.on == nil:
		return held
	case t.Stance.On == action.Prop:
		return held && measure.Touches(it, t.on)
	}
	return slices.ContainsFunc(footing.On, func(below *measure.Item) bool {
		return below == t.on || t.Stance.On == action.Berth && t.on.Carries(below)
	})
}

// standing returns a mesh of the world as an instance with a heading, whose origin is at its bottom centre.
func standing(mesh *geom.Mesh, yaw float64) geom.Instance {
	whole := meshops.Even(1)
	box := geom.Instance{Mesh: mesh, Scale: whole, Pose: geom.Pose{Rotation: geom.Yaw(-yaw)}}.Bounds()
	at := geom.Pose{Position: geom.Yaw(yaw).Apply(plan.Lift(plan.Flat(box.Center()), box.Min.Z)), Rotation: geom.Yaw(yaw)}
	return geom.Instance{Mesh: mesh.Transformed(whole, at.Inverse()), Pose: at, Scale: whole}
}

// fasten adds a prop to the scene, once it is brought to touch its holder.
func (t *try) fasten(prop *held, holder *measure.Item) {
	const widest = 0.25 // metres
	if gap, away := physics.Distance(prop.Body, holder.Body, widest); gap > physics.Slop/2 && gap < widest {
		was := prop.Body.Pose
		if prop.Pose(was.Shift(away.Mul(physics.Skin - gap))); !t.world.Footing(prop.Item).Clear() {
			prop.Pose(was)
		}
	}
	o := prop.object
	o.Pose = prop.Body.Pose
	t.commit(o, prop.Item)
}

// tether adds to a mesh the line from its right hand to the neck of the animal that it leads.
func (t *try) tether(mesh *geom.Mesh, frames *pose.Frames) {
	const radius, short, neck = 0.006, 0.012, 0.4 // metres; the share of the way from its middle to its nose
	if !t.Doing().Tether || t.at == nil {
		return
	}
	hand, ahead := t.Puppet.Palm(frames, figure.Right), plan.Front(t.yaw)
	way := plan.Lift(t.at.Rect.Center.Add(ahead.Mul(neck*t.at.Rect.Reach(ahead))), t.at.Box.Min.Z+0.68*t.at.Box.Size().Z).Sub(hand)
	hit, _ := t.set.Cast(hand, hand.Add(way))
	line := geom.BoxPart(geom.Box{Min: r3.Vector{X: -radius, Y: -radius}, Max: r3.Vector{X: radius, Y: radius, Z: hit.Distance - 2*short}},
		&geom.Material{Name: "lead", Color: [4]float64{0.5, 0.03, 0.03, 1}, Roughness: 0.7})
	lead := (&geom.Mesh{Parts: []geom.Part{line}}).Transformed(meshops.Even(1), geom.Pose{Position: hand, Rotation: geom.Align(up(1), way)})
	if t.world.Footing(t.item(scene.Object{Instance: geom.InPlace(lead)})).Clear() {
		mesh.Parts = append(mesh.Parts, lead.Parts...)
	}
}
