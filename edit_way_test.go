package setpiece

import (
	"slices"
	"strings"
	"testing"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

// editedInTurn makes a scene and edits it in turn, and returns it before and after the last edit.
func editedInTurn(t *testing.T, text string, edits ...string) (before, after *Result) {
	t.Helper()
	opts := Options{Dir: t.TempDir(), Assets: testAssets, Seed: 1}
	after = mustCompose(t, text, opts)
	for _, edit := range edits {
		r, err := Edit(t.Context(), edit, opts)
		if err != nil {
			t.Fatalf("%s: %v", edit, err)
		}
		before, after = after, r
	}
	return before, after
}

func TestFurnishingMakesWayForWhatIsAdded(t *testing.T) {
	for _, c := range []struct{ scene, edit, added, main string }{
		{"A two-bedroom flat with an armchair in a bedroom", "add a piano to the living room", "piano", "sofa"},
		{"A small bedroom", "add a sofa", "sofa", "bed"},
		{"A home office", "add a single bed", "bed", "desk"},
		{"A bathroom", "add a wardrobe", "wardrobe", "toilet"},
	} {
		t.Run(c.edit, func(t *testing.T) {
			t.Parallel()
			before, after := editedInTurn(t, c.scene, c.edit)
			mustBeSound(t, after)
			added, told := after.Scene.Object(after.Changed[0]), strings.Join(after.Scene.Warnings.Lines(), " ")
			for _, door := range kindsOf(after.Scene, "door") {
				if gap := plan.Of(door.Bounds()).Beyond(plan.Flat(door.Rotation.Front()), 0.5).Gap(plan.Of(added.Bounds())); gap < 0 {
					t.Errorf("the %s stands before %s", c.added, door.ID)
				}
			}
			for _, was := range before.Scene.Objects {
				if stays(after.Scene, was) {
					continue
				}
				if !before.Graph.Object(was.ID).Optional || concept.For(was.Name).IsA(concept.Exact(c.main)) {
					t.Errorf("%s had to make way", was.ID)
				}
				if was.Parent == "" && !concept.For(was.Name).Has(concept.DrawnUp) && !strings.Contains(told, was.ID) {
					t.Errorf("nothing tells that %s made way: %s", was.ID, told)
				}
			}
		})
	}
}

// stays reports whether a scene has a thing just where it was, under any number.
func stays(s *scene.Scene, was scene.Object) bool {
	return slices.ContainsFunc(s.Objects, func(o scene.Object) bool { return o.Name == was.Name && o.Pose == was.Pose })
}

func TestWhatIsInTheWayOnATableMovesAndNothingShrinks(t *testing.T) {
	for _, c := range []struct{ scene, first, id string }{
		{"A desk with a lamp", "add a vase", "vase"},
		{"A coffee table with a bowl on it", "add a teapot", "teapot"},
		{"A cake on a table", "add a bottle", "bottle"},
	} {
		before, after := editedInTurn(t, c.scene, c.first, "centre the "+c.id)
		mustBeSound(t, after)
		own := after.Scene.Object(c.id)
		host := after.Scene.Object(own.Parent)
		if off := plan.Flat(own.Bounds().Center().Sub(host.Bounds().Center())).Norm(); off > 0.03 {
			t.Errorf("%s: the %s is %.2f m off the middle of the %s", c.scene, c.id, off, host.ID)
		}
		for _, was := range before.Scene.Objects {
			if is := after.Scene.Object(was.ID); is.Scale != was.Scale || is.Parent != was.Parent {
				t.Errorf("%s: %s has the scale %v on %q, and had %v on %q", c.scene, is.ID, is.Scale, is.Parent, was.Scale, was.Parent)
			}
		}
	}
}

func TestASizeThatDoesNotHelpIsGivenBack(t *testing.T) {
	before, after := editedInTurn(t, "An armchair and a mug", "put the armchair in the mug")
	resized := slices.ContainsFunc(after.Scene.Warnings, func(d diagnostic.Diagnostic) bool { return d.Code == diagnostic.Resized })
	if was, is := before.Scene.Object("armchair").Scale, after.Scene.Object("armchair").Scale; len(after.Scene.Unmet) != 1 || resized || is != was {
		t.Errorf("its scale went from %v to %v; unmet %v, warnings %q", was, is, after.Scene.Unmet, after.Scene.Warnings.Lines())
	}
}

func TestFurnitureThatIsPlacedAloneLeavesTheWayToADoor(t *testing.T) {
	const seed = 105 // whose armchair is parted from its sofa
	mustBeSound(t, composed(t, randomHome(seed), Options{Seed: seed, Assets: &AssetConfig{Sources: []string{"builtin", "similar", "placeholder"}}}))
}
