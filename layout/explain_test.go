package layout_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/fault"
	"setpiece/layout"
)

func TestExplainNamesWhatAPlaceCosts(t *testing.T) {
	g := graph("room door wardrobe desk chair: chair near desk")
	s := met(t, g, layout.Options{Seed: 1})
	costs := func(id, term, cause string) bool {
		e, err := layout.Explain(g, s, id)
		if err != nil {
			t.Fatal(err)
		}
		return slices.ContainsFunc(e.Costs, func(c layout.Cost) bool { return c.Term == term && c.Cause == cause && c.Cost > 0.1 && c.Reason != "" })
	}
	e, _ := layout.Explain(g, s, "chair")
	if want := (layout.Reason{Relation: "chair facing desk", Met: true}); len(e.Stated) != 1 || !slices.Contains(e.Habits, want) || costs("chair", "swing", "door") {
		t.Errorf("got %+v", e)
	}

	door := s.Object("door")
	s.Object("chair").Position = door.Position.Add(door.Rotation.Apply(r3.Vector{Y: -0.5}))
	if !costs("chair", "swing", "door") || !costs("chair", "stated relation", "chair near desk") {
		t.Error("a chair that was moved before the door does not pay for that and for leaving its desk")
	}
	if _, err := layout.Explain(g, s, "chiar"); !errors.Is(err, fault.ErrInput) {
		t.Errorf("got %v", err)
	}
}
