package setpiece

import (
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func kindsOf(s *scene.Scene, kind string) (found []scene.Object) {
	for _, o := range s.Objects {
		if concept.For(o.Name).IsA(concept.Exact(kind)) {
			found = append(found, o)
		}
	}
	return found
}

// lines counts the different values, to within a hand's breadth.
func lines(objects []scene.Object, of func(scene.Object) float64) int {
	var values []float64
	for _, o := range objects {
		values = append(values, of(o))
	}
	slices.Sort(values)
	return len(slices.CompactFunc(values, func(a, b float64) bool { return math.Abs(a-b) < 0.1 }))
}

func alongX(o scene.Object) float64 { return o.Position.X }
func alongY(o scene.Object) float64 { return o.Position.Y }

func TestEveryPlaceIsSound(t *testing.T) {
	for i, p := range place.All() {
		if testing.Short() && i%10 > 0 {
			continue
		}
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			r, err := ComposeGraph(t.Context(), &scenegraph.Graph{Room: &scenegraph.Room{Type: p.Name}}, Options{Assets: testAssets, Seed: 1})
			if err != nil {
				t.Fatal(err)
			}
			if !r.OK() || !p.Generic && len(r.Scene.Objects) < 10 {
				t.Errorf("%d things; faults %q, unmet %v, shortfalls %v", len(r.Scene.Objects), r.Faults, r.Scene.Unmet, r.Scene.Warnings.Shortfalls())
			}
			if err := r.Graph.Validate(); err != nil {
				t.Errorf("its graph: %v", err)
			}
		})
	}
}

func TestADescribedRoomIsFurnishedAndAGraphIsExact(t *testing.T) {
	const text = "A bedroom with a red bed"
	r := mustCompose(t, text, Options{})
	if beds := kindsOf(r.Scene, "bed"); len(beds) != 1 || r.Graph.Object(beds[0].Object).Color != "red" || len(kindsOf(r.Scene, "nightstand")) != 2 {
		t.Errorf("got %d beds in %+v", len(beds), r.Graph.Objects)
	}
	bare := mustCompose(t, text, Options{Unfurnished: true})
	again, err := ComposeGraph(t.Context(), bare.Graph, Options{Assets: testAssets})
	if only := mustCompose(t, "A bedroom with only a red bed", Options{}); err != nil || len(bare.Scene.Objects)+len(again.Scene.Objects)+len(only.Scene.Objects) != 3 {
		t.Errorf("unfurnished, from its graph and with \"only\", there is more than the bed; %v", err)
	}
}

func TestWhatIsAskedForDoesNotCostAPlaceItsMainThing(t *testing.T) {
	for text, kind := range map[string]string{
		"A bedroom with a backpack on the floor":           "bed",
		"A bedroom with a desk under the window":           "bed",
		"A living room with a sofa facing a tv":            "coffee table",
		"A kitchen with a refrigerator next to the window": "stove",
	} {
		if r := mustCompose(t, text, Options{}); len(kindsOf(r.Scene, kind)) != 1 {
			t.Errorf("%q has %d of %s", text, len(kindsOf(r.Scene, kind)), kind)
		}
	}
}

func TestSeedsDiffer(t *testing.T) {
	a, b := mustCompose(t, "A classroom", Options{Seed: 0}).Scene, mustCompose(t, "A classroom", Options{Seed: 1}).Scene
	if a.Room.Width == b.Room.Width && a.Room.Depth == b.Room.Depth || a.Room.WallColor == b.Room.WallColor {
		t.Errorf("two seeds give %+v and %+v", a.Room, b.Room)
	}
	if x, y := kindsOf(a, "window")[0].Position.X, kindsOf(b, "window")[0].Position.X; x*y >= 0 {
		t.Errorf("their windows are at x = %.1f and %.1f", x, y)
	}
}

func TestSmallRoomsHaveWhatMakesThem(t *testing.T) {
	for text, kinds := range map[string][]string{
		"A 2.6 m by 3 m kitchen": {"kitchen sink", "stove", "refrigerator"},
		"A 2 m by 2 m bathroom":  {"toilet", "sink", "shower"},
		"A 2.6 m by 3 m bedroom": {"bed", "wardrobe"},
	} {
		for seed := range uint64(3) {
			s := mustCompose(t, text, Options{Seed: seed}).Scene
			for _, kind := range kinds {
				if n := len(kindsOf(s, kind)); n != 1 {
					t.Errorf("%q, seed %d, has %d of %s", text, seed, n, kind)
				}
			}
		}
	}
}

func TestRoomsCanBeWalkedAndUsed(t *testing.T) {
	for _, text := range []string{"A kitchen", "A youth hostel", "A messy child's room", "A hospital ward", "A casino"} {
		world, items, _ := measure.Load(mustCompose(t, text, Options{}).Scene)
		if far, problems := world.OffTheWalkways(items), world.Survey(items).Problems; len(far)+len(problems) > 0 {
			t.Errorf("%q has %d things off the walkways, and %v", text, len(far), problems)
		}
	}
}

func TestATableIsFilledInRows(t *testing.T) {
	r, err := ComposeGraph(t.Context(), &scenegraph.Graph{
		Objects: []scenegraph.Object{
			{ID: "table", Name: "table", Asset: "builtin:table"},
			{ID: "box", Name: "archive box", Count: 6, Arrangement: scenegraph.Fill, Optional: true},
		},
		Relations: []scenegraph.Relation{{Subject: "box", Type: scenegraph.On, Target: "table"}},
	}, Options{Assets: testAssets})
	if err != nil {
		t.Fatal(err)
	}
	if boxes := kindsOf(r.Scene, "archive box"); len(boxes) != 6 || lines(boxes, alongY) != 2 || lines(boxes, alongX) != 3 {
		t.Errorf("%d boxes stand in %d by %d lines", len(boxes), lines(boxes, alongY), lines(boxes, alongX))
	}
}

func TestTablesDifferInTheirMeals(t *testing.T) {
	t.Parallel()
	r, err := ComposeGraph(t.Context(), &scenegraph.Graph{Room: &scenegraph.Room{Type: "cafeteria"}}, Options{Assets: testAssets})
	if err != nil {
		t.Fatal(err)
	}
	meals := map[string]string{}
	for _, o := range kindsOf(r.Scene, "meal tray") {
		meals[o.RestingOn[0]] += o.Object + " "
	}
	tables, different := len(kindsOf(r.Scene, "booth table")), slices.Compact(slices.Sorted(maps.Values(meals)))
	if len(meals) != tables || len(different) < 4 {
		t.Errorf("%d of %d tables have meals, which are %q", len(meals), tables, different)
	}
}

func TestGroupsOfAGraph(t *testing.T) {
	g, err := scenegraph.Decode([]byte(`{
		"room": {},
		"groups": [{"id": "pupil", "count": 12, "rows": 3, "columns": 4, "aisle": 0.9}],
		"objects": [
			{"id": "desk", "name": "desk", "count": 12, "group": "pupil", "asset": "builtin:desk"},
			{"id": "stool", "name": "stool", "count": 24, "group": "pupil", "at": {"from": "desk", "y": -0.7, "step": [0.6, 0]}}
		]}`))
	if err != nil {
		t.Fatal(err)
	}
	r, err := ComposeGraph(t.Context(), g, Options{Assets: testAssets})
	if err != nil || !r.OK() {
		t.Fatalf("got %v", err)
	}
	desks, stools := kindsOf(r.Scene, "desk"), kindsOf(r.Scene, "stool")
	if got := []int{lines(desks, alongX), lines(desks, alongY), lines(stools, alongX), lines(stools, alongY)}; !slices.Equal(got, []int{4, 3, 8, 3}) {
		t.Errorf("desks and stools stand in %v lines", got)
	}
	if d := stools[0].Position.Sub(desks[0].Position); math.Abs(d.X+0.3)+math.Abs(d.Y+0.7) > 0.02 {
		t.Errorf("the first stool is at %v from its desk", d)
	}
}

func TestANewPlaceAndItsThingNeedNoGo(t *testing.T) {
	dir := t.TempDir()
	const text = `
[concepts.quern]
is = "table family"
size = [80, 80, 60]
[shapes.quern]
text = "cyl 80 60 round 4 on 0 0 0 #999"
[places.grindery]
is = "room"
has = [{ name = "quern", count = 4, rows = 2, columns = 2 }]`
	if err := os.WriteFile(filepath.Join(dir, "mine.toml"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := UseKnowledge(dir); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = UseKnowledge() }()
	r, err := Compose(t.Context(), "A grindery", Options{})
	if err != nil || !r.OK() {
		t.Fatalf("got %v", err)
	}
	if querns := kindsOf(r.Scene, "quern"); len(querns) != 4 || querns[0].Source != "builtin" || lines(querns, alongX) != 2 {
		t.Errorf("got %+v", querns)
	}
}

func TestAModelComposesAnUnknownPlace(t *testing.T) {
	g := &scenegraph.Graph{Room: &scenegraph.Room{Type: "scriptorium"}}
	answer := llmtest.Text(`{"reasoning": "", "like": "public room", "width": 7, "depth": 6, "height": 3, "look": "home", "stock": [], "has": [
		{"group": "bookcase", "name": "", "count": 3, "pattern": "run", "wall": "back", "is": [], "of": ""},
		{"group": "", "name": "lectern", "count": 4, "pattern": "rows", "wall": "any", "is": [], "of": ""}]}`)
	r, err := ComposeGraph(t.Context(), g, Options{Assets: testAssets, DataDir: t.TempDir(), Model: &ModelConfig{BaseURL: llmtest.New(t, answer).URL}, Review: &ReviewConfig{GeometryOnly: true}})
	if err != nil || !r.OK() || len(kindsOf(r.Scene, "lectern")) != 4 || len(kindsOf(r.Scene, "book row")) == 0 {
		t.Fatalf("got %v", err)
	}
	no := llmtest.Text("no")
	_, err = ComposeGraph(t.Context(), g, Options{DataDir: t.TempDir(), Model: &ModelConfig{BaseURL: llmtest.New(t, no, no, no, no).URL}})
	if err == nil || !strings.Contains(err.Error(), "--offline") {
		t.Errorf("a model that fails gives %v", err)
	}
}

func BenchmarkPlace(b *testing.B) {
	for _, text := range []string{"A kitchen", "A classroom", "A supermarket", "A 24 by 18 m supermarket"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				r, err := Compose(b.Context(), text, Options{Assets: testAssets})
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(r.Scene.Objects)), "things")
			}
		})
	}
}

func TestRowsKeepAStatedGap(t *testing.T) {
	r := mustCompose(t, "Crates in 3 columns of 2, spaced 1 m apart", Options{})
	if crates := kindsOf(r.Scene, "crate"); !r.OK() || len(crates) != 6 || lines(crates, alongX)*lines(crates, alongY) != 6 || lines(crates, alongX) == 6 || lines(crates, alongY) == 6 {
		t.Errorf("%d crates in %d by %d; unmet %v", len(crates), lines(crates, alongX), lines(crates, alongY), r.Scene.Unmet)
	}
}

func TestABallRestsOnTheThinBottomOfItsBox(t *testing.T) {
	r := mustCompose(t, "A ball in an open box", Options{})
	if on := r.Scene.Object("ball").RestingOn; !slices.ContainsFunc(on, func(id string) bool { return id != scenegraph.TargetGround }) {
		t.Errorf("it rests on %q", on)
	}
}

func TestStatedRowsAreKeptOrFallShort(t *testing.T) {
	r := mustCompose(t, "An 8 by 7 m classroom with four rows of four desks", Options{})
	if desks := kindsOf(r.Scene, "desk"); !r.OK() || lines(desks, alongX) != 4 || lines(desks, alongY) != 4 {
		t.Errorf("%d desks in %d by %d; shortfalls %q", len(desks), lines(desks, alongX), lines(desks, alongY), r.Scene.Warnings.Shortfalls().Lines())
	}
	r, err := Compose(t.Context(), "A 4 by 3 m room with only two rows of nine chairs", Options{Assets: testAssets})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(r.Scene.Warnings, func(d diagnostic.Diagnostic) bool { return d.Code == diagnostic.RowsNotKept }) {
		t.Errorf("rows that are longer than their room have the warnings %q", r.Scene.Warnings.Lines())
	}
}

func TestWhatIsNamedKeepsOutOfTheDoorway(t *testing.T) {
	for seed := range uint64(3) {
		mustBeSound(t, mustCompose(t, "A 6 by 4 m garage with two bicycles", Options{Seed: seed}))
	}
}

func TestWhatIsSaidToBeOnTheWallTakesNoStand(t *testing.T) {
	r := mustCompose(t, "A living room with a couch facing a wall-mounted television", Options{})
	if mustBeSound(t, r); !kindsOf(r.Scene, "television")[0].Fixed {
		t.Error("the television is loose")
	}
}

func TestFurnishingThatNoSourceHasIsLeftOut(t *testing.T) {
	t.Parallel()
	opts := Options{Assets: &AssetConfig{Sources: []string{"builtin"}}, Seed: 3}
	r, err := Compose(t.Context(), "A kitchen", opts)
	if err != nil {
		t.Fatal(err)
	}
	if s := r.Scene; len(s.Objects) < 20 || len(kindsOf(s, "bread box")) > 0 {
		t.Errorf("it has %d things, and %d bread boxes", len(s.Objects), len(kindsOf(s, "bread box")))
	}
	if _, err := Compose(t.Context(), "A kitchen with a bread box", opts); !errors.Is(err, assets.ErrNotFound) {
		t.Errorf("for one that is asked for, got %v", err)
	}
}
