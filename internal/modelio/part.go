package modelio

import (
	"math"

	"setpiece/geom"
)

// Append adds the triangles of from to a part that is being built. Both must have the same
// attributes, unless to is empty.
func Append(to *geom.Part, from geom.Part) {
	base := uint32(len(to.Positions))
	to.Positions = append(to.Positions, from.Positions...)
	to.Normals = append(to.Normals, from.Normals...)
	to.UVs = append(to.UVs, from.UVs...)
	to.Colors = append(to.Colors, from.Colors...)
	for _, t := range from.Triangles {
		to.Triangles = append(to.Triangles, [3]uint32{base + t[0], base + t[1], base + t[2]})
	}
}

// CheckFinite returns ErrNotFinite if a vertex holds an infinity or a NaN.
func CheckFinite(vertices []geom.Vertex) error {
	for _, v := range vertices {
		if sum := float64(v[0]) + float64(v[1]) + float64(v[2]); math.IsNaN(sum) || math.IsInf(sum, 0) {
			return ErrNotFinite
		}
	}
	return nil
}
