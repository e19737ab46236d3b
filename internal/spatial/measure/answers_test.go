package measure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func TestRelationsAtTheirEdges(t *testing.T) {
	walls := [][6]float64{{-.4, -.3, 0, .4, .3, .02}, {-.4, -.3, 0, -.38, .3, .5}, {.38, -.3, 0, .4, .3, .5}, {-.4, -.3, 0, .4, -.28, .5}, {-.4, .28, 0, .4, .3, .5}}
	open := thing("chest", 0, testmesh.Boxes(walls...), 0, 0, 0)
	closed := thing("chest", 0, testmesh.Boxes(append(walls, [6]float64{-.38, -.28, .44, .38, .28, .46})...), 0, 0, 0) // its lid lies below its rim
	post := testmesh.Block(0.2, 0.2, 4)
	lamp, column := thing("streetlight", 0, post, 0, 0, 0), thing("column", 0, post, 0, 0, 0)
	man := func(x float64) scene.Object { return block("man", 0, 0.5, 0.3, 1.8, x, 0, 0) }
	crate, table := at("crate", 0, 0, 0), at("table", 0, 0, 0)
	for _, c := range []struct {
		subject  scene.Object
		relation string
		target   scene.Object
		met      bool
	}{
		{at("cube", 0, 0, 0.02), "in", open, true},
		{at("cube", 0, 0, 0.46), "in", closed, false},
		{at("cube", 0.6, 0, 0), "in", open, false},
		{man(0.6), "under", lamp, true},
		{man(2.5), "under", lamp, false},
		{man(0.6), "under", column, false},
		{at("cube", 0, 0, 0.75), "under", table, false},
		{at("cube", 0, 0, 0), "on", table, false},
		{at("cube", 0, 0, 0), "above", table, false},
		{at("cube", 0.7, 0, 0), "right", crate, true},
		{at("cube", 0.7, 0, 0), "left", crate, false},
		{at("cube", 0, 0.7, 0), "behind", crate, true},
		{at("cube", 0, -0.7, 0), "behind", crate, false},
		{at("cube", 0, 0, 0.6195), "hanging-from", table, true},
		{at("cube", 0, 0, 0.6), "hanging-from", table, false},
		{at("cube", 0, 0, 0.75), "hanging-from", table, false},
	} {
		words := strings.Join([]string{c.subject.ID, c.relation, c.target.ID}, " ")
		if f := check(nil, words, c.target, c.subject).Relations[0]; f.Met != c.met {
			t.Errorf("%s at %v: met is %v: %s", words, c.subject.Position, f.Met, f.Words)
		}
	}
}

func TestDistances(t *testing.T) {
	w, items, _ := Load(&scene.Scene{
		Room:    &scene.Room{Width: 4, Depth: 4, Height: 2.5},
		Objects: []scene.Object{at("crate", 0, 0, 0), at("cube", 0, 0, 1.3), at("pole", 0.81, 0.91, 0), at("table", 1.5, -1.4, 0)},
	})
	crate, cube, pole, table := items[0], items[1], items[2], items[3]
	for what, c := range map[string][2]float64{
		"fall onto the crate":    {w.Fall(cube), 0.3},
		"clearance":              {cube.Clearance(), 1.3},
		"gap, corner to corner":  {Gap(crate, pole), 0.5},
		"reach out of the room":  {w.Outside(table), 0.3},
		"span":                   {table.Span(), 1.6},
		"degree of a small miss": {degree(0, cube), 0.5},
	} {
		if math.Abs(c[0]-c[1]) > 1e-3 {
			t.Errorf("%s: got %.4f, want %v", what, c[0], c[1])
		}
	}
}

func TestRecordNotesSupportsAndTheScore(t *testing.T) {
	s := &scene.Scene{Objects: []scene.Object{at("crate", 0, 0, 0), at("cube", 0, 0, 1), at("pole", 0.3, 0, 0.5), at("chair", 2, 0, 0)}}
	check(nil, "", s.Objects...).Record(s)
	if cube := s.Objects[1]; !slices.Equal(cube.RestingOn, []string{"crate"}) || cube.Parent != "crate" || math.Abs(s.Score-0.8) > 1e-9 {
		t.Errorf("the cube rests on %v, with the parent %q; one collision among four scores %v", cube.RestingOn, cube.Parent, s.Score)
	}
}

func TestMeasuredShortfalls(t *testing.T) {
	door := at("door", 0, 2.979, 0)
	door.Fixed = true
	room := &scene.Room{Width: 1.25, Depth: 6, Height: 2.5}
	stale := diagnostic.List{diagnostic.New(diagnostic.BlockedOpening, "it was blocked"), diagnostic.New(diagnostic.Mood, "cosy")}
	for want, c := range map[string]struct {
		y, height float64 // the wardrobe's place, and its stated height
		room      scenegraph.Room
	}{
		"":                          {-2.6, 2, scenegraph.Room{Width: 1.25, Depth: 6}},
		"wardrobe blocks door":      {2.4, 0, scenegraph.Room{}},
		"door cannot be reached":    {1.7, 0, scenegraph.Room{}},
		"wardrobe is 2.00 m high":   {-2.6, 2.2, scenegraph.Room{}},
		"the room is 6.00 m deep":   {-2.6, 0, scenegraph.Room{Depth: 5}},
		"the room has 7.5 m² of fl": {-2.6, 0, scenegraph.Room{Area: 6}},
	} {
		g := &scenegraph.Graph{Room: &c.room, Objects: []scenegraph.Object{{ID: "door", Name: "door"}, {ID: "wardrobe", Name: "wardrobe", Height: c.height}}}
		s := &scene.Scene{Room: room, Warnings: stale, Objects: []scene.Object{door, rotated(at("wardrobe", 0, c.y, 0), geom.Yaw(math.Pi))}}
		all := Check(g, s).Diagnostics(g, s)
		if got := all.Shortfalls(); len(got) != min(1, len(want)) || want != "" && !strings.HasPrefix(got[0].Text, want) || !all.Has(diagnostic.Mood) {
			t.Errorf("got %v, want %q", all, want)
		}
	}
}

func TestTheSmallerOfTwoTakesTheBlame(t *testing.T) {
	if faults := check(nil, "", at("cube", 0.5, 0, 0), at("crate", 0, 0, 0)).Faults; len(faults) != 1 || faults[0].ID != "cube" || faults[0].Other != "crate" {
		t.Errorf("got %v", faults)
	}
}
