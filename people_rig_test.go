package setpiece

import (
	"fmt"
	"testing"

	"github.com/golang/geo/r3"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"setpiece/geom"
)

// writeTPose writes a character of boxes, 1.75 m high with its arms straight out, whose bones have names that tell nothing.
func writeTPose(t *testing.T, file string) {
	type bone struct {
		parent   int
		from, to r3.Vector // with Y up
		radius   float64
	}
	bones := []bone{
		{-1, r3.Vector{Y: 0.95}, r3.Vector{Y: 1.05}, 0.11}, {0, r3.Vector{Y: 1.15}, r3.Vector{Y: 1.36}, 0.12}, {1, r3.Vector{Y: 1.55}, r3.Vector{Y: 1.66}, 0.09},
	}
	for _, side := range []float64{1, -1} {
		for root, limb := range [][][3]float64{
			{{0.09, 0.92}, {0.09, 0.5}, {0.09, 0.09}, {0.09, 0.045, 0.13}},
			{{0.18, 1.43}, {0.45, 1.43}, {0.7, 1.43}, {0.8, 1.43}},
		} {
			at := func(i int) r3.Vector { return r3.Vector{X: side * limb[i][0], Y: limb[i][1], Z: limb[i][2]} }
			for i, parent := 0, root; i < 3; i, parent = i+1, len(bones)-1 {
				bones = append(bones, bone{parent, at(i), at(i + 1), []float64{0.045, 0.03}[root]})
			}
		}
	}
	doc, skin := gltf.NewDocument(), &gltf.Skin{}
	var positions [][3]float32
	var joints [][4]uint8
	var weights [][4]float32
	var indices []uint32
	var inverses [][4][4]float32
	for i, b := range bones {
		offset := b.from
		if b.parent >= 0 {
			offset = offset.Sub(bones[b.parent].from)
			doc.Nodes[b.parent].Children = append(doc.Nodes[b.parent].Children, i)
		}
		doc.Nodes, skin.Joints = append(doc.Nodes, &gltf.Node{Name: fmt.Sprint("b", i), Translation: [3]float64{offset.X, offset.Y, offset.Z}}), append(skin.Joints, i)
		inverses = append(inverses, [4][4]float32{{1, 0, 0, -float32(b.from.X)}, {0, 1, 0, -float32(b.from.Y)}, {0, 0, 1, -float32(b.from.Z)}, {0, 0, 0, 1}})
		box := geom.BoxPart(geom.EmptyBox().Add(b.from).Add(b.to).Grow(b.radius), nil)
		for _, triangle := range box.Triangles {
			for _, v := range triangle {
				indices = append(indices, uint32(len(positions))+v)
			}
		}
		for _, v := range box.Positions {
			positions, joints, weights = append(positions, v), append(joints, [4]uint8{uint8(i)}), append(weights, [4]float32{1})
		}
	}
	skin.InverseBindMatrices = new(modeler.WriteAccessor(doc, gltf.TargetNone, inverses))
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{Indices: new(modeler.WriteIndices(doc, indices)), Attributes: gltf.PrimitiveAttributes{
		gltf.POSITION: modeler.WritePosition(doc, positions), gltf.JOINTS_0: modeler.WriteJoints(doc, joints), gltf.WEIGHTS_0: modeler.WriteWeights(doc, weights),
	}}}}}
	doc.Skins, doc.Nodes = []*gltf.Skin{skin}, append(doc.Nodes, &gltf.Node{Mesh: new(0), Skin: new(0)})
	doc.Scenes[0].Nodes = []int{0, len(bones)}
	if err := gltf.SaveBinary(doc, file); err != nil {
		t.Fatal(err)
	}
}
