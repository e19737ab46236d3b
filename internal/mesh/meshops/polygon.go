package meshops

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// maxEarClipping is the most corners for which a polygon is cut with care. The time grows with
// their square or worse, so a larger one is cut as a fan.
const maxEarClipping = 1024

// Triangulate appends the triangles of a flat polygon, which may be concave. Its corners are
// indices into positions.
func Triangulate(triangles [][3]uint32, positions []geom.Vertex, corners []uint32) [][3]uint32 {
	if len(corners) < 3 {
		return triangles
	}
	at := func(i int) r3.Vector { return positions[corners[i%len(corners)]].Vector() }
	var normal r3.Vector
	for i := 1; i+1 < len(corners); i++ {
		normal = normal.Add(at(i).Sub(at(0)).Cross(at(i + 1).Sub(at(0))))
	}
	turn := func(a, b, c r3.Vector) float64 { return b.Sub(a).Cross(c.Sub(a)).Dot(normal) }
	convex := true
	for i := 0; i < len(corners) && len(corners) > 3; i++ {
		convex = convex && turn(at(i), at(i+1), at(i+2)) >= 0
	}
	if !convex && len(corners) <= maxEarClipping {
		isEar := func(i int) bool {
			a, b, c := at(i), at(i+1), at(i+2)
			for k := 3; k < len(corners); k++ {
				if p := at(i + k); p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 {
					return false
				}
			}
			return true
		}
		corners = slices.Clone(corners)
		for i, misses := 0, 0; len(corners) > 3 && misses < len(corners); i = (i + 1) % len(corners) {
			if misses++; turn(at(i), at(i+1), at(i+2)) > 0 && isEar(i) {
				tip := (i + 1) % len(corners)
				triangles = append(triangles, [3]uint32{corners[i], corners[tip], corners[(i+2)%len(corners)]})
				corners, misses = slices.Delete(corners, tip, tip+1), 0
			}
		}
	}
	for i := 1; i+1 < len(corners); i++ {
		triangles = append(triangles, [3]uint32{corners[0], corners[i], corners[i+1]})
	}
	return triangles
}
