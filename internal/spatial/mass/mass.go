// Package mass spreads the mass of a thing over its mesh, and gives the centre and the inertia that
// follow. The solver, the check and every export take theirs from here.
package mass

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// Matter is what a mesh does not say of a thing.
type Matter struct {
	// Mass is in kilograms.
	Mass float64
	// Solid is set for what is filled, as fruit is. All else is a shell, as is a mesh that encloses nothing.
	Solid bool
	// Density, in kg/m³, takes the place of Mass for a solid if it is set.
	Density float64
	// Base is the share of the mass that is in its foot, as in a lamp.
	Base float64
	// Center is the centre of mass, with its joints as they were made, if Centered is set.
	Center   r3.Vector
	Centered bool
}

// A Body is the mass of something rigid, in the frame of its mesh.
type Body struct {
	Mass   float64
	Center r3.Vector
	// Inertia is about the centre: xx, yy, zz, xy, xz and yz.
	Inertia [6]float64
}

// Weights are those of a thing as it is posed, and of each of its links.
type Weights struct {
	Body
	// Links has what moves with each joint, by its name, and under "" what stays.
	Links map[string]Body
}

const (
	// footShare is the share of a thing's height that is its foot.
	footShare = 0.12
	// leastFilled is the share of its box below which a mesh is taken to enclose nothing.
	leastFilled = 0.02
	// least is the mass, in kilograms, of a sheet without thickness or a link without a mesh.
	least = 1e-4
	// thickness, in metres, keeps the inertia of a sheet or a wire proper.
	thickness = 0.002
)

// heft returns how much an area of a material counts. Leaves are mostly holes. No finish counts, as grain is added to it later.
func heft(m *geom.Material) float64 {
	const foliage = 0.15
	if m != nil && m.Alpha == geom.Cutout {
		return foliage
	}
	return 1
}

// Weigh returns the weights of a mesh at a scale. The masses that its maker gave its parts say how the mass is shared among them.
func Weigh(mesh *geom.Mesh, scale r3.Vector, m Matter) Weights {
	joints := mesh.Joints()
	if len(joints) > 0 { // Mass does not flow when a door opens, so each link is weighed where it was made.
		mesh, scale = mesh.Transformed(scale, geom.Pose{}), r3.Vector{X: 1, Y: 1, Z: 1}
		joints = mesh.Joints()
	}
	made := geom.Instance{Mesh: mesh.AsMade(), Scale: scale}
	links := spread(made, m)
	var whole moments
	for _, link := range links {
		whole.add(link.moments, 1)
	}
	if m.Centered {
		shift := m.Center.Sub(whole.center())
		for i := range links {
			links[i].moments = links[i].moved(geom.Pose{Position: shift})
		}
	}
	motions := map[string]geom.Pose{}
	for _, j := range made.Mesh.Joints() {
		for _, now := range joints {
			if now.Name == j.Name {
				motions[j.Name] = j.Motion(now.At).Then(motions[nameOf(j.Parent)])
			}
		}
	}
	w, whole := Weights{Links: map[string]Body{}}, moments{}
	for _, link := range links {
		if link.mass < least {
			link.addPoint(link.origin, least)
		}
		posed := link.moved(motions[link.name])
		w.Links[link.name] = posed.body()
		whole.add(posed, 1)
	}
	w.Body = whole.body()
	return w
}

func nameOf(j *geom.Joint) string {
	if j == nil {
		return ""
	}
	return j.Name
}

type link struct {
	moments
	name   string
	origin r3.Vector
}

// spread returns the mass of each link: first what stays, and then each joint's.
func spread(in geom.Instance, m Matter) []link {
	box := in.Bounds()
	links, index := []link{{}}, map[string]int{}
	for _, j := range in.Mesh.Joints() {
		index[j.Name], links = len(links), append(links, link{name: j.Name, origin: j.Origin})
	}
	if box.IsEmpty() {
		return links
	}
	var shell, foot, filling moments
	var gap r3.Vector // the sum of the faces, which is nothing if they close
	area, sole, given := 0.0, footShare*box.Size().Z, Given(in.Mesh) > 0
	for _, part := range in.Mesh.Parts {
		var own moments
		for _, t := range part.Triangles {
			a, b, c := in.World(part.Positions[t[0]]), in.World(part.Positions[t[1]]), in.World(part.Positions[t[2]])
			normal := b.Sub(a).Cross(c.Sub(a))
			size := normal.Norm() / 2
			for _, ends := range [3]r3.Vector{a.Add(b), b.Add(c), c.Add(a)} { // the middles of the edges integrate a quadratic exactly
				at := ends.Mul(0.5)
				if own.addPoint(at, size/3); m.Base > 0 && part.Joint == nil && at.Z < box.Min.Z+sole {
					foot.addPoint(at, size*(box.Min.Z+sole-at.Z))
				}
			}
			if gap, area = gap.Add(normal), area+size; m.Solid {
				filling.addTetrahedron(box.Center(), a, b, c)
			}
		}
		weight := heft(part.Material)
		if given && own.mass > 0 {
			weight = part.Mass / own.mass
		}
		links[index[nameOf(part.Joint)]].add(own, weight)
		shell.add(own, weight)
	}
	size := box.Size()
	room := size.X * size.Y * size.Z
	if closed := gap.Norm() < area/100 && filling.mass > leastFilled*room && filling.proper(box); closed && len(links) == 1 {
		if links[0].moments, shell = filling, filling; m.Density > 0 {
			m.Mass = m.Density * math.Min(filling.mass, room)
		}
	}
	if foot.mass == 0 || given {
		m.Base = 0
	}
	for i, l := range links {
		if links[i].moments = (moments{}); shell.mass > 0 {
			links[i].add(l.moments, (1-m.Base)*m.Mass/shell.mass)
		}
	}
	if m.Base > 0 {
		links[0].add(foot, m.Base*m.Mass/foot.mass)
	}
	return links
}

// Given returns the mass that the maker of a mesh gave it, or zero.
func Given(mesh *geom.Mesh) (sum float64) {
	for _, part := range mesh.Parts {
		sum += part.Mass
	}
	return sum
}
