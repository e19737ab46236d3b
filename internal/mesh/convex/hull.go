package convex

import (
	"cmp"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A Hull is a convex solid. Its faces are anticlockwise seen from outside.
type Hull struct {
	Vertices []r3.Vector
	Faces    [][3]int
}

// mostVertices keeps a hull cheap for a simulator, and hullSlack, in metres, is how far a point may
// be left outside it before that bites.
const (
	mostVertices = 64
	hullSlack    = 5e-5
)

// A facet is a face of a hull that is being grown, with the points that are outside it.
type facet struct {
	corners  [3]int
	normal   r3.Vector
	outside  []int
	farthest int
	height   float64 // of the farthest
}

// hullOf returns the hull of points, by quickhull: the point farthest outside is always added next,
// so stopping early loses least. It reports false if they lie within flatness of a plane.
func hullOf(points []r3.Vector, flatness float64) (Hull, bool) {
	first, thickness := simplex(points)
	if thickness < flatness {
		return Hull{}, false
	}
	inside := points[first[0]].Add(points[first[1]]).Add(points[first[2]]).Add(points[first[3]]).Mul(0.25)
	newFacet := func(a, b, c int) *facet {
		f := &facet{corners: [3]int{a, b, c}, normal: points[b].Sub(points[a]).Cross(points[c].Sub(points[a])).Normalize()}
		if f.normal.Dot(inside.Sub(points[a])) > 0 {
			f.corners, f.normal = [3]int{a, c, b}, f.normal.Mul(-1)
		}
		return f
	}
	over := func(f *facet, i int) float64 { return points[i].Sub(points[f.corners[0]]).Dot(f.normal) }
	const soleWeight = 4 // A thing must stand as its mesh does, so its lowest points count for more.
	sole := slices.MinFunc(points, func(a, b r3.Vector) int { return cmp.Compare(a.Z, b.Z) }).Z + 4*hullSlack
	assign := func(i int, facets []*facet) {
		for _, f := range facets {
			if height := over(f, i); height > hullSlack {
				if points[i].Z < sole {
					height *= soleWeight
				}
				if f.outside = append(f.outside, i); height > f.height {
					f.farthest, f.height = i, height
				}
				return
			}
		}
	}
	var facets []*facet
	for i := range first {
		facets = append(facets, newFacet(first[i], first[(i+1)%4], first[(i+2)%4]))
	}
	for i := range points {
		assign(i, facets)
	}
	for range mostVertices - len(first) {
		worst := facets[0]
		for _, f := range facets {
			if f.height > worst.height {
				worst = f
			}
		}
		if worst.height == 0 {
			break
		}
		var edges [][2]int
		var orphans []int
		facets = slices.DeleteFunc(facets, func(f *facet) bool {
			seen := over(f, worst.farthest) > 1e-12
			for i := 0; seen && i < 3; i++ {
				edges = append(edges, [2]int{f.corners[i], f.corners[(i+1)%3]})
			}
			if seen {
				orphans = append(orphans, f.outside...)
			}
			return seen
		})
		kept := len(facets)
		for _, e := range edges {
			if !slices.Contains(edges, [2]int{e[1], e[0]}) { // it is on the horizon
				facets = append(facets, newFacet(e[0], e[1], worst.farthest))
			}
		}
		for _, i := range orphans {
			assign(i, facets[kept:])
		}
	}
	return collect(points, facets), true
}

func collect(points []r3.Vector, facets []*facet) (h Hull) {
	numbers := map[int]int{}
	for _, f := range facets {
		var face [3]int
		for k, i := range f.corners {
			if _, ok := numbers[i]; !ok {
				numbers[i], h.Vertices = len(h.Vertices), append(h.Vertices, points[i])
			}
			face[k] = numbers[i]
		}
		h.Faces = append(h.Faces, face)
	}
	return h
}

// simplex returns four points that span about the most volume, and how far the last lies from the
// plane of the others.
func simplex(points []r3.Vector) (corners [4]int, thickness float64) {
	var axes []r3.Vector
	for k := -1; k < 3; k++ {
		origin, best, away := points[corners[0]], 0, r3.Vector{}
		for i, p := range points {
			d := p.Sub(origin)
			for _, axis := range axes {
				d = d.Sub(axis.Mul(d.Dot(axis)))
			}
			if d.Norm2() > away.Norm2() {
				best, away = i, d
			}
		}
		if corners[k+1], thickness = best, away.Norm(); k >= 0 {
			axes = append(axes, away.Normalize())
		}
	}
	return corners, thickness
}

// Volume returns the volume of h.
func (h Hull) Volume() float64 {
	sum := 0.0
	for _, f := range h.Faces {
		a, b, c := h.Vertices[f[0]].Sub(h.Vertices[0]), h.Vertices[f[1]].Sub(h.Vertices[0]), h.Vertices[f[2]].Sub(h.Vertices[0])
		sum += a.Dot(b.Cross(c))
	}
	return sum / 6
}

// Holds reports whether p is inside h by more than margin.
func (h Hull) Holds(p r3.Vector, margin float64) bool {
	return !slices.ContainsFunc(h.Faces, func(f [3]int) bool {
		a := h.Vertices[f[0]]
		n := h.Vertices[f[1]].Sub(a).Cross(h.Vertices[f[2]].Sub(a))
		return p.Sub(a).Dot(n) > -margin*n.Norm()
	})
}

// Mesh returns the faces of h.
func (h Hull) Mesh() *geom.Mesh {
	var part geom.Part
	for _, v := range h.Vertices {
		part.Positions = append(part.Positions, geom.VertexOf(v))
	}
	for _, f := range h.Faces {
		part.Triangles = append(part.Triangles, [3]uint32{uint32(f[0]), uint32(f[1]), uint32(f[2])})
	}
	return &geom.Mesh{Parts: []geom.Part{part}}
}
