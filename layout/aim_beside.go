package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
	"setpiece/layout/internal/pattern"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// The sides of a thing, in the order of [plan.Rect.Sides].
const (
	rightSide = iota
	leftSide
	frontSide
	backSide
)

// Gaps that people leave, in metres.
const (
	legRoom                  = 0.42 // before what is used from the front
	viewingDistance          = 1.7  // across a room
	closestGap, widestGap    = 0.012, 0.3
	touchingGap, coveringGap = 0.004, 0.05
	wallGap                  = 0.03 // between things along a wall
	pushedBack               = 0.02 // of a seat that cannot be drawn up
)

// The same as shares of the things' sizes.
const (
	usualGap        = 0.1
	drawnUp         = 0.2 // of a seat's depth that goes under its table
	facingGap       = 0.45
	widestFacingGap = 1.5
	legShare        = 0.6
	// From the middle of a copy to that of the next, in halves of its size: side by side, at a table, and rank after rank.
	sidePitch, seatPitch, rankPitch = 2.3, 2.05, 2.4
	leastPerRank                    = 4
)

// gap returns the space that a person would leave between the two things of a link, at one side
// of the target. It is negative for a chair that is drawn up to its table.
func (l *link) gap(before, indoors bool) float64 {
	a, b := l.subject, l.target
	usual := clamp(usualGap*(a.unit()+min(b.unit(), 3*a.unit())), closestGap, widestGap)
	switch {
	case l.Distance != nil:
		return *l.Distance
	case l.is(scenegraph.Against):
		return touchingGap
	case a.drawnUpTo(b) && !l.Entry.Is(relation.Opposite):
		return -drawnUp * a.depth()
	case l.Entry.Is(relation.Opposite), l.is(scenegraph.Facing),
		before && a.Has(concept.Viewing) && b.Has(concept.Viewing|concept.Berth):
		if indoors && a.host() == nil && !b.Has(concept.SatRound) && !a.Has(concept.SatRound) {
			return viewingDistance
		}
		return min(facingGap*max(a.unit(), b.unit()), widestFacingGap*a.unit())
	case a.kind.Covering():
		return coveringGap
	case before && b.Concept.Use == concept.FromFront && b.Has(concept.Floor) || a.Has(concept.Lounge) && b.Has(concept.SatRound):
		return max(usual, min(legRoom, legShare*max(a.unit(), b.unit())))
	case indoors && a.Has(concept.Wall) && b.Has(concept.Wall):
		return wallGap
	}
	return usual
}

// drawnUpTo reports whether t is a seat that is turned to its table.
func (t *thing) drawnUpTo(table *thing) bool {
	return t.Serves(table.Item) && slices.ContainsFunc(t.links, func(l *link) bool { return l.is(scenegraph.Facing) && l.target == table })
}

// girthFor returns the plan of b at the heights that the judged thing would have beside it.
func (j *judge) girthFor(b *thing) plan.Rect {
	if girth, ok := b.Girth(b.Box.Min.Z, b.Box.Min.Z+j.t.height()); ok && b.Has(concept.Canopied) {
		return girth
	}
	if root := b.footing(); root != b && j.t.host() == nil && j.floor.host == nil && !root.Covers() && b.Span() < root.Span() {
		return b.Rect.Union(root.Rect)
	}
	return b.Rect
}

// abreast returns the aims of one of n copies that stand side by side, off one side of the target.
// When that side is full they stand in ranks.
func (j *judge) abreast(l *link, side r2.Point, rank, n int, bias float64) []aim {
	t, b := j.t, l.target
	target, across := j.girthFor(b), side.Ortho()
	before, hint := sameSide(side, b.Front), j.alongside(l)
	if before && (t.Has(concept.Wall) && j.Indoors() && !t.Has(concept.Seat) || b.Fixed && t.Has(concept.WorkedAt)) {
		hint = plan.YawToward(side.Mul(-1))
	}
	yaw := j.yawAt(target.Center.Add(side.Mul(target.Reach(side)+t.unit())), hint)
	pitch := sidePitch * t.reach(yaw, across)
	if t.Serves(b.Item) {
		pitch = clamp(2*target.Reach(across)/float64(n), seatPitch*t.reach(yaw, across), 2*pitch)
	}
	perRank := max(leastPerRank, int(2*target.Reach(across)/pitch+0.5), int(math.Sqrt(float64(n))))
	if t.kind.Arrangement == scenegraph.Row {
		perRank = n
	}
	row, inRow := rank/perRank, min(perRank, n-rank/perRank*perRank)
	along := pitch * pattern.FromMiddle(rank%perRank, inRow)
	if flanks(side, b) && j.Indoors() && b.Has(concept.Wall) && n == 1 && !t.Serves(b.Item) { // their backs line up
		along = -b.Front.Dot(across) * (target.Reach(across) - t.reach(yaw, across))
		if l.Where.Y < 0 {
			along = -along
		}
	}
	gap := l.gap(before, j.Indoors())
	off := func(gap, bias float64) aim {
		out := target.Reach(side) + gap + t.reach(yaw, side)*(1+rankPitch*float64(row))
		return aim{at: target.Center.Add(side.Mul(out)).Add(across.Mul(along)), yaw: yaw, bias: bias}
	}
	aims := []aim{off(gap, bias)}
	if gap < 0 {
		aims = append(aims, off(pushedBack, bias+cost.PushedBack.Weight))
	} else if gap == viewingDistance {
		aims[0].loose = side
	}
	return aims
}

// about returns the aims of a thing that is near another, at no side in particular.
func (j *judge) about(l *link) []aim {
	const (
		squeeze = 1.1 // of the length of a front that the seats at it may take
		// Copies go in a ring about what is so many times smaller than they are, or when they need so much of its edge.
		smaller, crowded = 1.5, 1.2
	)
	t, b, n := j.t, l.target, len(l.Peers)
	target := j.girthFor(b)
	all := target.Sides()
	sides := l.Sides()
	if sides == nil {
		sides = list.Keep(all[:], func(side r2.Point) bool { return j.open(b, side) })
		if seated := t.drawnUpTo(b) && b.Concept.Use == concept.FromFront; seated && float64(n)*t.width() < 2*squeeze*target.Half.X {
			sides = []r2.Point{b.Front}
		} else if j.backed && b.Has(concept.Wall) { // they stand in a line along the wall
			sides = list.Keep(sides, func(side r2.Point) bool { return flanks(side, b) })
		}
	}
	var aims []aim
	if together := n == 1 || t.kind.Arrangement == scenegraph.Row || t.Fixed && l.Where.Sides == ""; together || len(sides) == 0 {
		for i, side := range all {
			bias := cost.OtherSide.Weight + cost.LaterChoice.Of(float64(i))
			if i == l.side {
				bias = 0
			}
			if !among(sides, side) {
				bias += cost.ClosedSide.Weight
			}
			aims = append(aims, j.abreast(l, side, l.Rank, n, bias)...)
		}
		return aims
	}
	perimeter := 4 * (target.Half.X + target.Half.Y)
	if len(sides) == 4 && (b.Form.Round() || target.Half.Norm() < t.unit()/smaller || float64(n)*t.width() > crowded*perimeter) {
		return j.ring(l, target)
	}
	side, rank, count := pattern.Sides(target, sides, l.Rank, n, l.Where.Sides == concept.BothSides)
	return j.abreast(l, side, rank, count, 0)
}

// open reports whether there is room off one side of b, as far as walls go.
func (j *judge) open(b *thing, side r2.Point) bool {
	const needed = 0.8 // of the thing's shorter side
	return !j.Indoors() || j.ground.region.Holds(b.Rect.Center.Add(side.Mul(b.Rect.Reach(side)+needed*min(j.t.width(), j.t.depth()))))
}

// ring returns the aims of a copy in a circle round the target, or in one of several circles.
func (j *judge) ring(l *link, target plan.Rect) []aim {
	const (
		pitch, ringPitch = 1.05, 1.2 // of a copy, along a circle and between circles
		widening         = 0.6       // of the larger thing, by which a circle may grow before another is begun
		farther          = 0.2       // the bias of an aim a quarter of a copy farther out
	)
	t, rank, left := j.t, l.Rank, len(l.Peers)
	gap := l.gap(false, j.Indoors()) + t.depth()/2
	holds := func() int {
		return max(3, int(2*math.Pi*(gap+(target.Half.X+target.Half.Y)/2-t.depth()/3)/(pitch*t.width())))
	}
	for widest := gap + widening*max(t.unit(), l.target.Span()); holds() < left && gap < widest; {
		gap += t.unit() / 10
	}
	for ; rank >= holds(); gap += ringPitch * t.unit() {
		rank, left = rank-holds(), left-holds()
	}
	n := min(left, holds())
	// The circle opens toward the viewer, so that no copy hides the middle.
	bearing := plan.YawToward(towardViewer) + 2*math.Pi*(float64(rank)+0.5)/float64(n)
	if j.Indoors() || n == 2 {
		bearing = target.Yaw() + math.Pi/2 + 2*math.Pi*float64(rank)/float64(n)
	}
	dir := plan.Front(bearing)
	local := r2.Point{X: dir.Dot(target.Right) / max(target.Half.X, physics.Slop), Y: target.Right.Cross(dir) / max(target.Half.Y, physics.Slop)}
	edge := 1 / local.Norm()
	if !l.target.Form.Round() {
		edge = 1 / max(math.Abs(local.X), math.Abs(local.Y))
	}
	var aims []aim
	for i, more := range [...]float64{0, t.depth() / 4} {
		at := target.Center.Add(dir.Mul(edge + gap + more))
		aims = append(aims, aim{at: at, yaw: j.yawAt(at, anyYaw), bias: farther * float64(i)})
	}
	return aims
}
