package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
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
	legRoom         = 0.42 // before a sofa or a wardrobe
	viewingDistance = 1.7  // across a room
)

// gap returns the space that a person would leave between the two things of a link, at one side
// of the target. It is negative for a chair that is drawn up to its table.
func (l *link) gap(before, indoors bool) float64 {
	a, b := l.subject, l.target
	usual := clamp(0.1*(a.unit()+min(b.unit(), 3*a.unit())), 0.012, 0.3)
	switch {
	case l.Distance != nil:
		return *l.Distance
	case l.is(scenegraph.Against):
		return 0.004
	case a.drawnUpTo(b) && !l.is(scenegraph.Across):
		return -0.2 * a.depth()
	case l.is(scenegraph.Across, scenegraph.Facing),
		before && a.Has(concept.Viewing) && b.Has(concept.Viewing|concept.Berth):
		if indoors && a.host() == nil && !b.Has(concept.SatRound) && !a.Has(concept.SatRound) {
			return viewingDistance
		}
		return min(0.45*max(a.unit(), b.unit()), 1.5*a.unit())
	case a.kind.covering():
		return 0.05
	case before && b.Concept.Use == concept.FromFront && b.Has(concept.Floor) || a.Has(concept.Lounge) && b.Has(concept.SatRound):
		return max(usual, min(legRoom, 0.6*max(a.unit(), b.unit())))
	case indoors && a.Has(concept.Wall) && b.Has(concept.Wall):
		return 0.03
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
	if before && (t.Has(concept.Wall) && j.indoors() && !t.Has(concept.Seat) || b.Fixed && t.Has(concept.WorkedAt)) {
		hint = plan.YawToward(side.Mul(-1))
	}
	yaw := j.yawAt(target.Center.Add(side.Mul(target.Reach(side)+t.unit())), hint)
	pitch := 2.3 * t.reach(yaw, across)
	if t.Serves(b.Item) {
		pitch = clamp(2*target.Reach(across)/float64(n), 2.05*t.reach(yaw, across), 2*pitch)
	}
	perRank := max(4, int(2*target.Reach(across)/pitch+0.5), int(math.Sqrt(float64(n))))
	if t.kind.Arrangement == scenegraph.Row {
		perRank = n
	}
	row, inRow := rank/perRank, min(perRank, n-rank/perRank*perRank)
	along := pitch * fromMiddle(rank%perRank, inRow)
	if flanks(side, b) && j.indoors() && b.Has(concept.Wall) && n == 1 && !t.Serves(b.Item) { // their backs line up
		along = -b.Front.Dot(across) * (target.Reach(across) - t.reach(yaw, across))
		if l.Where.Y < 0 {
			along = -along
		}
	}
	gap := l.gap(before, j.indoors())
	off := func(gap, bias float64) aim {
		out := target.Reach(side) + gap + t.reach(yaw, side)*(1+2.4*float64(row))
		return aim{at: target.Center.Add(side.Mul(out)).Add(across.Mul(along)), yaw: yaw, bias: bias}
	}
	aims := []aim{off(gap, bias)}
	if gap < 0 {
		aims = append(aims, off(0.02, bias+0.25))
	} else if gap == viewingDistance {
		aims[0].loose = side
	}
	return aims
}

// about returns the aims of a thing that is near another, at no side in particular.
func (j *judge) about(l *link) []aim {
	t, b, n := j.t, l.target, len(l.Peers)
	target := j.girthFor(b)
	all := target.Sides()
	sides := l.Sides()
	if sides == nil {
		sides = keep(all[:], func(side r2.Point) bool { return j.open(b, side) })
		if seated := t.drawnUpTo(b) && b.Concept.Use == concept.FromFront; seated && float64(n)*t.width() < 2.2*target.Half.X {
			sides = []r2.Point{b.Front}
		} else if j.backed && b.Has(concept.Wall) { // they stand in a line along the wall
			sides = keep(sides, func(side r2.Point) bool { return flanks(side, b) })
		}
	}
	var aims []aim
	if together := n == 1 || t.kind.Arrangement == scenegraph.Row || t.Fixed && l.Where.Sides == ""; together || len(sides) == 0 {
		for i, side := range all {
			bias := 0.45 + 0.1*float64(i)
			if i == l.side {
				bias = 0
			}
			if !among(sides, side) {
				bias += 1.5
			}
			aims = append(aims, j.abreast(l, side, l.Rank, n, bias)...)
		}
		return aims
	}
	perimeter := 4 * (target.Half.X + target.Half.Y)
	if len(sides) == 4 && (b.Form.Round() || target.Half.Norm() < t.unit()/1.5 || float64(n)*t.width() > 1.2*perimeter) {
		return j.ring(l, target)
	}
	side, rank, count := share(target, sides, l.Rank, n, l.Where.Sides == concept.BothSides)
	return j.abreast(l, side, rank, count, 0)
}

// open reports whether there is room off one side of b, as far as walls go.
func (j *judge) open(b *thing, side r2.Point) bool {
	return !j.indoors() || j.ground.region.Holds(b.Rect.Center.Add(side.Mul(b.Rect.Reach(side)+0.8*min(j.t.width(), j.t.depth()))))
}

// share deals n places out over the sides of a rectangle by their lengths, to opposite sides in
// turn. It returns the side of one place, its rank there, and how many that side has.
func share(r plan.Rect, sides []r2.Point, place, n int, equally bool) (side r2.Point, rank, count int) {
	counts, mine := make([]int, len(sides)), 0
	longest := max(r.Half.X, r.Half.Y)
	for i := range n {
		best, most := 0, 0.0
		for k, side := range sides {
			length := r.Reach(side.Ortho())
			if equally {
				length = 1
			} else if length < 0.85*longest {
				length *= 0.8 // the ends of a table are taken last
			}
			if each := length / float64(counts[k]+1); each > most+physics.Slop {
				best, most = k, each
			}
		}
		if i == place {
			mine, rank = best, counts[best]
		}
		counts[best]++
	}
	return sides[mine], rank, counts[mine]
}

// ring returns the aims of a copy in a circle round the target, or in one of several circles.
func (j *judge) ring(l *link, target plan.Rect) []aim {
	t, rank, left := j.t, l.Rank, len(l.Peers)
	gap := l.gap(false, j.indoors()) + t.depth()/2
	holds := func() int {
		return max(3, int(2*math.Pi*(gap+(target.Half.X+target.Half.Y)/2-t.depth()/3)/(1.05*t.width())))
	}
	for widest := gap + 0.6*max(t.unit(), l.target.Span()); holds() < left && gap < widest; {
		gap += t.unit() / 10
	}
	for ; rank >= holds(); gap += 1.2 * t.unit() {
		rank, left = rank-holds(), left-holds()
	}
	n := min(left, holds())
	// The circle opens toward the viewer, so that no copy hides the middle.
	bearing := plan.YawToward(towardViewer) + 2*math.Pi*(float64(rank)+0.5)/float64(n)
	if j.indoors() || n == 2 {
		bearing = target.Yaw() + math.Pi/2 + 2*math.Pi*float64(rank)/float64(n)
	}
	dir := plan.Front(bearing)
	local := r2.Point{X: dir.Dot(target.Right) / max(target.Half.X, physics.Slop), Y: target.Right.Cross(dir) / max(target.Half.Y, physics.Slop)}
	edge := 1 / local.Norm()
	if !l.target.Form.Round() {
		edge = 1 / max(math.Abs(local.X), math.Abs(local.Y))
	}
	var aims []aim
	for i, more := range [...]float64{0, 0.25 * t.depth()} {
		at := target.Center.Add(dir.Mul(edge + gap + more))
		aims = append(aims, aim{at: at, yaw: j.yawAt(at, anyYaw), bias: 0.2 * float64(i)})
	}
	return aims
}
