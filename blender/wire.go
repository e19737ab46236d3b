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
	"setpiece/scenegraph"
)

// The sides of a picture, in pixels. Blender renders nothing smaller.
const minSide, maxSide = 4, 16384

// An effort is what a quality means to Cycles.
type effort struct {
	Samples int  `json:"samples"`
	Bounces int  `json:"bounces"`
	Denoise bool `json:"denoise"` // by Blender, if it can; otherwise by develop
}

var efforts = map[Quality]effort{
	QualityDraft:    {4, 1, false},
	QualityStandard: {8, 2, true},
	QualityFinal:    {96, 4, true},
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
		Blend     string            `json:"blend"`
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
		Layers      []string  `json:"layers"`
		effort
	}
	wireRoom struct {
		Width  float64 `json:"width"`
		Depth  float64 `json:"depth"`
		Height float64 `json:"height"`
		Floor  *triple `json:"floor"`
		wireShell
	}
	wireShell struct {
		Wall    float64      `json:"wall"`
		Ceiling triple       `json:"ceiling"`
		Windows []wireWindow `json:"windows"`
		Trims   []wireTrim   `json:"trims"`
	}
	wireSite struct {
		Spaces []wireSpace `json:"spaces"`
	}
	wireSpace struct {
		Outline geom.Polygon `json:"outline"`
		Height  float64      `json:"height"`
		wireShell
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
	Event string   `json:"event"` // "shot", "done" or "failed"
	Index int      `json:"index"`
	Files uint8    `json:"files"` // how many of the shot's layers were written
	IDs   []string `json:"ids"`
	Error string   `json:"error"`
}

// wire checks a job and spells it for the script, which is to leave its layers in scratch.
func (j Job) wire(scratch string) (w wireJob, err error) {
	w = wireJob{Ground: cmp.Or(j.Ground, scenegraph.GroundPlain), Waterline: j.Waterline, Room: wireRoomOf(j.Room), Site: wireSiteOf(j.Site), Shots: []wireShot{}}
	if _, err := os.Stat(j.GLB); err != nil {
		return w, fault.Inputf("the scene to render: %w; give the path of a GLB file", err)
	}
	if !slices.Contains(scenegraph.Grounds(), w.Ground) {
		return w, fault.Inputf("no ground %q; use one of %q", w.Ground, scenegraph.Grounds())
	}
	if j.Blend != "" && len(j.Shots) == 0 {
		return w, fault.Inputf("%s: the job has no shot to light the scene for; add one, which needs no picture", j.Blend)
	}
	taken := map[string]bool{"": true} // the script knows a camera by its name
	for i, shot := range j.Shots {
		s, err := shot.wire()
		if err != nil {
			return w, fault.Inputf("picture %s: %w", cmp.Or(shot.Name, fmt.Sprint(i+1)), err)
		}
		for number := i + 1; taken[s.Name]; number++ {
			s.Name = fmt.Sprintf("%s %d", cmp.Or(shot.Name, "Camera"), number)
		}
		taken[s.Name] = true
		if shot.Picture != "" || shot.Passes != "" {
			s.Layers = []string{filepath.Join(scratch, fmt.Sprint(i, "a.exr")), filepath.Join(scratch, fmt.Sprint(i, "b.exr"))}
		}
		w.Shots = append(w.Shots, s)
	}
	if w.GLB, err = filepath.Abs(j.GLB); err != nil {
		return w, err
	}
	w.Blend, err = outputPath(j.Blend)
	return w, err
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

func (s Shot) wire() (wireShot, error) {
	c := s.Camera
	distance, span := c.Target.Distance(c.Position), c.Height
	if c.Field != 0 {
		span = 2 * distance * math.Tan(c.Field/2)
	}
	effort, known := efforts[cmp.Or(s.Quality, QualityStandard)]
	switch {
	case !known:
		return wireShot{}, fmt.Errorf("no quality %q; use draft, standard or final", s.Quality)
	case min(s.Width, s.Height) < minSide || max(s.Width, s.Height) > maxSide:
		return wireShot{}, fmt.Errorf("the size is %d×%d; give each side from %d to %d pixels", s.Width, s.Height, minSide, maxSide)
	case !(distance > 0 && span > 0 && c.Field < math.Pi):
		return wireShot{}, errors.New("the camera sees nothing; give it a target apart from its position, and a field below π or a height")
	}
	right, up, forward := c.Axes()
	return wireShot{
		Name: s.Name, Position: tripleOf(c.Position), Target: tripleOf(c.Target), Field: c.Field, Span: span,
		Axes:  [3]triple{tripleOf(right), tripleOf(up), tripleOf(forward.Mul(-1))},
		Width: s.Width, Height: s.Height, Hide: append([]string{}, s.Hide...),
		Roofed: s.Roofed, Transparent: s.Transparent, Passes: s.Passes != "", Layers: []string{}, effort: effort,
	}, nil
}
