package dataset

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/scene"
)

const millimetres = 1000 // in a metre

// A model is one mesh at one scale, as BOP has it: in millimetres, about the middle of its box.
type model struct {
	Category string     `json:"category"`
	Asset    string     `json:"asset"`
	Size     [3]float64 `json:"size"`
	Diameter float64    `json:"diameter"`
}

// modelOf returns that of an object with some box, its binary PLY file, and a hash of that file.
func modelOf(o scene.Object, box geom.Box) (m model, ply []byte, hash string) {
	var points, normals []r3.Vector
	var faces []byte
	mesh := o.Mesh.Transformed(o.Scale.Mul(millimetres), geom.Pose{Position: box.Center().Mul(-millimetres)})
	for _, part := range mesh.Parts {
		index := map[uint32]uint32{} // a part may have vertices that it does not use
		for _, triangle := range part.Triangles {
			faces = append(faces, byte(len(triangle)))
			a := part.Positions[triangle[0]].Vector()
			normal := part.Positions[triangle[1]].Vector().Sub(a).Cross(part.Positions[triangle[2]].Vector().Sub(a))
			for _, corner := range triangle {
				if _, known := index[corner]; !known {
					index[corner], points, normals = uint32(len(points)), append(points, part.Positions[corner].Vector()), append(normals, r3.Vector{})
				}
				normals[index[corner]] = normals[index[corner]].Add(normal)
				faces = binary.LittleEndian.AppendUint32(faces, index[corner])
			}
		}
	}
	ply = fmt.Appendf(nil, "ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty float z\n"+
		"property float nx\nproperty float ny\nproperty float nz\nelement face %d\nproperty list uchar int vertex_indices\nend_header\n", len(points), mesh.TriangleCount())
	for i, p := range points {
		for _, v := range [2]r3.Vector{p, normals[i].Normalize()} {
			for _, value := range geom.VertexOf(v) {
				ply = binary.LittleEndian.AppendUint32(ply, math.Float32bits(value))
			}
		}
	}
	ply = append(ply, faces...)
	sum, size := sha256.Sum256(ply), box.Size().Mul(millimetres)
	return model{Asset: o.Asset, Size: rounded([3]float64{size.X, size.Y, size.Z}), Diameter: round(diameter(points), digits)}, ply, hex.EncodeToString(sum[:10])
}

// diameter returns the greatest distance between two of some points, which it reorders.
// No two are farther apart than the sum of their distances from the origin, which rules out most pairs.
func diameter(points []r3.Vector) float64 {
	slices.SortFunc(points, func(a, b r3.Vector) int { return cmp.Or(cmp.Compare(b.Norm2(), a.Norm2()), a.Cmp(b)) })
	points = slices.Compact(points)
	most := 0.0
	for i, a := range points {
		for _, b := range points[i+1:] {
			if a.Norm()+b.Norm() <= most {
				break
			}
			most = max(most, a.Distance(b))
		}
	}
	return most
}
