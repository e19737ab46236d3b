package layout

import (
	"runtime"

	"golang.org/x/sync/errgroup"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/furnish"
	"setpiece/scenegraph"
)

// A problem is what stays the same through every attempt at one scene.
type problem struct {
	Options
	// graph is the request, with a room if it speaks of walls.
	graph *scenegraph.Graph
	// wished is graph followed by the relations that people leave unsaid.
	wished *scenegraph.Graph
	kinds  []*kind
	byID   map[string]*kind
	copies int
	// past is the scene that is being revised, or nil.
	past *past
}

func newProblem(g *scenegraph.Graph, models map[string]*assets.Model, opts Options) (*problem, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	pr := &problem{Options: opts, graph: furnish.Enclose(g), byID: map[string]*kind{}}
	for i := range pr.graph.Objects {
		o := &pr.graph.Objects[i]
		model := models[o.ID]
		if model == nil || model.Mesh == nil || model.Mesh.TriangleCount() == 0 {
			return nil, fault.Inputf("object %q: it has no model with triangles; give one for every object", o.ID)
		}
		k := &kind{Object: o, index: i, triangles: model.Mesh.TriangleCount(), model: model, concept: concept.For(o.Name), native: model.Mesh.Bounds().Size()}
		k.scale = k.askedScale()
		pr.kinds, pr.byID[o.ID] = append(pr.kinds, k), k
		pr.copies += o.Copies()
	}
	pr.wish()
	pr.suitSizes()
	if opts.From == nil {
		pr.study()
		return pr, nil
	}
	var err error
	pr.past, err = pr.recall()
	return pr, err
}

// study learns the meshes on every core, ahead of the search, which then finds them known.
func (pr *problem) study() {
	hosts := map[*kind]bool{}
	for _, r := range pr.wished.Relations {
		if rides(r) {
			hosts[pr.kind(r.Target)] = true
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, k := range sortedBy(pr.kinds, func(k *kind) float64 { return -float64(k.triangles) }) {
		group.Go(func() error {
			if f := formOf(k); hosts[k] {
				f.Surfaces()
			} else if !k.concept.Has(concept.Floor) {
				f.Upright()
			}
			return nil
		})
	}
	_ = group.Wait() // none can fail
}

// kind returns the kind that a relation's subject or target names, or nil for a place.
func (pr *problem) kind(ref string) *kind {
	id, _ := scenegraph.SplitCopy(ref)
	return pr.byID[id]
}

func (pr *problem) indoors() bool { return pr.graph.Room != nil }
