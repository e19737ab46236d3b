package setpiece

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/cast"
	"setpiece/internal/knowledge/furnish"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/language/direction"
	"setpiece/internal/language/llmparse"
	"setpiece/internal/runfolder"
	"setpiece/layout"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// Compose makes the scene that a description asks for. A relation that cannot be met is no error:
// see [Result.OK]. If only the pictures fail, both the result and an error are returned, and the
// result's Dir says where the run was written without them.
func Compose(ctx context.Context, text string, opts Options) (*Result, error) {
	j, err := opts.begin()
	if err != nil {
		return nil, err
	}
	defer j.end()
	j.enter(StageExtract)
	parsed, err := parse(ctx, j.client, text)
	if err != nil {
		return nil, err
	}
	j.warnings = parsed.Warnings
	return j.compose(ctx, parsed.Graph, true)
}

// ComposeGraph is [Compose] for a scene graph, which it does not change.
func ComposeGraph(ctx context.Context, g *scenegraph.Graph, opts Options) (*Result, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	j, err := opts.begin()
	if err != nil {
		return nil, err
	}
	defer j.end()
	return j.compose(ctx, g, false)
}

func (j *job) compose(ctx context.Context, g *scenegraph.Graph, described bool) (*Result, error) {
	j.origin = runfolder.Origin{Command: byMake, Text: g.Prompt}
	asked := g
	g, err := j.furnish(ctx, g, described)
	if err != nil {
		return nil, err
	}
	if described {
		direction.Read(g.Prompt).Switch(g) // "With the lights off" means those of the furnishing too.
	}
	d := supervisor.Draft{Graph: furnish.Imply(cast.Supply(g))}
	j.enter(StageResolve)
	sourcing := j.assetOptions()
	sourcing.Spare = func(o scenegraph.Object) bool { return o.Optional && asked.Object(o.ID) == nil }
	if d.Models, err = j.resolver.Resolve(ctx, d.Graph, sourcing); err != nil {
		return nil, err
	}
	furnish.Omit(d.Graph, func(o scenegraph.Object) bool { // Nobody asked for it, so nobody wants a box in its place.
		standsIn := func(w diagnostic.Diagnostic) bool {
			return w.Code == diagnostic.Placeholder || w.Code == diagnostic.Substitute
		}
		return sourcing.Spare(o) && (d.Models[o.ID] == nil || slices.ContainsFunc(d.Models[o.ID].Warnings, standsIn))
	})
	if described {
		setOff(asked, d)
	}
	j.enter(StageSolve)
	if d.Scene, err = layout.Solve(ctx, d.Graph, d.Models, j.layout); err != nil {
		return nil, err
	}
	d.Graph = layout.Trim(d.Graph, d.Scene)
	reviewed, err := j.review(ctx, d)
	if err != nil {
		return nil, err
	}
	for _, o := range reviewed.Graph.Objects {
		j.warnings = append(j.warnings, reviewed.Models[o.ID].Warnings...)
	}
	reviewed.Graph = j.repoint(reviewed.Graph)
	return j.deliver(ctx, reviewed)
}

// repoint returns g with its relative asset paths starting from the run's folder, where its copy goes.
func (j *job) repoint(g *scenegraph.Graph) *scenegraph.Graph {
	if j.Dir == "" {
		return g
	}
	g = g.Clone()
	dir, _ := filepath.Abs(j.Dir) // without a working folder, the paths stay as they are
	for i, o := range g.Objects {
		if first, _, _ := strings.Cut(o.Asset, "/"); o.Asset == "" || filepath.IsAbs(o.Asset) || strings.Contains(first, ":") {
			continue
		}
		file, _ := filepath.Abs(filepath.Join(j.AssetDir, o.Asset))
		if path, err := filepath.Rel(dir, file); err == nil {
			g.Objects[i].Asset = filepath.ToSlash(path)
		}
	}
	return g
}

// furnish plans a site, and fills a room or a site that has no objects, one that was described, or any if the caller asked for that.
func (j *job) furnish(ctx context.Context, g *scenegraph.Graph, described bool) (*scenegraph.Graph, error) {
	if g.Site != nil {
		var placer furnish.Placer
		if !g.Site.Bare && (j.Furnish || described && !j.Unfurnished || len(g.Objects) == 0) {
			placer = func(room *scenegraph.Graph) (*place.Place, error) { return j.placeOf(ctx, room) }
		}
		g, warnings, err := furnish.Site(g, j.Seed, placer)
		if j.warnings = append(j.warnings, warnings...); err == nil && placer != nil {
			g = cast.Crowd(g)
		}
		return g, err
	}
	if g.Room == nil && j.Furnish {
		j.warnings = append(j.warnings, diagnostic.New(diagnostic.Note, "nothing was furnished, as the scene has no room").Try("name one, as in \"in a bedroom\""))
	}
	named := described && g.Room != nil && g.Room.Type != "" && !j.Unfurnished
	if g.Room == nil || g.Room.Bare || !j.Furnish && !named && len(g.Objects) > 0 {
		if described {
			g = furnish.Group(g)
		}
		return g, nil
	}
	p, err := j.placeOf(ctx, g)
	if err != nil {
		return nil, err
	}
	furnished, warnings := furnish.Fill(g, p, j.Seed)
	j.warnings = append(j.warnings, warnings...)
	return cast.Crowd(furnished), nil
}

// placeOf returns the place that furnishes a room: a known one, or else one that the language model composes, or nil.
func (j *job) placeOf(ctx context.Context, room *scenegraph.Graph) (*place.Place, error) {
	if p := furnish.PlaceOf(room.Room.Type); p != nil || j.client == nil {
		return p, nil
	}
	p, err := llmparse.Place(ctx, j.client, room)
	if err != nil {
		return nil, fmt.Errorf("furnishing: %w; or use the built-in contents, with --offline", err)
	}
	return p, nil
}
