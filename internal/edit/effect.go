package edit

import (
	"reflect"
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/language/command"
	"setpiece/internal/spatial/lighting"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// weigh tells of a command that changed nothing that one would see, unless that has been told.
func (e *Editor) weigh(before *Editor, c command.Command) {
	if len(e.Diagnostics[len(before.Diagnostics):].Shortfalls()) > 0 || len(e.Scene.Objects) != len(before.Scene.Objects) ||
		e.Scene.Ground != before.Scene.Ground || !reflect.DeepEqual(e.Scene.Room, before.Scene.Room) || !reflect.DeepEqual(e.Scene.Site, before.Scene.Site) {
		return
	}
	if e.Reframed || !reflect.DeepEqual(e.Graph.Light, before.Graph.Light) || !reflect.DeepEqual(e.Graph.Cameras, before.Graph.Cameras) {
		return
	}
	lighting.Switch(e.Graph, e.Scene)
	lighting.Switch(before.Graph, before.Scene)
	measured := slices.ContainsFunc(c.Operations, isMeasured)
	for i := range e.Scene.Objects {
		if was := before.Scene.Object(e.Scene.Objects[i].ID); was == nil || differs(was, &e.Scene.Objects[i], measured) {
			return
		}
	}
	if !slices.ContainsFunc(c.Operations, isRelative) {
		e.note(diagnostic.New(diagnostic.Assumed, "%.80q changed nothing, as it was so already", c.Text).Try("name another thing, if another is meant"))
		return
	}
	e.note(diagnostic.New(diagnostic.NotMoved, "%.80q changed next to nothing", c.Text).Try("name another place, a distance or a size"))
}

// isRelative reports whether an operation asks for a change from how things are, or for a place that is
// loosely given. Any other asks for a state, which may hold already.
func isRelative(op operation.Operation) bool {
	switch op := op.(type) {
	case operation.Move, operation.Approach, operation.Cross, operation.Swap, operation.Remodel:
		return true
	case operation.Relate:
		return slices.ContainsFunc(op.Relations, func(r operation.Relation) bool {
			return r.Type == scenegraph.Far || r.Type == scenegraph.On && r.Part != ""
		})
	}
	return false
}

// isMeasured reports whether an operation says how far, so that the least change is what was asked.
func isMeasured(op operation.Operation) bool {
	switch op := op.(type) {
	case operation.Move:
		return op.By != [3]float64{}
	case operation.Approach:
		return op.Metres != 0
	case operation.Turn:
		return true
	}
	return false
}

// differs reports whether a copy has changed enough to be seen, or at all if the change was measured.
func differs(was, is *scene.Object, measured bool) bool {
	const seen, farthest = 0.1, 0.1 // as a share of its extent; metres
	if was.Mesh != is.Mesh || was.Scale != is.Scale || was.Name != is.Name || was.Lit != is.Lit || measured && was.Pose != is.Pose {
		return true
	}
	a, b := was.Bounds(), is.Bounds()
	return max(a.Min.Distance(b.Min), a.Max.Distance(b.Max)) > min(farthest, seen*a.Extent()) ||
		max(was.Rotation.Front().Angle(is.Rotation.Front()), was.Rotation.Up().Angle(is.Rotation.Up())).Radians() > noticedTurn
}
