package measure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
	"setpiece/scene"
	"setpiece/scenegraph"
)

var meshes = map[string]*geom.Mesh{
	"cube": testmesh.Block(0.1, 0.1, 0.1), "crate": testmesh.Block(1, 1, 1), "chair": testmesh.Chair(),
	"table": testmesh.Table(1.6, 0.9, 0.75), "bowl": testmesh.Cup(0.15, 0.15, 0.2), "pole": testmesh.Block(0.02, 0.02, 1),
	"wardrobe": testmesh.Block(1.2, 0.6, 2), "door": testmesh.Block(0.9, 0.04, 2),
}

func at(name string, x, y, z float64) scene.Object {
	pose := geom.Pose{Position: r3.Vector{X: x, Y: y, Z: z}, Rotation: geom.Yaw(0)}
	return scene.Object{ID: name, Object: name, Name: name, Instance: geom.Instance{Mesh: meshes[name], Pose: pose, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}}
}

func rotated(o scene.Object, q geom.Rotation) scene.Object {
	o.Rotation = q
	return o
}

func check(room *scene.Room, relation string, objects ...scene.Object) *Report {
	g := new(scenegraph.Graph)
	for _, o := range objects {
		g.Objects = append(g.Objects, scenegraph.Object{ID: o.ID, Name: o.Name})
	}
	if words := strings.Fields(relation); len(words) > 0 {
		g.Relations = []scenegraph.Relation{{Subject: words[0], Type: scenegraph.RelationType(words[1]), Target: words[2]}}
	}
	return Check(g, &scene.Scene{Room: room, Objects: objects})
}

func TestFaults(t *testing.T) {
	crate := at("crate", 0, 0, 0)
	for _, c := range []struct {
		object scene.Object
		want   Kind
	}{
		{at("cube", 0, 0, 1), ""},
		{at("cube", 0, 0, 1.0009), ""},
		{at("cube", 0, 0, 0.9991), ""},
		{at("cube", 0, 0, 1.002), Floating},
		{at("cube", 0, 0, 0.998), Collision},
		{at("cube", 0, 0, 0.5), Buried},
		{at("cube", 0.53, 0, 1), Tipping},
		{at("cube", 2, 0, -0.01), OutOfBounds},
		{rotated(at("pole", 2, 0, 0.003), geom.AxisAngle(r3.Vector{X: 1}, 0.25)), Tipping},
	} {
		var got Kind
		if faults := check(nil, "", crate, c.object).Faults; len(faults) > 0 {
			got = faults[0].Kind
		}
		if got != c.want {
			t.Errorf("%s at %v: got %q, want %q", c.object.ID, c.object.Position, got, c.want)
		}
	}
}

func TestEachRelationHoldsInOnePlaceAndFailsInAnother(t *testing.T) {
	for _, c := range []struct {
		relation      string
		target        string
		holds, breaks scene.Object
	}{
		{"cube on chair", "chair", at("cube", 0, 0, 0.45), at("cube", 0, 0.2, 0.9)},
		{"cube in bowl", "bowl", at("cube", 0, 0, 0.005), at("cube", 0.15, 0, 0.2)},
		{"cube under table", "table", at("cube", 0, 0, 0), at("cube", 0, 0.7, 0)},
		{"cube above table", "table", at("cube", 0, 0, 1.5), at("cube", 2, 0, 1.5)},
		{"cube left crate", "crate", at("cube", -0.7, 0, 0), at("cube", -0.6, 2, 0)},
		{"cube front crate", "crate", at("cube", 0, -0.7, 0), at("cube", 0, 0.7, 0)},
		{"cube near crate", "crate", at("cube", 0.8, 0, 0), at("cube", 2, 0, 0)},
		{"cube far crate", "crate", at("cube", 2, 0, 0), at("cube", 0.8, 0, 0)},
		{"cube against crate", "crate", at("cube", 0.56, 0, 0), at("cube", 0.8, 0, 0)},
		{"cube center-aligned table", "table", at("cube", 0, 0, 0.75), at("cube", 0.3, 0, 0.75)},
		{"cube attached-to crate", "crate", at("cube", 0.5505, 0, 0.5), at("cube", 0.56, 0, 0.5)},
		{"chair facing crate", "crate", at("chair", 0, 2, 0), rotated(at("chair", 0, 2, 0), geom.Yaw(math.Pi/2))},
		{"pole leaning-on crate", "crate", rotated(at("pole", 0.5+0.01*math.Cos(0.3)+math.Sin(0.3), 0, 0.003), geom.AxisAngle(r3.Vector{Y: 1}, -0.3)), at("pole", 0.5102, 0, 0)},
	} {
		if f := check(nil, c.relation, at(c.target, 0, 0, 0), c.holds).Relations[0]; !f.Met {
			t.Errorf("%s should hold: %s", c.relation, f.Words)
		}
		if f := check(nil, c.relation, at(c.target, 0, 0, 0), c.breaks).Relations[0]; f.Met || f.Words == "" || f.Degree < 0.5 {
			t.Errorf("%s should fail with a reason: %+v", c.relation, f)
		}
	}
}

func TestRoomSurvey(t *testing.T) {
	room := &scene.Room{Width: 1.25, Depth: 6, Height: 2.5}
	door := at("door", 0, 2.979, 0)
	door.Fixed = true
	kinds := func(r *Report) (all []Kind) {
		for _, p := range slices.Concat(r.Faults, r.Room.Problems) {
			all = append(all, p.Kind)
		}
		return all
	}
	if r := check(room, "", door, rotated(at("wardrobe", 0, -2.69, 0), geom.Yaw(math.Pi))); len(kinds(r)) > 0 || r.Room.Connected != 1 {
		t.Errorf("a wardrobe at the far end: %+v", r.Room)
	}
	if r := check(room, "", door, at("wardrobe", 0, 0, 0)); !slices.Equal(kinds(r), []Kind{NoAccess}) || math.Abs(r.Room.Connected-0.5) > 0.02 {
		t.Errorf("a wardrobe across the middle, facing away: %+v", r.Room)
	}
	if r := check(room, "", door, at("crate", 0.2, 2.3, 0)); !slices.Equal(kinds(r), []Kind{OutOfBounds, Blocking}) {
		t.Errorf("a crate in the door and the wall: %v", kinds(r))
	}
}
