// Package lighting turns what a graph says of the light into a sky and lamps, for any renderer.
package lighting

import (
	"cmp"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/paint"
	"setpiece/scene"
	"setpiece/scenegraph"
)

const degree = math.Pi / 180

// A Rig is all that lights a scene.
type Rig struct {
	Sky    Sky     `json:"sky"`
	Lights []Light `json:"lights"`
	// Backdrop is the colour of a plain ground, if one was asked for.
	Backdrop *Color `json:"backdrop"`
	// Falling is "rain", "snow" or nothing. Fog, from 0 to 1, is how much the distance is lost in the horizon's colour.
	Falling string  `json:"falling"`
	Fog     float64 `json:"fog"`
	// Snowed is set where snow lies on all that faces the sky: while it falls, and on a ground of snow.
	Snowed bool `json:"snowed"`
	// Open lists the walls that light passes through, as if a photographer had taken them away.
	Open []string `json:"open"`

	// Level is the light that exposure aims at, and Stops what is then added. Dark is set if lamps give much of it.
	Level float64 `json:"level"`
	Stops float64 `json:"stops"`
	Dark  bool    `json:"dark"`
	// Studio is set for things that stand in no room and under no sky.
	Studio bool `json:"studio"`
}

// Gain returns what a picture is multiplied by, before the Stops, if most of what it shows is lit to some level.
// By day that is little, so that colours stay true. At night it leaves a scene dark, and still readable.
func (r Rig) Gain(level float64) float64 {
	least, most := 0.9, 1.5
	if r.Dark || r.Sky.HDRI != "" {
		least, most = 0.3, 3
	}
	if level <= 0 {
		return 1
	}
	return max(least, min(most, r.Level/level))
}

// A Sky is what lies beyond a scene. Each pair of colours is the horizon's and the zenith's.
type Sky struct {
	Ambient [2]Color `json:"ambient"` // which lights the scene
	Seen    [2]Color `json:"seen"`    // by the camera, or through a window
	Beyond  Color    `json:"beyond"`  // where the ground ends, or what a room stands before
	Land    Color    `json:"land"`    // the light on what a window looks out on
	// Clouds is 1 for a fair day and 2 for a sky that is full of them.
	Clouds float64 `json:"clouds"`
	Cloud  Color   `json:"cloud"`
	Stars  float64 `json:"stars"`
	// Orb, if set, is the direction of a sun or a moon that shows, with a Glow round it.
	Orb  *r3.Vector `json:"orb"`
	Glow Color      `json:"glow"`
	// HDRI takes the place of all that: the name of one of Blender's, or a path.
	HDRI string `json:"hdri"`
}

// A Light is a sun or a lamp.
type Light struct {
	Name  string `json:"name"`
	Kind  Kind   `json:"kind"`
	Color Color  `json:"color"`
	// Power is how bright it makes a white surface that faces it; for a lamp, one metre away.
	Power     float64   `json:"power"`
	Position  r3.Vector `json:"position"`
	Direction r3.Vector `json:"direction"`
	// Size is a sun's breadth in radians, or a lamp's radius in metres. Cone is the breadth of a spot's beam.
	Size float64 `json:"size"`
	Cone float64 `json:"cone"`
	// Of is the copy that gives it. Unshaded is set if that must cast no shadow, as it has no known way out for the light.
	Of       string `json:"of"`
	Unshaded bool   `json:"unshaded"`
	// Through is the window that a sunbeam falls through.
	Through string `json:"through"`
}

// A Kind is a kind of light.
type Kind string

// The kinds, as glTF names them.
const (
	Sun   Kind = "directional"
	Point Kind = "point"
	Spot  Kind = "spot"
)

// A mood is an hour with its changes.
type mood struct {
	hour
	change
	inside, studio bool
	beam           Color // of the sun in a window
}

func moodOf(s *scene.Scene) mood {
	l, name := s.Light, day
	m := mood{inside: len(s.Rooms()) > 0}
	if !m.inside && s.Site == nil && l.Weather == "" && (paint.Indoor(string(s.Ground)) || l.Setup == studio) {
		name, m.studio = studio, l.Time == ""
	}
	m.hour = table().Hours[cmp.Or(string(l.Time), name)]
	if m.inside {
		m.hour.Ambient, m.hour.Level = [2]Color{m.Indoors.Ambient.times(0.9), m.Indoors.Ambient}, m.Indoors.Level
		m.beam = m.hour.Sun.Color
		m.hour.Sun.Color, m.hour.Sun.Power, m.hour.Sun.Softness = m.Indoors.Key, m.Indoors.Power, 14
	}
	for _, word := range []string{string(l.Weather), string(l.Setup), string(l.Tone)} {
		m.apply(table().Changes[word], word == string(l.Setup) && l.Time != "")
	}
	if color, ok := paint.Linear(l.Color); ok {
		m.tint(Color(color).full().greyed(0.15))
	}
	return m
}

// apply makes one change. A set-up that only makes things dark does not darken an hour that is dark already.
func (m *mood) apply(c change, timed bool) {
	const dusk = 0.3
	if timed && m.hour.Level < dusk && c.Level != 0 {
		if c.Ambient, c.Sky, c.Level = 0.8, 0, 0; c.Pool == 0 && c.Color == nil {
			c.Sun = 0.8
		} else {
			m.hour.Sun.Power, m.hour.Level = 0.5, 0.2
		}
	}
	sun, sky := &m.hour.Sun, &m.hour.Sky
	sun.Power, m.Indoors.Beam, m.hour.Level = sun.Power*cmp.Or(c.Sun, 1), m.Indoors.Beam*cmp.Or(c.Sun, 1), m.hour.Level*cmp.Or(c.Level, 1)
	sun.Softness, sun.Aside, sun.Elevation = cmp.Or(c.Softness, sun.Softness), cmp.Or(c.Aside, sun.Aside), cmp.Or(c.Elevation, sun.Elevation)
	for i := range m.hour.Ambient {
		m.hour.Ambient[i] = m.hour.Ambient[i].greyed(c.Grey).times(cmp.Or(c.Ambient, 1))
	}
	for _, color := range []*Color{&sky.Horizon, &sky.Zenith, &sky.Cloud, &sky.Glow, &m.Indoors.Land} {
		*color = color.greyed(c.Grey).times(cmp.Or(c.Sky, 1))
	}
	if c.Grey > 0 {
		sky.Orb, sky.Stars, m.Indoors.Beam, sky.Cloud = 0, 0, 0, sky.Cloud.times(0.62)
		sky.Zenith = sky.Zenith.plus(sky.Horizon).times(0.5)
	}
	if c.Clouds != nil {
		sky.Clouds = *c.Clouds
	}
	if c.Color != nil {
		sun.Color, m.Indoors.Beam = *c.Color, 0
	}
	if c.Tint != nil {
		m.tint(*c.Tint)
	}
	m.Fog, m.Pool, m.Falling, m.Lit = max(m.Fog, c.Fog), max(m.Pool, c.Pool), cmp.Or(c.Falling, m.Falling), m.Lit || c.Lit
	m.Aside, m.Extra = cmp.Or(c.Aside, m.Aside), append(m.Extra, c.Extra...)
}

func (m *mood) tint(by Color) {
	for _, color := range []*Color{&m.hour.Sun.Color, &m.hour.Ambient[0], &m.hour.Ambient[1], &m.hour.Sky.Horizon, &m.hour.Sky.Zenith, &m.beam} {
		*color = color.by(by)
	}
	m.hour.Level *= min(1, 1.25*by.level())
}

func (m *mood) dark() bool { return m.Lit || m.Lamps > 0 }

// Of returns the rig of a scene whose main picture is taken by a camera.
func Of(s *scene.Scene, camera geom.Camera) Rig {
	m := moodOf(s)
	seen := m.hour.Sky
	r := Rig{Level: m.hour.Level, Stops: s.Light.Exposure, Dark: m.dark(), Studio: m.studio, Falling: m.Falling, Fog: max(m.Fog, m.Haze), Lights: []Light{}, Open: []string{}, Sky: Sky{
		Ambient: m.hour.Ambient, Seen: [2]Color{seen.Horizon, seen.Zenith}, Beyond: seen.Horizon, Land: m.Indoors.Land,
		Clouds: seen.Clouds, Cloud: seen.Cloud, Stars: seen.Stars, Glow: seen.Glow, HDRI: s.Light.HDRI,
	}}
	viewer := viewerOf(camera)
	if seen.Orb != 0 {
		r.Sky.Orb = new(toward(viewer+seen.Orb*-degree, min(m.hour.Sun.Elevation/2, 11)*degree))
	}
	lamps := lampsOf(s, &m, camera)
	if m.inside {
		r.house(s, &m, viewer, lamps)
	} else {
		r.Snowed = r.Falling == "snow" || s.Ground == scenegraph.GroundSnow
	}
	if color, ok := paint.Linear(s.Light.Backdrop); ok {
		r.Backdrop, r.Sky.Beyond = new(Color(color)), Color(color).times(min(1, 1.3*r.Level))
		r.Sky.Seen, r.Sky.Clouds = [2]Color{r.Sky.Beyond, r.Sky.Beyond}, 0
	}
	if s.Light.HDRI == "" || m.inside {
		r.Lights = append(r.Lights, key(s, &m, camera))
	}
	for _, extra := range m.Extra {
		r.Lights = append(r.Lights, extra.light("Second light", viewer-extra.Aside*degree))
	}
	r.Lights = append(r.Lights, lamps...)
	return r
}

// viewerOf returns the azimuth of a camera, from −Y.
func viewerOf(camera geom.Camera) float64 {
	right, _, _ := camera.Axes()
	return math.Atan2(right.Y, right.X)
}

// toward returns the unit vector at an azimuth and an elevation.
func toward(azimuth, elevation float64) r3.Vector {
	return r3.Vector{X: math.Sin(azimuth) * math.Cos(elevation), Y: -math.Cos(azimuth) * math.Cos(elevation), Z: math.Sin(elevation)}
}

func (s source) light(name string, azimuth float64) Light {
	const away = 6 // metres: it is only where an artist finds it
	from := toward(azimuth, s.Elevation*degree)
	return Light{Name: name, Kind: Sun, Color: s.Color, Power: s.Power, Position: from.Mul(away), Direction: from.Mul(-1), Size: s.Softness * degree}
}

var asides = map[scenegraph.Bearing]float64{scenegraph.FromFront: 8, scenegraph.FromLeft: 85, scenegraph.FromRight: -85, scenegraph.FromBehind: 168}

// key returns the sun or the main lamp.
func key(s *scene.Scene, m *mood, camera geom.Camera) Light {
	const sidelong, overhead = 28, 85 // degrees up: low enough for its side to show
	sun := m.hour.Sun
	if aside, told := asides[s.Light.From]; told {
		sun.Aside, sun.Power = aside, sun.Power*math.Sqrt(math.Sin(max(sidelong, sun.Elevation)*degree)/math.Sin(sidelong*degree))
		sun.Elevation, sun.Softness = min(sidelong, sun.Elevation), sun.Softness/2
	} else if s.Light.From == scenegraph.FromAbove {
		sun.Elevation = overhead
	}
	sun.Elevation = cmp.Or(s.Light.Elevation, sun.Elevation)
	azimuth := viewerOf(camera) - sun.Aside*degree
	if s.Light.Azimuth != nil {
		azimuth = *s.Light.Azimuth * degree
	}
	light := sun.light("Key light", azimuth)
	if m.Pool > 0 { // a beam, that leaves the rest dark
		radius := camera.Position.Distance(camera.Target)*math.Tan(camera.Field/2) + camera.Height/2
		distance := 5 * radius
		light.Kind, light.Position, light.Power = Spot, camera.Target.Sub(light.Direction.Mul(distance)), light.Power*distance*distance
		light.Cone, light.Size = 2*math.Atan(m.Pool*radius/distance), distance*light.Size/2
	}
	return light
}
