package builtin_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

func TestWhatIsPlantedInThousandsIsLight(t *testing.T) {
	index, _ := source.Index(t.Context())
	for _, e := range index.Entries {
		noun, most := concept.Exact(e.Names[0]), 2500
		if !noun.HasAll(concept.Rooted | concept.Plant) {
			continue
		} else if !noun.Has(concept.Large) {
			most = 550
		}
		m, err := source.Open(t.Context(), assets.Request{Object: scenegraph.Object{Asset: e.ID}})
		if err != nil {
			t.Fatal(err)
		}
		if n := m.Mesh.TriangleCount(); n > most {
			t.Errorf("%s has %d triangles, want at most %d", e.ID, n, most)
		}
	}
}

func TestABuildingCanBePinnedAndAvoided(t *testing.T) {
	req := assets.Request{Object: scenegraph.Object{ID: "h", Name: "brick house", Width: 12}, Seed: 7}
	found, err := source.Find(t.Context(), req)
	if err != nil || !strings.HasPrefix(found.ID, "builtin:house/brick-") || !strings.Contains(found.ID, "-1200x") {
		t.Fatalf("got %+v, %v", found, err)
	}
	if pinned, err := source.Open(t.Context(), assets.Request{Object: scenegraph.Object{Asset: found.ID}}); err != nil || pinned.Mesh != found.Mesh {
		t.Errorf("%s opens as another mesh: %v", found.ID, err)
	}
	req.Avoid = []string{found.ID}
	if other, err := source.Find(t.Context(), req); err != nil || other.ID == found.ID || !strings.HasPrefix(other.ID, "builtin:house/brick-") {
		t.Errorf("avoiding %s gives %+v, %v", found.ID, other, err)
	}
}

func TestBoundariesLineUp(t *testing.T) {
	index, _ := source.Index(t.Context())
	count := 0
	for _, e := range index.Entries {
		noun := concept.Exact(e.Names[0])
		if !slices.ContainsFunc(list("fence, gate, hedge, garden wall, castle wall, barrier, sandbag wall"), func(name string) bool { return noun.IsA(concept.Exact(name)) }) {
			continue
		}
		m, err := source.Open(t.Context(), assets.Request{Object: scenegraph.Object{Asset: e.ID}})
		if err != nil {
			t.Fatal(err)
		}
		if count++; math.Abs(m.Mesh.Bounds().Size().X-2) > 0.003 {
			t.Errorf("%s is %.3f m long, want 2", e.ID, m.Mesh.Bounds().Size().X)
		}
	}
	if count < 20 {
		t.Errorf("only %d were measured", count)
	}
}
