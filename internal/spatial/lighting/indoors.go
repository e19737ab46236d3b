package lighting

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/scene"
)

// house lights a room as a photographer would who could take its ceiling and near walls away. The sky stands
// for the light that would bounce about it, which takes far fewer samples.
func (r *Rig) house(s *scene.Scene, m *mood, viewer float64, lamps []Light) {
	const bounced, facing = 0.1, 0.15 // the level that lamps add everywhere; and the cosine from which a wall is near
	r.Falling, r.Fog, r.Sky.Beyond = "", 0, Color{0.42, 0.47, 0.52}.times(min(1, math.Pow(r.Level/table().Hours[day].Indoors.Level, 2)))
	if m.dark() && len(lamps) > 0 {
		main := slices.MaxFunc(lamps, func(a, b Light) int { return cmp.Compare(a.Power, b.Power) })
		for i := range r.Sky.Ambient {
			r.Sky.Ambient[i] = r.Sky.Ambient[i].plus(main.Color.times(bounced * min(1, 0.3+main.Power)))
		}
	} else if m.dark() {
		r.Level *= 0.55
	}
	sun := &m.hour.Sun
	if s.Room == nil { // It must reach into every space of a floor.
		sun.Aside, sun.Elevation, sun.Softness, sun.Power = 40, 62, 22, 0.9*sun.Power
		r.Sky.Ambient = [2]Color{r.Sky.Ambient[0].times(1.15), r.Sky.Ambient[1].times(1.2)}
		return
	}
	from := toward(viewer, 0)
	if m.Aside == 0 { // It comes from as far to one side as it can without having to pass a far wall.
		leftward := math.Mod(viewer/degree+360, 90)
		if sun.Aside, sun.Elevation = leftward-20, min(52, 22+sun.Elevation*0.7); leftward < 45 {
			sun.Aside = leftward - 70
		}
	}
	lit := key(s, m, lookingFrom(from)).Direction
	var far []scene.Opening
	for _, w := range scene.Walls() {
		if w.Inward().Dot(from) < -facing || w.Inward().Dot(lit) > facing || len(m.Extra) > 0 {
			r.Open = append(r.Open, w.ID())
		}
	}
	for _, o := range s.Room.Openings {
		if o.Kind == scene.Window && !slices.Contains(r.Open, o.Wall.ID()) {
			far = append(far, o)
		}
	}
	if len(far) > 0 && m.Indoors.Beam > 0 {
		r.Lights = append(r.Lights, sunbeam(s, m, slices.MaxFunc(far, func(a, b scene.Opening) int { return int(1e3 * (a.Width*a.Height - b.Width*b.Height)) })))
	}
}

// sunbeam returns a far lamp that stands for the sun in a window.
func sunbeam(s *scene.Scene, m *mood, window scene.Opening) Light {
	const distance, slant, lowest, highest = 14, 0.4, 16, 42 // metres; a tangent; degrees
	center, inward := s.Room.Hole(window).Center(), window.Wall.Inward()
	along, elevation := inward.Cross(r3.Vector{Z: 1}), table().Hours[day].Sun.Elevation
	if h, timed := table().Hours[string(s.Light.Time)]; timed {
		elevation = h.Sun.Elevation
	}
	beam := inward.Sub(along.Mul(math.Copysign(slant, center.Dot(along)))).Sub(r3.Vector{Z: math.Tan(min(max(elevation, lowest), highest) * degree)}).Normalize()
	return Light{
		Name: "Sunbeam", Kind: Spot, Color: m.beam.by(Color{1, 0.93, 0.82}), Power: m.Indoors.Beam * distance * distance, Through: window.ID,
		Position: center.Sub(beam.Mul(distance)), Direction: beam, Size: 0.03, Cone: math.Hypot(window.Width, window.Height) / distance,
	}
}

func lookingFrom(from r3.Vector) geom.Camera { return geom.Camera{Position: from, Height: 1} }
