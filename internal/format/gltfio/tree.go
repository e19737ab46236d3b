package gltfio

import (
	"cmp"
	"errors"
	"slices"

	"github.com/qmuntal/gltf"
)

const (
	maxDepth  = 256     // the limit on how deep nodes nest
	maxCopied = 100_000 // ends the copying of nodes that have several parents, should they form a ring
)

// link checks that the nodes form trees within maxDepth, so that the rest may walk them freely.
func (f *File) link() error {
	if len(f.doc.Nodes) == 0 { // a bare library of meshes
		f.doc.Scenes = nil
		for i := range f.doc.Meshes {
			f.doc.Nodes = append(f.doc.Nodes, &gltf.Node{Mesh: &i, Scale: gltf.DefaultScale})
		}
	}
	f.parents = slices.Repeat([]int{-1}, len(f.doc.Nodes))
	if i := slices.Index(f.doc.Nodes, nil); i >= 0 {
		return damaged("node %d is null", i)
	}
	copied := 0
	for i := 0; i < len(f.doc.Nodes); i++ { // the list grows
		children := f.doc.Nodes[i].Children
		for k, child := range children {
			if child < 0 || child >= len(f.parents) {
				return damaged("there is no node %d", child)
			}
			if f.parents[child] < 0 {
				f.parents[child] = i
				continue
			}
			// glTF forbids a second parent, but some exporters instance that way. It gets a copy.
			twin := *f.doc.Nodes[child]
			twin.Children = slices.Clone(twin.Children)
			if copied += 1 + len(twin.Children); copied > maxCopied {
				return damaged("its nodes contain each other")
			}
			children[k] = len(f.doc.Nodes)
			f.doc.Nodes, f.parents = append(f.doc.Nodes, &twin), append(f.parents, i)
		}
	}
	for i := range f.parents {
		for depth, up := 1, f.parents[i]; up >= 0; depth, up = depth+1, f.parents[up] {
			if up == i {
				return damaged("node %d contains itself", i)
			}
			if depth >= maxDepth {
				return errors.New("nodes nest past the limit of 256 deep; flatten the hierarchy")
			}
		}
	}
	return nil
}

// roots returns the top nodes of the default scene, or of the whole file if it has no scene.
func (f *File) roots() ([]int, error) {
	var roots []int
	if len(f.doc.Scenes) == 0 {
		for i, parent := range f.parents {
			if parent < 0 {
				roots = append(roots, i)
			}
		}
		return roots, nil
	}
	scene, err := at(f.doc.Scenes, *cmp.Or(f.doc.Scene, new(0)), "scene")
	if err != nil {
		return nil, err
	}
	seen := make([]bool, len(f.doc.Nodes))
	for _, i := range scene.Nodes {
		if _, err := at(f.doc.Nodes, i, "node"); err != nil {
			return nil, err
		}
		if !seen[i] {
			seen[i], roots = true, append(roots, i)
		}
	}
	// Some exporters list children beside their parents.
	return slices.DeleteFunc(roots, func(i int) bool { return f.parents[i] >= 0 && seen[f.parents[i]] }), nil
}

// world returns the transform of a node with those of its ancestors.
func (f *File) world(node int) matrix {
	m, ok := f.worlds[node]
	if !ok {
		if m = local(f.doc.Nodes[node]); f.parents[node] >= 0 {
			m = f.world(f.parents[node]).times(m)
		}
		f.worlds[node] = m
	}
	return m
}
