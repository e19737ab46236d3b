package meshops

import (
	"container/heap"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// Simplify returns the shape of a closed part in about the given number of triangles, by
// collapsing the edges whose loss moves the surface least (Garland and Heckbert's quadrics).
// Normals, texture coordinates and colours are dropped.
func Simplify(p geom.Part, triangles int) geom.Part {
	s := simplifier{faces: slices.Clone(p.Triangles), dead: make([]bool, len(p.Triangles)), vertices: make([]corner, len(p.Positions))}
	for i, v := range p.Positions {
		s.vertices[i].at = v.Vector()
	}
	for i, t := range s.faces {
		q := planeQuadric(Area(&p, t), s.vertices[t[0]].at)
		for _, v := range t {
			s.vertices[v].quadric.add(&q)
			s.vertices[v].faces = append(s.vertices[v].faces, i)
		}
	}
	for _, t := range s.faces {
		for k, a := range t {
			if b := t[(k+1)%3]; a < b {
				s.queue = append(s.queue, s.plan(a, b))
			}
		}
	}
	heap.Init(&s.queue)
	for left := len(s.faces); left > triangles && len(s.queue) > 0; {
		if c := heap.Pop(&s.queue).(collapse); c.stamp == s.stamp(c.a, c.b) && s.allows(c) {
			left -= s.apply(c)
		}
	}
	return s.result(geom.Part{Name: p.Name, Material: p.Material})
}

// A quadric is the upper triangle of a 4×4 matrix that sums squared distances to planes.
type quadric [10]float64

// planeQuadric weighs the plane through a point by the length of its normal.
func planeQuadric(normal, point r3.Vector) quadric {
	w, n := normal.Norm(), normal.Normalize()
	a, b, c, d := n.X, n.Y, n.Z, -n.Dot(point)
	return quadric{w * a * a, w * a * b, w * a * c, w * a * d, w * b * b, w * b * c, w * b * d, w * c * c, w * c * d, w * d * d}
}

func (q *quadric) add(o *quadric) {
	for i := range q {
		q[i] += o[i]
	}
}

func (q *quadric) at(p r3.Vector) float64 {
	return p.X*(q[0]*p.X+2*(q[1]*p.Y+q[2]*p.Z+q[3])) + p.Y*(q[4]*p.Y+2*(q[5]*p.Z+q[6])) + p.Z*(q[7]*p.Z+2*q[8]) + q[9]
}

type corner struct {
	at      r3.Vector
	quadric quadric
	faces   []int
	changes int
}

// A collapse merges vertex b into a. It is out of date once either has changed.
type collapse struct {
	a, b  uint32
	to    r3.Vector
	cost  float64
	stamp int
}

type collapses []collapse

func (q collapses) Len() int           { return len(q) }
func (q collapses) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q collapses) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *collapses) Push(c any)        { *q = append(*q, c.(collapse)) }
func (q *collapses) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

type simplifier struct {
	vertices []corner
	faces    [][3]uint32
	dead     []bool
	queue    collapses
}

func (s *simplifier) stamp(a, b uint32) int { return s.vertices[a].changes + s.vertices[b].changes }

// evenness is the weight of an edge's length against its error. It keeps flat areas from
// becoming a few long slivers, which could not carry colours at their vertices.
const evenness = 1e-3

func (s *simplifier) plan(a, b uint32) collapse {
	va, vb := &s.vertices[a], &s.vertices[b]
	q := va.quadric
	q.add(&vb.quadric)
	c := collapse{a: a, b: b, to: va.at.Add(vb.at).Mul(0.5), stamp: s.stamp(a, b)}
	c.cost = q.at(c.to)
	for _, end := range []r3.Vector{va.at, vb.at} {
		if cost := q.at(end); cost < c.cost {
			c.to, c.cost = end, cost
		}
	}
	squared := va.at.Sub(vb.at).Norm2()
	c.cost += evenness * squared * squared
	return c
}

// neighbours returns the vertices that share a face with v.
func (s *simplifier) neighbours(v uint32) (list []uint32) {
	for _, f := range s.vertices[v].faces {
		for _, other := range s.faces[f] {
			if !s.dead[f] && other != v && !slices.Contains(list, other) {
				list = append(list, other)
			}
		}
	}
	return list
}

// allows refuses a collapse that would pinch the surface or turn a face over.
func (s *simplifier) allows(c collapse) bool {
	ofB := s.neighbours(c.b)
	if shared := slices.DeleteFunc(s.neighbours(c.a), func(v uint32) bool { return !slices.Contains(ofB, v) }); len(shared) != 2 {
		return false
	}
	for _, v := range [2]uint32{c.a, c.b} {
		for _, f := range s.vertices[v].faces {
			t := s.faces[f]
			if s.dead[f] || slices.Contains(t[:], c.a) && slices.Contains(t[:], c.b) {
				continue
			}
			k := slices.Index(t[:], v)
			p, q := s.vertices[t[(k+1)%3]].at, s.vertices[t[(k+2)%3]].at
			normal := func(from r3.Vector) r3.Vector { return p.Sub(from).Cross(q.Sub(from)) }
			if normal(s.vertices[v].at).Dot(normal(c.to)) <= 0 {
				return false
			}
		}
	}
	return true
}

// apply returns the number of faces that went.
func (s *simplifier) apply(c collapse) (removed int) {
	a, b := &s.vertices[c.a], &s.vertices[c.b]
	for _, f := range b.faces {
		switch t := s.faces[f][:]; {
		case s.dead[f]:
		case slices.Contains(t, c.a):
			s.dead[f], removed = true, removed+1
		default:
			t[slices.Index(t, c.b)], a.faces = c.a, append(a.faces, f)
		}
	}
	a.faces, b.faces = slices.DeleteFunc(a.faces, func(f int) bool { return s.dead[f] }), nil
	a.quadric.add(&b.quadric)
	a.at, a.changes, b.changes = c.to, a.changes+1, b.changes+1
	for _, other := range s.neighbours(c.a) {
		heap.Push(&s.queue, s.plan(c.a, other))
	}
	return removed
}

func (s *simplifier) result(out geom.Part) geom.Part {
	places := make([]uint32, len(s.vertices)) // in out, from 1
	for f, t := range s.faces {
		if s.dead[f] {
			continue
		}
		for k, v := range t {
			if places[v] == 0 {
				out.Positions = append(out.Positions, geom.VertexOf(s.vertices[v].at))
				places[v] = uint32(len(out.Positions))
			}
			t[k] = places[v] - 1
		}
		out.Triangles = append(out.Triangles, t)
	}
	return out
}
