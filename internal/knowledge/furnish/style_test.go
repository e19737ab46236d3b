package furnish

import (
	"testing"

	"setpiece/geom"
	"setpiece/scenegraph"
)

func TestStylesGiveARoomItsProportions(t *testing.T) {
	room := func(style ...string) *scenegraph.Room {
		g, _ := Fill(&scenegraph.Graph{Room: &scenegraph.Room{Type: "living room", Style: style}}, PlaceOf("living room"), 1)
		return g.Room
	}
	usual, galley := room(), room("long", "narrow", "high ceiling")
	if galley.LeastWidth < 1.2*usual.LeastWidth || galley.LeastDepth > 0.9*usual.LeastDepth || galley.Height < 1.3*usual.Height {
		t.Errorf("got %+v, where the usual is %+v", galley, usual)
	}
	if twice := room("big", "large"); twice.LeastWidth != room("big").LeastWidth {
		t.Errorf("two names of one style give a width of %v", twice.LeastWidth)
	}
}

func planned(t *testing.T, site scenegraph.Site, seed uint64) *scenegraph.Graph {
	g, said, err := Site(&scenegraph.Graph{Site: &site}, seed, nil)
	if err != nil || len(said) > 0 {
		t.Fatalf("seed %d: %v, %v", seed, said, err)
	}
	return g
}

func TestAPlanHeedsSizesAndNeighbours(t *testing.T) {
	for seed := range uint64(3) {
		g := planned(t, scenegraph.Site{Type: "flat", Style: []string{"high ceiling"}, Spaces: []scenegraph.Space{
			{ID: "small", Type: "bedroom", Style: []string{"tiny"}}, {ID: "big", Type: "bedroom", Style: []string{"huge"}}, {ID: "study", Type: "study", Beside: "bath"}, {ID: "bath", Type: "bathroom"},
		}}, seed)
		outline := func(id string) geom.Polygon { return geom.PolygonOf(g.Space(id).Outline).Tidy() }
		if outline("big").Area() < 1.3*outline("small").Area() || g.Site.Height < 3.3 {
			t.Errorf("seed %d: the bedrooms have %.1f and %.1f m², and a height of %v", seed, outline("big").Area(), outline("small").Area(), g.Site.Height)
		}
		if wall := outline("study").Bounds().ExpandedByMargin(0.01).Intersection(outline("bath").Bounds()); wall.IsEmpty() || wall.Size().Norm() < 0.3 {
			t.Errorf("seed %d: the study is not beside the bathroom", seed)
		}
	}
}

func TestAHallThatWasRuledOutIsTold(t *testing.T) {
	site := &scenegraph.Site{Without: []string{"hallway"}, Spaces: []scenegraph.Space{{ID: "a", Type: "bedroom"}, {ID: "b", Type: "bedroom"}}}
	if _, said, err := Site(&scenegraph.Graph{Site: site}, 1, nil); err != nil || len(said.Shortfalls()) != 1 {
		t.Errorf("got %v, %v", said, err)
	}
}
