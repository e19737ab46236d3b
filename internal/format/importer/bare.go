package importer

import (
	"fmt"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/scene"
)

// A Bare is a layout as its nodes' names and shapes tell it, and nothing that its maker says besides.
type Bare struct {
	// Things stand upright in their own frames, and what they stand on is at a height of zero.
	Things        []scene.Object
	Walls, Floors []geom.Instance
	// Indoors is set if the floor is that of a room, and so bounds the things.
	Indoors bool
}

// Strip returns the layout of some root nodes without their extras, joints and masses.
func Strip(nodes []gltfio.Node) Bare {
	plain := map[*geom.Mesh]*geom.Mesh{}
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n gltfio.Node) bool { return !hasSurface(n.Mesh) })
	for i, n := range nodes {
		if plain[n.Mesh] == nil {
			plain[n.Mesh] = &geom.Mesh{Parts: slices.Clone(n.Mesh.Parts)}
			for k := range n.Mesh.Parts {
				plain[n.Mesh].Parts[k].Joint, plain[n.Mesh].Parts[k].Mass = nil, 0
			}
		}
		nodes[i] = gltfio.Node{Name: n.Name, Instance: geom.Instance{Mesh: plain[n.Mesh], Pose: n.Pose, Scale: n.Scale}}
	}
	things, sh := sortOut(nodes)
	walls, contents := boundsOf(sh.walls), boundsOf(things)
	level := sh.level(walls, contents)
	if sh.floors == nil && sh.walls == nil {
		level = contents.Min.Z
	}
	b, standing := Bare{Indoors: sh.indoors}, map[*geom.Mesh]footed{}
	lowered := func(n gltfio.Node) geom.Instance {
		n.Position.Z -= level
		return n.Instance
	}
	for i, n := range things {
		b.Things = append(b.Things, scene.Object{ID: fmt.Sprintf("%s#%d", n.Name, i+1), Name: noun(n), Instance: stand(upright(lowered(n)), standing)})
	}
	for _, n := range sh.walls {
		b.Walls = append(b.Walls, lowered(n))
	}
	for _, n := range sh.floors {
		b.Floors = append(b.Floors, lowered(n))
	}
	return b
}

func boundsOf(nodes []gltfio.Node) geom.Box {
	box := geom.EmptyBox()
	for _, n := range nodes {
		box = box.Union(n.Bounds())
	}
	return box
}

// upright returns the same triangles in a frame that is only turned about the vertical.
func upright(in geom.Instance) geom.Instance {
	const level = 1 - 1e-9
	if in.Rotation.Up().Z > level {
		return in
	}
	yaw := geom.Yaw(in.Rotation.Heading())
	tilt := geom.Pose{Rotation: in.Rotation.Then(yaw.Inverse())}
	return geom.Instance{Mesh: in.Mesh.Transformed(in.Scale, tilt), Pose: geom.Pose{Position: in.Position, Rotation: yaw}, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}
}
