// Package pictures makes every picture of a run: it has package framing choose the cameras and
// package blender render them.
package pictures

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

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
	// Width and Height are those of the hero picture. Without either it is 4:3, and without both
	// its size goes with the quality.
	Width, Height int
	Transparent   bool // the hero picture and turntable have no sky or ground
	Turntable     int  // frames
	Passes        bool // depth, normals, mask and camera for the hero picture and each frame
	// Progress, if set, is called as each picture is finished.
	Progress func(done, total int)
}

// A grade is what a quality means for a run: the widths of its pictures, and the quality of all
// but the hero.
type grade struct {
	hero, axis, room int
	others           blender.Quality
}

var grades = map[blender.Quality]grade{
	blender.QualityDraft:    {640, 256, 320, blender.QualityDraft},
	blender.QualityStandard: {960, 352, 480, blender.QualityDraft},
	blender.QualityFinal:    {1920, 1024, 1440, blender.QualityStandard},
}

// Check returns an error for settings that [Make] would refuse, so that it can be told early.
func (s Settings) Check() error {
	if _, known := grades[cmp.Or(s.Quality, blender.QualityStandard)]; !known {
		return fault.Inputf("quality: no quality %q; use draft, standard or final", s.Quality)
	}
	if w, h := s.size(); min(w, h) < minSide || max(w, h) > maxSide {
		return fault.Inputf("resolution: %d×%d is out of range; give each side from %d to %d pixels", w, h, minSide, maxSide)
	}
	if s.Turntable < 0 || s.Turntable > maxFrames {
		return fault.Inputf("turntable: %d frames is out of range; ask for at most %d", s.Turntable, maxFrames)
	}
	return nil
}

func (s Settings) grade() grade { return grades[cmp.Or(s.Quality, blender.QualityStandard)] }

func (s Settings) size() (width, height int) {
	width = cmp.Or(s.Width, s.Height*4/3, s.grade().hero)
	return width, cmp.Or(s.Height, width*3/4)
}

// Outputs lists every file and folder that [Make] may write in its folder.
func Outputs() []string { return []string{Hero, Blend, Views, Passes, Turntable, Animation} }

var unsafe = regexp.MustCompile(`[^a-z0-9]+`)

// SpaceView returns the file, relative to a run's folder, that shows one space of a floor from within.
func SpaceView(index int, space *scene.Room) string {
	return path.Join(Spaces, fmt.Sprintf("%02d-%.40s.png", index+1, unsafe.ReplaceAllString(strings.ToLower(space.Type), "-")))
}

// Make renders the scene, whose GLB file is at glb, into dir. The graph may be nil.
func Make(ctx context.Context, p *blender.Process, g *scenegraph.Graph, s *scene.Scene, glb string, settings Settings, dir string) error {
	if err := settings.Check(); err != nil {
		return err
	}
	stage := framing.New(g, s)
	job := blender.Job{GLB: glb, Ground: s.Ground, Waterline: s.Waterline, Room: s.Room, Site: s.Site, Blend: filepath.Join(dir, Blend)}
	job.Shots = settings.shots(stage, s, dir)
	if settings.Progress != nil {
		job.Progress = func(shot int) { settings.Progress(shot+1, len(job.Shots)) }
	}
	if err := p.Run(ctx, job); err != nil {
		return err
	}
	if len(s.Rooms()) > 0 {
		if err := raster.WritePNG(filepath.Join(dir, FloorPlan), Plan(s, 1100)); err != nil {
			return err
		}
	}
	if settings.Turntable == 0 {
		return nil
	}
	return animate(filepath.Join(dir, Animation), job.Shots[len(job.Shots)-settings.Turntable:])
}

// SaveBlend writes the .blend file that [Make] would, to a path, without rendering.
func SaveBlend(ctx context.Context, p *blender.Process, g *scenegraph.Graph, s *scene.Scene, glb, blend string) error {
	shots := Settings{}.shots(framing.New(g, s), s, os.DevNull)
	for i := range shots {
		shots[i].Picture = ""
	}
	return p.Run(ctx, blender.Job{GLB: glb, Ground: s.Ground, Waterline: s.Waterline, Room: s.Room, Site: s.Site, Shots: shots, Blend: blend})
}

// shots lists the hero first and the turntable last.
func (s Settings) shots(stage *framing.Stage, sc *scene.Scene, dir string) []blender.Shot {
	var shots []blender.Shot
	add := func(name, file string, framed framing.Shot, width, height int) *blender.Shot {
		shots = append(shots, blender.Shot{
			Name: name, Camera: framed.Camera, Hide: framed.Hide, Roofed: framed.Roofed, Width: width, Height: height,
			Quality: s.grade().others, Picture: filepath.Join(dir, file),
		})
		return &shots[len(shots)-1]
	}
	feature := func(shot *blender.Shot, passes string) {
		shot.Quality, shot.Transparent = s.Quality, s.Transparent
		if s.Passes {
			shot.Passes = filepath.Join(dir, passes)
		}
	}
	width, height := s.size()
	aspect := float64(width) / float64(height)
	hero := stage.Hero(aspect)
	feature(add("Hero", Hero, hero, width, height), Passes)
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
	for i, framed := range stage.Turntable(hero, s.Turntable, aspect) {
		frame := filepath.Join(Turntable, fmt.Sprintf("%03d", i))
		feature(add(fmt.Sprintf("Turntable %03d", i), frame+".png", framed, width, height), frame)
	}
	return shots
}
