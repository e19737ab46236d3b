// Package raster draws meshes in software: flat pictures, id masks and depth, with labels and
// contact sheets. The same input always gives the same pixels.
//
// Prepare a [Scene] once and draw it many times, from any number of goroutines. Pixel (0, 0)
// is at the top left, and its centre is at (0.5, 0.5).
package raster

import (
	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A Scene is a list of instances made ready to draw. Copies of a mesh share its vertices.
type Scene struct {
	pieces []piece
	count  int // of instances
}

// A piece is one part of one instance.
type piece struct {
	*geom.Part
	instance int32
	world    affine
	normal   affine // takes the part's normals to the world, up to length
	surface  *surface
}

// New prepares instances for drawing. An instance without a mesh draws nothing, and a texture
// that cannot be decoded counts as white.
func New(instances []geom.Instance) *Scene {
	s := &Scene{count: len(instances)}
	surfaces := newSurfaceCache()
	for i, in := range instances {
		if in.Mesh == nil {
			continue
		}
		inverse := r3.Vector{X: 1 / in.Scale.X, Y: 1 / in.Scale.Y, Z: 1 / in.Scale.Z}
		world, normal := affineOf(in.Pose, in.Scale), affineOf(geom.Pose{Rotation: in.Rotation}, inverse)
		for j := range in.Mesh.Parts {
			part := &in.Mesh.Parts[j]
			s.pieces = append(s.pieces, piece{part, int32(i), world, normal, surfaces.of(part.Material)})
		}
	}
	return s
}

// Only returns the scene with just the instances for which keep is true. They keep their indexes.
func (s *Scene) Only(keep func(instance int) bool) *Scene {
	kept := &Scene{count: s.count}
	for _, p := range s.pieces {
		if keep(int(p.instance)) {
			kept.pieces = append(kept.pieces, p)
		}
	}
	return kept
}

// An affine is the images of the three axes and of the origin.
type affine [4]r3.Vector

func affineOf(pose geom.Pose, scale r3.Vector) affine {
	q := pose.Rotation
	return affine{q.Apply(r3.Vector{X: scale.X}), q.Apply(r3.Vector{Y: scale.Y}), q.Apply(r3.Vector{Z: scale.Z}), pose.Position}
}

func (a *affine) apply(v r3.Vector) r3.Vector {
	return r3.Vector{
		X: a[0].X*v.X + a[1].X*v.Y + a[2].X*v.Z + a[3].X,
		Y: a[0].Y*v.X + a[1].Y*v.Y + a[2].Y*v.Z + a[3].Y,
		Z: a[0].Z*v.X + a[1].Z*v.Y + a[2].Z*v.Z + a[3].Z,
	}
}

// after returns the map that applies first and then a.
func (a *affine) after(first *affine) affine {
	return affine{a.apply(first[0]).Sub(a[3]), a.apply(first[1]).Sub(a[3]), a.apply(first[2]).Sub(a[3]), a.apply(first[3])}
}
