package site

import (
	"cmp"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// GroundName returns the name that files give to what [Drawn] returns.
func GroundName(s *scene.Scene) string {
	if len(s.Rooms()) > 0 {
		return "Floor"
	}
	return "Ground"
}

// Drawn returns what any scene stands on, to be seen: its [Scenery], the floor of its room, or a square of ground round its things.
func Drawn(sc *scene.Scene) *geom.Mesh {
	const around, under = 1.0, 0.0002 // times the size of the things; metres
	if sc.Site != nil {
		return Scenery(sc)
	}
	box, color := sc.Bounds(), sc.Light.Backdrop
	margin := around * box.Extent()
	if sc.Room != nil {
		box, color, margin = sc.Room.Inside(), sc.Room.FloorColor, scene.WallThickness
	} else if cmp.Or(sc.Ground, scenegraph.GroundPlain) != scenegraph.GroundPlain {
		color = ""
	}
	s := &surface{corners: map[corner]uint32{}}
	c := r2.RectFromPoints(plan.Flat(box.Min), plan.Flat(box.Max)).ExpandedByMargin(margin).Vertices()
	z := sc.Waterline - under
	s.face(s.part(cmp.Or(sc.Ground, scenegraph.GroundPlain), color), plan.Lift(c[0], z), plan.Lift(c[1], z), plan.Lift(c[2], z), plan.Lift(c[3], z))
	return s.mesh()
}
