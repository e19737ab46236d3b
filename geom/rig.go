package geom

import (
	"slices"

	"github.com/golang/geo/r3"
)

// A Rig is a mesh at rest, with the skeleton that bends it.
type Rig struct {
	Mesh  *Mesh
	Bones []Bone
	// Bindings has a list for each part of Mesh, with an entry for each vertex.
	Bindings [][]Binding
	// Loose says, for each part, that it is hair or hanging cloth, which gives way to whatever it meets. It may be empty.
	Loose []bool
}

// A Bone is one of a [Rig], with the point at which it starts.
type Bone struct {
	Name   string
	Parent int // the index of another bone, or −1
	At     r3.Vector
}

// A Binding says which joints a vertex follows, the weightiest first. Its weights sum to one.
type Binding struct {
	Joints  [4]uint16
	Weights [4]float32
}

// BoundTo returns the binding to one joint alone.
func BoundTo(joint int) Binding {
	return Binding{Joints: [4]uint16{uint16(joint)}, Weights: [4]float32{1}}
}

// Plus returns b with more weight on a joint. Of five joints, the lightest is dropped.
func (b Binding) Plus(joint int, weight float64) Binding {
	at, w := 3, float32(weight)
	for k := range 4 {
		if int(b.Joints[k]) == joint && b.Weights[k] > 0 {
			at, w = k, w+b.Weights[k]
		}
	}
	if w <= b.Weights[at] {
		return b
	}
	for ; at > 0 && b.Weights[at-1] < w; at-- {
		b.Joints[at], b.Weights[at] = b.Joints[at-1], b.Weights[at-1]
	}
	b.Joints[at], b.Weights[at] = uint16(joint), w
	return b
}

// Normalize returns b with weights that sum to one. With none, it follows its first joint.
func (b Binding) Normalize() Binding {
	sum := b.Weights[0] + b.Weights[1] + b.Weights[2] + b.Weights[3]
	if !(sum > 0) {
		return BoundTo(int(b.Joints[0]))
	}
	for k := range b.Weights {
		b.Weights[k] /= sum
	}
	return b
}

// Mix returns the binding that lies a share of the way from b to o.
func (b Binding) Mix(o Binding, share float64) (mixed Binding) {
	for k := range 4 {
		mixed = mixed.Plus(int(b.Joints[k]), (1-share)*float64(b.Weights[k])).Plus(int(o.Joints[k]), share*float64(o.Weights[k]))
	}
	return mixed.Normalize()
}

// Scaled returns the rig at some times its size.
func (r *Rig) Scaled(k float64) *Rig {
	if k == 1 {
		return r
	}
	out := *r
	out.Mesh, out.Bones = r.Mesh.Transformed(r3.Vector{X: k, Y: k, Z: k}, Pose{}), slices.Clone(r.Bones)
	for i := range out.Bones {
		out.Bones[i].At = out.Bones[i].At.Mul(k)
	}
	return &out
}
