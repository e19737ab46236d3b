package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"setpiece/blender"
	"setpiece/internal/base/fault"
	"setpiece/scenegraph"
)

// A Recipe is all that decides the pictures of a scene. If it changes, they are made again.
type Recipe struct {
	Views   int             `json:"views"` // of each scene
	Width   int             `json:"width"`
	Height  int             `json:"height"`
	Quality blender.Quality `json:"quality"`

	Categories  Categories `json:"categories,omitempty"`
	LeastPixels int        `json:"least_pixels"` // that a thing must show to be labelled
	BOP         bool       `json:"bop"`

	// Fill is the subject's longest side, as a share of the picture's height.
	Fill Range `json:"fill"`
	// FOV is vertical. Pitch is downward, from the camera to its subject. These and Roll are degrees.
	FOV          Range `json:"fov"`
	Pitch        Range `json:"pitch"`
	Roll         Range `json:"roll"`
	CameraHeight Range `json:"camera_height"` // metres over the ground

	// One of each list is drawn, so a word that is repeated is likelier.
	Times    []string `json:"times"`
	Weathers []string `json:"weathers"`
	Tones    []string `json:"tones"`
	Exposure Range    `json:"exposure"` // stops
	// Repaint is the chance that a thing whose finish nobody chose gets another.
	Repaint float64 `json:"repaint"`
}

// DefaultRecipe returns that of pictures as a person or a robot would take them.
func DefaultRecipe() Recipe {
	return Recipe{
		Views: 5, Width: 640, Height: 480, Quality: blender.QualityStandard, LeastPixels: 20, BOP: true,
		Fill: Range{0.12, 0.7}, FOV: Range{38, 62}, Pitch: Range{-15, 45}, Roll: Range{-4, 4}, CameraHeight: Range{0.5, 2},
		Times: []string{"morning", "morning", "noon", "noon", "afternoon", "afternoon", "sunset", "dusk"}, Weathers: []string{"clear", "clear", "overcast"},
		Tones: []string{"neutral", "neutral", "warm", "cold"}, Exposure: Range{-0.4, 0.4}, Repaint: 0.5,
	}
}

func (r Recipe) check() error {
	const mostViews, leastSide, mostSide = 1000, 16, 4096
	return errors.Join(
		within("views", float64(r.Views), 1, mostViews), within("least-pixels", float64(r.LeastPixels), 1, mostSide*mostSide),
		within("width", float64(r.Width), leastSide, mostSide), within("height", float64(r.Height), leastSide, mostSide), within("repaint", r.Repaint, 0, 1),
		r.Fill.check("fill", 0.01, 3), r.FOV.check("fov", 5, 130), r.Pitch.check("pitch", -80, 89), r.Roll.check("roll", -180, 180),
		r.CameraHeight.check("camera-height", 0.05, 500), r.Exposure.check("exposure", -scenegraph.MaxExposure, scenegraph.MaxExposure),
		among("times", r.Times, scenegraph.Times()), among("weathers", r.Weathers, scenegraph.Weathers()), among("tones", r.Tones, scenegraph.Tones()),
		among("quality", []string{string(r.Quality)}, []blender.Quality{blender.QualityDraft, blender.QualityStandard, blender.QualityFinal}),
	)
}

func within(name string, value, least, most float64) error {
	if value >= least && value <= most {
		return nil
	}
	return fault.Inputf("%s: %g is out of range; give a number from %g to %g", name, value, least, most)
}

func among[S ~string](name string, words []string, known []S) error {
	if len(words) == 0 {
		return fault.Inputf("%s: the list is empty; give some of %q", name, known)
	}
	for _, word := range words {
		if !slices.Contains(known, S(word)) {
			return fault.Inputf("%s: %q is not known; use %q", name, word, known)
		}
	}
	return nil
}

// A Range is the least and the most of a number. As a flag it is "LEAST,MOST", or one number for both.
type Range [2]float64

// Set reads a flag.
func (r *Range) Set(text string) error {
	first, second, two := strings.Cut(text, ",")
	if !two {
		second = first
	}
	least, badLeast := strconv.ParseFloat(strings.TrimSpace(first), 64)
	most, badMost := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if badLeast != nil || badMost != nil || least > most {
		return errors.New("give the least and then the most, such as 0.5,2, or one number")
	}
	*r = Range{least, most}
	return nil
}

func (r *Range) String() string { return fmt.Sprintf("%g,%g", r[0], r[1]) }

// Type names the flag's value in the help.
func (*Range) Type() string { return "range" }

func (r *Range) check(name string, least, most float64) error {
	return cmp.Or(within(name, r[0], least, most), within(name, r[1], least, most))
}

func (r *Range) holds(value float64) bool { return value >= r[0] && value <= r[1] }

func (r *Range) draw(random *rand.Rand) float64 { return r[0] + random.Float64()*(r[1]-r[0]) }

// drawRatio makes each doubling as likely as any other.
func (r *Range) drawRatio(random *rand.Rand) float64 {
	return r[0] * math.Pow(r[1]/r[0], random.Float64())
}

// dice returns numbers that depend only on a seed and on what they are for.
func dice(seed uint64, purpose string) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(purpose)))))
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }
