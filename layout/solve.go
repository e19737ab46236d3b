package layout

import (
	"context"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A Method is a way to turn relations into poses.
type Method string

// The methods.
const (
	// Contact is Setpiece's own, and the default.
	Contact Method = "contact"
	// Paper is that of PhiP-G, kept for comparison: boxes are made tangent, the nearest vertices
	// are pulled together, and nothing is verified or settled.
	Paper Method = "paper"
)

// A Step is a part of a method that can be turned off, to measure what it is worth.
type Step string

// The steps.
const (
	Surfaces Step = "surfaces" // without it, things are put on the top of the target's box
	Magnet   Step = "magnet"   // without it, things stay where boxes put them
	Pool     Step = "pool"     // without it, relations are ignored and things stand in a row
)

// Options adjust [Solve]. The zero value lays a scene out afresh.
type Options struct {
	// Seed chooses among arrangements that are equally good.
	Seed   uint64
	Method Method
	Ablate []Step
	// MaxMove is how far, in metres, the paper's method moves a thing that is placed again. Zero means the paper's 0.5.
	MaxMove float64

	// From is an earlier scene, with its meshes, to revise. Its objects keep their exact poses,
	// unless they are among Changes, have another shape now, or are held up by something that
	// moved or is gone. Objects that it lacks are placed among the others.
	From    *scene.Scene
	Changes []Change
	// MakeWay lets what is kept make way for what is placed by its relations, if that would else miss one,
	// block a door or cut a walkway. Optional things that then find no place are left out.
	MakeWay bool
}

// A Change asks for one copy to be placed again: from its pose in From, moved and turned, or by
// its relations if both are zero.
type Change struct {
	ID   string
	Move r3.Vector
	Turn float64 // radians, anticlockwise seen from above
}

// Validate returns an error for a method or step that [Solve] does not know.
func (o Options) Validate() error {
	if methods := []string{string(Contact), string(Paper)}; o.Method != "" && !slices.Contains(methods, string(o.Method)) {
		return fault.Inputf("method: no method %q; %s", o.Method, suggest.Remedy(string(o.Method), methods))
	}
	for _, step := range o.Ablate {
		if steps := []string{string(Surfaces), string(Magnet), string(Pool)}; !slices.Contains(steps, string(step)) {
			return fault.Inputf("ablate: no step %q; %s", step, suggest.Remedy(string(step), steps))
		}
	}
	return nil
}

func (o Options) without(step Step) bool { return slices.Contains(o.Ablate, step) }

// Solve places every copy of every object of g, given a model for each object by its id. A relation
// that cannot be met is no error: it is listed in the scene's Unmet, and its subject still gets a
// place where it would stay.
func Solve(ctx context.Context, g *scenegraph.Graph, models map[string]*assets.Model, opts Options) (*scene.Scene, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if tr := newTroupe(g, models, opts, nil); tr != nil {
		return solveStaged(ctx, tr)
	}
	return solveRigid(ctx, g, models, opts)
}

// solveRigid lays out things that have the same shape wherever they are.
func solveRigid(ctx context.Context, g *scenegraph.Graph, models map[string]*assets.Model, opts Options) (*scene.Scene, error) {
	if g.Site != nil && g.Indoors() {
		return solveFloor(ctx, g, models, opts)
	}
	pr, err := newProblem(g, models, opts)
	if err != nil {
		return nil, err
	}
	return pr.solve(ctx)
}

func (pr *problem) solve(ctx context.Context) (*scene.Scene, error) {
	best, err := pr.search(ctx)
	if err != nil {
		return nil, err
	}
	return best.scene(), nil
}
