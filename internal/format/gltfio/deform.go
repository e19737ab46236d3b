package gltfio

import (
	"fmt"

	"github.com/golang/geo/r3"
	"github.com/qmuntal/gltf"

	"setpiece/geom"
)

// morph adds a primitive's morph targets at their default weights.
func (f *File) morph(part *geom.Part, s *vertexSet, n *gltf.Node, p *gltf.Primitive) {
	weights := n.Weights
	if weights == nil {
		weights = f.doc.Meshes[*n.Mesh].Weights
	}
	for i, weight := range weights[:min(len(weights), len(p.Targets))] {
		if weight == 0 {
			continue
		}
		add := func(name string, to []geom.Vertex) {
			offsets := collect(s, p.Targets[i], name, vertex, 3)
			for k := range min(len(offsets), len(to)) {
				to[k] = geom.VertexOf(to[k].Vector().Add(offsets[k].Vector().Mul(weight)))
			}
		}
		add(gltf.POSITION, part.Positions)
		add(gltf.NORMAL, part.Normals)
	}
}

// skin moves a part to where its joints hold it at rest, in the file's world.
func (f *File) skin(part *geom.Part, s *vertexSet, n *gltf.Node, p *gltf.Primitive) {
	if n.Skin == nil || s.err != nil {
		return
	}
	var bones []matrix
	if bones, s.err = f.bones(*n.Skin); s.err != nil {
		return
	}
	positions, normals := make([]r3.Vector, len(part.Positions)), make([]r3.Vector, len(part.Normals))
	totals, bindings := make([]float64, len(positions)), make([]geom.Binding, len(positions))
	for set := 0; ; set++ {
		joints := collect(s, p.Attributes, fmt.Sprint("JOINTS_", set), quad, 4)
		weights := collect(s, p.Attributes, fmt.Sprint("WEIGHTS_", set), quad, 4)
		if joints == nil || weights == nil {
			break
		}
		for v := range positions {
			for k, joint := range joints[v] {
				weight := float64(weights[v][k])
				if weight == 0 {
					continue
				}
				if inRange := joint >= 0 && joint < float32(len(bones)); !inRange {
					s.err = damaged("a vertex uses joint %g of %d", joint, len(bones))
					return
				}
				bone := bones[int(joint)]
				totals[v], bindings[v] = totals[v]+weight, bindings[v].Plus(int(joint), weight)
				positions[v] = positions[v].Add(bone.point(part.Positions[v].Vector()).Mul(weight))
				if len(normals) > 0 {
					normals[v] = normals[v].Add(bone.direction(part.Normals[v].Vector()).Mul(weight))
				}
			}
		}
	}
	for v, total := range totals {
		if total > 0 {
			part.Positions[v] = geom.VertexOf(positions[v].Mul(1 / total))
			if f.skinning != nil {
				f.skinning.note(part.Positions[v], f.doc.Skins[*n.Skin].Joints, bindings[v])
			}
			if len(normals) > 0 {
				part.Normals[v] = geom.VertexOf(normals[v])
			}
		}
	}
}

// bones returns the map that each joint of a skin applies to its vertices.
func (f *File) bones(index int) ([]matrix, error) {
	if bones, ok := f.skins[index]; ok {
		return bones, nil
	}
	skin, err := at(f.doc.Skins, index, "skin")
	if err != nil {
		return nil, err
	}
	var unbind []float32
	if skin.InverseBindMatrices != nil {
		if unbind, _, err = f.numbers(*skin.InverseBindMatrices, 16); err != nil {
			return nil, err
		}
	}
	bones := make([]matrix, len(skin.Joints))
	for i, joint := range skin.Joints {
		if _, err := at(f.doc.Nodes, joint, "node"); err != nil {
			return nil, err
		}
		if bones[i] = f.world(joint); len(unbind) >= 16*(i+1) {
			bones[i] = bones[i].times(matrixOf(unbind[16*i:]))
		}
	}
	f.skins[index] = bones
	return bones, nil
}

const instancing = "EXT_mesh_gpu_instancing"

func instanceAttributes(n *gltf.Node) map[string]int {
	var ext struct{ Attributes map[string]int }
	extension(n.Extensions, instancing, &ext)
	return ext.Attributes
}

// instances returns where a node shows its mesh: once, in place, unless it is instanced.
func (f *File) instances(n *gltf.Node) ([]matrix, error) {
	attributes := instanceAttributes(n)
	columns := [3][]float32{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}
	var lists [3][]float32
	count := 0
	for i, name := range []string{"TRANSLATION", "ROTATION", "SCALE"} {
		if index, ok := attributes[name]; ok {
			values, width, err := f.numbers(index, len(columns[i]))
			if err != nil {
				return nil, err
			}
			lists[i], count = values, max(count, len(values)/width)
		}
	}
	if count == 0 {
		return []matrix{identity}, nil
	}
	copies := make([]matrix, count)
	for c := range copies {
		trs := columns
		for i, list := range lists {
			if width := len(trs[i]); len(list) >= (c+1)*width {
				trs[i] = list[c*width:]
			}
		}
		copies[c] = compose(placement(trs[0], trs[1], trs[2]))
	}
	return copies, nil
}
