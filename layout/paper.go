package layout

import (
	"context"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// The paper gives no values for its magnet. These are our reading of it.
const (
	contourCells           = 24       // along the longest side, to which a contour is simplified
	contactThreshold       = 0.005    // metres between nearest vertices that count as contact
	rowShare, abreastPitch = 0.1, 1.1 // of a thing: the gap to the next in the row, and the step between copies
)

// byBoxes lays a scene out as the paper does. Nothing is verified.
func (p *pass) byBoxes(ctx context.Context) error {
	order := p.order()
	if p.past != nil {
		p.moveUnsettled(order)
		return nil
	}
	right := 0.0
	for _, t := range list.Keep(order, func(t *thing) bool { return t.twin == nil }) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if t.pinned() {
			p.place(t)
			continue
		}
		t.stance = stanceOf(t.Form, geom.Rotation{W: 1})
		t.Pose(t.pose(r2.Point{X: right + t.half().X}, 0, 0))
		if !p.without(Pool) {
			p.poolAndMagnet(t)
		}
		p.world.Add(t.Item, nil)
		right = max(right, t.Box.Max.X+rowShare*t.unit())
	}
	p.duplicate()
	return nil
}

// moveUnsettled applies a supervisor's moves as they are. Placing a thing afresh gives the place
// that it had, so only a reviewer's moves can change such a scene.
func (p *pass) moveUnsettled(order []*thing) {
	for _, t := range order {
		f, c := p.past.before[t.ID], p.past.changes[t.ID]
		if f != nil {
			t.Pose(f.Pose)
			t.Pose(f.Pose.Pivot(t.Box.Center(), geom.Yaw(c.Turn)).Shift(c.Move))
		} else {
			t.Pose(t.pose(r2.Point{}, 0, 0))
		}
		if _, changed := p.past.changes[t.ID]; f == nil || changed && c.Move == (r3.Vector{}) && c.Turn == 0 {
			p.poolAndMagnet(t)
		}
		p.pin(t, t.Body.Pose)
	}
}

func (p *pass) poolAndMagnet(t *thing) {
	links := list.Keep(t.links, func(l *link) bool { return !l.implied && l.live(t) })
	for _, l := range links {
		if l.target != nil {
			t.Pose(t.Body.Pose.Shift(tangent(t, l)))
		}
	}
	for _, l := range links {
		switch {
		case l.is(scenegraph.Rotation):
			t.Pose(t.pose(t.Rect.Center, t.Box.Min.Z, l.Heading()))
		case l.target == nil:
		case l.is(scenegraph.Facing):
			t.Pose(t.pose(t.Rect.Center, t.Box.Min.Z, plan.YawToward(l.target.Rect.Center.Sub(t.Rect.Center))))
		case l.is(scenegraph.LeaningOn):
			tilted := stanceOf(t.Form, geom.AxisAngle(r3.Vector{Y: 1}, -poleTilts[0]*degree))
			t.Pose(tilted.pose(t.Rect.Center, t.Box.Min.Z, 0))
		}
	}
	for _, l := range links {
		touching := l.is(scenegraph.On, scenegraph.In, scenegraph.LeaningOn, scenegraph.Against) || l.Entry.Is(relation.Fastening)
		if touching && l.target != nil && !p.without(Magnet) {
			if pull := nearestVertices(contour(t), contour(l.target)); pull.Norm() > contactThreshold {
				t.Pose(t.Body.Pose.Shift(pull))
			}
		}
	}
}

// tangent returns the move that makes the box of a posed thing touch that of a link's target.
func tangent(t *thing, l *link) r3.Vector {
	a, b := t.Box, l.target.Box
	move := b.Center().Sub(a.Center())
	move.Z = b.Min.Z - a.Min.Z
	abreast := abreastPitch * l.fromMiddle()
	beside := func(dir r2.Point, gap float64) r3.Vector {
		ra, rb := plan.Of(a), plan.Of(b)
		if l.Distance != nil {
			gap = *l.Distance
		}
		return move.Add(plan.Lift(dir.Mul(ra.Reach(dir)+rb.Reach(dir)+gap).Add(dir.Ortho().Mul(2*abreast*ra.Reach(dir.Ortho()))), 0))
	}
	switch l.Type {
	case scenegraph.On, scenegraph.In, scenegraph.Above, scenegraph.AttachedTo, scenegraph.MountedOn, scenegraph.HangingFrom:
		return r3.Vector{X: move.X + abreast*a.Size().X, Y: move.Y, Z: b.Max.Z - a.Min.Z}
	case scenegraph.Under:
		return move
	case scenegraph.CenterAligned:
		return r3.Vector{X: move.X, Y: move.Y}
	case scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind:
		return beside(l.Axis(), 0)
	case scenegraph.Far:
		return beside(r2.Point{X: 1}, 2*max(t.Span(), l.target.Span()))
	case scenegraph.Facing, scenegraph.Rotation:
		return r3.Vector{}
	}
	return beside(r2.Point{X: 1}, 0)
}

// contour returns the vertices of a posed thing, merged to one in each cell of a coarse grid.
func contour(t *thing) []r3.Vector {
	in := geom.Instance{Mesh: t.kind.Model.Mesh, Pose: t.Body.Pose, Scale: t.Form.Scale}
	step := t.Box.Extent() / contourCells
	var points []r3.Vector
	seen := map[[3]int]bool{}
	for _, part := range in.Mesh.Parts {
		for _, v := range part.Positions {
			at := in.World(v)
			if cell := [3]int{int(math.Floor(at.X / step)), int(math.Floor(at.Y / step)), int(math.Floor(at.Z / step))}; !seen[cell] {
				points, seen[cell] = append(points, at), true
			}
		}
	}
	return slices.Clip(points)
}

// nearestVertices returns the vector from a point of a to a point of b that is shortest.
func nearestVertices(a, b []r3.Vector) r3.Vector {
	best, least := r3.Vector{}, math.Inf(1)
	for _, from := range a {
		for _, to := range b {
			if d := to.Sub(from); d.Norm2() < least {
				best, least = d, d.Norm2()
			}
		}
	}
	return best
}
