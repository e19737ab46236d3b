package catalog_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/sources/catalog"
	"setpiece/scenegraph"
)

// A shelf is a catalogue of cubes. A model tagged "damaged" does not load.
type shelf struct{ index *catalog.Index }

// stock takes entries such as "box; open".
func stock(sizes map[string]float64, lines ...string) shelf {
	var entries []catalog.Entry
	for _, line := range lines {
		name, tags, _ := strings.Cut(line, ";")
		entries = append(entries, catalog.Entry{ID: line, Names: []string{name}, Tags: strings.Fields(tags), Size: r3.Vector{Z: sizes[line]}})
	}
	return shelf{catalog.New(entries)}
}

func (shelf) Name() string                                    { return "shelf" }
func (s shelf) Index(context.Context) (*catalog.Index, error) { return s.index, nil }

func (s shelf) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	return catalog.Find(ctx, s, req)
}

func (shelf) Open(_ context.Context, req assets.Request) (*assets.Model, error) {
	if strings.Contains(req.Object.Asset, "damaged") {
		return nil, errors.New("cut short")
	}
	return &assets.Model{ID: req.Object.Asset, Mesh: testmesh.Block(1, 1, 1)}, nil
}

func ask(name string) assets.Request { return assets.Request{Object: scenegraph.Object{Name: name}} }

func TestRanking(t *testing.T) {
	s := stock(map[string]float64{"deer": 0.2},
		"grand designer couch", "chandelier", "floor lamp", "table lamp", "apple computer", "bowl of apples; full", "deer", "teddy bear", "toy truck",
		"box; closed", "box; open", "coffee table", "table", "table; round", "couch", "flux capacitor", "chicken",
		"bunk bed", "double bed")
	with := func(name, place string, needs ...scenegraph.RelationType) assets.Request {
		return assets.Request{Object: scenegraph.Object{Name: name}, Place: assets.Place(place), Needs: needs}
	}
	for _, c := range []struct {
		req  assets.Request
		want string
	}{
		{ask("floor lamps"), "floor lamp"}, {ask("apple"), ""}, {ask("deer"), ""}, {ask("bear"), ""}, {ask("truck"), ""},
		{ask("bed"), "double bed"}, {ask("sparrow"), ""}, {ask("bird"), "chicken"}, {ask("old sofa"), "couch"}, {ask("table"), "table"},
		{ask("kitchen table"), "table"}, {ask("circular table"), "table; round"}, {ask("shiny flux capacitor"), "flux capacitor"},
		{with("lamp", "floor"), "floor lamp"}, {with("lamp", "surface"), "table lamp"}, {with("lamp", "ceiling"), "chandelier"},
		{with("lamp", "wall"), ""}, {with("box", "", scenegraph.In), "box; open"}, {with("box", "", scenegraph.On), "box; closed"},
		{with("bowl", "", scenegraph.In), ""},
		{assets.Request{Object: scenegraph.Object{Name: "deer", Extent: 0.2}}, "deer"},
		{assets.Request{Object: scenegraph.Object{Name: "table"}, Avoid: []string{"table"}}, "table; round"},
	} {
		got := ""
		if matches := s.index.Search(c.req); len(matches) > 0 {
			got = matches[0].ID
		}
		if got != c.want {
			t.Errorf("%s at %q for %v: got %q, want %q", c.req.Object.Name, c.req.Place, c.req.Needs, got, c.want)
		}
	}
}

func TestThePlainThingIsScaledToItsKind(t *testing.T) {
	s := stock(nil, "car", "cat", "chair")
	for name, want := range map[string]float64{"toy car": 0.05, "kitten": 0.55, "dining chair": 1, "plush chair": 1, "cat figurine": 0.29} {
		m, err := s.Find(t.Context(), ask(name))
		if err != nil || math.Abs(m.Mesh.Bounds().Size().Z-want) > 0.01 {
			t.Errorf("%s: got %+v, %v; want a scale of %v", name, m, err, want)
		}
	}
}

func TestADamagedMatchGivesWay(t *testing.T) {
	m, err := stock(nil, "vase; damaged", "vase").Find(t.Context(), ask("vase"))
	if err != nil || m.ID != "vase" || len(m.Warnings) != 1 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestARoughMatchYields(t *testing.T) {
	first := catalog.Yielding(stock(nil, "open book", "stepladder", "vase"), []catalog.Catalog{stock(nil, "book", "vase")})
	for name, yields := range map[string]bool{"book": true, "open book": false, "ladder": false, "vase": false} {
		if _, err := first.Find(t.Context(), ask(name)); errors.Is(err, assets.ErrNotFound) != yields {
			t.Errorf("%s: %v", name, err)
		}
	}
}
