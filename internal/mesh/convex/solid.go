// Package convex covers a mesh with convex parts, for simulators that collide nothing else.
//
// It cuts the mesh's surface, so the mesh may be open or cut itself. The piece whose hull stands
// farthest out into the air is cut first, which keeps bowls hollow and seats open. [Separate] then
// cuts further only where two bodies of a scene meet, until their parts are as close as their
// triangles are.
package convex

import (
	"cmp"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/physics"
)

const (
	// Parts are cut until they bulge by no more than this share of the mesh's longest side, within
	// these bounds in metres, or until there are generalParts of them.
	bulgeShare, leastBulge, mostBulge = 0.012, 0.0015, 0.015
	generalParts                      = 96
	// Where bodies meet they are cut down to contactBulge, up to mostParts.
	contactBulge = 0.0008
	mostParts    = 200
)

// A Solid is a mesh as convex parts.
type Solid struct {
	body   physics.Body
	box    geom.Box
	pieces []*piece
}

// Cover returns the convex parts of a mesh, in its own frame.
func Cover(mesh *geom.Mesh) *Solid {
	s := &Solid{body: physics.Body{Shape: physics.NewShape(mesh, unit)}, box: mesh.Bounds()}
	var triangles []triangle
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			triangles = append(triangles, triangle{part.Positions[t[0]].Vector(), part.Positions[t[1]].Vector(), part.Positions[t[2]].Vector()})
		}
	}
	whole := s.newPiece(triangles)
	if whole == nil {
		return s
	}
	s.pieces = []*piece{whole}
	tolerance := max(leastBulge, min(mostBulge, bulgeShare*s.box.Extent()))
	for cuts := 0; len(s.pieces) < generalParts && cuts < 2*generalParts; cuts++ {
		worst := slices.MaxFunc(s.pieces, func(a, b *piece) int { return cmp.Compare(a.bulge, b.bulge) })
		if worst.bulge <= tolerance {
			break
		}
		s.split(worst)
	}
	return s
}

// Hulls returns the parts.
func (s *Solid) Hulls() []Hull {
	hulls := make([]Hull, len(s.pieces))
	for i, p := range s.pieces {
		hulls[i] = p.hull
	}
	return hulls
}

// Center returns the centre of mass that the layout assumes: that of an even shell.
func (s *Solid) Center() r3.Vector { return s.body.Center() }

func (s *Solid) split(p *piece) {
	below, above := p.halves()
	halves := slices.DeleteFunc([]*piece{s.newPiece(below), s.newPiece(above)}, func(half *piece) bool { return half == nil })
	if i := slices.Index(s.pieces, p); len(halves) == 0 {
		p.bulge = 0 // it cannot be bettered
	} else {
		s.pieces = slices.Replace(s.pieces, i, i+1, halves...)
	}
}

// A Body is a solid in a scene. Copies may share a solid.
type Body struct {
	Solid *Solid
	Pose  geom.Pose
}

func (b Body) bounds(box geom.Box) geom.Box {
	world := geom.EmptyBox()
	for _, corner := range box.Corners() {
		world = world.Add(b.Pose.Apply(corner))
	}
	return world.Grow(sheet)
}

// Separate cuts the parts of bodies that cut into each other, though their meshes do not.
func Separate(bodies []Body) {
	boxes := make([]geom.Box, len(bodies))
	for i, b := range bodies {
		boxes[i] = b.bounds(b.Solid.box)
	}
	for i, a := range bodies {
		for j, b := range bodies[:i] {
			const mostRounds = 40
			for range mostRounds {
				if !boxes[i].Meets(boxes[j]) || !separate(a, b) {
					break
				}
			}
		}
	}
}

// A culprit is a part that is to be cut.
type culprit struct {
	*Solid
	*piece
}

// separate cuts, once, the coarser of each two parts that overlap, and reports whether there were any.
func separate(a, b Body) bool {
	boxes, whole := make([]geom.Box, len(b.Solid.pieces)), b.bounds(b.Solid.box)
	for i, q := range b.Solid.pieces {
		boxes[i] = b.bounds(q.box)
	}
	var culprits []culprit
	for _, p := range a.Solid.pieces {
		box := a.bounds(p.box)
		if !box.Meets(whole) {
			continue
		}
		for i, q := range b.Solid.pieces {
			if !box.Meets(boxes[i]) {
				continue
			}
			if c, found := blame(a, p, b, q); found && !c.full() && !slices.Contains(culprits, c) {
				culprits = append(culprits, c)
			}
		}
	}
	for _, c := range culprits {
		if !c.full() {
			c.split(c.piece)
		}
	}
	return len(culprits) > 0
}

func (s *Solid) full() bool { return len(s.pieces) >= mostParts }

// blame returns the one to cut of a's part p and b's part q, if they overlap and a cut may help.
func blame(a Body, p *piece, b Body, q *piece) (worse culprit, found bool) {
	// A part that has swallowed another, as a shut cupboard may, is cut whatever its bulge.
	switch toB := a.Pose.Then(b.Pose.Inverse()); {
	case q.swallows(toB.Apply(p.hull.Vertices[0])):
		return culprit{b.Solid, q}, true
	case p.swallows(toB.Inverse().Apply(q.hull.Vertices[0])):
		return culprit{a.Solid, p}, true
	}
	if worse = (culprit{a.Solid, p}); q.bulge > p.bulge && !b.Solid.full() || a.Solid.full() {
		worse = culprit{b.Solid, q}
	}
	return worse, worse.bulge > contactBulge && physics.Overlaps(physics.Body{Shape: p.shape, Pose: a.Pose}, physics.Body{Shape: q.shape, Pose: b.Pose})
}

func (p *piece) swallows(point r3.Vector) bool {
	return p.hull.Holds(point, sheet) || p.bulge > contactBulge && p.hull.Holds(point, 0)
}
