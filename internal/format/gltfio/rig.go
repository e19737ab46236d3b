package gltfio

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A skinning gathers, while a file's meshes are read, which bones the vertex at each point follows.
type skinning struct {
	nodes []int // of the bones
	at    map[geom.Vertex]geom.Binding
}

// note records a vertex of a skin, with its weight on each of the skin's joints.
func (s *skinning) note(at geom.Vertex, joints []int, binding geom.Binding) {
	for k, joint := range binding.Joints {
		if binding.Weights[k] > 0 {
			binding.Joints[k] = uint16(slices.Index(s.nodes, joints[joint]))
		}
	}
	s.at[at] = binding.Normalize()
}

// Skinned reports whether the file has a skin.
func (f *File) Skinned() bool { return len(f.doc.Skins) > 0 }

// Rig returns the skeleton of a mesh that [File.Mesh] gave for a node, or that is some of the parts of
// one. It is nil for a file without a skin. A vertex that no skin moves has no weight.
func (f *File) Rig(node string, mesh *geom.Mesh) (*geom.Rig, error) {
	const mostBones = 2000
	s := &skinning{at: map[geom.Vertex]geom.Binding{}}
	for _, skin := range f.doc.Skins {
		for i := 0; skin != nil && i < len(skin.Joints) && len(s.nodes) <= mostBones; i++ {
			if !slices.Contains(s.nodes, skin.Joints[i]) {
				s.nodes = append(s.nodes, skin.Joints[i])
			}
		}
	}
	if len(s.nodes) == 0 || len(s.nodes) > mostBones || slices.Min(s.nodes) < 0 || slices.Max(s.nodes) >= len(f.doc.Nodes) {
		return nil, nil
	}
	f.skinning = s
	defer func() { f.skinning = nil }()
	if _, err := f.Mesh(node); err != nil {
		return nil, err
	}
	rig := &geom.Rig{Mesh: mesh}
	for _, n := range s.nodes {
		parent := f.parents[n]
		for parent >= 0 && !slices.Contains(s.nodes, parent) {
			parent = f.parents[parent]
		}
		rig.Bones = append(rig.Bones, geom.Bone{Name: f.doc.Nodes[n].Name, Parent: slices.Index(s.nodes, parent), At: f.world(n).point(r3.Vector{})})
	}
	for _, part := range mesh.Parts {
		bindings := make([]geom.Binding, len(part.Positions))
		for v, at := range part.Positions {
			bindings[v] = s.at[at]
		}
		rig.Bindings = append(rig.Bindings, bindings)
	}
	return rig, nil
}
