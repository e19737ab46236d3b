// Package convex covers a mesh with a few convex parts, for simulators that collide nothing else. A part
// is a box, a cylinder or a ball where one fits.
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
	// these bounds in metres, or until the budget is spent. That of a hollow thing is larger.
	bulgeShare, leastBulge, mostBulge = 0.05, 0.004, 0.025
	budget, hollowBudget              = 10, 20
	// Where bodies meet they are cut down to contactBulge, up to mostParts.
	contactBulge = 0.0008
	mostParts    = 128
)

// A Solid is a mesh as convex parts.
type Solid struct {
	body      physics.Body
	box       geom.Box
	tolerance float64
	pieces    []*piece
}

// Cover returns the convex parts of a mesh, in its own frame. Hollow is set for one that things go into.
func Cover(mesh *geom.Mesh, hollow bool) *Solid {
	s := &Solid{body: physics.Body{Shape: physics.NewShape(mesh, unit)}, box: mesh.Bounds()}
	s.tolerance = max(leastBulge, min(mostBulge, bulgeShare*s.box.Extent()))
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
	most := map[bool]int{false: budget, true: hollowBudget}[hollow]
	for cuts := 0; len(s.pieces) < most && cuts < 2*most; cuts++ {
		worst := slices.MaxFunc(s.pieces, func(a, b *piece) int { return cmp.Compare(a.bulge, b.bulge) })
		if worst.bulge <= s.tolerance {
			break
		}
		s.split(worst)
	}
	return s
}

// Parts returns the parts.
func (s *Solid) Parts() []Part {
	parts := make([]Part, len(s.pieces))
	for i, p := range s.pieces {
		parts[i] = p.part
	}
	return parts
}

func (s *Solid) split(p *piece) {
	axis, at, wedges, found := p.staves()
	vessel := false
	if !found {
		wedges = [2]wedge{p.wedge, p.wedge}
		if axis, at, found = p.board(); len(s.pieces) == 1 {
			var floor float64
			if floor, vessel = s.floor(); vessel {
				axis, at, found = r3.Vector{Z: 1}, floor, true
			}
		}
	}
	if !found {
		axis, at = p.cheapestCut()
	}
	var halves []*piece
	below, above := p.halves(axis, at)
	for i, side := range [2][]triangle{below, above} {
		if half := s.newPiece(side); half != nil {
			half.wedge, halves = wedges[i], append(halves, half)
		}
	}
	if vessel && len(halves) == 2 {
		halves[1].wedge = wallOver(halves[0])
	}
	if i := slices.Index(s.pieces, p); len(halves) == 0 || len(halves) == 1 && halves[0].box == p.box && halves[0].wedge == p.wedge {
		p.bulge = 0 // it cannot be bettered
	} else {
		s.pieces = slices.Replace(s.pieces, i, i+1, halves...)
	}
}

// A Body is a solid in a scene. Copies may share a solid.
type Body struct {
	Solid *Solid
	Pose  geom.Pose
	// Bodies that have one owner, or that are both still, never collide.
	Owner int
	Still bool
	// Exact is set for one whose parts may not so much as touch another's.
	Exact bool
}

// Mesh returns the body by its own triangles.
func (b Body) Mesh() physics.Body { return physics.Body{Shape: b.Solid.body.Shape, Pose: b.Pose} }

func (b Body) bounds(box geom.Box) geom.Box {
	world := geom.EmptyBox()
	for _, corner := range box.Corners() {
		world = world.Add(b.Pose.Apply(corner))
	}
	return world.Grow(sheet)
}

// Separate cuts the parts of bodies that cut into each other, though their meshes do not. The coarsest are
// cut first wherever they are, so that a basket does not spend all its parts on the first few apples.
func Separate(bodies []Body) {
	boxes := make([]geom.Box, len(bodies))
	for i, b := range bodies {
		boxes[i] = b.bounds(b.Solid.box)
	}
	var pairs [][2]Body
	for i, a := range bodies {
		for j, b := range bodies[:i] {
			if a.Owner != b.Owner && (!a.Still || !b.Still) && len(a.Solid.pieces) > 0 && len(b.Solid.pieces) > 0 && boxes[i].Meets(boxes[j]) {
				pairs = append(pairs, [2]Body{a, b})
			}
		}
	}
	const mostRounds = 40
	for _, bulge := range [...]float64{8 * contactBulge, 3 * contactBulge, contactBulge} {
		for _, pair := range pairs {
			for range mostRounds {
				if !separate(pair[0], pair[1], bulge) {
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

// separate cuts, once, the coarser of each two parts that overlap, if it bulges by more than is allowed, and reports whether there were any.
func separate(a, b Body, allowed float64) bool {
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
			if c, found := blame(a, p, b, q, allowed); found && (!c.full() || c.loose()) && !slices.Contains(culprits, c) {
				culprits = append(culprits, c)
			}
		}
	}
	for _, c := range culprits {
		if c.loose() {
			c.plain()
		} else if !c.full() {
			c.split(c.piece)
		}
	}
	return len(culprits) > 0
}

func (s *Solid) full() bool { return len(s.pieces) >= mostParts }

// blame returns the one to cut of a's part p and b's part q, if they overlap and a cut may help.
func blame(a Body, p *piece, b Body, q *piece, allowed float64) (worse culprit, found bool) {
	// A part that has swallowed another, as a shut cupboard may, is cut whatever its bulge.
	switch toB := a.Pose.Then(b.Pose.Inverse()); {
	case q.swallows(toB.Apply(p.corner())):
		return culprit{b.Solid, q}, true
	case p.swallows(toB.Inverse().Apply(q.corner())):
		return culprit{a.Solid, p}, true
	}
	if worse = (culprit{a.Solid, p}); q.bulge > p.bulge && !b.Solid.full() || a.Solid.full() {
		worse = culprit{b.Solid, q}
	}
	if worse.bulge <= allowed && !worse.loose() {
		if worse = (culprit{a.Solid, p}); !p.loose() {
			worse = culprit{b.Solid, q}
		}
	}
	exact := a.Exact || b.Exact
	return worse, (worse.bulge > allowed || worse.loose()) && physics.Overlaps(physics.Body{Shape: p.shape(exact), Pose: a.Pose}, physics.Body{Shape: q.shape(exact), Pose: b.Pose})
}

// loose reports whether the part is a primitive that is larger than its hull.
func (p *piece) loose() bool {
	return p.part.Kind != Polyhedron && p.part.Kind != Ball && p.part.Volume() > 1.0001*p.hull.Volume()
}

// corner returns a point of the piece that is just under its surface.
func (p *piece) corner() r3.Vector {
	inward := p.box.Center().Sub(p.hull.Vertices[0])
	return p.hull.Vertices[0].Add(inward.Mul(min(1, physics.Slop/inward.Norm())))
}

func (p *piece) swallows(point r3.Vector) bool {
	return p.hull.Holds(point, sheet) || p.bulge > contactBulge && p.hull.Holds(point, 0)
}
