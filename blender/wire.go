package blender

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/spatial/lighting"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// The sides of a picture, in pixels. Blender renders nothing smaller.
const minSide, maxSide = 4, 16384

// An effort is what a quality means to Cycles.
type effort struct {
	Samples, Bounces int
	// Denoise is how hard a denoiser works: "fast" or "best". Where there is none, Unaided samples are added.
	Denoise string
	Unaided int
}

func (e effort) denoises() bool { return e.Denoise != "" }

var efforts = map[Quality]effort{
	QualityDraft:    {2, 1, "fast", 2},
	QualityStandard: {3, 1, "fast", 4},
	QualityFinal:    {64, 4, "best", 32},
}

// An order is a job that has been checked, with absolute paths, so that any process can do it.
type order struct {
	Stage   wireJob
	Shots   []Shot
	Efforts []effort // of each shot
	Blend   string
	Amend   bool
}

// The wire types are a job as script/job.py reads it.
type (
	wireJob struct {
		GLB       string            `json:"glb"`
		Ground    scenegraph.Ground `json:"ground"`
		Waterline float64           `json:"waterline"`
		Room      *wireRoom         `json:"room"`
		Site      *wireSite         `json:"site"`
		Shots     []wireShot        `json:"shots"`
		Rig       lighting.Rig      `json:"rig"`
		Bare      []string          `json:"bare"`
		Things    []wireThing       `json:"things"`
		GPU       bool              `json:"gpu"`
	}
	wireShot struct {
		Name        string    `json:"name"`
		Position    triple    `json:"position"`
		Target      triple    `json:"target"`
		Axes        [3]triple `json:"axes"`
		Field       float64   `json:"field"`
		Span        float64   `json:"span"`
		Width       int       `json:"width"`
		Height      int       `json:"height"`
		Hide        []string  `json:"hide"`
		Roofed      bool      `json:"roofed"`
		Transparent bool      `json:"transparent"`
		Passes      bool      `json:"passes"`
		Aperture    float64   `json:"aperture"`
		Focus       float64   `json:"focus"`
		Bounces     int       `json:"bounces"`
	}
	wireRoom struct {
		Outline geom.Polygon `json:"outline"`
		Width   float64      `json:"width"`
		Depth   float64      `json:"depth"`
		Height  float64      `json:"height"`
		Wall    float64      `json:"wall"`
		Floor   *triple      `json:"floor"`
		Ceiling triple       `json:"ceiling"`
		Windows []wireWindow `json:"windows"`
		Trims   []wireTrim   `json:"trims"`
	}
	wireSite struct {
		Spaces []*wireRoom `json:"spaces"`
	}
	wireTrim struct {
		Wall    string       `json:"wall"`
		Kind    string       `json:"kind"`
		Outline geom.Polygon `json:"outline"`
		Bottom  float64      `json:"bottom"`
		Top     float64      `json:"top"`
	}
	wireWindow struct {
		ID     string  `json:"id"`
		Wall   string  `json:"wall"`
		Center triple  `json:"center"`
		Inward triple  `json:"inward"`
		Width  float64 `json:"width"`
		Height float64 `json:"height"`
	}
	triple [3]float64
)

func tripleOf(v r3.Vector) triple { return triple{v.X, v.Y, v.Z} }

// An event is what the script reports.
type event struct {
	Event string   `json:"event"` // "done" or "failed"
	IDs   []string `json:"ids"`
	Error string   `json:"error"`
	// Once a scene is staged: the corners of each thing that came or went, and whether Blender has a denoiser.
	Changed  [][][3]float64 `json:"changed"`
	Denoises bool           `json:"denoises"`
}

// order checks a job and spells it for the script.
func (j Job) order() (o order, err error) {
	s := cmp.Or(j.Scene, &scene.Scene{})
	w := wireJob{Ground: cmp.Or(s.Ground, scenegraph.GroundPlain), Waterline: s.Waterline, Room: wireRoomOf(s.Room), Site: wireSiteOf(s.Site), Things: outliner(j.Graph, s)}
	if _, err := os.Stat(j.GLB); err != nil {
		return o, fault.Inputf("the scene to render: %w; give the path of a GLB file", err)
	}
	if !slices.Contains(scenegraph.Grounds(), w.Ground) {
		return o, fault.Inputf("no ground %q; use one of %q", w.Ground, scenegraph.Grounds())
	}
	if j.Blend != "" && len(j.Shots) == 0 {
		return o, fault.Inputf("%s: the job has no shot to light the scene for; add one, which needs no picture", j.Blend)
	}
	if len(j.Shots) > 0 {
		w.Rig = lighting.Of(s, j.Shots[0].Camera)
	}
	w.Bare = bareOfSnow(s, w.Rig)
	taken := map[string]bool{"": true} // the script knows a camera by its name
	for i, shot := range j.Shots {
		spelt, effort, err := shot.wire(w.Rig)
		if err != nil {
			return o, fault.Inputf("picture %s: %w", cmp.Or(shot.Name, fmt.Sprint(i+1)), err)
		}
		for number := i + 1; taken[spelt.Name]; number++ {
			spelt.Name = fmt.Sprintf("%s %d", cmp.Or(shot.Name, "Camera"), number)
		}
		taken[spelt.Name] = true
		for _, path := range []*string{&shot.Picture, &shot.Passes} {
			if *path, err = outputPath(*path); err != nil {
				return o, err
			}
		}
		w.Shots, o.Shots, o.Efforts = append(w.Shots, spelt), append(o.Shots, shot), append(o.Efforts, effort)
	}
	if w.GLB, err = filepath.Abs(j.GLB); err != nil {
		return o, err
	}
	o.Stage, o.Amend = w, j.Amend
	o.Blend, err = outputPath(j.Blend)
	return o, err
}

// outputPath makes the folder of a file that Blender is to write, and returns its absolute path.
func outputPath(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

func (s Shot) wire(rig lighting.Rig) (wireShot, effort, error) {
	c := s.Camera
	distance, span := c.Target.Distance(c.Position), c.Height
	if c.Field != 0 {
		span = 2 * distance * math.Tan(c.Field/2)
	}
	effort, known := efforts[cmp.Or(s.Quality, QualityStandard)]
	switch {
	case !known:
		return wireShot{}, effort, fmt.Errorf("no quality %q; use draft, standard or final", s.Quality)
	case min(s.Width, s.Height) < minSide || max(s.Width, s.Height) > maxSide:
		return wireShot{}, effort, fmt.Errorf("the size is %d×%d; give each side from %d to %d pixels", s.Width, s.Height, minSide, maxSide)
	case !(distance > 0 && span > 0 && c.Field < math.Pi):
		return wireShot{}, effort, errors.New("the camera sees nothing; give it a target apart from its position, and a field below π or a height")
	}
	if !rig.Studio { // A place has many more edges than a few things in a studio.
		effort.Samples += effort.Samples / 3
	}
	if s.Quality != QualityFinal { // Each sample goes to one lamp, and through one point of the lens.
		const lampsInASample, most = 3, 3
		effort.Samples *= min(most, 1+max(0, len(rig.Lights)-2)/lampsInASample+int(min(1, math.Ceil(s.Aperture))))
	}
	right, up, forward := c.Axes()
	return wireShot{
		Name: s.Name, Position: tripleOf(c.Position), Target: tripleOf(c.Target), Field: c.Field, Span: span,
		Axes:  [3]triple{tripleOf(right), tripleOf(up), tripleOf(forward.Mul(-1))},
		Width: s.Width, Height: s.Height, Hide: append([]string{}, s.Hide...),
		Roofed: s.Roofed, Transparent: s.Transparent, Passes: s.Passes != "", Aperture: s.Aperture, Focus: s.Focus, Bounces: effort.Bounces,
	}, effort, nil
}
