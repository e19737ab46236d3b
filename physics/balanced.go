package physics

import (
	"cmp"

	"github.com/golang/geo/r3"
)

// unbalance is the share of a body's weight that its contacts may fail to carry. Meshes are
// faceted and their mass is guessed, so a ball never has its centre exactly over its contact.
const unbalance = 0.02

// Balanced reports whether the contacts, pushing and gripping with their friction, can hold a
// against gravity.
func Balanced(a Body, contacts []Contact) bool {
	left := leftOver(pushes(a, contacts), column{2: 1})
	return left.dot(&left) < unbalance*unbalance
}

// edgesPerCone is the number of pushes that stand for one contact's cone of friction.
const edgesPerCone = 4

// pushes returns the force and the torque about the centre of mass along each edge of each
// contact's cone of friction. Torques are divided by [arm], so that both have one unit.
func pushes(a Body, contacts []Contact) []column {
	center := a.Center()
	out := make([]column, 0, edgesPerCone*len(contacts))
	for _, c := range contacts {
		lever := c.Point.Sub(center).Mul(1 / arm(a))
		for _, f := range coneEdges(c, lever) {
			t := lever.Cross(f)
			out = append(out, column{f.X, f.Y, f.Z, t.X, t.Y, t.Z})
		}
	}
	return out
}

// coneEdges returns the pushes that stand for the cone of a contact, which is at lever from the
// centre of mass. One points uphill, or on level ground at the body, where grip is needed most.
func coneEdges(c Contact, lever r3.Vector) [edgesPerCone]r3.Vector {
	u := tangent(c.Normal, r3.Vector{Z: 1}.Sub(lever.Mul(1e-3))).Mul(cmp.Or(c.Friction, Friction))
	v := c.Normal.Cross(u)
	return [edgesPerCone]r3.Vector{c.Normal.Add(u), c.Normal.Add(v), c.Normal.Sub(u), c.Normal.Sub(v)}
}

// arm stands for the body's radius of gyration.
func arm(a Body) float64 { return a.Shape.radius / 2 }

// tangent returns the unit vector square to n that is nearest to toward.
func tangent(n, toward r3.Vector) r3.Vector {
	if t := toward.Sub(n.Mul(toward.Dot(n))); t.Norm2() > 1e-18 {
		return t.Normalize()
	}
	return n.Ortho()
}
