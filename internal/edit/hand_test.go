package edit

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/internal/spatial/measure"
	"setpiece/operation"
	"setpiece/scenegraph"
)

func dropAt(id string, x, y, z, yaw float64) operation.SetPose {
	return operation.SetPose{Things: operation.IDs(id), Pose: scenegraph.Pose{Position: [3]float64{x, y, z}, Yaw: yaw}}
}

// applied carries operations out, and checks that the scene is sound and that no copies moved but some.
func applied(t *testing.T, e *Editor, movers string, ops ...operation.Operation) {
	t.Helper()
	before := e.clone()
	if err := e.Apply(t.Context(), ops); err != nil {
		t.Fatal(err)
	}
	if report := measure.Check(e.Graph, e.Scene); len(report.Faults)+len(report.Unmet()) > 0 {
		t.Errorf("faults %v, unmet %v", report.Faults, report.Unmet())
	}
	for first, id := range before.now {
		if moved := before.Scene.Object(id).Pose != e.Scene.Object(e.now[first]).Pose; moved && !slices.Contains(strings.Fields(movers), id) {
			t.Errorf("%s moved", id)
		}
	}
}

func TestADropLandsOnWhatIsBelow(t *testing.T) {
	e := newDen(t)
	op := dropAt("box", 0.7, 0.35, 1.5, 30)
	foreseen, err := e.Landing(op)
	if err != nil {
		t.Fatal(err)
	}
	applied(t, e, "box", op)
	box := e.Scene.Object("box")
	if box.Position.Distance(r3.Vector{X: 0.7, Y: 0.35, Z: 0.75}) > 0.002 || math.Abs(box.Rotation.Heading()-math.Pi/6) > 1e-9 || box.Pose != foreseen["box"] {
		t.Errorf("the box is at %v, and was foreseen at %v", box.Pose, foreseen["box"])
	}
	if !slices.Contains(e.Graph.Relations, scenegraph.Relation{Subject: "box", Type: scenegraph.On, Target: "table"}) {
		t.Errorf("the graph does not say where it is: %v", e.Graph.Relations)
	}
}

func TestADropCarriesItsLoad(t *testing.T) {
	e := newDen(t)
	grip := e.Scene.Object("mug#2").Then(e.Scene.Object("table").Inverse())
	applied(t, e, "table mug#1 mug#2 mug#3", dropAt("table", -1.2, 0.9, 0, 90))
	if want := grip.Then(e.Scene.Object("table").Pose); e.Scene.Object("mug#2").Position.Distance(want.Position) > 1e-9 || e.Scene.Object("table").Position.X != -1.2 {
		t.Errorf("the mug is at %v, and not at %v", e.Scene.Object("mug#2").Position, want.Position)
	}
}

func TestADropStepsAsideByTheLeast(t *testing.T) {
	for name, c := range map[string]struct {
		op   operation.SetPose
		want r3.Vector
	}{
		"out of a wall":      {dropAt("box", 2.49, 0, 0, 0), r3.Vector{X: 2.45}},
		"out of another":     {dropAt("box", 1.43, -1, 0, 0), r3.Vector{X: 1.4, Y: -1}},
		"in from an edge":    {dropAt("box", 0.795, 0.3, 0.75, 0), r3.Vector{X: 0.79, Y: 0.3, Z: 0.75}},
		"to the nearer wall": {dropAt("painting", -2.2, 0.5, 1.4, 0), r3.Vector{X: -2.45, Y: 0.5, Z: 1.4}},
	} {
		t.Run(name, func(t *testing.T) {
			e, id := newDen(t), c.op.Things[0].ID
			c.op.Near = true
			applied(t, e, id, c.op)
			if got := e.Scene.Object(id).Position; got.Distance(c.want) > 0.025 || len(e.Diagnostics.Shortfalls()) > 0 {
				t.Errorf("it is at %v, and not near %v; %v", got, c.want, e.Diagnostics)
			}
		})
	}
}

func TestADropThatMissesSaysSo(t *testing.T) {
	e := newDen(t)
	applied(t, e, "box", dropAt("box", 2.55, 0, 0, 0))
	if !e.Diagnostics.Has(diagnostic.NotMoved) {
		t.Errorf("no word of it: %v", e.Diagnostics)
	}
	if err := e.Apply(t.Context(), operation.List{dropAt("box", 9, 0, 0, 0)}); err == nil || !strings.Contains(err.Error(), "no room there") {
		t.Errorf("out of the room: %v", err)
	}
}

func TestSeveralAreDroppedTogether(t *testing.T) {
	e := newDen(t)
	op := dropAt("box", 1.5, -1, 0, 180) // where the other was
	op.With = operation.IDs("box-2")
	applied(t, e, "box box-2", op)
	if a, b := e.Scene.Object("box").Position, e.Scene.Object("box-2").Position; a.Distance(r3.Vector{X: 1.5, Y: -1}) > 1e-3 || b.Distance(r3.Vector{X: -1.5, Y: -1}) > 1e-3 {
		t.Errorf("they are at %v and %v", a, b)
	}
}

func TestAShuffleLeavesWhatIsPinned(t *testing.T) {
	e := newDen(t)
	applied(t, e, "", operation.Pin{Things: operation.IDs("mug#1")})
	if pinned := e.Graph.Object(e.Now("mug#1")); pinned.Pose == nil || pinned.Copies() != 1 {
		t.Fatalf("the mug is %+v", pinned)
	}
	before := e.clone()
	applied(t, e, "mug#1 mug#2", operation.Shuffle{Things: operation.Things{{Name: "mug", All: true}}})
	if e.Scene.Object("mug#1").Pose == before.Scene.Object("mug#1").Pose || e.support("mug#1") != "table" {
		t.Errorf("mug#1 is at %v, on %s", e.Scene.Object("mug#1").Position, e.support("mug#1"))
	}
	if err := e.clone().Apply(t.Context(), operation.List{operation.Shuffle{Things: operation.IDs("box")}}); err == nil {
		t.Error("what is pinned was shuffled")
	}
	applied(t, e, "box", operation.Pin{Things: operation.IDs("box"), Off: true}, operation.Shuffle{Things: operation.IDs("box")})
}
