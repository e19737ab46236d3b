package framing

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// UsualAspect is that of a picture whose shape nobody asked for.
const UsualAspect = 4.0 / 3

// MainName is the name of a main camera that was given none.
const MainName = "Hero"

// Camera puts a camera of the graph in the scene, for a picture of some shape.
func (st *Stage) Camera(asked scenegraph.Camera, aspect float64) scene.Camera {
	with := *st
	if with.field = asked.FOV * degree; asked.Lens > 0 {
		with.field = 2 * math.Atan(filmHeight(aspect)/2/asked.Lens)
	}
	shot := with.take(asked, aspect)
	c := scene.CameraOf(shot.Camera)
	c.Hide, c.Roofed, c.Aspect = shot.Hide, shot.Roofed, aspect
	return st.focused(c, asked)
}

// filmHeight returns the millimetres of film that a picture is high.
func filmHeight(aspect float64) float64 { return 36 / max(1, aspect) }

// focused returns a camera with the name and the aperture that are asked for, focused on the subject or on the first thing named.
func (st *Stage) focused(c scene.Camera, asked scenegraph.Camera) scene.Camera {
	c.Name, c.Aperture, c.Focus = cmp.Or(asked.Name, MainName), asked.Aperture, 0
	if (c.Aperture > 0 || asked.Blur) && c.FOV > 0 {
		view := c.View()
		_, _, forward := view.Axes()
		if c.Focus = view.Position.Distance(view.Target); st.count > 0 {
			box := st.around(st.subjects(asked.Subject)[:1])
			if near := box.Center().Sub(view.Position).Dot(forward) - min(box.Size().X, box.Size().Y)/4; near > 0 {
				c.Focus = near
			}
		}
		if film := filmHeight(c.Aspect) / 1000; asked.Blur {
			const blurred = 0.028 // the share of the picture's height that a far point spreads over
			lens := film / 2 / math.Tan(view.Field/2)
			c.Aperture = lens * lens / (blurred * film * c.Focus)
		}
	}
	return c
}

// Keep returns a camera where it was before an edit, which moved or added some copies. It reports false if
// the camera must move, as its subject or one of those is out of the picture.
func (st *Stage) Keep(c scene.Camera, asked scenegraph.Camera, changed []string) (scene.Camera, bool) {
	const whole, most = 0.9, 0.5 // of a thing that must be in the picture: in the open, and in a place
	view, was := c.View(), c.Hide
	c.Hide = nil
	for _, o := range st.Objects {
		if slices.Contains(was, o.ID) && !slices.Contains(changed, o.ID) {
			c.Hide = append(c.Hide, o.ID)
		}
	}
	c.Hide = slices.Compact(slices.Sorted(slices.Values(append(c.Hide, st.inFrontOf(view)...))))
	var wanted []int
	for i, o := range st.Objects[:st.count] {
		if slices.Contains(changed, o.ID) && (asked.Subject == "" && asked.Shot != scenegraph.CloseUp || slices.Contains(st.subjects(asked.Subject), i)) {
			wanted = append(wanted, i)
		}
	}
	least := most
	if len(st.rooms()) == 0 && st.land == nil {
		least = whole
	}
	lost := func(i int) bool {
		return slices.Contains(c.Hide, st.Objects[i].ID) && st.spaces == nil || inFrame(st.outlines[i], view, c.Aspect) < least && !st.overflows(i, view)
	}
	return st.focused(c, asked), asked.Position != nil || !slices.ContainsFunc(wanted, lost)
}

// overflows reports whether an object is in the middle of a picture that it is too large for, as a table is under a mug.
func (st *Stage) overflows(i int, c geom.Camera) bool {
	span := 2*c.Position.Distance(c.Target)*math.Tan(c.Field/2) + c.Height
	return need(st.bounds[i]) > span && st.bounds[i].Grow(span/2).Meets(geom.Box{Min: c.Target, Max: c.Target})
}

// inFrontOf returns the walls that would hide a room or a floor from a camera, with what is fixed to them.
func (st *Stage) inFrontOf(c geom.Camera) (ids []string) {
	if st.spaces != nil {
		if slices.ContainsFunc(st.spaces, func(r *scene.Room) bool { return c.Position.Z < r.Height && r.Outline().Holds(plan.Flat(c.Position)) }) {
			return nil
		}
		return st.cutDown(c.Position.Sub(c.Target).Normalize())
	}
	if st.room == nil || st.atDoor(c) {
		return nil
	}
	for i, w := range st.walls {
		behind := w != "" && plan.Flat(c.Position).Sub(st.room.Face(w).Middle).Dot(st.room.Face(w).Inward) < 0
		steep := c.Position.Sub(c.Target).Normalize().Z > 0.9 // Walls hide nothing from straight above, but what hangs does.
		if behind && !steep || steep && i < st.count && st.hangs(i) && st.bounds[i].Max.Z < c.Position.Z {
			ids = append(ids, st.Objects[i].ID)
		}
	}
	return ids
}

func (st *Stage) hangs(i int) bool {
	return st.Objects[i].Fixed && st.walls[i] == "" && st.bounds[i].Max.Z > st.room.Height-wallReach && st.worths[st.Objects[i].Object] != askedWorth
}

// subjects returns the copies that a reference names or, without one, those of the first thing that was asked for.
func (st *Stage) subjects(ref string) (found []int) {
	for _, want := range []string{ref, st.lead} {
		for i, o := range st.Objects[:st.count] {
			if o.ID == want || o.Object == want {
				found = append(found, i)
			}
		}
		if found != nil {
			return found
		}
	}
	return []int{0}
}

// laden returns some objects and all that they carry.
func (st *Stage) laden(objects []int) []int {
	objects = slices.Clone(objects)
	for k := 0; k < len(objects); k++ {
		for i, o := range st.Objects[:st.count] {
			if slices.Contains(o.RestingOn, st.Objects[objects[k]].ID) && !slices.Contains(objects, i) {
				objects = append(objects, i)
			}
		}
	}
	return objects
}

func (st *Stage) around(objects []int) geom.Box {
	return boxOf(st.pointsOf(objects))
}

func (st *Stage) pointsOf(objects []int) (points []r3.Vector) {
	for _, i := range objects {
		points = append(points, st.outlines[i]...)
	}
	return points
}

func boxOf(points []r3.Vector) geom.Box {
	box := geom.EmptyBox()
	for _, p := range points {
		box = box.Add(p)
	}
	return box
}
