package framing

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Vertical fields of view, for shots that no lens was asked for.
const closeField, lowField, wideField, wideRoomField = 24 * degree, 50 * degree, 52 * degree, 78 * degree

// isometric is the elevation, in degrees, from which a cube's three sides look alike.
const isometric = 35.264

var sides = map[scenegraph.Bearing]float64{scenegraph.FromFront: 0, scenegraph.FromRight: 90, scenegraph.FromLeft: -90, scenegraph.FromBehind: 180}

// take returns the shot that a photographer's words or numbers ask for.
func (st *Stage) take(c scenegraph.Camera, aspect float64) Shot {
	if c.Side == scenegraph.FromAbove {
		c.Side, c.Angle = "", cmp.Or(c.Angle, scenegraph.Overhead)
	}
	switch near := st.count > 0 && (c.Subject != "" && c.Shot != scenegraph.Wide || c.Shot == scenegraph.CloseUp || c.Shot == scenegraph.MidShot); {
	case c.Position != nil:
		return st.exact(c)
	case c.Angle == scenegraph.Doorway && st.Door() != nil:
		return st.fromTheDoor(aspect)
	case near:
		return st.closeTo(c, aspect)
	case c.Shot == "" && c.Angle == "" && c.Side == "":
		return st.Hero(aspect)
	case st.room != nil && (c.Angle == "" || c.Angle == scenegraph.Low || c.Angle == scenegraph.EyeLevel || c.Angle == scenegraph.Doorway):
		return st.inTheRoom(c, aspect)
	case st.spaces != nil && (c.Angle == scenegraph.Low || c.Angle == scenegraph.EyeLevel || c.Angle == scenegraph.Doorway):
		largest := slices.Index(st.spaces, list.Cheapest(st.spaces, func(r *scene.Room) float64 { return -r.Width * r.Depth }))
		return st.atHeight(st.Within(largest, aspect), c.Angle)
	case st.land != nil && c.Side == "" && (c.Angle == "" || c.Angle == scenegraph.EyeLevel || c.Angle == scenegraph.Low && st.askedPoints(r2.Point{}) == nil):
		if c.Shot == scenegraph.Wide {
			st.field = cmp.Or(st.field, wideField+8*degree)
		}
		return st.atHeight(st.Hero(aspect), c.Angle)
	}
	return st.ofAll(c, aspect)
}

func (st *Stage) exact(c scenegraph.Camera) Shot {
	vector := func(v *[3]float64) r3.Vector { return r3.Vector{X: v[0], Y: v[1], Z: v[2]} }
	view := geom.Camera{Position: vector(c.Position), Target: vector(c.Target), Height: c.Span}
	if c.Span == 0 {
		view.Field = cmp.Or(st.field, openField)
	}
	return st.from(view)
}

// from returns the shot of a camera, without what would hide the scene from it.
func (st *Stage) from(c geom.Camera) Shot {
	shot := Shot{Camera: c, Hide: st.inFrontOf(c)}
	if st.room != nil && c.Field > 0 && c.Position.Z < st.room.Height {
		if shot.Roofed = true; shot.Hide != nil {
			shot.Hide = append(shot.Hide, st.inTheWay(c.Position.Sub(c.Target).Normalize())...)
		}
	}
	return shot
}

// elevations returns those that an angle allows, in degrees and the best first.
func elevations(angle scenegraph.Angle, usual ...float64) []float64 {
	switch angle {
	case scenegraph.Low:
		return []float64{0}
	case scenegraph.EyeLevel:
		return []float64{4, 10}
	case scenegraph.High:
		return []float64{50, 60}
	case scenegraph.Overhead:
		return []float64{90}
	case scenegraph.Isometric:
		return []float64{isometric}
	}
	return usual
}

// azimuths returns those that a camera may be at, about one that faces the subject.
func azimuths(c scenegraph.Camera, front float64, usual ...float64) []float64 {
	if side, told := sides[c.Side]; told && c.Angle == scenegraph.Isometric {
		usual = []float64{side + 45}
	} else if told {
		usual = []float64{side, side + 12, side - 12}
	} else if c.Angle == scenegraph.Isometric {
		usual, front = []float64{45, -45}, 90*math.Round(front/90)
	} else if c.Angle == scenegraph.Overhead {
		usual = []float64{0}
	}
	turned := make([]float64, len(usual))
	for i, a := range usual {
		turned[i] = front + a
	}
	return turned
}

// fit returns the shot of some points from one side.
func (st *Stage) fit(c scenegraph.Camera, a angle, points []r3.Vector, fit raster.Fit) Shot {
	fit.From = raster.Direction(a.azimuth*degree, a.elevation*degree)
	switch c.Angle {
	case scenegraph.Isometric:
		fit.Field = 0
	case scenegraph.Overhead: // A hair to one side, so that it is known which way is up.
		fit.From = raster.Direction(a.azimuth*degree, 89.9*degree)
	case scenegraph.Low:
		fit.Field = lowField
	}
	if fit.Field > 0 {
		fit.Field = cmp.Or(st.field, fit.Field)
	}
	view := fit.Points(points)
	if box := boxOf(points); c.Angle == scenegraph.Low {
		const ankle, back = 0.05, 1.06 // of the subject's height; and a step back, as its top is now farther
		view.Position = view.Target.Add(view.Position.Sub(view.Target).Mul(back))
		floor := max(0, box.Min.Z)
		if st.land != nil {
			floor = st.land.Ground(plan.Flat(view.Position))
		}
		view.Position.Z = floor + max(ankle*box.Size().Z, min(0.14, 0.12*box.Extent()))
	} else if st.land != nil {
		view.Position.Z = max(view.Position.Z, st.land.Ground(plan.Flat(view.Position))+0.3)
	}
	return st.from(view)
}

// ofAll returns a shot of the whole scene from an angle or a side.
func (st *Stage) ofAll(c scenegraph.Camera, aspect float64) Shot {
	points, margin := st.subject()
	usual, field := st.stance(points)
	around := []float64{25, 42, 8, -25, -45}
	switch {
	case st.land != nil && st.askedPoints(r2.Point{}) != nil && c.Angle == scenegraph.Low:
		points = st.pointsOf(list.Keep(st.everything(), st.asked))
	case len(st.rooms()) > 0:
		points, margin, around, usual = slices.Concat(st.outlines...), 0.03, roomCorners, []float64{40}
	case st.land == nil && c.Angle == scenegraph.Overhead:
		if on := list.Keep(st.everything(), func(i int) bool { return st.bounds[i].Min.Z > 0.2 }); len(on) > 0 && len(on) >= st.count-1 { // a flat lay
			points = st.pointsOf(on)
		}
		margin = 0.11
	case st.land == nil && c.Angle == scenegraph.Isometric:
		points = slices.Concat(st.outlines...)
	}
	if c.Shot == scenegraph.Wide && len(st.rooms()) == 0 {
		points, margin, field = append(points, st.pointsOf(list.Keep(st.everything(), st.asked))...), 0.27, wideField
	}
	fit := raster.Fit{Field: field, Aspect: aspect, Margin: margin}
	return st.cheapest(angles(azimuths(c, 0, around...), 0.002, elevations(c.Angle, usual...), 0.005), func(a angle) (Shot, float64) {
		shot := st.fit(c, a, points, fit)
		if len(st.rooms()) > 0 && c.Angle == scenegraph.Isometric && st.spaces == nil {
			shot.Hide = st.cutAway(shot.Camera.Position.Sub(shot.Camera.Target).Normalize())
		}
		if st.land != nil {
			return shot, 0
		}
		return shot, st.loss(shot, aspect)
	})
}

func (st *Stage) everything() []int {
	all := make([]int, st.count)
	for i := range all {
		all[i] = i
	}
	return all
}

// closeTo returns a shot that a subject fills, or that also has what is next to it, from where it is least hidden.
func (st *Stage) closeTo(c scenegraph.Camera, aspect float64) Shot {
	subjects, margin, front := st.subjects(c.Subject), 0.25, 0.0
	if apart := need(st.around(subjects)); apart > 4*need(st.bounds[subjects[0]]) {
		subjects = subjects[:1]
	}
	if c.Shot == scenegraph.CloseUp {
		margin = 0.1
	}
	if len(st.rooms()) > 0 || st.land != nil || c.Side != "" {
		front = st.Objects[subjects[0]].Rotation.Heading() / degree
	}
	subjects = st.laden(subjects)
	points, fit := st.pointsOf(subjects), raster.Fit{Field: closeField, Aspect: aspect, Margin: margin}
	if len(st.rooms()) > 0 && need(boxOf(points)) > 0.6 { // Nobody can stand far back.
		fit.Field = openField + 5*degree
	}
	alone := st.drawing.Only(func(i int) bool { return slices.Contains(subjects, i) })
	candidates := angles(azimuths(c, front, 22, -22, 50, -50, 0, 90, -90, 160), 0.002, elevations(c.Angle, 14, 28, 45), 0.006)
	return st.cheapest(candidates, func(a angle) (Shot, float64) {
		shot := st.fit(c, a, points, fit)
		view, seen, all := smallView(shot, aspect), 0.0, 1.0
		counts, unhidden := st.Drawing(shot).Mask(view).Counts(), alone.Mask(view).Counts()
		for _, i := range subjects {
			seen, all = seen+float64(counts[i]), all+float64(unhidden[i])
		}
		return shot, 3*max(0, 0.97-seen/all) + endOn(st.Objects[subjects[0]], st.extents[subjects[0]], shot.Camera)/2 + 0.1*float64(min(1, len(shot.Hide)))
	})
}

// inTheRoom returns a shot that a room fills, from a side or at a height.
func (st *Stage) inTheRoom(c scenegraph.Camera, aspect float64) Shot {
	if c.Shot == scenegraph.Wide {
		st.field = cmp.Or(st.field, wideRoomField)
	}
	shot, _ := st.interior(aspect)
	if side, told := sides[c.Side]; told {
		shot = st.lookingIn(r2.Point{}, side*degree, aspect)
	}
	return st.atHeight(shot, c.Angle)
}

// atHeight takes a camera down to the ankle, or to the eye.
func (st *Stage) atHeight(shot Shot, angle scenegraph.Angle) Shot {
	c, ground := &shot.Camera, 0.0
	if st.land != nil {
		ground = st.land.Ground(plan.Flat(c.Position))
	}
	ahead := plan.Flat(c.Target.Sub(c.Position))
	height, pitch := eyeHeight+0.1, -4*degree
	if angle == scenegraph.Low {
		height, pitch = 0.22, 0.22*c.Field
	} else if angle != scenegraph.EyeLevel {
		return shot
	}
	c.Position.Z = ground + height
	c.Target = c.Position.Add(plan.Lift(ahead, ahead.Norm()*math.Tan(pitch)))
	for range 20 { // It steps in until no cut wall shows, and out of any furniture.
		inside := slices.ContainsFunc(st.everything(), func(i int) bool {
			return st.bounds[i].Grow(0.25).Meets(geom.Box{Min: c.Position, Max: c.Position}) && st.extents[i].Z > height && !slices.Contains(shot.Hide, st.Objects[i].ID)
		})
		if st.room == nil || st.fills(*c, UsualAspect) && !inside {
			break
		}
		step := plan.Lift(ahead.Normalize().Mul(0.08), 0)
		c.Position, c.Target = c.Position.Add(step), c.Target.Add(step)
	}
	return shot
}

// doorstep is how far, in metres, a camera stands outside a door, so that its frame frames the picture.
const doorstep = 0.5

// Door returns the door of the room, or nil.
func (st *Stage) Door() *scene.Opening {
	for i := 0; st.room != nil && i < len(st.room.Openings); i++ {
		if st.room.Openings[i].Kind == scene.Door {
			return &st.room.Openings[i]
		}
	}
	return nil
}

func (st *Stage) atDoor(c geom.Camera) bool {
	door := st.Door()
	return door != nil && plan.Flat(st.room.Hole(*door).Center().Sub(c.Position)).Norm() < doorstep+0.01 && c.Position.Z < door.Height
}

// fromTheDoor looks through the door in the direction that shows the most.
func (st *Stage) fromTheDoor(aspect float64) (best Shot) {
	const beyond = 1.16 // times the breadth of the doorway that the picture holds
	door, most := st.Door(), math.Inf(-1)
	middle, inward := plan.Flat(st.room.Hole(*door).Center()), plan.Flat(door.Wall.Inward())
	for _, slant := range []float64{0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9} {
		ahead := inward.Add(inward.Ortho().Mul(slant)).Normalize()
		step := doorstep * ahead.Dot(inward)
		eye := plan.Lift(middle.Sub(ahead.Mul(step)), min(eyeHeight, 0.75*door.Height))
		field := min(eyeField+6*degree, 2*math.Atan(beyond*door.Width/2/doorstep/max(1, aspect)))
		target := eye.Add(plan.Lift(ahead, -math.Tan(11*degree)).Mul(middle.Norm() + step))
		shot := Shot{Camera: geom.Camera{Position: eye, Target: target, Field: cmp.Or(st.field, field)}, Hide: []string{door.ID}, Roofed: true}
		if worth, _ := st.shows(shot, aspect); worth+ahead.Dot(middle.Mul(-1).Normalize()) > most {
			best, most = shot, worth+ahead.Dot(middle.Mul(-1).Normalize())
		}
	}
	return best
}
