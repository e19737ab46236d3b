package assets

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/memo"
	"setpiece/scenegraph"
)

// parallel is how many objects are resolved at once. Most of that work waits on a disk or a server.
const parallel = 8

// A Resolver turns a graph's objects into models. It is safe for concurrent use. Keep one for
// many scenes: while memory allows, the same model in the same colour is the same *geom.Mesh.
type Resolver struct {
	sources  []Source
	openers  []Opener
	finished *memo.Cache[finishKey, finished]
}

// NewResolver returns a Resolver that asks sources in order. Pinned models come from the sources
// that are Openers, and then from openers.
func NewResolver(sources []Source, openers ...Opener) *Resolver {
	r := &Resolver{sources: slices.Clone(sources), finished: newFinishCache()}
	for _, source := range sources {
		if opener, ok := source.(Opener); ok {
			r.openers = append(r.openers, opener)
		}
	}
	r.openers = append(r.openers, openers...)
	return r
}

// Options adjust one call of [Resolver.Resolve].
type Options struct {
	// Dir is the folder that relative asset paths start from: that of the graph's file. Empty
	// means the working folder.
	Dir string
	// Confined refuses asset paths that lead out of Dir. Set it for a graph that the user did not write.
	Confined bool
	// Avoid lists, by object id, models that were tried and found wrong. A pinned model is never avoided.
	Avoid map[string][]string
	// Seed and Varied are passed on in each [Request].
	Seed   uint64
	Varied bool
	// Spare, if set, tells the objects that may go without a model. One that no source has is then left out, and is no error.
	Spare func(scenegraph.Object) bool
}

// Resolve returns a model for each object of g, by the object's id. The model is at its real or
// typical size: the object's own extent, width, depth and height are left to the caller.
func (r *Resolver) Resolve(ctx context.Context, g *scenegraph.Graph, opts Options) (map[string]*Model, error) {
	requests := requestsOf(g, opts)
	models, errs := make([]*Model, len(requests)), make([]error, len(requests))
	var group errgroup.Group
	group.SetLimit(parallel)
	for i, req := range requests {
		group.Go(func() error {
			models[i], errs[i] = r.resolve(ctx, req, opts)
			return nil
		})
	}
	_ = group.Wait() // the errors are in errs, so that the one reported does not depend on timing
	byID := make(map[string]*Model, len(models))
	for i, req := range requests {
		if errors.Is(errs[i], ErrNotFound) && opts.Spare != nil && opts.Spare(req.Object) {
			continue
		} else if errs[i] != nil {
			return nil, fmt.Errorf("object %q: %w", req.Object.ID, errs[i])
		}
		models[i].Warnings = append(slices.Clip(models[i].Warnings), unposed(req.Object, models[i])...).About(req.Object.ID)
		byID[req.Object.ID] = models[i]
	}
	if at := slices.IndexFunc(requests, func(req Request) bool { return req.Object.Asset == "" && byID[req.Object.ID] != nil }); at >= 0 {
		models[at].Warnings = append(slices.Clip(models[at].Warnings), r.warnings(ctx)...)
	}
	return byID, nil
}

// warnings returns those of the sources themselves.
func (r *Resolver) warnings(ctx context.Context) (all diagnostic.List) {
	const most = 12
	for _, source := range r.sources {
		if w, ok := source.(Warner); ok {
			all = append(all, w.Warnings(ctx)...)
		}
	}
	if len(all) > most {
		all = append(all[:most], diagnostic.New(diagnostic.BadFile, "there are %d more such warnings", len(all)-most).Try("`setpiece assets list` gives them all"))
	}
	return all
}

func (r *Resolver) resolve(ctx context.Context, req Request, opts Options) (*Model, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if req.Object.Asset != "" {
		return r.open(ctx, req, opts)
	}
	return r.find(ctx, req)
}

// find goes on past a source that fails, and tells of it in a warning, unless no other serves.
func (r *Resolver) find(ctx context.Context, req Request) (*Model, error) {
	var names []string
	var warnings diagnostic.List
	var failure error
	if name := indoorName(req); name != "" {
		warnings = append(warnings, diagnostic.New(diagnostic.Assumed, "a real %s does not fit in a room, so it is taken to be a %s", req.Object.Name, name).
			Try("give it a size to say otherwise"))
		req.Object.Name = name
	}
	for _, source := range r.sources {
		names = append(names, source.Name())
		model, err := source.Find(ctx, req)
		if err == nil {
			model, err = r.finish(ctx, model, req.Object)
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil:
			model.Source = source.Name()
			model = r.jointed(ctx, req, model)
			model.Warnings = append(warnings, model.Warnings...)
			return model, nil
		case !errors.Is(err, ErrNotFound):
			warnings = append(warnings, diagnostic.Failure(err, "source %s failed for %q", source.Name(), req.Object.Name))
			if failure == nil {
				failure = fmt.Errorf("source %s: %w", source.Name(), err)
			}
		}
	}
	if failure != nil {
		return nil, failure
	}
	return nil, fault.Inputf("%w for %q in the sources %s; add one with --assets, or add placeholder to --sources%s",
		ErrNotFound, req.Object.Name, strings.Join(names, ", "), strings.Join(append([]string{""}, r.warnings(ctx).Lines()...), "\n"))
}
