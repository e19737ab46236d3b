package views

import (
	"fmt"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
	"setpiece/scene"
)

func block(id string, x, y, z float64, on string) scene.Object {
	return scene.Object{ID: id, Object: id, RestingOn: []string{on}, Instance: geom.Instance{
		Mesh: testmesh.Block(1, 1, 1), Pose: geom.Pose{Position: r3.Vector{X: x, Y: y, Z: z}}, Scale: r3.Vector{X: 1, Y: 1, Z: 1},
	}}
}

func TestStacksThatHideEachOtherMoveApartSidewaysOnly(t *testing.T) {
	s := &scene.Scene{Objects: []scene.Object{block("a", 0, 0, 0, "ground"), block("b", 0.1, 0, 1, "a"), block("c", 0, 2, 0, "ground")}}
	apart := spread(s)
	var moves []r3.Vector
	for i, o := range apart.Objects {
		moves = append(moves, o.Position.Sub(s.Objects[i].Position))
		if moves[i].Y != 0 || moves[i].Z != 0 {
			t.Errorf("%s moved by %v", o.ID, moves[i])
		}
	}
	if moves[0].Distance(moves[1]) > 1e-9 || crowded(stacks(apart)) {
		t.Errorf("moves of %v break the stack or leave it crowded", moves)
	}
	if all := Draw(nil, s); all[len(all)-1].Name != "apart" {
		t.Error("no view shows them apart")
	}
	if s.Objects[2].Position.X = 3; spread(s) != nil {
		t.Error("stacks that are side by side were moved")
	}
}

func TestEveryKindIsMarkedInACrowd(t *testing.T) {
	s := &scene.Scene{}
	for i := range 200 {
		s.Objects = append(s.Objects, scene.Object{ID: fmt.Sprint("apple#", i), Object: "apple"})
	}
	s.Objects = append(s.Objects, scene.Object{ID: "bowl", Object: "bowl"})
	if marked := Marked(s); len(marked) != maxMarks || marked[maxMarks-1] != 200 {
		t.Errorf("got %v, want %d marks that include the bowl", marked, maxMarks)
	}
}
