package pose

import (
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
	"setpiece/physics"
)

// MostPressed is the deepest, in metres, that a pose may put a limb in a thing. So much flesh and padding give.
const MostPressed = 0.02

// hair is the gap, in metres, that is left between pressed flesh and what presses it.
const hair = 1.5 * physics.Skin

// A presser makes the mesh of one pose.
type presser struct {
	*Puppet
	frames *Frames
	ground Set
	// near has the solids that each bone's triangles may meet.
	near [figure.Bones]Set
	// stops has, for a bone that runs into a thing or hangs from one that does, the last free point.
	stops map[int]r3.Vector
	// deepest has the most pressed vertex of each bone.
	deepest [figure.Bones]dent
}

type dent struct {
	depth        float64
	part, vertex int
}

// Press returns the mesh of a pose, in the world. Wherever that would lie in the set, it is pressed toward
// its bones until it only touches. depth is how far, in metres, the deepest point of the body was inside.
// The puppet learns of such points, so that fitting the pose again can do better.
func (p *Puppet) Press(f *Frames, set Set) (mesh *geom.Mesh, depth float64) {
	const drift = 0.06 // metres by which skin may stray from its chief bone
	pr := &presser{Puppet: p, frames: f, ground: Set{Ground: set.Ground}, stops: map[int]r3.Vector{}}
	for bone, reach := range p.reach {
		at, radius := f[bone].Apply(reach.at), reach.radius+min(drift, reach.radius)
		for _, s := range set.Solids {
			if s.within(at, radius) && physics.Nearness(s.Body, at, radius) < radius {
				pr.near[bone].Solids = append(pr.near[bone].Solids, s)
			}
		}
		if stop, stopped := pr.stops[figure.Parent(bone)]; stopped && figure.OfFinger(bone) {
			pr.stops[bone] = stop
		} else if hit, met := set.Cast(pr.root(bone), f[bone].Apply(p.ends[bone])); met && figure.OfFinger(bone) {
			pr.stops[bone] = pr.root(bone).Add(f[bone].Apply(p.ends[bone]).Sub(pr.root(bone)).Normalize().Mul(max(0, hit.Distance-4*hair)))
		} else if met {
			depth = max(depth, pr.root(bone).Distance(f[bone].Apply(p.ends[bone]))-hit.Distance+MostPressed)
		}
	}
	mesh = &geom.Mesh{}
	for i := range p.rig.Mesh.Parts {
		if part := pr.part(i); len(part.Triangles) > 0 {
			mesh.Parts = append(mesh.Parts, part)
		}
	}
	for bone, d := range pr.deepest {
		if depth = max(depth, d.depth); d.depth > MostPressed/2 && !figure.OfFinger(bone) {
			p.feel(d.part, d.vertex)
		}
	}
	return mesh, depth
}

func (pr *presser) root(bone int) r3.Vector { return pr.At(pr.frames, bone) }

func (pr *presser) part(i int) geom.Part {
	part, bindings, blends := pr.rig.Mesh.Parts[i], pr.rig.Bindings[i], pr.frames.blends()
	points, cores := make([]r3.Vector, len(part.Positions)), make([]r3.Vector, len(part.Positions))
	part.Normals = slices.Clone(part.Normals)
	for v, rest := range part.Positions {
		bone, motion := bindings[v].Joints[0], pr.frames.follow(&blends, bindings[v])
		at, near := motion.Apply(rest.Vector()), pr.near[bone]
		if part.Normals != nil {
			part.Normals[v] = geom.VertexOf(motion.Rotation.Apply(part.Normals[v].Vector()))
		}
		depth := pr.ground.groundAt(at) - at.Z
		at.Z += max(0, depth)
		if cores[v] = pr.frames[bone].Apply(pr.core(bone, rest.Vector())); len(near.Solids) > 0 {
			if stop, stopped := pr.stops[int(bone)]; stopped {
				cores[v] = stop
			}
			if hit, met := near.Cast(cores[v], at); met {
				way := at.Sub(cores[v]).Normalize()
				depth = max(depth, near.Nearness(at, at.Distance(cores[v])))
				at = cores[v].Add(way.Mul(max(0, hit.Distance-hair/max(0.2, max(way.Dot(hit.Normal), -way.Dot(hit.Normal))))))
			}
		}
		if points[v] = at; depth > pr.deepest[bone].depth && !pr.loose(i) {
			pr.deepest[bone] = dent{depth, i, v}
		}
	}
	part.Triangles = pr.clear(part.Triangles, bindings, points, cores)
	part.Positions = make([]geom.Vertex, len(points))
	for v, at := range points {
		part.Positions[v] = geom.VertexOf(at)
	}
	return part
}

// clear draws in the corners of the triangles that an edge of the set still cuts. It returns the
// triangles without the few for which that is not enough, which lie hidden in the contact.
func (pr *presser) clear(triangles [][3]uint32, bindings []geom.Binding, points, cores []r3.Vector) [][3]uint32 {
	const rounds, growth = 9, 1.55
	cuts := func(t [3]uint32) bool {
		corners := [3]r3.Vector{points[t[0]], points[t[1]], points[t[2]]}
		near := pr.near[bindings[t[0]].Joints[0]].Solids
		for i := range near {
			if near[i].within(corners[0], max(corners[0].Distance(corners[1]), corners[0].Distance(corners[2]))+hair) && physics.Grazes(near[i].Body, corners, hair/3) {
				return true
			}
		}
		return false
	}
	cutting, moved := make([]bool, len(triangles)), make([]int, len(points)) // the last round in which each did
	for round, step := 0, hair; ; round, step = round+1, step*growth {
		found := false
		for i, t := range triangles {
			if max(moved[t[0]], moved[t[1]], moved[t[2]]) == round {
				cutting[i] = cuts(t)
			}
			found = found || cutting[i]
		}
		if !found {
			return triangles
		} else if round == rounds {
			break
		}
		for i, t := range triangles {
			for _, v := range t {
				if way := cores[v].Sub(points[v]); cutting[i] && moved[v] <= round {
					points[v], moved[v] = points[v].Add(way.Normalize().Mul(min(step, way.Norm()/2))), round+1
				}
			}
		}
	}
	i := -1
	return slices.DeleteFunc(slices.Clone(triangles), func([3]uint32) bool { i++; return cutting[i] })
}
