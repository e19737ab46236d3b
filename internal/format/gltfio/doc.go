// Package gltfio reads any glTF file into meshes, and writes scenes as GLB.
//
// It is the only package that knows glTF is Y-up. A point (x, y, z) of ours is (x, z, −y) there,
// which loses no bit in either direction.
package gltfio

import "setpiece/geom"

// A Node is one root node of a file.
type Node struct {
	Name string
	geom.Instance
	// ID, Object, Fixed and Credit are the node's extras. Scenery, such as the ground, has no ID, and
	// then the others are not written.
	ID, Object string
	Fixed      bool
	Credit     Credit
	// A node that is written may be one of these in place of a mesh.
	Camera *Camera
	Light  *Light
}

func toYUp[T float32 | float64](v [3]T) [3]T { return [3]T{v[0], v[2], -v[1]} }

func toZUp[T float32 | float64](v [3]T) [3]T { return [3]T{v[0], -v[2], v[1]} }
