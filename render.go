package setpiece

import (
	"cmp"
	"context"
	"image"

	"setpiece/blender"
	"setpiece/internal/picture/pictures"
	"setpiece/internal/picture/report"
	"setpiece/internal/runfolder"
)

// A RenderConfig says how to make pictures. Every field is optional.
type RenderConfig struct {
	// Process is a running Blender to use and leave running. With nil, one is started with Blender.
	Process *blender.Process
	Blender blender.Options

	Quality blender.Quality
	// Width and Height are those of the hero picture, in pixels. Without either it has its camera's shape, and
	// without both its size goes with the quality.
	Width, Height int
	Transparent   bool // the hero picture and turntable have no sky or ground
	Turntable     int  // frames
	Passes        bool // depth, normals, instance mask and camera matrices
	// Preview, if set, is given a small sketch of the hero picture, seconds before that is ready.
	Preview func(image.Image)
}

func (c *RenderConfig) settings() pictures.Settings {
	return pictures.Settings{Quality: c.Quality, Width: c.Width, Height: c.Height, Transparent: c.Transparent, Turntable: c.Turntable, Passes: c.Passes, Preview: c.Preview}
}

// aspect returns the shape that the main picture is asked to have, or zero.
func (c *RenderConfig) aspect() float64 {
	if c == nil || c.Width <= 0 || c.Height <= 0 {
		return 0
	}
	return float64(c.Width) / float64(c.Height)
}

// A studio is the Blender of one job, or the reason that there is none.
type studio struct {
	process *blender.Process
	own     bool
	err     error
}

// open starts Blender, whose start-up then overlaps the other stages.
func (c *RenderConfig) open() *studio {
	if c == nil {
		return nil
	}
	s := &studio{process: c.Process, own: c.Process == nil}
	if s.own {
		s.process, s.err = blender.Start(c.Blender)
	}
	return s
}

func (s *studio) close() {
	if s != nil && s.own && s.err == nil {
		_ = s.process.Close() // its work is done, or has failed with an error of its own
	}
}

// Render makes the pictures and the report of the run in opts.Dir again. If its scene or graph was
// edited by hand, the result is a new version, whose GLB is up to date. Of the options it uses only
// Dir, Render, Progress and Moved, and for an HDRI of Poly Haven's, Assets and CacheDir.
func Render(ctx context.Context, opts Options) (*Result, error) {
	j, r, err := Options{Dir: opts.Dir, Assets: opts.Assets, CacheDir: opts.CacheDir, Render: cmp.Or(opts.Render, &RenderConfig{}), Progress: opts.Progress, Moved: opts.Moved}.reopen()
	if err != nil {
		return nil, err
	}
	defer j.end()
	carried := []string{runfolder.GraphFile, runfolder.CreditsFile, runfolder.StatsFile} // the report links to what is staged
	changed := j.folder.Changed(runfolder.GraphFile, runfolder.SceneFile, runfolder.GLBFile)
	if changed {
		j.origin.Command = byRender
	} else {
		carried = []string{runfolder.GraphFile, runfolder.CreditsFile, report.Rounds}
	}
	j.restage(r)
	if err := cmp.Or(j.folder.Carry(carried...), j.folder.WriteScene(r.Scene)); err != nil {
		return nil, j.folder.Explain(err)
	}
	if err := j.illustrate(ctx, r); err != nil {
		return nil, err
	}
	if changed {
		err = j.folder.Commit(j.origin, pictured()...)
	} else {
		err = j.folder.Amend(pictures.Outputs()...)
	}
	r.Moved = j.moved()
	return r, err
}

// restage brings the light and the cameras of a run that was read into line with its graph, which a hand may have edited.
func (j *job) restage(r *Result) {
	before := r
	if j.folder.Changed(runfolder.GraphFile) {
		before = nil
	}
	stage(r.Graph, r.Scene, before, j.Render.aspect())
}

// illustrate stages the pictures, the record of the review and the report of a staged scene.
func (j *job) illustrate(ctx context.Context, r *Result) error {
	if j.studio.err != nil {
		return j.studio.err
	}
	j.enter(StageRender)
	dir, settings := j.folder.Path(""), j.Render.settings()
	settings.Progress, settings.Amend = j.advance, j.origin.Command == byEdit
	lit, err := j.lit(ctx, r.Scene)
	if err != nil {
		return err
	}
	rounds := make(chan error, 1)
	go func() { rounds <- report.SaveRounds(dir, r.Review) }() // while Blender loads the scene on one core
	err = pictures.Make(ctx, j.studio.process, r.Graph, lit, j.folder.Path(runfolder.GLBFile), settings, dir)
	if err = cmp.Or(err, <-rounds); err == nil {
		err = report.Write(dir, r.Graph, r.Scene, r.measured, j.edits())
	}
	return j.folder.Explain(err)
}
