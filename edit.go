package setpiece

import (
	"context"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/internal/edit"
	"setpiece/internal/runfolder"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// Edit changes the run in opts.Dir as text asks, such as "put the cat on the table and remove the
// broom". What is not concerned keeps its exact pose, what stood on a moved thing goes with it, and
// what stood on a removed thing settles. The run as it was is kept for [Undo]. Errors are as for [Compose].
func Edit(ctx context.Context, text string, opts Options) (*Result, error) {
	// A review would move what the user did not ask about, so the result is only scored.
	opts.Ablate = append(slices.Clone(opts.Ablate), supervisorStep)
	j, before, err := opts.reopen()
	if err != nil {
		return nil, err
	}
	defer j.end()
	j.origin = runfolder.Origin{Command: byEdit, Text: strings.TrimSpace(text)}
	j.layout.Seed += before.Scene.Seed
	j.enter(StageSolve)
	editor := edit.New(before.Graph, before.Scene, j.layout, func(ctx context.Context, g *scenegraph.Graph) (map[string]*assets.Model, error) {
		return j.resolver.Resolve(ctx, g, j.assetOptions())
	})
	editor.Scene.Warnings = nil
	if j.client == nil {
		err = editor.Do(ctx, text)
	} else {
		err = editor.Ask(ctx, j.client, text)
	}
	if err != nil {
		return nil, err
	}
	editor.Scene.Seed = before.Scene.Seed
	j.warnings = append(standIns(before.Scene.Warnings, editor.Scene), editor.Warnings...)
	reviewed, err := j.review(ctx, supervisor.Draft{Graph: editor.Graph, Models: editor.Models, Scene: editor.Scene})
	if err != nil {
		return nil, err
	}
	return j.deliver(ctx, reviewed)
}

// standIns returns those earlier warnings that are about a stand-in model which the scene still has.
func standIns(warnings []string, s *scene.Scene) []string {
	return slices.DeleteFunc(slices.Clone(warnings), func(warning string) bool {
		return !slices.ContainsFunc(s.Objects, func(o scene.Object) bool {
			return (o.Source == "similar" || o.Source == "placeholder") && strings.Contains(warning, o.Name)
		})
	})
}
