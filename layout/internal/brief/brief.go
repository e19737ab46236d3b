// Package brief works out all that a layout needs before any pose: each object's size, the relations
// that people leave unsaid, and how large a room must be.
package brief

import (
	"runtime"

	"golang.org/x/sync/errgroup"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/furnish"
	"setpiece/internal/knowledge/relation"
	"setpiece/scenegraph"
)

// A Brief is what stays the same through every attempt at one scene.
type Brief struct {
	// Graph is the request, with a room if it speaks of walls.
	Graph *scenegraph.Graph
	// Implied is Graph followed by the relations that people leave unsaid.
	Implied *scenegraph.Graph
	Kinds   []*Kind
	// Asked counts the copies that are not optional.
	Asked int

	byID map[string]*Kind
}

// New returns the brief of a graph, given a model for each object by its id.
func New(g *scenegraph.Graph, models map[string]*assets.Model) (*Brief, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	br := &Brief{Graph: furnish.Enclose(g), byID: map[string]*Kind{}}
	for i := range br.Graph.Objects {
		o := &br.Graph.Objects[i]
		model := models[o.ID]
		if model == nil || model.Mesh == nil || model.Mesh.TriangleCount() == 0 {
			return nil, fault.Inputf("object %q: it has no model with triangles; give one for every object", o.ID)
		}
		k := &Kind{Object: o, Index: i, Triangles: model.Mesh.TriangleCount(), Model: model, Concept: concept.For(o.Name), Native: model.Mesh.AsMade().Bounds().Size()}
		k.Scale = k.askedScale()
		br.Kinds, br.byID[o.ID] = append(br.Kinds, k), k
		if !o.Optional {
			br.Asked += o.Copies()
		}
	}
	br.imply()
	br.suitSizes()
	br.meetPins()
	br.open()
	return br, nil
}

// Part returns the brief of a graph that has some of br's objects, at the sizes that they have in br.
func (br *Brief) Part(g *scenegraph.Graph) *Brief {
	part := &Brief{Graph: g, byID: map[string]*Kind{}}
	for i := range g.Objects {
		k := *br.byID[g.Objects[i].ID]
		k.Object, k.Index = &g.Objects[i], i
		part.Kinds, part.byID[k.ID] = append(part.Kinds, &k), &k
	}
	part.imply()
	return part
}

// Kind returns the kind that a relation's subject or target names, or nil for a place.
func (br *Brief) Kind(ref string) *Kind {
	id, _ := scenegraph.SplitCopy(ref)
	return br.byID[id]
}

// Indoors reports whether the scene has a room.
func (br *Brief) Indoors() bool { return br.Graph.Room != nil }

// Study learns the meshes on every core, ahead of the search, which then finds them known.
func (br *Brief) Study() {
	hosts := map[*Kind]bool{}
	for _, r := range br.Implied.Relations {
		if rides(r) {
			hosts[br.Kind(r.Target)] = true
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, k := range list.SortedBy(br.Kinds, func(k *Kind) float64 { return -float64(k.Triangles) }) {
		group.Go(func() error {
			if f := k.Form(); hosts[k] {
				f.Surfaces()
			} else if !k.Has(concept.Floor) {
				f.Upright()
			}
			return nil
		})
	}
	_ = group.Wait() // none can fail
}

// rides reports whether a relation puts its subject on or in its target.
func rides(r scenegraph.Relation) bool { return relation.Of(r.Type).Is(relation.Riding) }

// lateral reports whether a relation says where its subject is in plan, beside another.
func lateral(r scenegraph.Relation) bool { return relation.Of(r.Type).Is(relation.Lateral) }
