package measure

import (
	"math"

	"github.com/golang/geo/r2"

	"setpiece/scene"
	"setpiece/scenegraph"
)

// Gaps to a feature, in metres.
const (
	nearFeature = 6 // which leaves room for a pavement and a front garden
	farFeature  = 8
)

// atFeature measures a link to an area or a line of the land.
func atFeature(l *Link, f *scene.Feature) Miss {
	a := l.Subject
	depth := f.Outline.Distance(a.Rect.Center) // of its middle, which is negative within
	away := a.Rect.Center.Sub(f.Outline.Nearest(a.Rect.Center)).Normalize()
	gap := depth - a.Rect.Reach(away)
	outside := short(-depth, "it is in it")
	if l.Distance != nil && l.Type != scenegraph.Above && l.Type != scenegraph.Along && l.Type != scenegraph.Around {
		outside = outside.or(short(math.Abs(gap-*l.Distance)-0.3-0.1**l.Distance, "it is off that distance"))
		gap = 0
	}
	near := short(gap-max(nearFeature, a.Span()), "it is too far away")
	switch l.Type {
	case scenegraph.On, scenegraph.In, scenegraph.Across, scenegraph.Corner, scenegraph.Under:
		return short(depth, "it is outside")
	case scenegraph.Above:
		return short(depth, "it is off to one side").or(unless(!a.Grounded(), a, "it is on the ground"))
	case scenegraph.CenterAligned:
		return short(depth, "it is outside").or(short(offCentre(a.Rect.Center, f)-a.Span()*math.Sqrt(float64(len(l.Peers))), "it is off centre"))
	case scenegraph.Far:
		return outside.or(unless(l.Distance != nil || gap >= farFeature, a, "it is too close"))
	case scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind:
		return outside.or(unless(away.Dot(l.axis(nil)) > 0.3, a, "it is not that way"))
	case scenegraph.Facing:
		return unless(depth < 0 || a.Front.Dot(away) < -0.5, a, "it faces elsewhere")
	case scenegraph.Along, scenegraph.Around:
		if l.Distance != nil {
			near = short(gap-*l.Distance-nearFeature, "it is too far away")
		}
		return near.or(short(-depth-max(nearFeature, a.Span()), "it is far from the edge"))
	}
	return outside.or(near)
}

// offCentre returns how far a point is from the middle of an area, or of a line.
func offCentre(at r2.Point, f *scene.Feature) float64 {
	if len(f.Line) > 0 {
		return f.Line.NearestOnLine(at).Sub(at).Norm()
	}
	return at.Sub(f.Outline.Bounds().Center()).Norm()
}
