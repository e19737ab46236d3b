package setpiece

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"setpiece/internal/ai/llm/llmtest"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

const (
	supper = "Four chairs around a table, with a plate on it, a cake on the plate and a bottle next to the plate"
	study  = "A bedroom with a bed, two nightstands each with a lamp, a desk with a mug on it, a chair at the desk, a bookcase, a painting above the bed and a door"
	twins  = "A lamp on a desk, copied face to face"
)

func on(id, below string) func(before, after *scene.Scene) bool {
	return func(_, s *scene.Scene) bool {
		return s.Object(id) != nil && slices.Contains(s.Object(id).RestingOn, below)
	}
}

func count(n int) func(before, after *scene.Scene) bool {
	return func(_, s *scene.Scene) bool { return len(s.Objects) == n }
}

func movedBy(id string, x, y, z float64) func(before, after *scene.Scene) bool {
	return func(before, after *scene.Scene) bool {
		d := after.Object(id).Position.Sub(before.Object(id).Position)
		return max(math.Abs(d.X-x), math.Abs(d.Y-y), math.Abs(d.Z-z)) < 0.005
	}
}

func turnedBy(id string, degrees float64) func(before, after *scene.Scene) bool {
	return func(before, after *scene.Scene) bool {
		return math.Abs(math.Remainder(after.Object(id).Rotation.Heading()-before.Object(id).Rotation.Heading()-degrees*math.Pi/180, 2*math.Pi)) < 0.02
	}
}

func grown(id string, factor float64) func(before, after *scene.Scene) bool {
	return func(before, after *scene.Scene) bool {
		return math.Abs(after.Object(id).Scale.Z/before.Object(id).Scale.Z-factor) < 1e-3
	}
}

func repainted(id string) func(before, after *scene.Scene) bool {
	return func(before, after *scene.Scene) bool {
		a, _ := (&Result{Scene: &scene.Scene{Objects: []scene.Object{*before.Object(id)}}}).GLB()
		b, _ := (&Result{Scene: &scene.Scene{Objects: []scene.Object{*after.Object(id)}}}).GLB()
		return string(a) != string(b)
	}
}

// Each edit lists the objects that it may change. The entry of every other in scene.json must stay
// the same to the byte.
var edits = []struct {
	scene, text, concerned string
	did                    func(before, after *scene.Scene) bool
}{
	{teaParty, "put the cat on the table, remove the broom, make the chair red", "cat broom", on("cat", "table")},
	{teaParty, "Make the chair dark blue.", "", repainted("chair")},
	{teaParty, "make the table wooden and the teapot green", "", nil},
	{teaParty, "remove the table", "table teapot", on("teapot", "ground")},
	{teaParty, "get rid of the chair", "chair teddy-bear broom", on("teddy-bear", "ground")},
	{teaParty, "move the chair 50 cm forward", "chair teddy-bear broom", movedBy("teddy-bear", 0, -0.5, 0)},
	{teaParty, "move the teapot 20cm to the left", "teapot", movedBy("teapot", -0.2, 0, 0)},
	{teaParty, "turn the teapot 90 degrees clockwise", "teapot", turnedBy("teapot", -90)},
	{teaParty, "rotate the cat around", "cat", turnedBy("cat", 180)},
	{teaParty, "make the teapot twice as big", "teapot", grown("teapot", 2)},
	{teaParty, "make the table 20% taller", "table teapot", grown("table", 1.2)},
	{teaParty, "replace the teapot with a vase", "teapot", on("vase", "table")},
	{teaParty, "add a mug next to the teapot and make it yellow", "", on("mug", "table")},
	{teaParty, "put the teddy on the floor in front of the table", "teddy-bear", on("teddy-bear", "ground")},
	{teaParty, "lean the broom against the table", "broom", on("broom", "ground")},
	{teaParty, "take the teapot off the table", "teapot", on("teapot", "ground")},
	{teaParty, "move the cat to the left of the table; add a dog behind it", "cat", count(7)},
	{supper, "move the plate 15 cm back", "plate cake", movedBy("cake", 0, 0.15, 0)},
	{supper, "remove the plate", "plate cake", on("cake", "table")},
	{supper, "remove the last chair", "chair#4", count(7)},
	{supper, "paint chair#4 white", "chair#4", on("chair-2", "ground")},
	{supper, "delete all the chairs and the bottle", "chair bottle", count(3)},
	{supper, "add two more bottles", "", on("bottle-2#2", "table")},
	{supper, "put the bottle on the second chair", "bottle", on("bottle", "chair#2")},
	{supper, "lay the bottle down", "bottle", on("bottle", "table")},
	{study, "move the mug to the top shelf of the bookcase", "mug", on("mug", "bookcase")},
	{study, "move the painting up by 10 cm", "painting", movedBy("painting", 0, 0, 0.1)},
	{study, "hang a clock on the left wall", "", func(_, s *scene.Scene) bool { return s.Object("clock").Fixed && s.Object("clock").Position.X < -1 }},
	{study, "add a window", "", func(_, s *scene.Scene) bool { return len(s.Room.Openings) == 2 }},
	{study, "put the chair in the corner", "chair", on("chair", "ground")},
	{study, "turn the chair to face the bed", "chair", on("chair", "ground")},
	{study, "remove the door", "door", func(_, s *scene.Scene) bool { return len(s.Room.Openings) == 0 }},
	{twins, "add a mug on the front desk", "", on("mug", "desk#2")},
}

// fresh returns a copy, in a new folder, of the run of a description.
func fresh(t *testing.T, runs map[string]string, text string) string {
	if runs[text] == "" {
		runs[text] = t.TempDir()
		mustCompose(t, text, Options{Dir: runs[text], Unfurnished: true})
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(runs[text])); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestEditsChangeOnlyWhatTheyConcern(t *testing.T) {
	runs := map[string]string{}
	for i, c := range edits {
		dir := fresh(t, runs, c.scene)
		before, _ := Open(dir)
		after, err := Edit(t.Context(), c.text, Options{Dir: dir, Assets: testAssets})
		if err != nil || !after.OK() || c.did != nil && !c.did(before.Scene, after.Scene) {
			t.Errorf("%q did not do it: %v; %+v", c.text, err, summary(after))
			continue
		}
		for _, o := range before.Scene.Objects {
			was, _ := json.Marshal(o)
			is, _ := json.Marshal(after.Scene.Object(o.ID))
			if concerned := strings.Fields(c.concerned); !slices.Contains(concerned, o.ID) && !slices.Contains(concerned, o.Object) && string(was) != string(is) {
				t.Errorf("%q changed %s:\n%s\n%s", c.text, o.ID, was, is)
			}
		}
		if keep := os.Getenv("SETPIECE_TEST_KEEP"); keep != "" { // for an outside audit
			if err := os.CopyFS(filepath.Join(keep, "edit"+string(rune('A'+i/10))+string(rune('0'+i%10))), os.DirFS(dir)); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func summary(r *Result) (lines []any) {
	if r != nil {
		lines = []any{r.Faults, r.Scene.Unmet, r.Scene.Warnings}
		for _, o := range r.Scene.Objects {
			lines = append(lines, o.ID, o.RestingOn)
		}
	}
	return lines
}

func TestAnEditThatIsNotClearChangesNothing(t *testing.T) {
	dir := fresh(t, map[string]string{}, supper)
	before := contents(t, dir)
	for text, want := range map[string]string{
		"remove the bottle, then make the chair red": "chair#3 (chair on ground",
		"put the bottle on the chair":                "chair#1",
		"remove the giraffe":                         "it has chair, table",
		"put the cake on the sofa":                   `nothing called "sofa"`,
		"jiggle the cake":                            "no verb",
		"make the cake sing a song":                  "not understood",
		"move the cake":                              "does not say where",
		"raise the cake":                             "would only fall",
		"make the cake 100% smaller":                 "remove it instead",
		" , ":                                        "empty",
	} {
		if _, err := Edit(t.Context(), text, Options{Dir: dir}); !errors.Is(err, ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if !maps.Equal(before, contents(t, dir)) {
		t.Error("the folder changed")
	}
}

func TestAModelPutsARequestIntoOperations(t *testing.T) {
	dir := fresh(t, map[string]string{}, supper)
	reply := func(question string, steps ...string) llmtest.Reply {
		for i, step := range steps {
			steps[i] = `{"things": [], "target": [], "objects": [], "relations": [], "by": [], "away": false, "metres": 0, "degrees": 0,
				"copies": 0, "color": "", "material": "", "like": [], "lighten": 0, "action": "", "stance": "", ` + step + "}"
		}
		return llmtest.Text(`{"reasoning": "", "operations": [` + strings.Join(steps, ",") + `], "left_out": ["parti"], "question": ` + question + "}")
	}
	server := llmtest.New(t,
		reply("null", `"op": "remove", "things": ["stool"]`),
		reply("null", `"op": "remove", "things": ["chair#1"]`,
			`"op": "relate", "relations": [{"subject": ["bottle"], "type": "on", "target": ["chair#4"], "part": "", "distance": null}]`),
		reply(`"Which chair?"`),
	)
	opts := Options{Dir: dir, Model: &ModelConfig{BaseURL: server.URL}}
	// The fourth chair has taken the first one's number by the time of the second command.
	if r, err := Edit(t.Context(), "Un seul invité est parti", opts); err != nil || !on("bottle", "chair#1")(nil, r.Scene) {
		t.Fatalf("got %v; %v", err, summary(r))
	} else if !strings.Contains(strings.Join(r.Scene.Warnings.Lines(), " "), `"parti" was not done`) {
		t.Errorf("got the warnings %q", r.Scene.Warnings)
	}
	second := string(server.Requests()[1].Body)
	if unions := strings.Count(second, `"anyOf"`); unions > 16 || !strings.Contains(second, "nothing called") {
		t.Errorf("the second request has %d unions, or does not say what failed: %s", unions, second)
	}
	if _, err := Edit(t.Context(), "Enlève la chaise", opts); !errors.Is(err, ErrInput) || !strings.Contains(err.Error(), "Which chair?") {
		t.Errorf("got %v", err)
	}
}

func TestItIsWhatTheVersionBeforeChanged(t *testing.T) {
	opts := Options{Dir: fresh(t, map[string]string{}, supper), Assets: testAssets}
	do := func(text string) *Result {
		t.Helper()
		r, err := Edit(t.Context(), text, opts)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	do("paint the third chair white")
	do("make the bottle blue")
	if _, err := Undo(opts.Dir); err != nil {
		t.Fatal(err)
	}
	if g := do("make it red").Graph; g.Object("chair-2").Color != "red" || g.Object("bottle").Color != "" {
		t.Errorf("got %+v", g.Objects)
	}
	before := do("move the plate 2 cm left").Scene
	do("again")
	if after := do("once more").Scene; !movedBy("plate", -0.04, 0, 0)(before, after) {
		t.Errorf("the plate went from %v to %v", before.Object("plate").Position, after.Object("plate").Position)
	}
}

func TestOperationsAreAppliedTogetherOrNotAtAll(t *testing.T) {
	opts := Options{Dir: fresh(t, map[string]string{}, supper), Assets: testAssets}
	files := contents(t, opts.Dir)
	ops := operation.List{
		operation.Remove{Things: operation.Things{{Name: "chair", Most: operation.Left, Count: 1}}},
		operation.SetPose{Things: operation.IDs("bottle"), Pose: scenegraph.Pose{Position: [3]float64{3, 1, 0.2}}, Pin: true},
	}
	failing := append(slices.Clone(ops), operation.Paint{Things: operation.IDs("cake"), Color: "loud"})
	if _, err := Apply(t.Context(), failing, opts); !errors.Is(err, ErrInput) || !strings.Contains(err.Error(), "operations[2]") || !maps.Equal(files, contents(t, opts.Dir)) {
		t.Fatalf("got %v, or the folder changed", err)
	}
	r, err := Apply(t.Context(), ops, opts)
	if err != nil || !r.OK() || len(r.Scene.Objects) != 7 || !on("bottle", "ground")(nil, r.Scene) {
		t.Fatalf("got %v; %v", err, summary(r))
	}
	if pose := r.Graph.Object("bottle").Pose; pose == nil || math.Hypot(pose.Position[0]-3, pose.Position[1]-1) > 1e-3 {
		t.Errorf("the bottle is pinned at %v", pose)
	}
}

func TestShortfallsLastWhileWhatTheyAreAboutIsUnchanged(t *testing.T) {
	opts := Options{Dir: t.TempDir(), Assets: testAssets}
	if made, err := Compose(t.Context(), "Two zorbles and a red and blue mug on a table", opts); err != nil || len(made.Scene.Warnings.Shortfalls()) != 2 {
		t.Fatalf("got %v; %v", err, summary(made))
	}
	for _, step := range [][]string{
		{"make the first zorble red", "note", "placeholder zorble", "placeholder zorble-2"},
		{"remove the zorbles", "note"},
		{"undo that", "note", "placeholder zorble", "placeholder zorble-2"},
	} {
		r, err := Edit(t.Context(), step[0], opts)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, d := range r.Scene.Warnings {
			got = append(got, strings.TrimSpace(string(d.Code)+" "+d.Object))
		}
		if slices.Sort(got); !slices.Equal(got, step[1:]) {
			t.Errorf("%s: got %q, want %q", step[0], got, step[1:])
		}
	}
}
