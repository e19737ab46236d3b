// Package pictures makes every picture of a run: it has package framing choose the cameras and
// package blender render them.
package pictures

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"setpiece/blender"
	"setpiece/internal/base/fault"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// What [Make] writes, relative to its folder.
const (
	Hero        = "hero.png"
	Blend       = "scene.blend"
	Views       = "views" // x.png, y.png and z.png, and for a room the next four
	TopDown     = "views/top-down.png"
	Perspective = "views/perspective.png"
	EyeLevel    = "views/eye-level.png"
	FloorPlan   = "views/floor-plan.png"
	Spaces      = "views/spaces"  // at eye level, for each space of a floor: 01-bedroom.png…
	Cameras     = "views/cameras" // from each named camera but the main one
	Passes      = "passes"        // of the hero picture
	Turntable   = "turntable"     // 000.png, 001.png…, and with passes a folder for each
	Animation   = "turntable.gif" // the same frames
)

const (
	// axisField is a long lens: nearly square on, but the ground still shows from the side.
	axisField = 14 * math.Pi / 180
	maxFrames = 720
	minSide   = 16
	maxSide   = 16384
)

// Settings say how to render. The zero value gives standard pictures.
type Settings struct {
	Quality blender.Quality
	// Width and Height are those of the hero picture. Without either it has its camera's shape, and without both
	// its size goes with the quality.
	Width, Height int
	Transparent   bool // the hero picture and turntable have no sky or ground
	Turntable     int  // frames
	Passes        bool // depth, normals, mask and camera for the hero picture and each frame
	// Amend lets the hero picture keep what has not changed since Blender last took it.
	Amend bool
	// Preview, if set, is given a small sketch of the hero picture, before that is rendered.
	Preview func(image.Image)
	// Progress, if set, is called as each picture is finished.
	Progress func(done, total int)
}

// A grade is what a quality means for a run: the widths of its pictures, and the quality at which
// Blender renders the usual views. With none they are sketched.
type grade struct {
	hero, axis, room int
	others           blender.Quality
}

var grades = map[blender.Quality]grade{
	blender.QualityDraft:    {640, 256, 320, ""},
	blender.QualityStandard: {960, 352, 480, ""},
	blender.QualityFinal:    {1920, 1024, 1440, blender.QualityStandard},
}

// Check returns an error for settings that [Make] would refuse, so that it can be told early.
func (s Settings) Check() error {
	if _, known := grades[cmp.Or(s.Quality, blender.QualityStandard)]; !known {
		return fault.Inputf("quality: no quality %q; use draft, standard or final", s.Quality)
	}
	if w, h := s.size(framing.UsualAspect); min(w, h) < minSide || max(w, h) > maxSide {
		return fault.Inputf("resolution: %d×%d is out of range; give each side from %d to %d pixels", w, h, minSide, maxSide)
	}
	if s.Turntable < 0 || s.Turntable > maxFrames {
		return fault.Inputf("turntable: %d frames is out of range; ask for at most %d", s.Turntable, maxFrames)
	}
	return nil
}

func (s Settings) grade() grade { return grades[cmp.Or(s.Quality, blender.QualityStandard)] }

// size returns that of a picture with some shape. Unless it is given, it has as many pixels as the quality's.
func (s Settings) size(aspect float64) (width, height int) {
	usual := float64(s.grade().hero) * math.Sqrt(aspect/framing.UsualAspect)
	width = cmp.Or(s.Width, int(math.Round(float64(s.Height)*aspect)), 2*int(math.Round(usual/2)))
	return width, cmp.Or(s.Height, int(math.Round(float64(width)/aspect)))
}

// Outputs lists every file and folder that [Make] may write in its folder.
func Outputs() []string { return []string{Hero, Blend, Views, Passes, Turntable, Animation} }

var unsafe = regexp.MustCompile(`[^a-z0-9]+`)

// SpaceView returns the file, relative to a run's folder, that shows one space of a floor from within.
func SpaceView(index int, space *scene.Room) string {
	return numbered(Spaces, index+1, space.Type)
}

// CameraView returns the file of the camera with an index, from 1.
func CameraView(index int, c scene.Camera) string { return numbered(Cameras, index, c.Name) }

func numbered(folder string, number int, name string) string {
	return path.Join(folder, fmt.Sprintf("%02d-%.40s.png", number, unsafe.ReplaceAllString(strings.ToLower(name), "-")))
}

// Make renders a scene that has its cameras, and whose GLB file is at glb, into dir. The graph may be nil.
func Make(ctx context.Context, p *blender.Process, g *scenegraph.Graph, s *scene.Scene, glb string, settings Settings, dir string) error {
	if err := settings.Check(); err != nil {
		return err
	}
	stage := sync.OnceValue(func() *framing.Stage { return framing.New(g, s) })
	job := blender.Job{GLB: glb, Scene: s, Graph: g, Shots: settings.shots(s, dir), Blend: filepath.Join(dir, Blend), Amend: settings.Amend}
	hero := job.Shots[0]
	if settings.grade().others != "" {
		job.Shots = append(job.Shots, settings.views(stage(), s, dir)...)
	}
	if settings.Turntable > 0 {
		job.Shots = append(job.Shots, settings.frames(stage(), hero, dir)...)
	}
	if settings.Progress != nil {
		job.Progress = func(shot int) { settings.Progress(shot+1, len(job.Shots)) }
	}
	var sketching errgroup.Group // while Blender loads the scene on one core
	sketching.Go(func() error { return settings.sketch(ctx, stage(), s, hero, dir) })
	if err := cmp.Or(p.Run(ctx, job), sketching.Wait()); err != nil || settings.Turntable == 0 {
		return err
	}
	return animate(filepath.Join(dir, Animation), job.Shots[len(job.Shots)-settings.Turntable:])
}

// sketch makes the pictures that need no Blender.
func (s Settings) sketch(ctx context.Context, stage *framing.Stage, sc *scene.Scene, hero blender.Shot, dir string) error {
	const preview = 128 // pixels along its longer side
	k := newSketcher(stage, sc)
	if longer := max(hero.Width, hero.Height); s.Preview != nil {
		s.Preview(k.draw(hero.Camera, hero.Hide, max(1, preview*hero.Width/longer), max(1, preview*hero.Height/longer)))
	}
	if s.grade().others == "" {
		for _, v := range s.views(stage, sc, dir) {
			if err := cmp.Or(ctx.Err(), raster.WritePNG(v.Picture, k.draw(v.Camera, v.Hide, v.Width, v.Height))); err != nil {
				return err
			}
		}
	}
	if len(sc.Rooms()) == 0 {
		return nil
	}
	return raster.WritePNG(filepath.Join(dir, FloorPlan), Plan(sc, 1100))
}

// SaveBlend writes the .blend file that [Make] would, to a path, without rendering.
func SaveBlend(ctx context.Context, p *blender.Process, g *scenegraph.Graph, s *scene.Scene, glb, blend string) error {
	shots := Settings{}.shots(s, "")
	for i := range shots {
		shots[i].Picture = ""
	}
	return p.Run(ctx, blender.Job{GLB: glb, Scene: s, Graph: g, Shots: shots, Blend: blend})
}

// shots returns one for each camera of a scene.
func (s Settings) shots(sc *scene.Scene, dir string) (shots []blender.Shot) {
	for i, c := range sc.Cameras {
		shot := blender.Shot{Name: c.Name, Camera: c.View(), Hide: c.Hide, Roofed: c.Roofed, Aperture: c.Aperture, Focus: c.Focus, Quality: s.Quality}
		if i == 0 {
			shot.Width, shot.Height = s.size(c.Aspect)
			shot = s.featured(shot, filepath.Join(dir, Hero), filepath.Join(dir, Passes))
		} else {
			shot.Width, shot.Height = Settings{Quality: s.Quality}.size(c.Aspect)
			shot.Picture = filepath.Join(dir, CameraView(i, c))
		}
		shots = append(shots, shot)
	}
	return shots
}

func (s Settings) featured(shot blender.Shot, picture, passes string) blender.Shot {
	if shot.Picture, shot.Transparent = picture, s.Transparent; s.Passes {
		shot.Passes = passes
	}
	return shot
}

// frames returns those of the turntable.
func (s Settings) frames(stage *framing.Stage, hero blender.Shot, dir string) (shots []blender.Shot) {
	start := framing.Shot{Camera: hero.Camera, Hide: hero.Hide, Roofed: hero.Roofed}
	for i, framed := range stage.Turntable(start, s.Turntable, float64(hero.Width)/float64(hero.Height)) {
		frame := filepath.Join(dir, Turntable, fmt.Sprintf("%03d", i))
		shot := blender.Shot{Name: fmt.Sprintf("Turntable %03d", i), Camera: framed.Camera, Hide: framed.Hide, Width: hero.Width, Height: hero.Height, Quality: s.Quality}
		shots = append(shots, s.featured(shot, frame+".png", frame))
	}
	return shots
}

// views returns the usual views.
func (s Settings) views(stage *framing.Stage, sc *scene.Scene, dir string) (shots []blender.Shot) {
	add := func(name, file string, framed framing.Shot, width, height int) {
		shots = append(shots, blender.Shot{
			Name: name, Camera: framed.Camera, Hide: framed.Hide, Roofed: framed.Roofed, Width: width, Height: height,
			Quality: s.grade().others, Picture: filepath.Join(dir, file),
		})
	}
	for _, axis := range framing.Axes() {
		side := s.grade().axis
		add("Along "+string(axis), filepath.Join(Views, string(axis)+".png"), stage.Along(axis, axisField, 1), side, side)
	}
	w := s.grade().room
	if len(sc.Rooms()) > 0 {
		add("Top-down", TopDown, stage.Along(framing.Z, 0, 4.0/3), w, w*3/4)
	}
	for i, room := range sc.Site.Rooms() {
		add("In "+room.Space, SpaceView(i, room), stage.Within(i, 4.0/3), w, w*3/4)
	}
	if sc.Room != nil {
		add("Perspective", Perspective, stage.Perspective(4.0/3), w, w*3/4)
		add("Eye level", EyeLevel, stage.EyeLevel(4.0/3), w, w*3/4)
	}
	return shots
}
