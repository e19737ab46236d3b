package setpiece

import (
	"context"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/diagnostic"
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
	if command.Undoes(text) {
		return Undo(opts.Dir)
	}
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
	if len(o.Selected) > 0 {
		editor.Last = slices.DeleteFunc(slices.Clone(o.Selected), func(id string) bool { return before.Scene.Object(id) == nil })
	}
	if err := do(j, editor); err != nil {
		return nil, err
	}
	j.origin = runfolder.Origin{Command: byEdit, Text: text, Memory: runfolder.Memory{Last: editor.Last, Touched: editor.Touched, Rejected: editor.Rejected}}
	if !editor.Reframed {
		j.before = before
	}
	editor.Scene.Seed = before.Scene.Seed
	j.warnings = append(lasting(before.Scene, editor), editor.Diagnostics...)
	reviewed, err := j.review(ctx, supervisor.Draft{Graph: editor.Graph, Models: editor.Models, Scene: editor.Scene})
	if err != nil {
		return nil, err
	}
	r, err := j.deliver(ctx, reviewed)
	if r != nil {
		r.Changed, r.Renamed = editor.Last, editor.Renamed()
	}
	return r, err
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

// lasting returns what an edit leaves of a scene's diagnostics. Those about an object stay while it has
// the model, the colour or the size that they are about. Shortfalls in the words of the description
// become notes, as the user has seen them and gone on.
func lasting(before *scene.Scene, editor *edit.Editor) (kept diagnostic.List) {
	for _, d := range before.Warnings {
		ofWords := d.Object == "" && d.Span != (diagnostic.Span{}) || d.Code == diagnostic.UnknownPlace
		if ofWords && (d.Code.Shortfall() || d.Code == diagnostic.Note) {
			d.Code = diagnostic.Note
			kept = append(kept, d)
			continue
		}
		for _, was := range before.Objects {
			if was.Object != d.Object {
				continue
			}
			if is := editor.Scene.Object(editor.Now(was.ID)); is != nil && stillHolds(d.Code, &was, is) {
				kept = append(kept, d.About(is.Object))
			}
		}
	}
	return kept.Distinct()
}

func stillHolds(code diagnostic.Code, was, is *scene.Object) bool {
	switch code {
	case diagnostic.Placeholder, diagnostic.Substitute, diagnostic.CloseRelative, diagnostic.Licence:
		return is.Asset == was.Asset && is.Name == was.Name
	case diagnostic.SizeNotKept, diagnostic.Resized:
		return is.Asset == was.Asset && is.Scale == was.Scale
	case diagnostic.ActionNotShown: // That of someone who can be posed is found afresh.
		return is.Action == "" && is.Mesh == was.Mesh
	case diagnostic.NotMoved, diagnostic.RowsNotKept, diagnostic.BlockedOpening, diagnostic.NotOpened: // Two were about that command, and two are measured afresh.
		return false
	}
	return code.Shortfall() && is.Mesh == was.Mesh
}
