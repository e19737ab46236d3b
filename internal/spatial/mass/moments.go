package mass

import (
	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// moments are the sums, over some mass, of 1, of its position p, and of p times each coordinate of p.
type moments struct {
	mass   float64
	first  r3.Vector
	second [3]r3.Vector
}

func (m *moments) add(other moments, k float64) {
	m.mass, m.first = m.mass+k*other.mass, m.first.Add(other.first.Mul(k))
	for i := range m.second {
		m.second[i] = m.second[i].Add(other.second[i].Mul(k))
	}
}

func (m *moments) addPoint(p r3.Vector, mass float64) {
	q := p.Mul(mass)
	m.mass, m.first = m.mass+mass, m.first.Add(q)
	m.second = [3]r3.Vector{m.second[0].Add(q.Mul(p.X)), m.second[1].Add(q.Mul(p.Y)), m.second[2].Add(q.Mul(p.Z))}
}

// addTetrahedron adds one of unit density, which counts against the others if a, b and c run clockwise seen from beyond them.
func (m *moments) addTetrahedron(apex, a, b, c r3.Vector) {
	volume := a.Sub(apex).Dot(b.Sub(apex).Cross(c.Sub(apex))) / 6
	for _, corner := range [4]r3.Vector{apex, a, b, c} { // these five points integrate a quadratic exactly
		m.addPoint(corner, volume/20)
	}
	m.addPoint(apex.Add(a).Add(b).Add(c).Mul(0.25), 0.8*volume)
}

func (m *moments) center() r3.Vector { return m.first.Mul(1 / max(m.mass, 1e-30)) }

// about returns the second moments about the centre.
func (m *moments) about() [3]r3.Vector {
	c := m.center()
	return [3]r3.Vector{m.second[0].Sub(m.first.Mul(c.X)), m.second[1].Sub(m.first.Mul(c.Y)), m.second[2].Sub(m.first.Mul(c.Z))}
}

// proper reports whether the moments can be those of a real mass in a box. Those of a mesh with faces that are wound both ways may not be.
func (m *moments) proper(box geom.Box) bool {
	s := m.about()
	return box.Add(m.center()) == box && s[0].X > 0 && s[0].X*s[1].Y > s[0].Y*s[0].Y && s[0].Dot(s[1].Cross(s[2])) > 0
}

// moved returns the moments of the same mass after a move.
func (m *moments) moved(by geom.Pose) (out moments) {
	s := m.about()
	out.addPoint(by.Apply(m.center()), m.mass)
	for i, axis := range [3]r3.Vector{{X: 1}, {Y: 1}, {Z: 1}} {
		from := by.Rotation.Inverse().Apply(axis)
		out.second[i] = out.second[i].Add(by.Rotation.Apply(s[0].Mul(from.X).Add(s[1].Mul(from.Y)).Add(s[2].Mul(from.Z))))
	}
	return out
}

func (m *moments) body() Body {
	s, thick := m.about(), m.mass*thickness*thickness/6
	return Body{m.mass, m.center(), [6]float64{s[1].Y + s[2].Z + thick, s[0].X + s[2].Z + thick, s[0].X + s[1].Y + thick, -s[0].Y, -s[0].Z, -s[1].Z}}
}
