package physics

import (
	"math"

	"github.com/golang/geo/r3"
)

// A matrix is three rows.
type matrix struct{ x, y, z r3.Vector }

func (m *matrix) mul(v r3.Vector) r3.Vector {
	return r3.Vector{X: m.x.Dot(v), Y: m.y.Dot(v), Z: m.z.Dot(v)}
}

func (m *matrix) transposed() matrix {
	return matrix{
		r3.Vector{X: m.x.X, Y: m.y.X, Z: m.z.X},
		r3.Vector{X: m.x.Y, Y: m.y.Y, Z: m.z.Y},
		r3.Vector{X: m.x.Z, Y: m.y.Z, Z: m.z.Z},
	}
}

func (m *matrix) abs() matrix { return matrix{m.x.Abs(), m.y.Abs(), m.z.Abs()} }

// A pair is two bodies seen from the frame of the second. Every query between bodies walks
// both trees through it.
type pair struct {
	a, b           *Shape
	toB, toA       matrix // turn directions between the two frames
	absToB, absToA matrix
	origin         r3.Vector // of a
}

// newPair reports false if either body has no triangles.
func newPair(a, b Body) (pair, bool) {
	pose := a.Pose.Then(b.Pose.Inverse())
	q := pose.Rotation
	p := pair{a: a.Shape, b: b.Shape, origin: pose.Position}
	p.toA = matrix{q.Apply(r3.Vector{X: 1}), q.Apply(r3.Vector{Y: 1}), q.Apply(r3.Vector{Z: 1})}
	p.toB = p.toA.transposed()
	p.absToA, p.absToB = p.toA.abs(), p.toB.abs()
	return p, len(p.a.nodes) > 0 && len(p.b.nodes) > 0
}

// place brings a point of a into the frame of b.
func (p *pair) place(v r3.Vector) r3.Vector { return p.toB.mul(v).Add(p.origin) }

func (p *pair) placeFace(f *face) triangle {
	return triangle{p.place(f[0].Vector()), p.place(f[1].Vector()), p.place(f[2].Vector())}
}

// A nodePair is a node of a and a node of b.
type nodePair struct{ a, b int32 }

// open splits the larger of two nodes. It reports false for two leaves.
func (p *pair) open(at nodePair) (first, second nodePair, ok bool) {
	na, nb := &p.a.nodes[at.a], &p.b.nodes[at.b]
	if !na.leaf() && (nb.leaf() || na.girth() > nb.girth()) {
		return nodePair{na.first, at.b}, nodePair{na.first + 1, at.b}, true
	}
	return nodePair{at.a, nb.first}, nodePair{at.a, nb.first + 1}, !nb.leaf()
}

// eachFacePair calls visit for the triangles of two leaves until it returns false, and
// reports whether it never did.
func (p *pair) eachFacePair(at nodePair, visit func(s, t triangle) bool) bool {
	as, bs := p.a.leafFaces(&p.a.nodes[at.a]), p.b.leafFaces(&p.b.nodes[at.b])
	for i := range as {
		s := p.placeFace(&as[i])
		for j := range bs {
			if !visit(s, bs[j].triangle()) {
				return false
			}
		}
	}
	return true
}

// gap2 returns a lower bound on the squared distance between two nodes, from their gaps along
// the axes of each and off the faces of a large leaf. It may stop as soon as the bound passes enough.
func (p *pair) gap2(at nodePair, enough float64) float64 {
	na, nb := &p.a.nodes[at.a], &p.b.nodes[at.b]
	d := p.place(na.center).Sub(nb.center)
	inB := outside2(d, nb.half.Add(p.absToB.mul(na.half)))
	if inB > enough {
		return inB
	}
	gap2 := greater(inB, outside2(p.toA.mul(d), na.half.Add(p.absToA.mul(nb.half))))
	switch { // the box of a broad, sloping face holds much that is far from the face
	case gap2 > enough:
	case nb.leaf() && nb.girth() > 4*na.girth():
		return greater(gap2, offPlanes2(p.b.leafFaces(nb), nb.center.Add(d), &p.toA, na.half))
	case na.leaf() && na.girth() > 4*nb.girth():
		return greater(gap2, offPlanes2(p.a.leafFaces(na), na.center.Sub(p.toA.mul(d)), &p.toB, nb.half))
	}
	return gap2
}

// offPlanes2 is the least squared distance from the planes of some faces to a box, whose middle is
// given in their frame. toBox turns directions into the box's own.
func offPlanes2(faces []face, center r3.Vector, toBox *matrix, half r3.Vector) float64 {
	least := math.Inf(1)
	for i := range faces {
		t := faces[i].triangle()
		n := t.normal()
		gap := greater(0, math.Abs(n.Dot(center.Sub(t[0])))-toBox.mul(n).Abs().Dot(half))
		least = lesser(least, gap*gap/n.Norm2())
	}
	return least
}

// outside2 is the squared distance from d to the box of the given half sizes about the origin.
func outside2(d, half r3.Vector) float64 {
	x, y, z := math.Abs(d.X)-half.X, math.Abs(d.Y)-half.Y, math.Abs(d.Z)-half.Z
	x, y, z = x+math.Abs(x), y+math.Abs(y), z+math.Abs(z) // twice the positive part, without a branch
	return (x*x + y*y + z*z) / 4
}
