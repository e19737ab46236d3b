package eval

import (
	"slices"

	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A Figure is one number that is measured of a scene.
type Figure string

// Figures are those of one scene. One that does not apply is absent.
type Figures map[Figure]float64

// The figures.
const (
	Made          Figure = "made_percent"
	Sound         Figure = "sound_percent" // no physical fault
	RelationsMet  Figure = "relations_met_percent"
	Objects       Figure = "objects"
	Colliding     Figure = "colliding_percent" // this and the next four are shares of the objects
	Floating      Figure = "floating_percent"
	Tipping       Figure = "tipping_percent"
	OutOfBounds   Figure = "out_of_bounds_percent"
	Placeholders  Figure = "placeholders_percent"
	Shortfalls    Figure = "shortfalls" // things asked for and not delivered, which leave a scene sound
	CLIPMean      Figure = "clip_mean"
	CLIPMax       Figure = "clip_max"
	Quality       Figure = "t3bench_quality"
	Alignment     Figure = "t3bench_alignment"
	Average       Figure = "t3bench_average"
	Seconds       Figure = "seconds"
	LayoutSeconds Figure = "layout_seconds"
)

// A column is how a figure is shown.
type column struct {
	figure   Figure
	title    string
	decimals int
}

// The figures that methods are compared by, and those that explain them.
var (
	headlines = []column{
		{Sound, "Sound scenes %", 1}, {RelationsMet, "Relations met %", 1}, {CLIPMean, "CLIP mean", 2}, {CLIPMax, "CLIP max", 2},
		{Quality, "Quality", 1}, {Alignment, "Alignment", 1}, {Average, "Average", 1}, {Seconds, "Time (s)", 2},
	}
	details = []column{
		{Made, "Made %", 1}, {Objects, "Objects", 1}, {Colliding, "Colliding %", 1}, {Floating, "Floating %", 1}, {Tipping, "Tipping %", 1},
		{OutOfBounds, "Out of bounds %", 1}, {Placeholders, "Placeholders %", 1}, {Shortfalls, "Shortfalls", 2}, {LayoutSeconds, "Layout (s)", 2},
	}
	columns = slices.Concat(headlines, details)
)

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(1, whole)) }

// physical measures a scene as `setpiece check` does.
func physical(g *scenegraph.Graph, s *scene.Scene) Figures {
	report := measure.Check(g, s)
	share := func(kinds ...measure.Kind) float64 {
		objects := map[string]bool{}
		for _, fault := range report.Faults {
			if slices.Contains(kinds, fault.Kind) {
				if objects[fault.ID] = true; fault.Kind == measure.Collision && s.Object(fault.Other) != nil {
					objects[fault.Other] = true
				}
			}
		}
		return percent(len(objects), len(s.Objects))
	}
	f := Figures{
		Made: 100, Sound: 0, Objects: float64(len(s.Objects)), Colliding: share(measure.Collision, measure.Buried),
		Floating: share(measure.Floating), Tipping: share(measure.Tipping), OutOfBounds: share(measure.OutOfBounds),
	}
	if len(report.Faults) == 0 {
		f[Sound] = 100
	}
	if n := len(g.Relations); n > 0 {
		f[RelationsMet] = percent(n-len(report.Unmet()), n)
	}
	if len(g.Objects) > 0 {
		f[Shortfalls] = float64(len(report.Diagnostics(g, s).Shortfalls()))
		placeholders := 0
		for _, o := range s.Objects {
			if o.Source == "placeholder" {
				placeholders++
			}
		}
		f[Placeholders] = percent(placeholders, len(s.Objects))
	}
	return f
}
