package layout

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scenegraph"
)

const (
	papersMaxMove          = 0.5      // metres: its Δmax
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

// moveUnsettled applies a reviewer's moves as they are. What is to be placed afresh is guided.
func (p *pass) moveUnsettled(order []*thing) {
	var afresh []*thing
	for _, t := range order {
		f := p.past.before[t.ID]
		c, changed := p.past.changes[t.ID]
		if f != nil {
			t.Pose(f.Pose)
			t.Pose(f.Pose.Pivot(t.Box.Center(), geom.Yaw(c.Turn)).Shift(c.Move))
		} else {
			t.Pose(t.pose(r2.Point{}, 0, 0))
		}
		if f == nil || changed && c.Move == (r3.Vector{}) && c.Turn == 0 {
			afresh = append(afresh, t)
		} else {
			p.pin(t, t.Body.Pose)
		}
	}
	for _, t := range afresh {
		starts := []geom.Pose{t.Body.Pose}
		if !p.without(Pool) { // Its relations or its size may have changed.
			p.poolAndMagnet(t)
			starts = slices.Compact(append(starts, t.Body.Pose))
		}
		p.pin(t, p.guided(t, starts))
	}
}

// guided stands for a supervisor whose eye never errs. It returns the nearest pose with the least wrong that one
// of the paper's displacements reaches. It neither turns a thing nor brings along what that carries.
func (p *pass) guided(t *thing, starts []geom.Pose) (best geom.Pose) {
	const rings, spokes = 6, 12
	least, mostDisplacement := math.MaxInt, cmp.Or(p.MaxMove, papersMaxMove)
	try := func(start geom.Pose, move r3.Vector) {
		if t.Pose(start.Shift(move)); !t.Fixed && p.world.Footing(t.Item).Clear() {
			t.Pose(t.Body.Pose.Shift(r3.Vector{Z: -max(0, p.world.Fall(t.Item)-physics.Skin)}))
		}
		if t.Body.Pose.Position.Distance(start.Position) > mostDisplacement {
			t.Pose(start)
		}
		if wrong := p.wrongs(t); wrong < least {
			best, least = t.Body.Pose, wrong
		}
	}
	for ring := 0; ring <= rings && least > 0; ring++ {
		radius := mostDisplacement * math.Pow(float64(ring)/rings, 1.5)
		for spoke := range min(spokes, 1+ring*spokes) {
			for _, start := range starts {
				for _, lift := range []float64{0, mostDisplacement / 4, mostDisplacement} {
					try(start, geom.Yaw(2*math.Pi*float64(spoke)/spokes).Apply(r3.Vector{Y: -radius, Z: lift}))
				}
			}
		}
	}
	return best
}

// wrongs counts the relations that a posed thing misses, and a physical fault as two.
func (p *pass) wrongs(t *thing) (n int) {
	f := p.world.Footing(t.Item)
	if !f.Clear() || !t.Fixed && !f.Stable(t.Item) {
		n = 2
	}
	p.world.Add(t.Item, f.On)
	defer p.world.Remove(t.Item)
	for _, l := range t.links {
		if !l.implied && l.live(t) && !p.world.Miss(l.Link).Met() {
			n++
		}
	}
	return n
}

// poolAndMagnet makes boxes tangent, and then joins the nearest points of things that should touch. Those are what the
// paper's nearest vertices come to as its contours get finer.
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
			if gap, away := physics.Distance(t.Body, l.target.Body, math.Inf(1)); gap > physics.Slop {
				t.Pose(t.Body.Pose.Shift(away.Mul(physics.Skin - gap)))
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
