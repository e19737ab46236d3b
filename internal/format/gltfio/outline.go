package gltfio

import (
	"errors"

	"setpiece/internal/format/modelio"
)

// OpenOutline opens a file only to ask for its credit and its [File.Outline], which a compressed
// one has too. The caller must close it.
func OpenOutline(file *modelio.File) (*File, error) {
	return open(file, func(f *File) error {
		err := f.decode()
		if _, compressed := errors.AsType[*CompressedError](err); compressed {
			return f.link()
		}
		return err
	})
}

// A Branch is a node that shows a mesh, or has one below it.
type Branch struct {
	Name     string
	HasMesh  bool
	Children []Branch
	// Placed is set for an object of a run, which has its Credit.
	Placed bool
	Credit Credit
}

// Outline returns the branches at the root of the file's scene.
func (f *File) Outline() []Branch {
	roots, _ := f.roots() // a damaged scene has nothing to offer
	return f.branches(roots)
}

func (f *File) branches(nodes []int) (branches []Branch) {
	for _, i := range nodes {
		n := f.doc.Nodes[i]
		b := Branch{n.Name, n.Mesh != nil, f.branches(n.Children), extra[string](n.Extras, "id") != "", creditIn(extra[any](n.Extras, "credit"))}
		if b.HasMesh || len(b.Children) > 0 {
			branches = append(branches, b)
		}
	}
	return branches
}
