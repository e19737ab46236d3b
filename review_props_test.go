package setpiece

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// props is a source of plain shapes. A name with several serves the first that is not avoided.
type props map[string][]*geom.Mesh

var stock = props{
	"chair": {testmesh.Chair()}, "table": {testmesh.Table(1.4, 0.8, 0.75)}, "bookcase": {testmesh.Bookcase()},
	"book": {testmesh.Block(0.15, 0.22, 0.04)}, "bird": {testmesh.Block(0.03, 0.03, 0.05)}, "crate": {testmesh.Block(0.4, 0.4, 0.3)},
	"mug": {testmesh.Cup(0.04, 0.045, 0.1), testmesh.Cup(0.03, 0.05, 0.12)}, "bowl": {testmesh.Cup(0.1, 0.16, 0.1)}, "ball": {testmesh.Ball(0.04, 4)},
}

func (props) Name() string { return "props" }

func (p props) Find(_ context.Context, req assets.Request) (*assets.Model, error) {
	for i, mesh := range p[req.Object.Name] {
		if id := fmt.Sprint("props:", req.Object.Name, i); !slices.Contains(req.Avoid, id) {
			return &assets.Model{ID: id, Source: p.Name(), Mesh: mesh}, nil
		}
	}
	return nil, assets.ErrNotFound
}

// graphOf reads relations such as "mug on table; chair facing table".
func graphOf(text string) *scenegraph.Graph {
	g := &scenegraph.Graph{Prompt: text}
	for relation := range strings.SplitSeq(text, ";") {
		words := strings.Fields(relation)
		g.Relations = append(g.Relations, scenegraph.Relation{Subject: words[0], Type: scenegraph.RelationType(words[1]), Target: words[2], Part: strings.Join(words[3:], " ")})
		for _, id := range []string{words[0], words[2]} {
			if g.Object(id) == nil {
				g.Objects = append(g.Objects, scenegraph.Object{ID: id, Name: id})
			}
		}
	}
	return g
}

// A bench is a solved draft, with the solver that the supervisor would get for it.
type bench struct {
	supervisor.Draft
	mender mender
}

func newBench(t *testing.T, resolver *assets.Resolver, opts assets.Options, g *scenegraph.Graph, seed uint64) bench {
	t.Helper()
	b := bench{Draft: supervisor.Draft{Graph: g}, mender: mender{resolver: resolver, assets: opts}}
	b.mender.solve = (&job{layout: layout.Options{Seed: seed}}).revise
	var err error
	if b.Models, err = resolver.Resolve(t.Context(), g, opts); err != nil {
		t.Fatal(err)
	}
	if b.Scene, err = layout.Solve(t.Context(), g, b.Models, layout.Options{Seed: seed}); err != nil {
		t.Fatal(err)
	}
	return b
}

func propBench(t *testing.T, g *scenegraph.Graph, seed int) bench {
	t.Helper()
	return newBench(t, assets.NewResolver([]assets.Source{stock}), assets.Options{}, g, uint64(seed))
}

func (b bench) review(t *testing.T, reviewer supervisor.Reviewer) *supervisor.Result {
	t.Helper()
	result, err := supervisor.Run(t.Context(), b.Draft, b.mender, supervisor.Options{Reviewer: reviewer})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// moved returns the copies whose poses differ between two scenes.
func moved(before, after *scene.Scene) (ids []string) {
	for _, o := range before.Objects {
		if after.Object(o.ID).Pose != o.Pose {
			ids = append(ids, o.ID)
		}
	}
	return ids
}
