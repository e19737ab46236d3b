package gltfio

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/meshops"
)

// Mesh returns the file's scene as one mesh, where the file puts it. With a node's name, it
// returns only that node and what hangs from it, and an object of a run, named by its id, comes without its pose.
func (f *File) Mesh(node string) (*geom.Mesh, error) {
	roots, err := f.roots()
	if node != "" {
		index := slices.IndexFunc(f.doc.Nodes, func(n *gltf.Node) bool { return n.Name == node })
		if roots, err = []int{index}, nil; index < 0 {
			names := f.Names()
			err = fmt.Errorf("no node is named %q; use one such as %.40q", node, names[:min(len(names), 8)])
		}
	}
	if err != nil {
		return nil, f.fail(err)
	}
	var uses []use
	for _, root := range roots {
		place := f.world(root)
		if n := f.doc.Nodes[root]; node != "" && f.parents[root] < 0 && extra[string](n.Extras, "id") == node {
			in, rest := split(n)
			place = compose(geom.Instance{Scale: in.Scale}).times(rest)
		}
		uses = f.gather(uses, root, place, identity, f.doc.Nodes[root].Name)
	}
	mesh, err := f.build(uses)
	if err == nil && len(mesh.Parts) == 0 {
		err = modelio.ErrNoTriangles
	}
	if err != nil {
		return nil, f.fail(err)
	}
	return mesh, nil
}

// Nodes returns the root nodes that hold triangles, each with all that hangs from it as one
// mesh in the node's own frame. Nodes with the same content share a mesh. It undoes [Encode]
// to the bit.
func (f *File) Nodes() ([]Node, error) {
	roots, err := f.roots()
	if err != nil {
		return nil, f.fail(err)
	}
	var nodes []Node
	shared := map[string]*geom.Mesh{}
	for _, root := range roots {
		n := f.doc.Nodes[root]
		in, rest := split(n)
		uses := f.gather(nil, root, rest, undo(in), "")
		key := f.fingerprint(uses)
		if shared[key] == nil {
			if shared[key], err = f.build(uses); err != nil {
				return nil, f.fail(err)
			}
		}
		if in.Mesh = shared[key]; len(in.Mesh.Parts) == 0 {
			continue
		}
		node := Node{Name: n.Name, Instance: in, ID: extra[string](n.Extras, "id")}
		if node.ID != "" {
			node.Object, node.Fixed = extra[string](n.Extras, "object"), extra[bool](n.Extras, "fixed")
			node.Credit = creditIn(extra[any](n.Extras, "credit"))
		}
		nodes = append(nodes, node)
	}
	if len(nodes) == 0 {
		return nil, f.fail(modelio.ErrNoTriangles)
	}
	return nodes, nil
}

// Names returns the names of the root nodes that have one.
func (f *File) Names() []string {
	roots, _ := f.roots() // a damaged scene has no names to offer
	var names []string
	for _, root := range roots {
		if name := f.doc.Nodes[root].Name; name != "" {
			names = append(names, name)
		}
	}
	return names
}

func extra[T any](extras any, key string) T {
	fields, _ := extras.(map[string]any)
	value, _ := fields[key].(T)
	return value
}

// A use is a node that shows a mesh.
type use struct {
	node *gltf.Node
	at   matrix // from the mesh to the frame being built
	name string // for parts that have none
}

// gather appends the uses at and below a node, which lies at m. A skin puts its mesh straight
// into the file's world, and fromWorld brings it back to the frame being built.
func (f *File) gather(uses []use, node int, m, fromWorld matrix, name string) []use {
	n := f.doc.Nodes[node]
	switch {
	case n.Mesh != nil && n.Skin != nil:
		uses = append(uses, use{n, fromWorld, name})
	case n.Mesh != nil:
		uses = append(uses, use{n, m, name})
	}
	for _, i := range n.Children {
		child := f.doc.Nodes[i]
		uses = f.gather(uses, i, m.times(local(child)), fromWorld, cmp.Or(child.Name, name))
	}
	return uses
}

// fingerprint is equal for lists of uses that give the same triangles.
func (f *File) fingerprint(uses []use) string {
	var key []byte
	for _, u := range uses {
		key = strconv.AppendInt(append(key, ';'), int64(*u.node.Mesh), 10)
		if u.at != identity {
			key = fmt.Appendf(key, " %g", u.at)
		}
		if u.node.Skin != nil || u.node.Weights != nil || u.node.Extensions[instancing] != nil {
			key = fmt.Appendf(key, " %p", u.node)
		}
	}
	return string(key)
}

func (f *File) build(uses []use) (*geom.Mesh, error) {
	for _, u := range uses {
		if err := f.charge(u.node); err != nil {
			return nil, err
		}
	}
	mesh := &geom.Mesh{}
	for _, u := range uses {
		parts, err := f.meshParts(u.node)
		if err != nil {
			return nil, err
		}
		if len(parts) == 0 {
			continue
		}
		copies, err := f.instances(u.node)
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			if part.Name = cmp.Or(part.Name, u.name); len(uses) > 1 { // the names of joints hold within one node
				part.Joint = nil
			}
			placed := u.at.times(copies[0]).apply(part)
			if len(copies) > 1 {
				placed = geom.Part{Name: part.Name, Material: placed.Material}
				for _, m := range copies {
					meshops.Append(&placed, u.at.times(m).apply(part))
				}
			}
			if err := modelio.CheckFinite(placed.Positions); err != nil {
				return nil, err
			}
			mesh.Parts = append(mesh.Parts, placed)
		}
	}
	return mesh, nil
}

// charge counts a node's triangles against the limit, before any of them is read.
func (f *File) charge(n *gltf.Node) error {
	mesh, err := at(f.doc.Meshes, *n.Mesh, "mesh")
	if err != nil {
		return err
	}
	count := func(accessor int) int {
		if a, err := at(f.doc.Accessors, accessor, "accessor"); err == nil {
			return min(max(a.Count, 0), modelio.MaxVertices+3)
		}
		return 0 // reading it will tell what is wrong
	}
	copies := 1
	for _, accessor := range instanceAttributes(n) {
		copies = max(copies, count(accessor))
	}
	for _, p := range mesh.Primitives {
		triangles := 1 // even lines and points cost a look each
		if hasTriangles(p) {
			corners := count(*cmp.Or(p.Indices, new(p.Attributes[gltf.POSITION])))
			if triangles = corners - 2; p.Mode == gltf.PrimitiveTriangles {
				triangles = corners / 3
			}
			triangles = max(triangles, 1) * copies
		}
		if f.triangles += triangles; f.triangles > modelio.MaxTriangles {
			return modelio.ErrTooManyTriangles
		}
	}
	return nil
}
