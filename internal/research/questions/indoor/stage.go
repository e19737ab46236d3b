package indoor

import (
	"image"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
	"setpiece/scene"
)

const (
	degree    = math.Pi / 180
	eyeHeight = 1.7
	// wallReach is how near to a wall, in metres, a fixed thing must be to go when the wall goes.
	wallReach = 0.08
)

// A stage is a room with some objects in it. It draws each view once, however many questions show it.
type stage struct {
	room    *scene.Room
	objects []scene.Object
	azimuth float64 // of the perspective view
	views   map[string]*rendering
	saved   map[string]string
}

// A rendering is a view before coordinates are drawn on it. The mask indexes the stage's objects.
type rendering struct {
	raster.View
	drawing *raster.Scene
	mask    *raster.Mask
	picture *image.NRGBA
}

func newStage(room *scene.Room, azimuth float64, objects ...scene.Object) *stage {
	return &stage{room, objects, azimuth, map[string]*rendering{}, map[string]string{}}
}

// bare returns a room without its doors and windows.
func bare(room *scene.Room) *scene.Room {
	return &scene.Room{Type: room.Type, Width: room.Width, Depth: room.Depth, Height: room.Height}
}

// camera depends on nothing but the room, so it tells nothing of the answer. Each view has the
// whole floor in it, and none is from behind, where left and right would be reversed.
func (st *stage) camera(visual string) raster.View {
	inside := st.room.Inside()
	switch visual {
	case sketch:
		inside.Max.Z = 0
		return raster.View{Camera: raster.Fit{From: r3.Vector{Z: 1}, Margin: 0.1}.Box(inside), Width: 768, Height: 768}
	case topDown: // not orthographic, so that the fronts of things along the walls show
		return raster.View{Camera: raster.Fit{From: r3.Vector{Z: 1}, Field: 36 * degree, Margin: 0.01}.Box(inside), Width: 896, Height: 896}
	case perspective:
		fit := raster.Fit{From: raster.Direction(st.azimuth, 52*degree), Field: 32 * degree, Aspect: 1024.0 / 896, Margin: 0.04}
		return raster.View{Camera: fit.Box(inside), Width: 1024, Height: 896}
	}
	const aspect, spread = 1280.0 / 768, 0.95 // spread is the tangent of half the horizontal field
	back := max(1.9, 0.56*st.room.Width/spread)
	eye := r3.Vector{Y: inside.Min.Y - back, Z: eyeHeight}
	pitch := max(10*degree, math.Atan(eyeHeight/back)-22*degree)
	camera := geom.Camera{Position: eye, Target: eye.Add(r3.Vector{Y: math.Cos(pitch), Z: -math.Sin(pitch)}), Field: 2 * math.Atan(spread/aspect)}
	return raster.View{Camera: camera, Width: 1280, Height: 768}
}

// view prepares a view without painting it. Walls in the way are left out with what is fixed to
// them, and so is what hangs from the ceiling.
func (st *stage) view(visual string) *rendering {
	if v := st.views[visual]; v != nil {
		return v
	}
	v := &rendering{View: st.camera(visual)}
	instances := make([]geom.Instance, len(st.objects))
	var gone []geom.Box
	for _, w := range scene.Walls() {
		if slab := st.room.Slab(w); w.Inward().Dot(v.Camera.Position.Sub(slab.Center())) < 0 {
			gone = append(gone, slab.Grow(wallReach))
		} else {
			instances = append(instances, st.room.Wall(w).Instance)
		}
	}
	for i, o := range st.objects {
		if b := o.Bounds(); !o.Fixed || !concept.For(o.Name).Has(concept.Ceiling) && !slices.ContainsFunc(gone, b.Meets) {
			instances[i] = o.Instance
		}
	}
	v.drawing = raster.New(append(instances, questions.Floor(st.room.Inside())))
	v.mask = v.drawing.Mask(v.View)
	st.views[visual] = v
	return v
}

// shows reports whether at least a share of an object is in plain sight in each of some views.
func (st *stage) shows(object int, share float64, visuals ...string) bool {
	return !slices.ContainsFunc(visuals, func(visual string) bool {
		v := st.view(visual)
		whole := v.drawing.Only(func(i int) bool { return i == object }).Mask(v.View).Counts()[object]
		return whole == 0 || float64(v.mask.Counts()[object]) < share*float64(whole)
	})
}

// pictures returns what a question shows: nothing, or the saved view with the frame drawn on it.
func (st *stage) pictures(j *questions.Job, visual string, f frame) []string {
	if visual == noPicture {
		return nil
	}
	key := visual + f.kind
	if f.marked() {
		key = visual + questions.JSON(f.positions())
	}
	if st.saved[key] == "" {
		v := st.view(visual)
		if v.picture == nil && visual == sketch {
			v.picture = st.sketch(v.View)
		} else if v.picture == nil {
			v.picture = v.drawing.Picture(v.View, questions.Look())
		}
		st.saved[key] = j.Picture(st.annotate(v, f, visual == sketch))
	}
	return []string{st.saved[key]}
}
