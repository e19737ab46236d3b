package assets

import (
	"context"
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// jointedSource is the source that has things with doors and drawers at no cost. Libraries have the same as rigid blocks.
const jointedSource = "builtin"

// jointed returns a model that opens as a request needs, in the place of one that does not, or else that one. The user's own is always kept.
func (r *Resolver) jointed(ctx context.Context, req Request, model *Model) *Model {
	o := req.Object
	filled := slices.Contains(req.Needs, scenegraph.In) && !o.Optional && concept.For(o.Name).Opens
	at := slices.IndexFunc(r.sources, func(s Source) bool { return s.Name() == jointedSource })
	if at < 0 || model.Source == "user" || len(o.Opened()) == 0 && !filled || len(model.Mesh.Joints()) > 0 {
		return model
	}
	if len(o.Opened()) > 0 { // One that was made open cannot be shut again.
		req.Needs, req.Object.Description = nil, ""
	}
	found, err := r.sources[at].Find(ctx, req)
	if err == nil {
		found, err = r.finish(ctx, found, o)
	}
	if err != nil || len(found.Warnings.Shortfalls()) > 0 || len(found.Mesh.Joints()) == 0 {
		return model
	}
	found.Source = jointedSource
	return found
}
