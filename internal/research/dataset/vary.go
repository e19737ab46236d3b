package dataset

import (
	"cmp"
	_ "embed" // the finishes
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"setpiece/geom"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/spatial/lighting"
	"setpiece/scene"
	"setpiece/scenegraph"
)

//go:embed vary.toml
var varyData []byte

type variety struct {
	Grounds  []scenegraph.Ground
	Finishes []struct{ Kinds, Colors []string }
}

var varieties = sync.OnceValue(func() (v variety) {
	if err := toml.Unmarshal(varyData, &v); err != nil {
		panic(err)
	}
	return v
})

// vary returns a scene with another light, floor, finishes and poses, wherever its graph leaves those open.
func (r *Recipe) vary(g *scenegraph.Graph, made *scene.Scene, random *rand.Rand) *scene.Scene {
	s, lit := made.Clone(), *g
	lit.Light = r.light(g.Light, random)
	if g.Ground == "" && g.Light.Backdrop == "" && s.Ground == scenegraph.GroundPlain && s.Room == nil && s.Site == nil {
		s.Ground = pick(random, varieties().Grounds)
	}
	painted := map[*geom.Mesh]*geom.Mesh{} // so that a set of chairs stays a set
	for i, o := range s.Objects {
		if asked := g.Object(o.ID); asked == nil || asked.Color != "" || asked.Material != "" || o.Source == "user" {
			continue
		}
		if painted[o.Mesh] == nil {
			painted[o.Mesh] = o.Mesh
			if colors := finishesOf(o.Name); colors != nil && random.Float64() < r.Repaint {
				painted[o.Mesh], _ = paint.Apply(o.Mesh, pick(random, colors), "") // a colour that does not show does no harm
			}
		}
		s.Objects[i].Mesh = painted[o.Mesh]
	}
	loosen(g, s, random)
	lighting.Switch(&lit, s)
	return s
}

func finishesOf(thing string) []string {
	for _, kind := range lineage(thing) {
		for _, f := range varieties().Finishes {
			if slices.Contains(f.Kinds, kind) {
				return f.Colors
			}
		}
	}
	return nil
}

// light fills in what a graph does not say of its light.
func (r *Recipe) light(l scenegraph.Light, random *rand.Rand) scenegraph.Light {
	l.Exposure += round(r.Exposure.draw(random), 2)
	if !slices.Contains(scenegraph.Panoramas(), l.HDRI) {
		l.HDRI = ""
	}
	if l.Setup != "" || l.HDRI != "" || l.Backdrop != "" {
		return l
	}
	l.Time = cmp.Or(l.Time, scenegraph.Time(pick(random, r.Times)))
	l.Weather = cmp.Or(l.Weather, scenegraph.Weather(pick(random, r.Weathers)))
	l.Tone = cmp.Or(l.Tone, scenegraph.Tone(pick(random, r.Tones)))
	if l.From == "" && l.Azimuth == nil {
		l.Azimuth = new(float64(random.IntN(360)))
	}
	return l
}
