package measure

import (
	"slices"

	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// Miss measures a link, whose items all have places, against the target it was dealt. While an item is only
// sketched, what needs triangles is taken to hold.
func (w *World) Miss(l *Link) Miss { return w.miss(l, l.Target) }

// Judge is like Miss, but any copy of the target will do, as long as things on or in several
// copies leave none of them empty. It returns the copy that it measured against.
func (w *World) Judge(l *Link) (Miss, *Item) {
	miss := w.Miss(l)
	if miss.Met() || l.Type == scenegraph.Between {
		return miss, l.Target
	}
	if evenly := l.Type == scenegraph.On || l.Type == scenegraph.In; evenly && l.Target != nil && len(l.subjects) >= len(l.targets) {
		if !slices.ContainsFunc(l.subjects, l.Target.Carries) {
			return miss, l.Target
		}
	}
	for _, other := range l.targets {
		if other != l.Subject && other != l.Target && other.Placed() && w.miss(l, other).Met() {
			return Miss{}, other
		}
	}
	return miss, l.Target
}

func (w *World) miss(l *Link, b *Item) Miss {
	a := l.Subject
	switch {
	case l.Type == scenegraph.Rotation:
		return rotation(l, b)
	case b == nil:
		return w.atPlace(l)
	}
	switch l.Type {
	case scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind:
		return direction(l, b).or(spacing(l, b))
	case scenegraph.Near, scenegraph.Around:
		return near(l, b).or(atPart(l, b))
	case scenegraph.Far:
		return w.far(l, b)
	case scenegraph.Against:
		return short(planGap(a, b)-againstGap, "it stands off").or(atPart(l, b))
	case scenegraph.CenterAligned:
		return centered(l, b.Rect, 0.04*max(a.Span(), b.Span()))
	case scenegraph.Facing:
		return facing(l, b.Rect).or(spacing(l, b))
	case scenegraph.Between:
		return between(l, b)
	case scenegraph.Across:
		return across(a, b).or(spacing(l, b))
	case scenegraph.Corner:
		return atCorner(a, b)
	case scenegraph.Above:
		return above(a, b).or(spacing(l, b))
	case scenegraph.Under:
		return under(a, b)
	}
	if a.state == sketched || b.state == sketched {
		if l.Type == scenegraph.On && b.Covers() {
			return short(b.Rect.Gap(plan.Rect{Center: a.Rect.Center, Right: b.Rect.Right})+0.02*b.Span(), "it stands elsewhere")
		}
		return Miss{}
	}
	return inContact(l, b)
}
