package setpiece

import (
	"errors"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

func TestBadReviewConfigIsRefusedByName(t *testing.T) {
	for want, c := range map[string]ReviewConfig{
		"votes": {Votes: 99}, "alpha": {Settings: &supervisor.Settings{}}, "no pictures in": {Examples: t.TempDir()},
	} {
		if _, err := (Options{Review: &c}).supervision(nil); !errors.Is(err, ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input that names %q", err, want)
		}
	}
}

func TestMeasurementsReachTheSupervisorInWords(t *testing.T) {
	object := func(id string, mesh *geom.Mesh, x, z float64) scene.Object {
		pose := geom.Pose{Position: r3.Vector{X: x, Z: z}}
		return scene.Object{ID: id, Object: id, Name: id, Instance: geom.Instance{Mesh: mesh, Pose: pose, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}}
	}
	d := supervisor.Draft{
		Graph: &scenegraph.Graph{
			Objects:   []scenegraph.Object{{ID: "chair", Name: "chair"}, {ID: "box", Name: "box"}, {ID: "book", Name: "book"}},
			Relations: []scenegraph.Relation{{Subject: "box", Type: scenegraph.On, Target: "chair"}, {Subject: "book", Type: scenegraph.Left, Target: "chair"}},
		},
		Scene: &scene.Scene{Objects: []scene.Object{
			object("chair", testmesh.Chair(), 0, 0), object("box", testmesh.Block(.1, .1, .1), 0, .45), object("book", testmesh.Block(.1, .1, .1), 1, .3),
		}},
	}
	if got := strings.Join(facts(d), "\n"); !strings.Contains(got, "box rests on chair: seat, 0.45 m") {
		t.Errorf("the facts are:\n%s", got)
	}
	faults := mender{}.Faults(d)
	if len(faults) != 2 || !faults[0].Physical || faults[1].Physical || !strings.HasPrefix(faults[1].Text, "book left chair is unmet") {
		t.Errorf("got %+v, want a floating book on the wrong side", faults)
	}
}
