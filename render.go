package setpiece

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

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
	// Width and Height are those of the hero picture, in pixels. Without either it is 4:3, and
	// without both its size goes with the quality.
	Width, Height int
	Transparent   bool // the hero picture and turntable have no sky or ground
	Turntable     int  // frames
	Passes        bool // depth, normals, instance mask and camera matrices
}

func (c *RenderConfig) settings() pictures.Settings {
	return pictures.Settings{Quality: c.Quality, Width: c.Width, Height: c.Height, Transparent: c.Transparent, Turntable: c.Turntable, Passes: c.Passes}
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

// Render makes the pictures and the report of the run in opts.Dir again, and brings its GLB up to
// date with any pose that was edited by hand. Of the options it uses only Dir, Render and Progress.
func Render(ctx context.Context, opts Options) (*Result, error) {
	j, r, err := Options{Dir: opts.Dir, Render: cmp.Or(opts.Render, &RenderConfig{}), Progress: opts.Progress}.reopen()
	if err != nil {
		return nil, err
	}
	defer j.end()
	if err := j.folder.WriteScene(r.Scene); err != nil {
		return nil, j.folder.Explain(err)
	}
	if err := j.illustrate(ctx, r); err != nil {
		return nil, err
	}
	return r, j.folder.Commit(pictures.Outputs()...)
}

// illustrate stages the pictures, the record of the review and the report of a staged scene.
func (j *job) illustrate(ctx context.Context, r *Result) error {
	if j.studio.err != nil {
		return j.studio.err
	}
	j.enter(StageRender)
	dir, settings := j.folder.Path(""), j.Render.settings()
	settings.Progress = j.advance
	rounds := make(chan error, 1)
	go func() { rounds <- j.stageRounds(r) }() // while Blender loads the scene on one core
	err := pictures.Make(ctx, j.studio.process, r.Graph, r.Scene, j.folder.Path(runfolder.GLBFile), settings, dir)
	if err = cmp.Or(err, <-rounds); err == nil {
		err = report.Write(dir, r.Graph, r.Scene, r.measured)
	}
	return j.folder.Explain(err)
}

// stageRounds records a new review, or carries over what the folder holds of the old one.
func (j *job) stageRounds(r *Result) error {
	if r.Review != nil {
		return report.SaveRounds(j.folder.Path(""), r.Review)
	}
	for _, name := range []string{runfolder.GraphFile, runfolder.CreditsFile} { // the report links to what is there
		if data, err := os.ReadFile(filepath.Join(j.Dir, name)); err == nil {
			if err := os.WriteFile(j.folder.Path(name), data, 0o666); err != nil {
				return err
			}
		}
	}
	old, err := os.OpenRoot(filepath.Join(j.Dir, report.Rounds))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer old.Close()
	return os.CopyFS(j.folder.Path(report.Rounds), old.FS())
}
