// Package pose bends a figure against the things around it. A [Pose] says where the hips, hands and
// feet are, and inverse kinematics finds the joints between. [Puppet.Fit] eases a pose out of what it
// cuts, and [Puppet.Press] makes the mesh, whose flesh and cloth give where they bear on something.
package pose

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
)

// A Puppet is a rig made ready to pose. It is not safe for concurrent use.
type Puppet struct {
	// Scale is the length of its trunk and arms over that of the data's figure, and Stride the same for its legs.
	Scale, Stride float64

	rig        *geom.Rig
	rest, ends figure.Skeleton
	hands      [2]struct{ along, palm, middle r3.Vector }
	soles      [2][]r3.Vector // from the ankle
	feelers    []feeler
	// reach has a ball round the triangles of each bone.
	reach [figure.Bones]ball
}

type ball struct {
	at     r3.Vector
	radius float64
}

// A feeler is a ball that touches the skin from inside. Some hundreds stand for the body while a pose is sought.
type feeler struct {
	ball
	geom.Binding
	core r3.Vector // the nearest point of its bone
	// loose is set for one in hanging cloth, which keeps only the hands off.
	loose bool
}

// New prepares a rig whose joints are those of package figure.
func New(rig *geom.Rig) *Puppet {
	const arm, leg = 0.49, 0.81 // metres from shoulder to wrist and from hip to ankle, in the data
	p := &Puppet{rig: rig}
	for bone := range p.rest {
		p.rest[bone] = rig.Bones[bone].At
	}
	for bone := figure.Bones - 1; bone >= 0; bone-- {
		if parent := figure.Parent(bone); parent >= 0 {
			p.ends[bone] = cmp.Or(p.ends[bone], figure.Lerp(p.rest[parent], p.rest[bone], 1.7))
			p.ends[parent] = p.rest[bone] // the first child is the last to say
		}
	}
	p.Scale, p.Stride = (p.length(figure.Arm)+p.length(figure.Forearm))/arm, (p.length(figure.Thigh)+p.length(figure.Calf))/leg
	p.ends[figure.Head] = p.rest[figure.Head].Add(r3.Vector{Z: 0.08 * p.Scale})
	for _, side := range figure.Sides {
		wrist, knuckle, h := p.rest[side.Bone(figure.Hand)], p.rest[side.Finger(2, 0)], &p.hands[side]
		h.along, h.middle = knuckle.Sub(wrist).Normalize(), figure.Lerp(wrist, knuckle, 0.75)
		h.palm = h.along.Cross(p.rest[side.Finger(1, 0)].Sub(p.rest[side.Finger(4, 0)])).Mul(side.Sign()).Normalize()
		p.ends[side.Bone(figure.Hand)] = knuckle
		toes := side.Bone(figure.Toes) // Their core stays clear of the floor.
		p.rest[toes].Z = max(p.rest[toes].Z, 0.02*p.Stride)
		p.ends[toes-1], p.ends[toes] = p.rest[toes], r3.Vector{X: p.ends[toes].X, Y: figure.Lerp(p.rest[toes], p.ends[toes], 0.4).Y, Z: p.rest[toes].Z}
	}
	p.survey()
	return p
}

// length returns that of a bone of the left side.
func (p *Puppet) length(bone int) float64 {
	return p.rest[figure.Left.Bone(bone)].Distance(p.rest[figure.Left.Bone(bone)+1])
}

// Thigh returns the length from hip to knee.
func (p *Puppet) Thigh() float64 { return p.length(figure.Thigh) }

// Shank returns the height of the knee when the figure stands.
func (p *Puppet) Shank() float64 { return p.rest[figure.Left.Bone(figure.Calf)].Z }

// core returns the point of a bone, at rest, that is nearest to another.
func (p *Puppet) core(bone uint16, at r3.Vector) r3.Vector {
	return figure.Lerp(p.rest[bone], p.ends[bone], max(0, min(1, figure.Along(at, p.rest[bone], p.ends[bone]))))
}

func (p *Puppet) loose(part int) bool { return part < len(p.rig.Loose) && p.rig.Loose[part] }

// survey finds the feelers, the soles, and how far each bone's triangles reach.
func (p *Puppet) survey() {
	const spacing, fine = 0.075, 0.04 // metres between feelers; and on the hands and feet
	var boxes [figure.Bones]geom.Box
	var spots [figure.Bones][]r3.Vector
	for bone := range boxes {
		boxes[bone] = geom.Box{Min: p.rest[bone], Max: p.rest[bone]}.Add(p.ends[bone])
	}
	for i, part := range p.rig.Mesh.Parts {
		bindings := p.rig.Bindings[i]
		for _, t := range part.Triangles {
			box := &boxes[bindings[t[0]].Joints[0]]
			for _, v := range t {
				if at := part.Positions[v].Vector(); at.X < box.Min.X || at.X > box.Max.X || at.Y < box.Min.Y || at.Y > box.Max.Y || at.Z < box.Min.Z || at.Z > box.Max.Z {
					*box = box.Add(at)
				}
			}
		}
		for v, vertex := range part.Positions {
			at, bone, gap := vertex.Vector(), int(bindings[v].Joints[0]), spacing*p.Scale
			side, own, limb := figure.Limb(bone)
			if foot := limb && (own == figure.Foot || own == figure.Toes); foot || limb && own == figure.Hand {
				if gap = fine * p.Scale; foot {
					p.soles[side] = append(p.soles[side], at.Sub(p.rest[side.Bone(figure.Foot)]))
				}
			}
			if !figure.OfFinger(bone) && (!p.loose(i) || bone != figure.Head) && !slices.ContainsFunc(spots[bone], func(o r3.Vector) bool { return o.Sub(at).Norm2() < gap*gap }) {
				spots[bone] = append(spots[bone], at)
				p.feel(i, v)
			}
		}
	}
	for bone, box := range boxes {
		p.reach[bone] = ball{box.Center(), box.Size().Norm() / 2}
	}
	for _, side := range figure.Sides { // A skirt has no thighs under it.
		thigh := side.Bone(figure.Thigh)
		for _, s := range [][2]float64{{0, 0.075}, {0.25, 0.066}, {0.5, 0.056}, {0.75, 0.046}, {1, 0.04}} {
			at := figure.Lerp(p.rest[thigh], p.ends[thigh], s[0])
			p.feelers = append(p.feelers, feeler{ball: ball{at, s[1] * p.Stride}, Binding: geom.BoundTo(thigh), core: at})
		}
	}
}

// feel adds a feeler under a vertex.
func (p *Puppet) feel(part, v int) {
	const largest, slim = 0.05, 0.012 // metres; the second is for hands and feet
	at, binding := p.rig.Mesh.Parts[part].Positions[v].Vector(), p.rig.Bindings[part][v]
	core := p.core(binding.Joints[0], at)
	inward, normals := core.Sub(at).Normalize(), p.rig.Mesh.Parts[part].Normals
	depth := math.Min(largest*p.Scale, 0.7*at.Distance(core))
	if _, own, limb := figure.Limb(int(binding.Joints[0])); limb && (own == figure.Hand || own == figure.Foot || own == figure.Toes) {
		depth = math.Min(depth, slim*p.Scale)
	}
	b := ball{at.Add(inward.Mul(depth)), depth}
	if normals != nil { // It must not bulge out where the skin slants.
		b.radius *= max(0.4, math.Abs(inward.Dot(normals[v].Vector())))
	}
	b.radius = max(0, min(b.radius, b.at.Z))
	p.feelers = append(p.feelers, feeler{b, binding, core, p.loose(part)})
}
