// Package geom holds the plain values that every stage of Setpiece shares: boxes, rotations,
// poses, meshes, materials and cameras. Vectors are [r3.Vector].
//
// Lengths are metres and angles are radians. The frame is right-handed with Z up and the
// ground at z = 0. An unturned object faces −Y, where the viewer stands, with +X to the
// viewer's right.
package geom
