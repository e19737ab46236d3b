package setpiece

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// ajar returns how far each joint of an object is open that is not shut.
func ajar(o *scene.Object) map[string]float64 {
	shares := map[string]float64{}
	for _, j := range o.Mesh.Joints() {
		if share := math.Round(100*j.Share()) / 100; share > 0 {
			shares[j.Name] = share
		}
	}
	return shares
}

func wantAjar(t *testing.T, r *Result, id string, want map[string]float64) {
	t.Helper()
	if got := ajar(r.Scene.Object(id)); !maps.Equal(got, want) || !r.OK() {
		t.Errorf("%q: %s has %v open, want %v; %v", r.Graph.Prompt, id, got, want, summary(r))
	}
}

// linkBox returns the box of what one joint moves.
func linkBox(o *scene.Object, joint string) geom.Box {
	return geom.Instance{Mesh: o.Mesh.Link(joint), Pose: o.Pose, Scale: o.Scale}.Bounds()
}

func holds(outer, inner geom.Box) bool { return outer.Union(inner) == outer }

func edited(t *testing.T, dir, text string) *Result {
	t.Helper()
	r, err := Edit(t.Context(), text, Options{Dir: dir, Assets: testAssets})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestThingsOpenAsTheyAreDescribed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text, id string
		want     map[string]float64
	}{
		{"A wardrobe with its left door half open", "wardrobe", map[string]float64{"left door": 0.5}},
		{"An open cabinet next to a chair", "cabinet", map[string]float64{"left door": 1, "right door": 1}},
		{"A fridge with its freezer door open", "fridge", map[string]float64{"freezer door": 1}},
		{"A closed laptop on a desk", "laptop", map[string]float64{}},
		{"A laptop on a desk, its lid closed", "laptop", map[string]float64{}},
		{"A desk with a pen in its bottom drawer", "desk", map[string]float64{"bottom drawer": 1}},
		{"A filing cabinet whose second drawer is pulled out", "filing-cabinet", map[string]float64{"middle drawer": 1}},
		{"A cake in the oven", "oven", map[string]float64{"door": 1}},
		{"A ball in a closed box", "box", map[string]float64{}},
		{"A teddy bear in a chest with an open lid", "chest", map[string]float64{"lid": 1}},
		{"Three apples in the open top drawer of a nightstand", "nightstand", map[string]float64{"top drawer": 1}},
		{"A room with an open door and a table", "door", map[string]float64{"door": 1}},
		{"A kitchen with a bottle in the open fridge", "fridge", map[string]float64{"door": 1}},
	} {
		r, err := Compose(t.Context(), c.text, Options{Assets: testAssets})
		if err != nil || r.Scene.Object(c.id) == nil || len(r.Scene.Object(c.id).Mesh.Joints()) == 0 {
			t.Errorf("%q: %v, or it has no %s with joints", c.text, err, c.id)
			continue
		}
		wantAjar(t, r, c.id, c.want)
	}
}

func TestAMugGoesWithItsDrawer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	r := mustCompose(t, "A mug in the open top drawer of a dresser, and a lamp on the dresser", Options{Dir: dir})
	const drawer = "top left drawer"
	check := func(r *Result, want map[string]float64, out bool) {
		t.Helper()
		wantAjar(t, r, "dresser", want)
		dresser, mug := r.Scene.Object("dresser"), r.Scene.Object("mug").Bounds()
		if !holds(linkBox(dresser, drawer), mug) || holds(linkBox(dresser, ""), mug) == out {
			t.Errorf("the mug is at %v, and the drawer at %v", mug, linkBox(dresser, drawer))
		}
	}
	check(r, map[string]float64{drawer: 1}, true)
	shut := edited(t, dir, "close the drawer")
	check(shut, map[string]float64{}, false)
	if ids := moved(r.Scene, shut.Scene); slices.Contains(ids, "lamp") || shut.Scene.Object("dresser").Pose != r.Scene.Object("dresser").Pose {
		t.Errorf("closing it moved %v", ids)
	}
	check(edited(t, dir, "open the top left drawer of the dresser"), map[string]float64{drawer: 1}, true)
	check(edited(t, dir, "make the dresser 1.4 m wide"), map[string]float64{drawer: 1}, true)
	wantAjar(t, edited(t, dir, "add a book in the bottom right drawer of the dresser"), "dresser", map[string]float64{drawer: 1, "bottom right drawer": 1})
}

func TestEditsOpenAndCloseAFridge(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	before := mustCompose(t, "A fridge", Options{Dir: dir}).Scene.Object("fridge").Bounds()
	for _, c := range []struct {
		text string
		want map[string]float64
	}{
		{"open the fridge", map[string]float64{"door": 1}},
		{"close the fridge", map[string]float64{}},
		{"open the fridge door halfway", map[string]float64{"door": 0.5}},
		{"leave the freezer door ajar", map[string]float64{"door": 0.5, "freezer door": 0.25}},
		{"shut it", map[string]float64{}},
	} {
		wantAjar(t, edited(t, dir, c.text), "fridge", c.want)
	}
	r, err := Apply(t.Context(), operation.List{operation.Open{Things: operation.IDs("fridge"), Part: "all"}, operation.Close{Things: operation.IDs("fridge")}}, Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	if after := r.Scene.Object("fridge").Bounds(); after.Min.Distance(before.Min)+after.Max.Distance(before.Max) > 0.01 {
		t.Errorf("it was at %v, and is at %v", before, after)
	}
}

func fellShort(r *Result, words string) bool {
	return !r.OK() && slices.ContainsFunc(r.Scene.Warnings.Shortfalls(), func(d diagnostic.Diagnostic) bool {
		return d.Code == diagnostic.NotOpened && strings.Contains(d.String(), words)
	})
}

func TestWhatCannotOpenFallsShort(t *testing.T) {
	t.Parallel()
	for text, words := range map[string]string{"A fridge with its top drawer open": "no top drawer", "A room with an open window": "window cannot be opened"} {
		if r, err := Compose(t.Context(), text, Options{Assets: testAssets}); err != nil || !fellShort(r, words) {
			t.Errorf("%q: %v, %v", text, err, summary(r))
		}
	}
	g := graphOf("lamp on chest; chair near chest")
	g.Object("chest").Asset = "builtin:chest"
	dir := composed(t, g, Options{Dir: t.TempDir()}).Dir
	for text, words := range map[string]string{"open the chair": "chair cannot be opened", "open the chest": "lamp is in the way"} {
		if r, err := Edit(t.Context(), text, Options{Dir: dir, Assets: testAssets}); err != nil || !fellShort(r, words) || len(r.Faults) > 0 {
			t.Errorf("%q: %v, %v", text, err, summary(r))
		}
	}
}

func TestAStretchedDoorKeepsItsShape(t *testing.T) {
	g := &scenegraph.Graph{Objects: []scenegraph.Object{{ID: "a", Name: "wall cabinet", Asset: "builtin:wall cabinet/single", Width: 1.2, Depth: 0.372, Height: 0.7, Open: &scenegraph.Shares{"door": 1}}}}
	r := composed(t, g, Options{})
	if door := linkBox(r.Scene.Object("a"), "door").Size(); math.Abs(max(door.X, door.Y)-2*0.588) > 0.005 || !r.OK() {
		t.Errorf("its door is %v; %v", door, summary(r))
	}
}

func TestFurnishingLeavesDoorsAndDrawersRoomToOpen(t *testing.T) {
	t.Parallel()
	builtin, free, all := &AssetConfig{Sources: []string{"builtin", "placeholder"}}, 0, 0
	for _, text := range []string{"a kitchen", "a bedroom", "a home office", "a laundry room"} {
		r, err := Compose(t.Context(), text, Options{Assets: builtin})
		if err != nil {
			t.Fatal(err)
		}
		world, items, _ := measure.Load(r.Scene)
		for _, it := range items {
			for _, j := range slices.DeleteFunc(slices.Clone(it.Form.Joints()), func(j form.Joint) bool { return math.Abs(j.Axis.Z) < 0.5 && !j.Slides && j.Origin.Y > 0 }) { // Lids may bear things.
				if in := world.Travel(it, j, j.Opened(0.75)).Obstacle; in == nil {
					free++
				} else if in.Serves(it) {
					continue
				} else {
					t.Logf("%s: the %s of %s hits %s", text, j.Name, it.ID, in.ID)
				}
				all++
			}
		}
	}
	if all < 40 || free < all*9/10 {
		t.Errorf("%d of %d open", free, all)
	}
}

func TestThingsAreWithinReachOfAnArm(t *testing.T) {
	t.Parallel()
	for text, most := range map[string]float64{
		"A robot arm on a table, with five apples within 0.35 m of the arm":                0.35,
		"A robot arm and a mug on a large table. The mug is within reach of the robot arm": 0.8,
	} {
		r := mustCompose(t, text, Options{})
		arm := r.Scene.Object("robot-arm")
		base := arm.Apply(arm.Mesh.Joints()[0].Origin)
		for _, o := range r.Scene.Objects {
			if far := o.Bounds().Center().Distance(base); o.Name != "table" && o.ID != arm.ID && (far > most || !slices.Contains(o.RestingOn, "table")) {
				t.Errorf("%q: %s is %.2f m from the base, on %v", text, o.ID, far, o.RestingOn)
			}
		}
	}
}
