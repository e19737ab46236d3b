package layout_test

import (
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/layout"
	"setpiece/scene"
)

const still = "table plate cube cat chair broom: plate on table; cube on plate; cat left table; chair right table; broom leaning-on chair"

func unchanged(t *testing.T, before, after *scene.Scene, ids ...string) {
	t.Helper()
	for _, id := range ids {
		if before.Object(id).Instance != after.Object(id).Instance {
			t.Errorf("%s was moved", id)
		}
	}
}

func TestARevisionWithNoChangeChangesNothing(t *testing.T) {
	before := met(t, graph(still), layout.Options{})
	unchanged(t, before, met(t, graph(still), layout.Options{From: before, Seed: 9}), "table", "plate", "cube", "cat", "chair", "broom")
}

func TestRidersGoAlong(t *testing.T) {
	before, move := met(t, graph(still), layout.Options{}), r3.Vector{X: 0.3}
	after := met(t, graph(still), layout.Options{From: before, Changes: []layout.Change{{ID: "plate", Move: move.Add(r3.Vector{Z: 0.2})}}})
	if got := after.Object("cube").Position.Sub(before.Object("cube").Position); got.Distance(move) > 0.001 {
		t.Errorf("the cube went by %v, want %v", got, move)
	}
	unchanged(t, before, after, "table", "cat", "chair", "broom")
}

func TestWhatLosesItsSupportSettles(t *testing.T) {
	before := met(t, graph(still), layout.Options{})
	after := met(t, graph("table cube cat broom: cat left table"), layout.Options{From: before})
	if cube := after.Object("cube"); !slices.Equal(cube.RestingOn, []string{"table"}) || cube.Position.Distance(before.Object("cube").Position) > 0.02 {
		t.Errorf("the cube is at %v, on %v", cube.Position, cube.RestingOn)
	}
	unchanged(t, before, after, "table", "cat")
}

func TestANewcomerFindsRoomAmongTheOthers(t *testing.T) {
	before := met(t, graph("room table cube door window: cube on table"), layout.Options{})
	after := met(t, graph("room table cube*3 door window wardrobe: cube on table"), layout.Options{From: before})
	unchanged(t, before, after, "table", "door", "window")
	if before.Object("cube").Instance != after.Object("cube#1").Instance || after.Room.Width != before.Room.Width || len(after.Room.Openings) != 2 {
		t.Errorf("the first cube or the room changed: %+v", after.Room)
	}
}
