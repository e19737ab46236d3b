package meshops

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// Smooth returns p with normals that blend across edges that bend by less than crease, in
// radians. Vertices at one position count as one, so texture seams do not show.
func Smooth(p geom.Part, crease float64) geom.Part {
	// Beyond this many faces at a point, as at the tip of a cone, only the first are blended.
	const crowd = 64
	points := make(map[geom.Vertex]int32, len(p.Positions))
	point := make([]int32, len(p.Positions))
	for i, v := range p.Positions {
		id, ok := points[v]
		if !ok {
			id = int32(len(points))
			points[v] = id
		}
		point[i] = id
	}
	around := make([][]int32, len(points))
	areas, normals := make([]r3.Vector, len(p.Triangles)), make([]r3.Vector, len(p.Triangles))
	for i, t := range p.Triangles {
		areas[i] = Area(&p, t)
		normals[i] = areas[i].Normalize()
		for _, v := range t {
			if len(around[point[v]]) < crowd {
				around[point[v]] = append(around[point[v]], int32(i))
			}
		}
	}

	out := geom.Part{Name: p.Name, Material: p.Material, Triangles: make([][3]uint32, len(p.Triangles))}
	copies := make([][]uint32, len(p.Positions)) // of each vertex in out, one for each normal
	limit := math.Cos(crease)
	for i, t := range p.Triangles {
		for k, v := range t {
			var sum r3.Vector
			for _, other := range around[point[v]] {
				if normals[i].Dot(normals[other]) >= limit {
					sum = sum.Add(areas[other])
				}
			}
			normal := geom.Vertex{0, 0, 1}
			if sum.Norm2() > 0 {
				normal = geom.VertexOf(sum.Normalize())
			} else if normals[i].Norm2() > 0 {
				normal = geom.VertexOf(normals[i])
			}
			if at := slices.IndexFunc(copies[v], func(c uint32) bool { return out.Normals[c] == normal }); at >= 0 {
				out.Triangles[i][k] = copies[v][at]
				continue
			}
			out.Triangles[i][k] = uint32(len(out.Positions))
			if len(copies[v]) < crowd {
				copies[v] = append(copies[v], out.Triangles[i][k])
			}
			out.Positions, out.Normals = append(out.Positions, p.Positions[v]), append(out.Normals, normal)
			if len(p.UVs) > 0 {
				out.UVs = append(out.UVs, p.UVs[v])
			}
			if len(p.UVs2) > 0 {
				out.UVs2 = append(out.UVs2, p.UVs2[v])
			}
			if len(p.Colors) > 0 {
				out.Colors = append(out.Colors, p.Colors[v])
			}
		}
	}
	return out
}
