package measure

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

const (
	againstGap = 0.1 // metres
	// facingSlack is how far, in radians, a gaze may pass beside its target.
	facingSlack = 8 * math.Pi / 180
	turnSlack   = 2 * math.Pi / 180
)

// Axis returns the unit vector that a left, right, front or behind link points along, from its
// dealt target.
func (l *Link) Axis() r2.Point { return l.axis(l.Target) }

func (l *Link) axis(b *Item) r2.Point {
	front := r2.Point{Y: -1}
	switch {
	case l.Own && b != nil:
		front = b.Front
	case l.Flipped:
		front.Y = 1
	}
	switch l.Type {
	case scenegraph.Behind:
		return front.Mul(-1)
	case scenegraph.Right:
		return front.Ortho()
	case scenegraph.Left:
		return front.Ortho().Mul(-1)
	}
	return front
}

// direction asks for the subject's middle to be past the target's edge, and within the quarter
// of the plan that opens from that edge.
func direction(l *Link, b *Item) Miss { return ahead(l.Subject, b, l.axis(b), len(l.Peers)) }

func ahead(a, b *Item, axis r2.Point, abreast int) Miss {
	d := a.Rect.Center.Sub(b.Rect.Center)
	past := d.Dot(axis) - b.Rect.Reach(axis)
	side := axis.Ortho()
	off := math.Abs(d.Dot(side)) - b.Rect.Reach(side) - a.Rect.Reach(side)*float64(2*abreast-1) - max(0, past)/2
	return short(-past-0.05*b.Span(), "it is not that way, and falls short").or(short(off, "it is off to one side"))
}

// spacing holds a link to its distance, if it has one.
func spacing(l *Link, b *Item) Miss {
	if l.Distance == nil {
		return Miss{}
	}
	off, slack := Gap(l.Subject, b)-*l.Distance, 0.01+0.05**l.Distance
	if l.Subject.state == sketched || b.state == sketched {
		slack += 0.1 * l.Subject.Span()
	}
	return short(off-slack, "it is too far away").or(short(-off-slack, "it is too close"))
}

func near(l *Link, b *Item) Miss {
	a := l.Subject
	if l.Distance != nil {
		return spacing(l, b)
	}
	if base, reach, arm := b.Arm(); arm {
		middle := plan.Lift(a.Rect.Center, a.Box.Center().Z)
		return short(middle.Distance(base)-cmp.Or(l.Within, reach), "it is out of reach")
	} else if l.Within > 0 {
		return short(Gap(a, b)-l.Within, "it is too far away")
	}
	// So many copies may be asked for that they cannot all stand in the first rank.
	crowd := a.Span() * max(0, math.Sqrt(float64(len(l.Peers)))-3)
	miss := short(planGap(a, b)-max(0.19, 0.7*max(a.Span(), b.Span()))-crowd, "it is too far away")
	if last := l.Rank == len(l.Peers)-1; last && l.Type == scenegraph.Around && len(l.Peers) > 1 {
		miss = miss.or(unless(widestOpening(l.Peers, b) < 1.55*math.Pi, a, "the copies are bunched on one side"))
	}
	return miss
}

// widestOpening returns the widest angle about b in which none of the items lies.
func widestOpening(items []*Item, b *Item) float64 {
	var bearings []float64
	for _, it := range items {
		if it.state == nowhere {
			return 0
		}
		bearings = append(bearings, plan.YawToward(it.Rect.Center.Sub(b.Rect.Center)))
	}
	slices.Sort(bearings)
	widest := bearings[0] + 2*math.Pi - bearings[len(bearings)-1]
	for i := 1; i < len(bearings); i++ {
		widest = max(widest, bearings[i]-bearings[i-1])
	}
	return widest
}

// Sides returns the sides of the dealt target that the link's part names, or nil for any.
func (l *Link) Sides() []r2.Point { return l.sides(l.Target) }

func (l *Link) sides(b *Item) []r2.Point {
	right, front := b.Front.Ortho(), b.Front
	long, short := front, right // the long sides lie across the short axis
	if b.Rect.Reach(front) > b.Rect.Reach(right) {
		long, short = right, front
	}
	switch p := l.Where; {
	case p.X != 0 && p.Y == 0:
		return []r2.Point{right.Mul(math.Copysign(1, p.X))}
	case p.Y > 0 && b.Has(concept.Wall): // the head of a bed is reached from its sides
		return []r2.Point{right, right.Mul(-1)}
	case p.Y != 0 && p.X == 0 && p.Sides == concept.ShortSides && b.Has(concept.Middle):
		return []r2.Point{short, short.Mul(-1)}
	case p.Y != 0 && p.X == 0:
		return []r2.Point{front.Mul(-math.Copysign(1, p.Y))}
	case p.Sides == concept.LongSides, p.Sides == concept.BothSides && b.Has(concept.Middle) && l.Subject.Has(concept.Seat):
		return []r2.Point{long, long.Mul(-1)}
	case p.Sides == concept.ShortSides:
		return []r2.Point{short, short.Mul(-1)}
	case p.Sides == concept.BothSides:
		return []r2.Point{right, right.Mul(-1)}
	}
	return nil
}

// SideOf returns the side of r, as one of its own four directions, that p lies off.
func SideOf(r plan.Rect, p r2.Point) r2.Point {
	local := r.Local(p)
	if math.Abs(local.X)-r.Half.X > math.Abs(local.Y)-r.Half.Y {
		return r.Right.Mul(math.Copysign(1, local.X))
	}
	return r.Right.Ortho().Mul(math.Copysign(1, local.Y))
}

// atPart asks for the subject to be at a side that the link names.
func atPart(l *Link, b *Item) Miss {
	a, sides := l.Subject, l.sides(b)
	if sides == nil {
		return Miss{}
	}
	side := SideOf(b.Rect, a.Rect.Center)
	named := slices.ContainsFunc(sides, func(s r2.Point) bool { return s.Dot(side) > 0.5 })
	if l.Where.Sides != concept.BothSides {
		return unless(named || b.Form.Round(), a, "it is at another side")
	}
	if l.Rank == 0 || l.Rank < len(l.Peers)-1 {
		return Miss{}
	}
	return unless(slices.ContainsFunc(l.Peers, func(peer *Item) bool {
		return peer.state == nowhere || SideOf(b.Rect, peer.Rect.Center).Dot(side) < -0.5
	}), a, "no copy is at the opposite side")
}

// remote returns the gap from which two items count as far apart.
func (w *World) remote(a, b *Item) float64 {
	gap := 1.05 * max(a.Span(), b.Span())
	if floor := a.site.Floor(); w.Site.Indoors() && a.Clearance() < 0.1 {
		return min(max(gap, 1.2), max(floor.Half.X, floor.Half.Y))
	}
	return gap
}

func (w *World) far(l *Link, b *Item) Miss {
	if l.Distance != nil {
		return spacing(l, b)
	}
	return short(w.remote(l.Subject, b)-boxGap(l.Subject, b), "it is too close")
}

func against(a, b *Item) Miss { return short(planGap(a, b)-againstGap, "it stands off") }

func centeredOn(l *Link, b *Item) Miss {
	return centered(l, b.Rect, 0.04*max(l.Subject.Span(), b.Span()))
}

// centered asks for the middles to agree on both axes, unless the subject stands off the target
// or against a wall, which takes one axis. Copies share the middle between them.
func centered(l *Link, target plan.Rect, slack float64) Miss {
	a := l.Subject
	slack += a.Span() * float64(max(len(l.Peers)-1, l.sharers)) * 0.65
	local := target.Local(a.Rect.Center)
	off := max(math.Abs(local.X), math.Abs(local.Y))
	if l.OneAxis {
		d := a.Rect.Center.Sub(target.Center)
		off = min(math.Abs(local.X), math.Abs(local.Y), math.Abs(d.X), math.Abs(d.Y))
	}
	return short(off-slack, "it is off centre")
}

func facing(l *Link, target plan.Rect) Miss {
	a := l.Subject
	gaze := plan.Front(plan.YawToward(a.Front) - l.Angle*math.Pi/180)
	bearing := func(p r2.Point) float64 {
		d := p.Sub(a.Rect.Center)
		return math.Atan2(gaze.Cross(d), gaze.Dot(d))
	}
	middle := bearing(target.Center)
	half := 0.0 // of the angle that the target fills, on the side of the gaze
	for _, corner := range target.Corners() {
		half = max(half, math.Remainder(bearing(corner)-middle, 2*math.Pi)*math.Copysign(1, -middle))
	}
	slack := facingSlack
	if a.Has(concept.Jointed) { // They turn their head.
		slack += 0.5
	}
	return turned(a, math.Abs(middle)-min(0.9*half+slack, 1.3), "it faces elsewhere")
}

func rotation(l *Link, b *Item) Miss {
	return turned(l.Subject, plan.Turn(plan.YawToward(l.Subject.Front), l.heading(b))-turnSlack, "it is turned another way")
}

// Heading returns the yaw that a rotation link asks for.
func (l *Link) Heading() float64 { return l.heading(l.Target) }

func (l *Link) heading(b *Item) float64 {
	yaw := l.Angle * math.Pi / 180
	switch {
	case b != nil && b != l.Subject:
		yaw += plan.YawToward(b.Front)
	case l.Flipped:
		yaw += math.Pi
	}
	return yaw
}

func turned(a *Item, angle float64, why string) Miss {
	if angle <= 0 {
		return Miss{}
	}
	return Miss{By: angle * a.Span() / 2, why: why}
}

func between(l *Link, b *Item) Miss {
	a, c := l.Subject, l.Second
	if c == nil {
		return near(l, b)
	}
	line := c.Rect.Center.Sub(b.Rect.Center)
	along, d := line.Normalize(), a.Rect.Center.Sub(b.Rect.Center)
	side := along.Ortho()
	from, to := b.Rect.Reach(along)/2, line.Norm()-c.Rect.Reach(along)/2
	width := max(b.Rect.Reach(side), c.Rect.Reach(side), a.Rect.Reach(side)*float64(len(l.Peers)))
	return short(max(from-d.Dot(along), d.Dot(along)-to), "it is past one end").
		or(short(math.Abs(d.Dot(side))-width, "it is out of line"))
}

// across asks for one of the two to have the other before it, with space between.
func across(a, b *Item) Miss {
	one, other := ahead(a, b, b.Front, 1), ahead(b, a, a.Front, 1)
	if other.By < one.By {
		one = other
	}
	return one.or(parted(a, b))
}

func parted(a, b *Item) Miss {
	return short(0.2*min(a.Span(), b.Span())-planGap(a, b), "it is too close")
}

func atCorner(a, b *Item) Miss {
	least := math.Inf(1)
	for _, corner := range b.Rect.Corners() {
		least = min(least, a.Rect.Gap(plan.Rect{Center: corner, Right: a.Rect.Right}))
	}
	return short(least-0.6*min(b.Rect.Half.X, b.Rect.Half.Y)-0.02, "it is away from the corner")
}
