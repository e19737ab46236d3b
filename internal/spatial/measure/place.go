package measure

import (
	"math"
	"slices"
	"strings"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Gaps to a wall, in metres.
const (
	cornerGap   = 0.45
	nearWallGap = 0.6
	farWallGap  = 0.8
)

// WallGap returns the distance from an item to the inside of a wall. It is negative for what
// reaches into the wall.
func (w *World) WallGap(it *Item, side scene.Wall) float64 {
	return it.site.WallGap(it.Box, it.Rect, side)
}

// WallOf returns the wall that an item belongs to: the nearest, or in a corner the one behind it.
func (w *World) WallOf(it *Item) scene.Wall {
	best, least := scene.BackWall, math.Inf(1)
	for _, side := range it.site.Walls() {
		if gap := w.WallGap(it, side) - 0.2*max(0, it.site.Face(side).Inward.Dot(it.Front)); gap < least {
			best, least = side, gap
		}
	}
	return best
}

// Walls returns the walls that a link to a place can mean.
func (w *World) Walls(l *Link) []scene.Wall {
	all := l.Subject.site.Walls()
	if l.Second != nil && l.Second.state != nowhere {
		agreement := map[string]func(float64) bool{
			"same":     func(dot float64) bool { return dot > 0 },
			"opposite": func(dot float64) bool { return dot < 0 },
			"other":    func(dot float64) bool { return dot <= 0 },
		}[l.Part]
		if theirs := w.WallOf(l.Second).Inward(); agreement != nil {
			return list.Keep(all, func(side scene.Wall) bool { return agreement(side.Inward().Dot(theirs)) })
		}
	}
	if l.Part == "" {
		return all
	}
	if named := list.Keep(all, func(side scene.Wall) bool { return strings.Contains(strings.ToLower(l.Part), string(side.Side())) }); len(named) > 0 {
		return named
	}
	return all
}

// atPlace measures a link to the ground, a feature, a wall, the ceiling or the room.
func (w *World) atPlace(l *Link) Miss {
	a := l.Subject
	switch feature := w.Site.Land().Feature(l.Place); {
	case feature != nil:
		return atFeature(l, feature)
	case l.Place == scenegraph.TargetGround:
		return atGround(l)
	case !w.Site.Indoors():
		return unless(l.Place == scenegraph.TargetRoom, a, "the scene has no room")
	case l.Place == scenegraph.TargetCeiling:
		if l.Type == scenegraph.CenterAligned {
			return w.inRoom(l)
		}
		if Holding(*l.Relation) {
			return short(a.site.Ceiling()-a.Box.Max.Z-physics.Slop, "it is out of touch")
		}
		return Miss{}
	case l.Type == scenegraph.Corner:
		return w.inCorner(l)
	case l.Place == scenegraph.TargetWall, l.Type == scenegraph.Against:
		return w.atWall(l)
	}
	return w.inRoom(l)
}

func atGround(l *Link) Miss {
	a := l.Subject
	switch l.Type {
	case scenegraph.Above:
		return unless(!a.Grounded(), a, "it is on the ground")
	case scenegraph.Under:
		return fails(a, "nothing can be under the ground")
	case scenegraph.On, scenegraph.In:
		piled := slices.ContainsFunc(a.On, func(below *Item) bool { return slices.Contains(l.Peers, below) })
		return unless(a.state == sketched || a.Floored() || piled, a, "it is off the ground")
	}
	return Miss{}
}

func (w *World) inRoom(l *Link) Miss {
	a, floor := l.Subject, l.Subject.site.Floor()
	switch l.Type {
	case scenegraph.CenterAligned:
		return centered(l, floor, 0.3*min(floor.Half.X, floor.Half.Y))
	case scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind:
		return short(floor.Center.Sub(a.Rect.Center).Dot(l.axis(nil)), "it is in the other half")
	case scenegraph.Facing:
		floor.Half = floor.Half.Mul(0.5)
		return facing(l, floor)
	}
	return short(w.Outside(a)-physics.Slop, "it reaches out of the room")
}

func (w *World) inCorner(l *Link) Miss {
	gaps := [2]float64{math.Inf(1), math.Inf(1)} // to a wall along each axis
	named := w.Walls(l)
	for _, side := range l.Subject.site.Walls() {
		opposed := slices.ContainsFunc(named, func(o scene.Wall) bool { return o.Inward().Dot(side.Inward()) < 0 })
		if axis := int(math.Abs(side.Inward().X)); slices.Contains(named, side) || !opposed {
			gaps[axis] = min(gaps[axis], w.WallGap(l.Subject, side))
		}
	}
	return short(max(gaps[0], gaps[1])-cornerGap, "it is out of the corner")
}

func (w *World) atWall(l *Link) Miss {
	best := Miss{By: math.Inf(1)}
	for _, side := range w.Walls(l) {
		miss := w.atOneWall(l, side)
		if l.Type == scenegraph.Far && !miss.Met() {
			return miss
		}
		if miss.By < best.By {
			best = miss
		}
	}
	return best
}

func (w *World) atOneWall(l *Link, side scene.Wall) Miss {
	a, gap := l.Subject, w.WallGap(l.Subject, side)
	if l.Distance != nil && !Holding(*l.Relation) {
		return short(math.Abs(gap-*l.Distance)-0.01-0.05**l.Distance, "it is off that distance")
	}
	if l.Within > 0 {
		return short(gap-l.Within, "it is too far away")
	}
	if l.Type == scenegraph.Far || l.Entry.Is(relation.Opposite) {
		return short(farWallGap-gap, "it is too close")
	}
	switch l.Type {
	case scenegraph.Facing:
		toward := plan.YawToward(a.site.Face(side).Inward.Mul(-1))
		return turned(a, plan.Turn(plan.YawToward(a.Front), toward)-math.Pi/6, "it faces elsewhere")
	case scenegraph.CenterAligned:
		face := a.site.Face(side)
		off := math.Abs(a.Rect.Center.Sub(face.Middle).Dot(face.Along)) - 0.25 - a.Span()*float64(len(l.Peers)-1)
		return short(off, "it is off centre").or(short(gap-nearWallGap, "it is too far away"))
	case scenegraph.LeaningOn:
		if a.state != sketched {
			return leaning(a, w.Wall(side))
		}
	case scenegraph.Against, scenegraph.In:
		return short(gap-1.5*againstGap, "it stands off")
	}
	if Holding(*l.Relation) {
		return short(gap-physics.Slop, "it is out of touch")
	}
	return short(gap-nearWallGap, "it is too far away")
}
