package setpiece

import (
	"context"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/internal/edit"
	"setpiece/internal/language/command"
	"setpiece/internal/runfolder"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// Edit changes the run in opts.Dir as text asks, such as "put the cat on the table and remove the
// broom". What is not concerned keeps its exact pose, what stood on a moved thing goes with it, and
// what stood on a removed thing settles. The run as it was is kept for [Undo]. Errors are as for [Compose].
func Edit(ctx context.Context, text string, opts Options) (*Result, error) {
	return opts.change(ctx, strings.TrimSpace(text), func(j *job, editor *edit.Editor) error {
		if j.client == nil {
			return editor.Do(ctx, text)
		}
		return editor.Ask(ctx, j.client, text)
	})
}

// Apply is [Edit] for operations in place of words. If one fails, nothing is changed.
func Apply(ctx context.Context, ops operation.List, opts Options) (*Result, error) {
	text, err := ops.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return opts.change(ctx, string(text), func(_ *job, editor *edit.Editor) error { return editor.Apply(ctx, ops) })
}

// change makes a new version of the run in Dir, which records text as its cause.
func (o Options) change(ctx context.Context, text string, do func(*job, *edit.Editor) error) (*Result, error) {
	// A review would move what the user did not ask about, so the result is only scored.
	o.Ablate = append(slices.Clone(o.Ablate), supervisorStep)
	j, before, err := o.reopen()
	if err != nil {
		return nil, err
	}
	defer j.end()
	j.layout.Seed += before.Scene.Seed
	j.enter(StageSolve)
	editor := edit.New(before.Graph, before.Scene, j.layout, func(ctx context.Context, g *scenegraph.Graph, avoid map[string][]string) (map[string]*assets.Model, error) {
		opts := j.assetOptions()
		opts.Avoid = avoid
		return j.resolver.Resolve(ctx, g, opts)
	})
	editor.Scene.Warnings, editor.History = nil, history(j.folder.Lineage())
	if err := do(j, editor); err != nil {
		return nil, err
	}
	j.origin = runfolder.Origin{Command: byEdit, Text: text, Memory: runfolder.Memory{Last: editor.Last, Touched: editor.Touched, Rejected: editor.Rejected}}
	editor.Scene.Seed = before.Scene.Seed
	j.warnings = append(standIns(before.Scene.Warnings, editor.Scene), editor.Diagnostics.Lines()...)
	reviewed, err := j.review(ctx, supervisor.Draft{Graph: editor.Graph, Models: editor.Models, Scene: editor.Scene})
	if err != nil {
		return nil, err
	}
	return j.deliver(ctx, reviewed)
}

// history returns what the edits since a scene was made leave for the next.
func history(lineage []runfolder.Origin) (h edit.History) {
	for _, origin := range lineage {
		switch origin.Command {
		case byMake, byImport:
			h = edit.History{}
		case byEdit:
			if h.Last, h.Touched, h.Rejected = origin.Last, origin.Touched, origin.Rejected; !command.Repeats(origin.Text) {
				h.Text = origin.Text
			}
		}
	}
	return h
}

// standIns returns those earlier warnings that are about a stand-in model which the scene still has.
func standIns(warnings []string, s *scene.Scene) []string {
	return slices.DeleteFunc(slices.Clone(warnings), func(warning string) bool {
		return !slices.ContainsFunc(s.Objects, func(o scene.Object) bool { return edit.StandsIn(o.Source) && strings.Contains(warning, o.Name) })
	})
}
