package measure

import (
	"math"
	"slices"

	"setpiece/internal/knowledge/relation"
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
	if l.Entry.Is(relation.Riding) && l.Target != nil && len(l.subjects) >= len(l.targets) {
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
	if b == nil && l.Type != scenegraph.Rotation {
		return w.atPlace(l)
	}
	return l.measure(w, l, b)
}

// A gauge measures a link against one copy b of its target.
type gauge func(w *World, l *Link, b *Item) Miss

// gauges has the measure that each entry in package relation names.
var gauges = map[string]gauge{
	"direction": func(_ *World, l *Link, b *Item) Miss { return direction(l, b).or(spacing(l, b)) },
	"near":      func(_ *World, l *Link, b *Item) Miss { return near(l, b).or(atPart(l, b)) },
	"far":       (*World).far,
	"against":   func(_ *World, l *Link, b *Item) Miss { return against(l.Subject, b).or(atPart(l, b)) },
	"centered":  func(_ *World, l *Link, b *Item) Miss { return centeredOn(l, b) },
	"facing":    func(_ *World, l *Link, b *Item) Miss { return facing(l, b.Rect).or(spacing(l, b)) },
	"rotation":  func(_ *World, l *Link, b *Item) Miss { return rotation(l, b) },
	"between":   func(_ *World, l *Link, b *Item) Miss { return between(l, b) },
	"across":    func(_ *World, l *Link, b *Item) Miss { return across(l.Subject, b).or(spacing(l, b)) },
	"diagonal":  func(_ *World, l *Link, b *Item) Miss { return diagonal(l.Subject, b).or(spacing(l, b)) },
	"corner":    func(_ *World, l *Link, b *Item) Miss { return atCorner(l.Subject, b) },
	"above":     func(_ *World, l *Link, b *Item) Miss { return above(l.Subject, b).or(spacing(l, b)) },
	"under":     func(_ *World, l *Link, b *Item) Miss { return under(l.Subject, b) },
	"on":        func(_ *World, l *Link, b *Item) Miss { return on(l, b) },
	"in":        inside,
	"leaning":   onTriangles(leaning),
	"hanging":   onTriangles(hanging),
	"touching":  onTriangles(touching),
}

func inside(w *World, l *Link, b *Item) Miss {
	if len(b.Form.Joints()) > 0 && l.Subject.state != sketched && b.state != sketched {
		if miss, decided := stowed(l, b); decided {
			return miss
		}
	}
	return onTriangles(in)(w, l, b)
}

// onTriangles returns a gauge that takes a relation to hold while either item is only sketched.
func onTriangles(measure func(a, b *Item) Miss) gauge {
	return func(_ *World, l *Link, b *Item) Miss {
		if l.Subject.state == sketched || b.state == sketched {
			return Miss{}
		}
		return measure(l.Subject, b)
	}
}

// diagonal asks for one of the two to have the other before it and to one side.
func diagonal(a, b *Item) Miss {
	const shallowest = 0.364 // the tangent of 20°
	from := func(eye, other *Item) float64 {
		d, side := other.Rect.Center.Sub(eye.Rect.Center), eye.Front.Ortho()
		ahead, aside := d.Dot(eye.Front), math.Abs(d.Dot(side))
		return max(eye.Rect.Reach(eye.Front)-ahead, eye.Rect.Reach(side)-aside, shallowest*ahead-aside, shallowest*aside-ahead)
	}
	return short(min(from(a, b), from(b, a)), "it is not on the diagonal").or(parted(a, b))
}
