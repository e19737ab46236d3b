package body

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
)

// A Point is a vertex that follows the skeleton.
type Point struct {
	At, Normal r3.Vector
	geom.Binding
}

// A Surface is triangles that follow the skeleton.
type Surface struct {
	Points    []Point
	Triangles [][3]uint32
}

// Add appends another surface.
func (s *Surface) Add(o Surface) {
	first := uint32(len(s.Points))
	s.Points = append(s.Points, o.Points...)
	for _, t := range o.Triangles {
		s.Triangles = append(s.Triangles, [3]uint32{first + t[0], first + t[1], first + t[2]})
	}
}

// Moved returns a copy of s with each point where move puts it, and new normals.
func (s Surface) Moved(move func(Point) r3.Vector) Surface {
	s.Points = slices.Clone(s.Points)
	for i, p := range s.Points {
		s.Points[i].At, s.Points[i].Normal = move(p), r3.Vector{}
	}
	for _, t := range s.Triangles {
		a := s.Points[t[0]].At
		normal := s.Points[t[1]].At.Sub(a).Cross(s.Points[t[2]].At.Sub(a))
		for _, i := range t {
			s.Points[i].Normal = s.Points[i].Normal.Add(normal)
		}
	}
	for i, p := range s.Points {
		s.Points[i].Normal = p.Normal.Normalize()
	}
	return s
}

// Keep returns the part of s where a field is positive, cut cleanly along its zero.
func (s Surface) Keep(field func(Point) float64) (kept Surface) {
	values, index := make([]float64, len(s.Points)), make([]uint32, len(s.Points))
	for i, p := range s.Points {
		if values[i] = field(p); values[i] > 0 {
			index[i], kept.Points = uint32(len(kept.Points)), append(kept.Points, p)
		}
	}
	cuts := map[[2]uint32]uint32{}
	cut := func(in, out uint32) uint32 {
		if _, made := cuts[[2]uint32{in, out}]; !made {
			a, b, share := s.Points[in], s.Points[out], values[in]/(values[in]-values[out])
			cuts[[2]uint32{in, out}] = uint32(len(kept.Points))
			kept.Points = append(kept.Points, Point{figure.Lerp(a.At, b.At, share), figure.Lerp(a.Normal, b.Normal, share).Normalize(), a.Mix(b.Binding, share)})
		}
		return cuts[[2]uint32{in, out}]
	}
	for _, t := range s.Triangles {
		corners := make([]uint32, 0, 4)
		for k, a := range t {
			switch b := t[(k+1)%3]; {
			case values[a] > 0 && values[b] > 0:
				corners = append(corners, index[a])
			case values[a] > 0:
				corners = append(corners, index[a], cut(a, b))
			case values[b] > 0:
				corners = append(corners, cut(b, a))
			}
		}
		for k := 2; k < len(corners); k++ {
			kept.Triangles = append(kept.Triangles, [3]uint32{corners[0], corners[k-1], corners[k]})
		}
	}
	return kept
}

// Loft returns a tube of some rings, each of some points. They must run clockwise, seen from the last ring toward the first.
func Loft(rings, around int, point func(ring, k int) (r3.Vector, geom.Binding)) (s Surface) {
	for ring := range rings {
		for k := range around {
			at, binding := point(ring, k)
			s.Points = append(s.Points, Point{At: at, Binding: binding})
			if a, b, n := uint32(ring*around+k), uint32(ring*around+(k+1)%around), uint32(around); ring > 0 {
				s.Triangles = append(s.Triangles, [3]uint32{a - n, a, b}, [3]uint32{a - n, b, b - n})
			}
		}
	}
	return s.Moved(func(p Point) r3.Vector { return p.At })
}
