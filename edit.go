package setpiece

import (
	"context"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/list"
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
	j.warnings = append(lasting(before.Scene, editor.Scene), editor.Diagnostics...)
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

// lasting returns those diagnostics of a scene that still hold once it is edited: the ones about
// its place, and about a model that it still has.
func lasting(before, after *scene.Scene) diagnostic.List {
	type use struct {
		object string
		mesh   *geom.Mesh
	}
	had, kept := map[use]bool{}, map[string]bool{}
	for _, o := range before.Objects {
		had[use{o.Object, o.Mesh}] = true
	}
	for _, o := range after.Objects {
		kept[o.Object] = kept[o.Object] || had[use{o.Object, o.Mesh}]
	}
	ofModels := []diagnostic.Code{diagnostic.Placeholder, diagnostic.Substitute, diagnostic.CloseRelative, diagnostic.ColorNotShown, diagnostic.Licence}
	return list.Keep(before.Warnings, func(d diagnostic.Diagnostic) bool {
		return d.Code == diagnostic.UnknownPlace || kept[d.Object] && slices.Contains(ofModels, d.Code)
	})
}
