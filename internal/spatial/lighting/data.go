package lighting

import (
	"embed"
	"fmt"
	"slices"

	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/paint"
	"setpiece/scenegraph"
)

//go:embed light.toml
var data embed.FS

// The entries of light.toml, which explains them.
type (
	sections struct {
		Hours   map[string]hour
		Changes map[string]change
		Lamps   map[string]fitting
	}
	hour struct {
		Sun                source
		Ambient            [2]Color
		Sky                heaven
		Level, Lamps, Haze float64
		Indoors            indoors
	}
	source struct {
		Color                             Color
		Power, Elevation, Aside, Softness float64
	}
	heaven struct {
		Horizon, Zenith, Cloud, Glow Color
		Clouds, Stars, Orb           float64
	}
	indoors struct {
		Ambient, Key, Land Color
		Power, Beam, Level float64
	}
	change struct {
		Sun, Ambient, Sky, Level                    float64
		Softness, Aside, Elevation, Grey, Fog, Pool float64
		Clouds                                      *float64
		Color, Tint                                 *Color
		Falling                                     string
		Lit                                         bool
		Extra                                       []source
	}
	fitting struct {
		Power        float64
		Color        Color
		Beam         string
		Glows        []string
		Dark, Family bool
	}
)

// The hours that are no time of day.
const day, studio = "day", "studio"

var table = knowledge.Define(data, func(files []knowledge.File[sections]) (sections, error) {
	all := sections{map[string]hour{}, map[string]change{}, map[string]fitting{}}
	for _, f := range files {
		for name, h := range knowledge.Sorted(f.Data.Hours) {
			if all.Hours[name] = h; name != day && name != studio && !slices.Contains(scenegraph.Times(), scenegraph.Time(name)) || h.Level <= 0 {
				return all, f.At("hours", name).Errorf("it is no time of day, or has no level; give one of %v, and a level above zero", scenegraph.Times())
			}
		}
		for name, c := range f.Data.Changes {
			all.Changes[name] = c
		}
		for name, lamp := range knowledge.Sorted(f.Data.Lamps) {
			kind := concept.Exact(name)
			if kind == nil || !slices.Contains([]string{"", down, front}, lamp.Beam) {
				return all, f.At("lamps", name).Errorf("it is no concept, or its beam is neither %q nor %q; name a known thing", down, front)
			}
			all.Lamps[kind.Name] = lamp
		}
	}
	return all, nil
})

// A Color is linear.
type Color [3]float64

// UnmarshalText reads a colour's name or #rrggbb.
func (c *Color) UnmarshalText(text []byte) error {
	var known bool
	if *c, known = paint.Linear(string(text)); !known {
		return fmt.Errorf("%q is no colour; give #rrggbb", text)
	}
	return nil
}

func (c Color) times(k float64) Color { return Color{k * c[0], k * c[1], k * c[2]} }

func (c Color) plus(o Color) Color { return Color{c[0] + o[0], c[1] + o[1], c[2] + o[2]} }

func (c Color) by(o Color) Color { return Color{c[0] * o[0], c[1] * o[1], c[2] * o[2]} }

func (c Color) level() float64 { return 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] }

// greyed returns c with a share of its colour gone.
func (c Color) greyed(share float64) Color {
	return c.times(1 - share).plus(Color{1, 1, 1}.times(share * c.level()))
}

// full returns c as bright as it can be.
func (c Color) full() Color { return c.times(1 / max(c[0], c[1], c[2], 1e-6)) }
