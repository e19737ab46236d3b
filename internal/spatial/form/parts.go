package form

import (
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// Part returns the box around the parts of the mesh that its maker named so, if there are any
// and they are not the whole of it.
func (f *Form) Part(name string) (geom.Box, bool) {
	parts := f.named(name)
	box := geom.EmptyBox()
	f.eachTriangle(parts, func(a, b, c r3.Vector) { box = box.Add(a).Add(b).Add(c) })
	return box, !box.IsEmpty() && len(parts) < len(f.parts)
}

func (f *Form) named(names ...string) []geom.Part {
	return slices.DeleteFunc(slices.Clone(f.parts), func(p geom.Part) bool {
		words := " " + strings.Join(strings.FieldsFunc(strings.ToLower(p.Name), func(r rune) bool { return r < 'a' || r > 'z' }), " ") + " "
		return !slices.ContainsFunc(names, func(name string) bool {
			return name != "" && (strings.Contains(words, " "+name+" ") || strings.Contains(words, " "+name+"s "))
		})
	})
}

// Perches returns up to n points, spread by area, on the level triangles of the parts with one of
// the given names, or of all parts that are not cut-out foliage if none has.
func (f *Form) Perches(n int, names ...string) []r3.Vector {
	parts := f.named(names...)
	if len(parts) == 0 {
		parts = slices.DeleteFunc(slices.Clone(f.parts), func(p geom.Part) bool { return p.Material != nil && p.Material.Blended().Alpha != geom.Opaque })
	}
	var points []r3.Vector
	var upTo []float64
	total := 0.0
	f.eachTriangle(parts, func(a, b, c r3.Vector) {
		if normal := b.Sub(a).Cross(c.Sub(a)); normal.Z > 0.85*normal.Norm() {
			total += math.Sqrt(normal.Z) // thin branches get their turn beside broad faces
			points, upTo = append(points, a.Add(b).Add(c).Mul(1.0/3)), append(upTo, total)
		}
	})
	if len(points) <= n {
		return points
	}
	perches := make([]r3.Vector, n)
	for i := range perches {
		k, _ := slices.BinarySearch(upTo, total*(float64(i)+0.5)/float64(n))
		perches[i] = points[k]
	}
	return perches
}
