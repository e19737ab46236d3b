package builtin_test

import (
	"strings"
	"testing"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/sources/builtin"
	"setpiece/physics"
)

func TestNoJointHitsItsOwnThing(t *testing.T) {
	const steps = 24
	jointed := 0
	for name, text := range builtin.Texts() {
		if !strings.Contains(text, "hinge ") && !strings.Contains(text, "slide ") {
			continue
		}
		mesh, err := shape.Build(text, builtin.Texts())
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, j := range mesh.Joints() {
			jointed++
			var moving, rest geom.Mesh
			for _, part := range mesh.Parts {
				if part.Joint.Under(j.Name) {
					moving.Parts = append(moving.Parts, part)
				} else {
					rest.Parts = append(rest.Parts, part)
				}
			}
			a, b := physics.Body{Shape: physics.NewShape(&moving, meshops.Even(1))}, physics.Body{Shape: physics.NewShape(&rest, meshops.Even(1))}
			for i := range steps + 1 {
				if a.Pose = j.Motion(j.Opened(float64(i) / steps)); physics.Overlaps(a, b) {
					t.Errorf("%s: the %s hits it at %d/%d of its way", name, j.Name, i, steps)
					break
				}
			}
		}
	}
	if jointed < 60 {
		t.Errorf("only %d joints are built in", jointed)
	}
}
