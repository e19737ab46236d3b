// Package importer turns a layout that was made elsewhere into a graph and a scene, without moving
// anything relative to anything else.
package importer

import (
	"fmt"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/mesh/meshops"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// largest is the size, in metres, past which a layout is suspected of being in other units.
const largest = 150

// Read returns the layout in a glTF file. Each root node is an object, but for the walls, floor and
// ceiling, which become the room. The graph says what rests on what and what is fixed where.
func Read(path string) (*scenegraph.Graph, *scene.Scene, error) {
	file, err := gltfio.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	nodes, err := file.Nodes()
	if err != nil {
		return nil, nil, err
	}
	if len(nodes) > scenegraph.MaxObjects {
		return nil, nil, fault.Inputf("%s: %d top-level nodes are past the limit of %d; join some, or split the scene", path, len(nodes), scenegraph.MaxObjects)
	}
	s := &scene.Scene{Version: scene.Version, Ground: scenegraph.GroundPlain, Warnings: diagnostic.Each(diagnostic.BadFile, file.Warnings...)}
	nodes = slices.DeleteFunc(nodes, func(n gltfio.Node) bool {
		unseen := !hasSurface(n.Mesh) // a scale of zero is a common way to hide a thing
		if unseen {
			warn(s, diagnostic.New(diagnostic.BadFile, "node %q is left out, as it has no surface", n.Name).Try("if it is wanted, give it a scale above zero"))
		}
		return unseen
	})
	things, shell := sortOut(nodes)
	if len(things) == 0 {
		return nil, nil, fault.Inputf("%s: it holds no object but walls and floors; make each object a top-level node", path)
	}
	if len(things) == 1 {
		warn(s, diagnostic.New(diagnostic.Assumed, "%s has one top-level object", path).Try("if that is a group, clear its children's parent before exporting"))
	}
	place(s, things, shell, creditor(path, file))
	g := describe(s)
	if err := g.Validate(); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return g, s, nil
}

func hasSurface(mesh *geom.Mesh) bool {
	return slices.ContainsFunc(mesh.Parts, func(p geom.Part) bool {
		return meshops.HasArea(&p, 0)
	})
}

func warn(s *scene.Scene, d diagnostic.Diagnostic) { s.Warnings = append(s.Warnings, d) }

// place gives a scene its room and its objects.
func place(s *scene.Scene, things []gltfio.Node, shell shell, credit func(gltfio.Node) assets.Credit) {
	var origin r3.Vector
	if s.Room, origin = shell.room(things); origin.Norm() < physics.Slop {
		origin = r3.Vector{}
	} else {
		by := r3.Vector{}.Sub(origin) // unlike negating, this gives no −0
		warn(s, diagnostic.New(diagnostic.Note, "everything was moved by (%.3f, %.3f, %.3f) m, as a run has its floor at height 0 and its room centred on the origin", by.X, by.Y, by.Z))
	}
	if s.Room == nil && len(shell.walls) > 0 {
		warn(s, diagnostic.New(diagnostic.Note, "the walls enclose no rectangular room that is square to the axes, so they stay as fixed objects"))
		for _, wall := range shell.walls {
			wall.Fixed = true
			things = append(things, wall)
		}
	}
	standing := map[*geom.Mesh]footed{}
	for i, id := range identify(things) {
		o := scene.Object{ID: id, Name: noun(things[i]), Asset: asset(id), Source: "user", Credit: credit(things[i]), Fixed: things[i].Fixed}
		o.Object, _ = scenegraph.SplitCopy(id)
		o.Instance = stand(things[i].Instance, standing)
		o.Position = o.Position.Sub(origin)
		s.Objects = append(s.Objects, o)
	}
	if size := s.Bounds().Extent(); size > largest {
		warn(s, diagnostic.New(diagnostic.Assumed, "the layout is %.0f m across", size).Try("if it is not in metres, scale it before exporting"))
	}
	if s.Room != nil {
		s.Ground = scenegraph.GroundWood
		cutOpenings(s)
	}
}

// describe returns the graph of a scene, and fixes in the scene what hangs on a wall or the ceiling.
func describe(s *scene.Scene) *scenegraph.Graph {
	g := &scenegraph.Graph{Version: scenegraph.Version, Ground: s.Ground, Relations: supports(s)}
	if s.Room != nil {
		g.Room = &scenegraph.Room{Width: s.Room.Width, Depth: s.Room.Depth, Height: s.Room.Height}
	}
	for _, o := range s.Objects {
		declare(g, o)
	}
	return g
}

// asset names an object's model within the run, which so needs nothing outside its folder.
func asset(id string) string { return "scene.glb#" + id }

// declare adds an object to the graph, pinned. Copies share an entry, which has no room for their
// poses; those are in the scene alone.
func declare(g *scenegraph.Graph, o scene.Object) {
	entry := scenegraph.Object{ID: o.Object, Name: o.Name, Asset: o.Asset}
	if o.ID == o.Object {
		p := o.Position
		entry.Pose = &scenegraph.Pose{Position: [3]float64{p.X, p.Y, p.Z}, Yaw: math.Round(o.Rotation.Heading()*180/math.Pi*1e4) / 1e4}
	} else if first := g.Object(o.Object); first != nil {
		first.Count = first.Copies() + 1
		return
	}
	g.Objects = append(g.Objects, entry)
}

// A footed is a mesh whose origin was moved to its bottom centre, which lay at foot.
type footed struct {
	mesh *geom.Mesh
	foot r3.Vector
}

// stand returns the same triangles in the world, with the mesh's origin at its bottom centre.
func stand(in geom.Instance, known map[*geom.Mesh]footed) geom.Instance {
	f, ok := known[in.Mesh]
	if !ok {
		box := in.Mesh.Bounds()
		f = footed{in.Mesh, r3.Vector{X: box.Center().X, Y: box.Center().Y, Z: box.Min.Z}}
		if f.foot.Norm()*max(in.Scale.X, in.Scale.Y, in.Scale.Z) < physics.Skin {
			f.foot = r3.Vector{}
		} else {
			f.mesh = in.Mesh.Transformed(r3.Vector{X: 1, Y: 1, Z: 1}, geom.Pose{Position: f.foot.Mul(-1)})
		}
		known[in.Mesh] = f
	}
	in.Position = in.Apply(r3.Vector{X: f.foot.X * in.Scale.X, Y: f.foot.Y * in.Scale.Y, Z: f.foot.Z * in.Scale.Z})
	in.Mesh = f.mesh
	return in
}
