package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/language/command"
	"setpiece/internal/spatial/measure"
	"setpiece/layout"
	"setpiece/operation"
	"setpiece/scenegraph"
)

const den = `{"room": {"width": 5, "depth": 4}, "objects": [
	{"id": "table", "name": "table", "pose": {"position": [0, 0, 0]}},
	{"id": "mug", "name": "mug", "count": 3},
	{"id": "floor-lamp", "name": "floor lamp", "pose": {"position": [2, 1, 0]}},
	{"id": "box", "name": "box", "color": "red", "pose": {"position": [-1.5, -1, 0]}},
	{"id": "box-2", "name": "box", "color": "blue", "pose": {"position": [1.5, -1, 0]}},
	{"id": "teddy-bear", "name": "teddy bear"}, {"id": "painting", "name": "painting"}],
"relations": [
	{"subject": "mug", "type": "on", "target": "table"}, {"subject": "teddy-bear", "type": "under", "target": "table"},
	{"subject": "painting", "type": "mounted-on", "target": "wall", "part": "back"}]}`

func newDen(t *testing.T) *Editor {
	t.Helper()
	g, err := scenegraph.Decode([]byte(den))
	if err != nil {
		t.Fatal(err)
	}
	models, _ := blocks(t.Context(), g, nil)
	s, err := layout.Solve(t.Context(), g, models, layout.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return New(g, s, layout.Options{}, blocks)
}

func TestReferences(t *testing.T) {
	e := newDen(t)
	for text, want := range map[string]string{
		"the table":                        "table",
		"the lamp":                         "floor-lamp",
		"the teddy":                        "teddy-bear",
		"the picture":                      "painting",
		"mug#2":                            "mug#2",
		"mug 2":                            "mug#2",
		"box-2":                            "box-2",
		"the third mug":                    "mug#3",
		"the last mug":                     "mug#3",
		"two of the mugs":                  "mug#2 mug#3",
		"the boxes":                        "box box-2",
		"the blue box and the lamp":        "box-2 floor-lamp",
		"the left box":                     "box",
		"the box on the right":             "box-2",
		"the bear that is under the table": "teddy-bear",
		"the bear under the table":         "teddy-bear",
		"everything on the table":          "mug#1 mug#2 mug#3",
		"the mugs except the first mug":    "mug#2 mug#3",
		"the box":                          "error: could be box (red box on ground",
		"the green box":                    "error: nothing fits",
		"the fourth mug":                   "error: nothing fits",
		"the mugs from the red box":        "error: nothing fits",
		"the floor":                        "error: only its size, its floor",
		"the tabel":                        "table",
		"it":                               "error: refers to nothing yet",
	} {
		var copies []string
		var err error
		for c, failure := range command.Read("remove "+text, "", view{e}) {
			if err = failure; err == nil {
				copies, err = e.all(c.Operations[0].(operation.Remove).Things)
			}
		}
		slices.Sort(copies)
		part, fails := strings.CutPrefix(want, "error: ")
		if got := strings.Join(copies, " "); fails != (err != nil) || fails && !strings.Contains(err.Error(), part) || !fails && got != want {
			t.Errorf("%s: got %q, %v; want %s", text, got, err, want)
		}
	}
}

// facts lists each copy with what it rests on, each colour, arrangement and posture, each relation, and the ground.
func facts(e *Editor) []string {
	all := []string{"ground " + string(e.Scene.Ground)}
	for _, o := range e.Scene.Objects {
		g := e.Graph.Object(o.ID)
		all = append(all, o.ID, o.ID+" rests on "+strings.Join(o.RestingOn, " "), o.ID+" is "+g.Color, o.ID+" is "+string(g.Arrangement), o.ID+" is "+string(g.Posture),
			fmt.Sprintf("%s at %v %v", o.ID, math.Round(10*o.Position.X)/10+0, math.Round(10*o.Position.Y)/10+0))
	}
	for _, r := range e.Graph.Relations {
		all = append(all, strings.TrimSpace(fmt.Sprint(r.Subject, " ", r.Type, " ", r.Target, " ", r.Part)))
	}
	return all
}

func TestCommands(t *testing.T) {
	// A fact after "!" must no longer hold.
	for text, want := range map[string]string{
		"put the mugs on the floor":                              "mug#1 rests on ground; mug near table",
		"move the painting to the left wall":                     "painting mounted-on wall left",
		"move the red box to the table":                          "box rests on table",
		"put the bear on a box":                                  "teddy-bear rests on box-2",
		"let the bear sit on the table":                          "teddy-bear rests on table",
		"the bear should be on the table":                        "teddy-bear rests on table",
		"I want the table to be green, please":                   "table is green",
		"move the bear out from under the table":                 "teddy-bear near table; !teddy-bear under table",
		"take mug#1 off the table":                               "mug#1 rests on ground",
		"remove mug#2 and mug#3, and put mug#1 in the middle":    "mug center-aligned table",
		"put a coaster under mug#1":                              "coaster rests on table; mug#1 rests on coaster",
		"add a teal cup next to mug#1":                           "cup is teal; cup rests on table",
		"add a tray with a cup on it":                            "cup rests on tray",
		"add a ball on each box":                                 "ball#1 rests on box; ball#2 rests on box-2",
		"add a tray, and put the bear on it":                     "teddy-bear rests on tray",
		"another mug":                                            "mug-2 rests on table",
		"copy the red box twice":                                 "box-3#2 is red",
		"swap the boxes":                                         "box at 1.5 -1; box-2 at -1.5 -1",
		"swap mug#1 with the bear":                               "teddy-bear rests on table; mug#1 under table",
		"swap the bear for a dog":                                "dog under table; !teddy-bear",
		"replace the mugs with two cups":                         "cup#2 rests on table; !cup#3; !mug#1",
		"replace the bear with two cats":                         "cat; cat-2",
		"stack the mugs":                                         "mug#2 rests on mug#1",
		"put the mugs in a row":                                  "mug#1 is row",
		"knock over the lamp":                                    "floor-lamp is lying",
		"flip the red box":                                       "box is upside-down",
		"clear the table":                                        "table; !mug#1",
		"remove everything except the table":                     "table; !painting; !box",
		"no more bear":                                           "!teddy-bear",
		"make the floor tiled":                                   "ground tile; floor-lamp is ",
		"move the boxes 50 cm away from the table":               "box at -1.9 -1.3; box-2 at 1.9 -1.3",
		"move the red box 1 m back and 50 cm left":               "box at -2 0",
		"turn the red box toward the table":                      "box facing table",
		"replace the bear with a cat, and make it black":         "cat is black",
		"put the bear on the table and the lamp under the table": "teddy-bear rests on table; floor-lamp under table",
	} {
		e := newDen(t)
		if err := e.Do(t.Context(), text); err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		got := facts(e)
		for fact := range strings.SplitSeq(want, "; ") {
			if fact, gone := strings.CutPrefix(fact, "!"); slices.Contains(got, fact) == gone {
				t.Errorf("%s: want %s; got %q", text, want, got)
			}
		}
		if report := measure.Check(e.Graph, e.Scene); !report.OK() {
			t.Errorf("%s: %v %v", text, report.Faults, report.Unmet())
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"remove the mugs from the red box": "nothing fits",
		"paint the left wall white":        "one colour",
		"make the floor lava":              "is no ground",
		"make the floor water":             "all would move",
		"make the table round":             `no other model for "round table"`,
		"swap the mugs":                    "two things",
		"stack the boxes":                  "several of one thing",
		"put the bear on a sofa":           "has no sofa",
		"move the table 9 km left":         "past the limit",
		"remove everything":                "leave the scene empty",
		"remove":                           "which thing",
		"undo that":                        "--undo",
	} {
		if err := newDen(t).Do(t.Context(), text); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAnEditThatChangesNothingSaysSo(t *testing.T) {
	for text, want := range map[string]diagnostic.Code{
		"make the red box upright": diagnostic.Assumed,
		"move the bear toward mug#1, move it toward mug#1, move it toward mug#1, move it toward mug#1": diagnostic.NotMoved,
		"move the red box 1 cm left": "",
	} {
		e := newDen(t)
		if err := e.Do(t.Context(), text); err != nil {
			t.Fatal(err)
		}
		var got diagnostic.Code
		for _, d := range e.Diagnostics {
			if strings.Contains(d.Text, "nothing") {
				got = d.Code
			}
		}
		if got != want {
			t.Errorf("%s: got %v, want %q", text, e.Diagnostics, want)
		}
	}
}

func TestEachThingIsStretchedFromItsOwnSize(t *testing.T) {
	for text, want := range map[string][3]float64{
		"make the bear and the red box twice as big":               {2, 2, 2},
		"make the bear and the red box 20% taller and 50% wider":   {1.5, 1, 1.2},
		"make the bear and the red box 50% smaller and 50% taller": {0.5, 0.5, 0.75},
	} {
		e := newDen(t)
		before := e.Scene
		if err := e.Do(t.Context(), text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		for _, id := range []string{"teddy-bear", "box"} {
			was, is := before.Object(id).Scale, e.Scene.Object(id).Scale
			if math.Abs(is.X/was.X-want[0])+math.Abs(is.Y/was.Y-want[1])+math.Abs(is.Z/was.Z-want[2]) > 1e-3 {
				t.Errorf("%s: the scale of %s went from %v to %v", text, id, was, is)
			}
		}
	}
}

func TestABareNameMeansWhatWasAskedForBeforeItsNamesakes(t *testing.T) {
	e := newDen(t)
	e.described = func() []string { return []string{"box-2"} }
	for _, step := range [][2]string{{"make the box green", "box-2"}, {"turn the left box, then make the box white", "box"}} {
		if err := e.Do(t.Context(), step[0]); err != nil || !slices.Equal(e.Last, step[1:]) {
			t.Errorf("%s: got %v, %v; want %s", step[0], e.Last, err, step[1])
		}
	}
}
