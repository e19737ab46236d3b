package setpiece

import (
	"cmp"
	"reflect"
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/spatial/framing"
	"setpiece/internal/spatial/lighting"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// stage switches a scene's lamps and puts its cameras. After an edit, before is the run as it was, whose cameras
// stay where they are unless they were asked to move or have lost their subject. An aspect of zero leaves each its own.
func stage(g *scenegraph.Graph, s *scene.Scene, before *Result, aspect float64) {
	lighting.Switch(g, s)
	asked := g.Cameras
	if len(asked) == 0 {
		asked = []scenegraph.Camera{{}}
	}
	st, cameras := framing.New(g, s), make([]scene.Camera, len(asked))
	for i, c := range asked {
		if i > 0 {
			aspect = 0
		}
		kept := false
		if was, found := standing(before, s, i, c); found && (aspect == 0 || sameShape(aspect, was.Aspect)) {
			cameras[i], kept = st.Keep(was, c, changed(before.Scene, s))
		}
		if !kept {
			cameras[i] = st.Camera(c, cmp.Or(aspect, c.Aspect, framing.UsualAspect))
		}
		if c.Angle == scenegraph.Doorway && st.Door() == nil {
			s.Warnings = append(s.Warnings, diagnostic.New(diagnostic.NotSupported, "the camera cannot stand in the doorway, as the scene is no room with a door").
				Try("describe one room, with a door")).Distinct()
		}
	}
	s.Cameras = cameras
}

func sameShape(a, b float64) bool { return max(a/b, b/a) < 1.01 }

// standing returns where a camera was, if the graph asks the same of it and the walls have not moved.
func standing(before *Result, s *scene.Scene, index int, asked scenegraph.Camera) (scene.Camera, bool) {
	if before == nil || s.Room != nil && (before.Scene.Room == nil || before.Scene.Room.Inside() != s.Room.Inside()) {
		return scene.Camera{}, false
	}
	was := before.Graph.MainCamera()
	if index > 0 {
		if index = slices.IndexFunc(before.Graph.Cameras, func(c scenegraph.Camera) bool { return c.Name == asked.Name }); index < 0 {
			return scene.Camera{}, false
		}
		was = before.Graph.Cameras[index]
	}
	was.Name, was.Aperture, was.Blur = asked.Name, asked.Aperture, asked.Blur
	if index >= len(before.Scene.Cameras) || !reflect.DeepEqual(was, asked) || !before.Scene.Cameras[index].Sees() {
		return scene.Camera{}, false
	}
	return before.Scene.Cameras[index], true
}

// changed returns the copies that are new, or have moved or grown.
func changed(before, after *scene.Scene) (ids []string) {
	was := make(map[string]scene.Object, len(before.Objects))
	for _, o := range before.Objects {
		was[o.ID] = o
	}
	for _, o := range after.Objects {
		if old, known := was[o.ID]; !known || old.Pose != o.Pose || old.Scale != o.Scale {
			ids = append(ids, o.ID)
		}
	}
	return ids
}
