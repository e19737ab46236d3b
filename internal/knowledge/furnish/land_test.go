package furnish

import (
	"testing"

	"setpiece/internal/knowledge/place"
	"setpiece/scenegraph"
)

func furnishedLand(t *testing.T, g *scenegraph.Graph) *scenegraph.Graph {
	t.Helper()
	g, _, err := Site(g, 1, func(*scenegraph.Graph) (*place.Place, error) { return place.Anywhere(), nil })
	if err == nil {
		err = g.Validate()
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestSurroundingsDoNotShrinkWithASite(t *testing.T) {
	around := func(side float64) (n int) {
		g := furnishedLand(t, &scenegraph.Graph{Site: &scenegraph.Site{Type: "park", Width: side, Depth: side}})
		for _, r := range g.Relations {
			if r.Target == scenegraph.TargetGround {
				n += g.Object(r.Subject).Copies()
			}
		}
		return n
	}
	if small, large := around(10), around(200); small < 150 || large < 3*small {
		t.Errorf("%d things stand round a small park, and %d round a large one", small, large)
	}
}

func TestCopiesDifferUnlessTheyAreReferredTo(t *testing.T) {
	g := furnishedLand(t, &scenegraph.Graph{
		Site:      &scenegraph.Site{Type: "meadow"},
		Objects:   []scenegraph.Object{{ID: "tent", Name: "tent", Count: 9}, {ID: "car", Name: "car", Count: 3}, {ID: "cat", Name: "cat"}, {ID: "taxi", Name: "taxi", Count: 2}},
		Relations: []scenegraph.Relation{{Subject: "cat", Type: scenegraph.On, Target: "car#3"}},
	})
	tents, colors := 0, map[string]bool{}
	for _, o := range g.Objects {
		if o.Name == "tent" {
			tents, colors[o.Color] = tents+o.Copies(), true
		}
	}
	if tents != 9 || len(colors) < 3 || g.Object("car").Count != 3 || g.Object("taxi").Color != "" {
		t.Errorf("%d tents in %v; %+v; %+v", tents, colors, g.Object("car"), g.Object("taxi"))
	}
}
