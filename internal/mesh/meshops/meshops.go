// Package meshops turns raw meshes into ones that are ready to place. No function changes
// a mesh that it is given.
package meshops

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// Even returns the scale that is k along every axis.
func Even(k float64) r3.Vector { return r3.Vector{X: k, Y: k, Z: k} }

// Stand returns m at a positive scale, with its origin at its bottom centre.
func Stand(m *geom.Mesh, scale r3.Vector) *geom.Mesh {
	box := m.Bounds()
	c := box.Center()
	return m.Transformed(scale, geom.Pose{Position: r3.Vector{X: -c.X * scale.X, Y: -c.Y * scale.Y, Z: -box.Min.Z * scale.Z}})
}

// Fit returns m standing, and stretched to a positive size along each axis on which it is not flat.
func Fit(m *geom.Mesh, size r3.Vector) *geom.Mesh {
	have := m.Bounds().Size()
	stretch := func(want, have float64) float64 {
		if have < 1e-9 {
			return 1
		}
		return want / have
	}
	return Stand(m, r3.Vector{X: stretch(size.X, have.X), Y: stretch(size.Y, have.Y), Z: stretch(size.Z, have.Z)})
}

// Map returns m under the linear map with the given rows, which must be a rotation or a mirror.
func Map(m *geom.Mesh, rows [3]r3.Vector) *geom.Mesh {
	point := func(p r3.Vector) r3.Vector { return r3.Vector{X: rows[0].Dot(p), Y: rows[1].Dot(p), Z: rows[2].Dot(p)} }
	apply := func(in []geom.Vertex) []geom.Vertex {
		out := slices.Clone(in)
		for i, v := range in {
			out[i] = geom.VertexOf(point(v.Vector()))
		}
		return out
	}
	out := &geom.Mesh{Parts: slices.Clone(m.Parts)}
	for i := range out.Parts {
		p := &out.Parts[i]
		p.Positions, p.Normals, p.Joint = apply(p.Positions), apply(p.Normals), p.Joint.Mapped(point)
		if rows[0].Cross(rows[1]).Dot(rows[2]) < 0 {
			p.Triangles = reversed(p.Triangles)
		}
	}
	return out
}

// Orient returns m turned so that its direction up becomes +Z and its direction front −Y.
// The two must be square to each other and of unit length.
func Orient(m *geom.Mesh, up, front r3.Vector) *geom.Mesh {
	return Map(m, [3]r3.Vector{up.Cross(front), front.Mul(-1), up})
}

func reversed(triangles [][3]uint32) [][3]uint32 {
	out := make([][3]uint32, len(triangles))
	for i, t := range triangles {
		out[i] = [3]uint32{t[0], t[2], t[1]}
	}
	return out
}

// Thicken returns a standing mesh that is at least thickness across along each axis. It returns
// m itself when that already holds.
func Thicken(m *geom.Mesh, thickness float64) *geom.Mesh {
	if sampled := sample(m).Bounds().Size(); min(sampled.X, sampled.Y, sampled.Z) > thickness {
		return m
	}
	size := m.Bounds().Size()
	for _, axis := range []r3.Vector{{X: 1}, {Y: 1}, {Z: 1}} {
		have := size.Dot(axis)
		switch {
		case have > 0.999*thickness:
		case have > thickness/10:
			m = Stand(m, Even(1).Add(axis.Mul(thickness/have-1)))
		default: // a sheet: stretching would only magnify rounding, so it gets a second face
			m = withBack(m, axis)
			twin := m.Transformed(Even(1), geom.Pose{Position: axis.Mul(thickness - have)})
			m = Stand(&geom.Mesh{Parts: slices.Concat(m.Parts, twin.Parts)}, Even(1))
		}
	}
	return m
}

// withBack returns a sheet that shows from both ends of an axis, since a layout may turn either to the
// viewer. One that has faces towards both, as a playing card has, is left as it is.
func withBack(m *geom.Mesh, axis r3.Vector) *geom.Mesh {
	var forth, back float64
	for _, p := range m.Parts {
		for _, t := range p.Triangles {
			area := Area(&p, t).Dot(axis)
			forth, back = forth+max(area, 0), back+max(-area, 0)
		}
	}
	if min(forth, back) > max(forth, back)/2 {
		return m
	}
	out, twoSided := &geom.Mesh{Parts: slices.Clone(m.Parts)}, map[*geom.Material]*geom.Material{}
	for _, material := range Materials(m) {
		twoSided[material] = new(*material)
		twoSided[material].OneSided = false
	}
	for i, p := range out.Parts {
		out.Parts[i].Material = twoSided[p.Material]
	}
	return out
}

// sample returns some of the triangles of m, which are enough to show that most meshes are not flat.
func sample(m *geom.Mesh) *geom.Mesh {
	some := &geom.Mesh{Parts: slices.Clone(m.Parts)}
	for i, p := range some.Parts {
		some.Parts[i].Triangles = nil
		for k := 0; k < len(p.Triangles); k += 1 + len(p.Triangles)/16 {
			some.Parts[i].Triangles = append(some.Parts[i].Triangles, p.Triangles[k])
		}
	}
	return some
}

// Bytes returns about how much memory m holds.
func Bytes(m *geom.Mesh) int {
	n := 0
	for _, p := range m.Parts {
		n += 12*(len(p.Positions)+len(p.Normals)+len(p.Triangles)) + 8*(len(p.UVs)+len(p.UVs2)) + 16*len(p.Colors)
	}
	seen := map[geom.Picture]bool{}
	for _, material := range Materials(m) {
		for _, t := range material.Textures() {
			if !seen[t.Picture()] {
				seen[t.Picture()] = true
				n += len(t.Data)
			}
		}
	}
	return n
}

// Append adds the triangles of from to a part that is being built. Both must have the same
// attributes, unless to is empty.
func Append(to *geom.Part, from geom.Part) {
	base := uint32(len(to.Positions))
	to.Positions = append(to.Positions, from.Positions...)
	to.Normals = append(to.Normals, from.Normals...)
	to.UVs = append(to.UVs, from.UVs...)
	to.UVs2 = append(to.UVs2, from.UVs2...)
	to.Colors = append(to.Colors, from.Colors...)
	for _, t := range from.Triangles {
		to.Triangles = append(to.Triangles, [3]uint32{base + t[0], base + t[1], base + t[2]})
	}
}

// Area returns the normal of one of p's triangles, as long as twice the triangle's area.
func Area(p *geom.Part, t [3]uint32) r3.Vector {
	a := p.Positions[t[0]].Vector()
	return p.Positions[t[1]].Vector().Sub(a).Cross(p.Positions[t[2]].Vector().Sub(a))
}

// HasArea reports whether p is more than points and lines: whether some triangle's [Area] is
// longer than least.
func HasArea(p *geom.Part, least float64) bool {
	return slices.ContainsFunc(p.Triangles, func(t [3]uint32) bool { return Area(p, t).Norm() > least })
}
