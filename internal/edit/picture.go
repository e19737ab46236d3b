package edit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/spatial/framing"
	"setpiece/internal/spatial/lighting"
	"setpiece/operation"
	"setpiece/scenegraph"
)

func (e *Editor) setLight(op operation.SetLight) error {
	if op == (operation.SetLight{}) {
		return fault.Inputf("it says nothing of the light; give light, brighten or reset")
	}
	for _, color := range []string{op.Light.Color, op.Light.Backdrop} {
		if _, known := paint.Linear(color); color != "" && !known {
			return fault.Inputf("%.60q is no colour that is known; use a common name, such as dark green, or #rrggbb", color)
		}
	}
	l := &e.Graph.Light
	if op.Reset {
		*l = scenegraph.Light{}
	}
	if (op.Light.Time != "" || op.Light.Weather != "") && op.Light.HDRI == "" { // A panorama has an hour of its own.
		l.HDRI = ""
	}
	*l = l.With(op.Light)
	l.Exposure = max(-scenegraph.MaxExposure, min(scenegraph.MaxExposure, l.Exposure+op.Brighten))
	return e.Graph.Validate()
}

func (e *Editor) setCamera(op operation.SetCamera) error {
	cameras := e.Graph.Cameras
	if len(cameras) == 0 {
		cameras = []scenegraph.Camera{{}}
	}
	named := func(c scenegraph.Camera) bool {
		return strings.EqualFold(cmp.Or(c.Name, framing.MainName), op.Camera.Name)
	}
	at := slices.IndexFunc(cameras, named)
	switch {
	case op.Remove && at <= 0:
		return fault.Inputf("there is no camera %.60q besides the main one, which stays; name another", op.Camera.Name)
	case op.Remove:
		e.Graph.Cameras = slices.Delete(cameras, at, at+1)
		return nil
	case !(op.Zoom >= 0) || math.IsNaN(op.Orbit+op.Rise):
		return fault.Inputf("zoom: %v is out of range; give a factor above zero", op.Zoom)
	case op.Camera.Name == "":
		at = 0
	case at < 0:
		at, cameras = len(cameras), append(cameras, scenegraph.Camera{})
	}
	if op.Reset {
		cameras[at], e.Reframed = scenegraph.Camera{Name: cameras[at].Name}, true
	}
	op.Camera.Subject = cmp.Or(e.now[op.Camera.Subject], op.Camera.Subject)
	was := cameras[at]
	cameras[at], e.Graph.Cameras = was.With(op.Camera), cameras
	if err := e.Graph.Validate(); err != nil || op.Zoom+math.Abs(op.Orbit)+math.Abs(op.Rise) == 0 {
		return err
	}
	c := &cameras[at]
	if c.Position == nil && at < len(e.Scene.Cameras) && !op.Reset && *c == was {
		*c = moved(*c, e.Scene.Cameras[at].View(), op)
	} else {
		*c = moved(*c, framing.New(e.Graph, e.Scene).Camera(*c, cmp.Or(c.Aspect, framing.UsualAspect)).View(), op)
	}
	return e.Graph.Validate()
}

// moved returns a camera with exact numbers, which start from a point of view.
func moved(c scenegraph.Camera, view geom.Camera, op operation.SetCamera) scenegraph.Camera {
	const degree, steepest = math.Pi / 180, 89 * math.Pi / 180
	from := geom.Yaw(op.Orbit * degree).Apply(view.Position.Sub(view.Target))
	distance, level := from.Norm(), math.Hypot(from.X, from.Y)
	lowest := min(math.Asin(from.Z/distance), math.Asin(max(-1, min(1, (0.05-view.Target.Z)/distance))))
	rise := max(lowest, min(steepest, math.Asin(from.Z/distance)+op.Rise*degree))
	from.X, from.Y, from.Z = from.X/level*distance*math.Cos(rise), from.Y/level*distance*math.Cos(rise), distance*math.Sin(rise)
	at, zoom := view.Target.Add(from), cmp.Or(op.Zoom, 1)
	exact := scenegraph.Camera{Position: &[3]float64{at.X, at.Y, at.Z}, Target: &[3]float64{view.Target.X, view.Target.Y, view.Target.Z}, Span: view.Height / zoom}
	if view.Field > 0 {
		exact.FOV = max(1, min(120, 2*math.Atan(math.Tan(view.Field/2)/zoom)/degree))
	}
	return c.With(exact)
}

// switchOn switches some things, or all the lamps.
func (e *Editor) switchOn(op operation.Switch) (err error) {
	var copies []string
	if len(op.Things) > 0 {
		copies, err = e.subjects(op.Things)
	}
	for i := 0; len(op.Things) == 0 && i < len(e.Scene.Objects); i++ {
		if _, lamp := lighting.Switches(&e.Scene.Objects[i]); lamp {
			copies = append(copies, e.Scene.Objects[i].ID)
		}
	}
	if err != nil || copies == nil {
		return cmp.Or(err, fault.Inputf(`the scene has no lamp; add one, or say "make it night" or "make it brighter"`))
	}
	for _, id := range copies {
		if can, _ := lighting.Switches(e.Scene.Object(id)); !can {
			return fault.Inputf("%s gives no light, so it cannot be switched; name a lamp, a screen or a fire", id)
		}
	}
	e.Last = copies
	for _, id := range e.detach(copies) {
		e.Graph.Object(id).Lit = &op.On
	}
	return nil
}

// keepSubjects lets go of a camera's subject that is no longer there.
func (e *Editor) keepSubjects() {
	for i, c := range e.Graph.Cameras {
		if o := e.Graph.Object(c.Subject); c.Subject != "" && (o == nil || c.Subject != o.ID && !slices.Contains(e.Graph.CopyIDs(*o), c.Subject)) {
			e.Graph.Cameras[i].Subject = ""
		}
	}
}
