package scenegraph

import (
	"cmp"
	"fmt"
	"math"
)

// A Light says how a scene is lit. What it leaves out suits the place: daylight, or soft lamps in a studio.
type Light struct {
	Time    Time    `json:"time,omitempty" jsonschema_description:"The time of day."`
	Weather Weather `json:"weather,omitempty"`
	Setup   Setup   `json:"setup,omitempty" jsonschema_description:"A photographer's way of lighting."`
	Tone    Tone    `json:"tone,omitempty"`
	Color   string  `json:"color,omitempty" jsonschema_description:"The colour of the sun or the main lamp."`

	From      Bearing  `json:"from,omitempty" jsonschema_description:"Where the sun or the main lamp is, as the main camera sees it."`
	Azimuth   *float64 `json:"azimuth,omitempty" jsonschema_description:"In place of from: degrees from -y, anticlockwise seen from above."`
	Elevation float64  `json:"elevation,omitempty" jsonschema_description:"Degrees above the horizon."`

	Exposure float64 `json:"exposure,omitempty" jsonschema_description:"Stops brighter than the automatic exposure; negative is darker."`
	Backdrop string  `json:"backdrop,omitempty" jsonschema_description:"The colour of a plain ground and of all that is behind it."`
	HDRI     string  `json:"hdri,omitempty" jsonschema_description:"A panorama in place of the sky and the sun: one of Blender's own, such as forest; a path relative to this file; or polyhaven:<id>."`
}

// With returns l with all that other says in the place of what l does.
func (l Light) With(other Light) Light {
	if other.From != "" || other.Azimuth != nil {
		l.From, l.Azimuth = other.From, cloned(other.Azimuth)
	}
	l.Time, l.Weather, l.Setup = cmp.Or(other.Time, l.Time), cmp.Or(other.Weather, l.Weather), cmp.Or(other.Setup, l.Setup)
	l.Tone, l.Color, l.Elevation = cmp.Or(other.Tone, l.Tone), cmp.Or(other.Color, l.Color), cmp.Or(other.Elevation, l.Elevation)
	l.Exposure, l.Backdrop, l.HDRI = cmp.Or(other.Exposure, l.Exposure), cmp.Or(other.Backdrop, l.Backdrop), cmp.Or(other.HDRI, l.HDRI)
	return l
}

type (
	// A Time is one of [Times].
	Time string
	// A Weather is one of [Weathers].
	Weather string
	// A Setup is one of [Setups].
	Setup string
	// A Tone is one of [Tones].
	Tone string
	// A Bearing is one of [Bearings].
	Bearing string
)

// Times returns the times of day, in order.
func Times() []Time { return []Time{"dawn", "morning", "noon", "afternoon", "sunset", "dusk", "night"} }

// Weathers returns the kinds of weather.
func Weathers() []Weather { return []Weather{"clear", "overcast", "fog", "rain", "storm", "snow"} }

// Setups returns the ways of lighting.
func Setups() []Setup {
	return []Setup{"natural", "studio", "soft", "hard", "dramatic", "backlit", "spotlight", "neon", "dim", "lamplit"}
}

// Tones returns the tones of light.
func Tones() []Tone { return []Tone{"neutral", "warm", "cold"} }

// The sides from which light comes, or a camera looks.
const (
	FromFront  Bearing = "front"
	FromLeft   Bearing = "left"
	FromRight  Bearing = "right"
	FromBehind Bearing = "behind"
	FromAbove  Bearing = "above"
)

// Bearings returns those sides.
func Bearings() []Bearing { return []Bearing{FromFront, FromLeft, FromRight, FromBehind, FromAbove} }

// Panoramas returns the names of the HDRIs that come with Blender.
func Panoramas() []string {
	return []string{"city", "courtyard", "forest", "interior", "night", "studio", "sunrise", "sunset"}
}

// MaxExposure is the most stops by which a picture is made brighter or darker.
const MaxExposure = 8

func (v *validator) light(l Light) {
	oneOf(v, "light.time", l.Time, Times())
	oneOf(v, "light.weather", l.Weather, Weathers())
	oneOf(v, "light.setup", l.Setup, Setups())
	oneOf(v, "light.tone", l.Tone, Tones())
	oneOf(v, "light.from", l.From, Bearings())
	if l.Azimuth != nil {
		v.angle("light.azimuth", *l.Azimuth)
	}
	v.within("light.elevation", l.Elevation, 0, 90, "degrees")
	v.within("light.exposure", l.Exposure, -MaxExposure, MaxExposure, "stops")
}

// within checks a number that may be left at zero.
func (v *validator) within(place string, value, least, most float64, unit string) {
	if value != 0 && (math.IsNaN(value) || value < least || value > most) {
		v.add(place, fmt.Sprintf("%v is out of range", value), fmt.Sprintf("give %s from %v to %v", unit, least, most))
	}
}
