package setpiece

import (
	"cmp"
	"context"
	"slices"
	"time"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/runfolder"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/supervisor"
)

// A job is one call that makes or changes a scene, from its checked options to its result.
type job struct {
	Options
	client      *llm.Client // nil offline
	resolver    *assets.Resolver
	layout      layout.Options
	supervision supervisor.Options
	folder      *runfolder.Update // nil for a scene that stays in memory
	studio      *studio           // nil without pictures

	origin runfolder.Origin // of the version that is being made
	before *Result          // the run that is being edited, whose cameras stay

	warnings diagnostic.List
	seconds  map[Stage]float64
	stage    Stage
	since    time.Time
}

// Validate returns the error that any call with these options would meet, whatever its scene and
// folder. It opens no connection.
func (o Options) Validate() error {
	_, err := o.prepare()
	return err
}

func (o Options) prepare() (_ *job, err error) {
	j := &job{Options: o, seconds: map[Stage]float64{}}
	if j.layout, err = o.layoutOptions(); err != nil {
		return nil, err
	}
	if j.client, err = o.client(); err != nil {
		return nil, err
	}
	if j.resolver, err = o.resolver(j.client); err != nil {
		return nil, err
	}
	if j.supervision, err = o.supervision(j.client); err != nil {
		return nil, err
	}
	if settings := j.supervision.Settings; settings != nil {
		j.layout.MaxMove = settings.MaxMove
	}
	if o.Render != nil {
		err = o.Render.settings().Check()
	}
	return j, err
}

// begin checks every option, claims the folder and starts Blender, so that nothing slow or paid
// for is done in vain. The caller must end the job.
func (o Options) begin() (*job, error) {
	j, err := o.prepare()
	if err != nil {
		return nil, err
	}
	if o.Render != nil && o.Dir == "" {
		return nil, fault.Inputf("options: pictures need a folder; set Dir, or leave Render nil")
	}
	if o.Dir != "" {
		if j.folder, err = runfolder.Begin(o.Dir); err != nil {
			return nil, err
		}
	}
	j.studio = o.Render.open()
	return j, nil
}

// reopen begins a job on the run that is in Dir, and returns that run too.
func (o Options) reopen() (*job, *Result, error) {
	if !runfolder.Is(o.Dir) {
		return nil, nil, notARun(o.Dir)
	}
	j, err := o.begin()
	if err != nil {
		return nil, nil, err
	}
	if o.Known != nil && o.Known.Dir == o.Dir && o.Known.Current() {
		return j, o.Known, nil
	}
	r, err := Open(o.Dir)
	if err != nil {
		j.end()
		return nil, nil, err
	}
	return j, r, nil
}

func notARun(dir string) error {
	_, err := Open(dir) // which says what is missing
	return cmp.Or(err, fault.Inputf("%s: it is not a run", dir))
}

func (j *job) end() {
	j.studio.close()
	if j.folder != nil {
		j.folder.Close()
	}
}

const supervisorStep = "supervisor"

func (o Options) layoutOptions() (layout.Options, error) {
	opts := layout.Options{Seed: o.Seed, Method: o.Method}
	steps := []string{string(layout.Surfaces), string(layout.Magnet), string(layout.Pool), supervisorStep}
	for _, step := range o.Ablate {
		if !slices.Contains(steps, step) {
			return opts, fault.Inputf("ablate: no step %q; %s", step, suggest.Remedy(step, steps))
		}
		if step != supervisorStep {
			opts.Ablate = append(opts.Ablate, layout.Step(step))
		}
	}
	return opts, opts.Validate()
}

func (o Options) assetOptions() assets.Options {
	return assets.Options{Dir: o.AssetDir, Confined: o.ConfineAssets, Seed: o.Seed, Varied: o.VaryModels}
}

// enter ends the stage that is being timed, and starts the next unless it is empty.
func (j *job) enter(stage Stage) {
	if j.stage != "" {
		j.seconds[j.stage] += time.Since(j.since).Seconds()
	}
	j.stage, j.since = stage, time.Now()
	if stage != "" {
		j.advance(0, 0)
	}
}

func (j *job) advance(done, total int) {
	if j.Progress != nil {
		j.Progress(Progress{j.stage, done, total})
	}
}

// review runs the supervisor on a draft. When that is ablated, the draft is only scored.
func (j *job) review(ctx context.Context, d supervisor.Draft) (*supervisor.Result, error) {
	j.enter(StageReview)
	opts := j.supervision
	if slices.Contains(j.Ablate, supervisorStep) {
		settings := supervisor.DefaultSettings()
		if opts.Settings != nil {
			settings = *opts.Settings
		}
		settings.Rounds = 0
		opts = supervisor.Options{Settings: &settings}
	}
	opts.Progress = func(r supervisor.Round) { j.advance(r.Number+1, 0) }
	return supervisor.Run(ctx, d, mender{j.resolver, j.assetOptions(), j.revise}, opts)
}

// revise places some copies of a draft again, and leaves the others where they are.
func (j *job) revise(ctx context.Context, d supervisor.Draft, changes []supervisor.Change) (*scene.Scene, error) {
	opts := j.layout
	opts.From = d.Scene
	for _, c := range changes {
		opts.Changes = append(opts.Changes, layout.Change(c))
	}
	return layout.Solve(ctx, d.Graph, d.Models, opts)
}
