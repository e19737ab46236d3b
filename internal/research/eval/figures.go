package eval

import (
	"slices"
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
	FCLColliding  Figure = "fcl_colliding_percent"
	MuJoCoStill   Figure = "mujoco_still_percent"
	Counts        Figure = "sceneeval_cnt" // this and the next five are percentages
	Between       Figure = "sceneeval_oor"
	WithRoom      Figure = "sceneeval_oar"
	Supported     Figure = "sceneeval_sup"
	Navigable     Figure = "sceneeval_nav"
	Accessible    Figure = "sceneeval_acc"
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
		{Sound, "Sound scenes %", 1}, {RelationsMet, "Relations met %", 1}, {FCLColliding, "Colliding by FCL %", 1}, {MuJoCoStill, "Still in MuJoCo %", 1},
		{Counts, "CNT %", 1}, {Between, "OOR %", 1}, {WithRoom, "OAR %", 1}, {Supported, "SUP %", 1}, {Navigable, "NAV %", 1}, {Accessible, "ACC %", 1},
		{CLIPMean, "CLIP mean", 2}, {CLIPMax, "CLIP max", 2},
		{Quality, "Quality", 1}, {Alignment, "Alignment", 1}, {Average, "Average", 1}, {Seconds, "Time (s)", 2},
	}
	details = []column{
		{Made, "Made %", 1}, {Objects, "Objects", 1}, {Colliding, "Colliding %", 1}, {Floating, "Floating %", 1}, {Tipping, "Tipping %", 1},
		{OutOfBounds, "Out of bounds %", 1}, {Placeholders, "Placeholders %", 1}, {Shortfalls, "Shortfalls", 2}, {LayoutSeconds, "Layout (s)", 2},
	}
	columns = slices.Concat(headlines, details)
)

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(1, whole)) }
