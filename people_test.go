package setpiece

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/datadir"
	"setpiece/internal/figure/body"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func bodyOf(o *scene.Object) physics.Body {
	return physics.Body{Shape: physics.NewShape(o.Mesh, o.Scale), Pose: o.Pose}
}

func pointsOf(o *scene.Object) (points []r3.Vector) {
	for _, part := range o.Mesh.Parts {
		for _, v := range part.Positions {
			points = append(points, o.World(v))
		}
	}
	return points
}

func gapBetween(a, b *scene.Object) float64 {
	gap, _ := physics.Distance(bodyOf(a), bodyOf(b), 1)
	return gap
}

// checkFigures fails a scene in which a pose presses too deep, or a figure's mesh cuts another.
func checkFigures(t *testing.T, s *scene.Scene) {
	t.Helper()
	for _, o := range s.Objects {
		if o.Pressed > pose.MostPressed {
			t.Errorf("%s is %.1f cm inside something", o.ID, 100*o.Pressed)
		}
		for _, other := range s.Objects {
			if o.Action != "" && other.ID != o.ID && o.Bounds().Meets(other.Bounds()) && physics.Overlaps(bodyOf(&o), bodyOf(&other)) {
				t.Errorf("%s cuts %s", o.ID, other.ID)
			}
		}
	}
}

// installedData returns the data folder that scripts/setup fills.
func installedData() string {
	home, _ := os.UserHomeDir()
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "setpiece")
}

// withEachBody runs a test with the built-in figure and, if that is installed, with MakeHuman's.
func withEachBody(t *testing.T, test func(t *testing.T, compose func(text string) *Result)) {
	for name, data := range map[string]string{"plain": "", "MakeHuman": installedData()} {
		t.Run(name, func(t *testing.T) {
			if _, err := os.Stat(filepath.Join(data, datadir.MakeHuman, body.BaseFile)); data != "" && err != nil {
				t.Skip("scripts/setup has not fetched the mesh")
			}
			opts := Options{Assets: &AssetConfig{Sources: []string{"people", "builtin"}}, DataDir: data}
			test(t, func(text string) *Result {
				r, err := Compose(t.Context(), text, opts)
				if err != nil {
					t.Fatal(err)
				}
				if !r.OK() {
					t.Errorf("%s: faults %q, unmet %v, shortfalls %v", text, r.Faults, r.Scene.Unmet, r.Scene.Warnings.Shortfalls())
				}
				if credited := strings.Contains(r.Scene.Objects[0].Credit.Title, "MakeHuman"); credited != (data != "") {
					t.Errorf("%s: the credit is %+v", text, r.Scene.Objects[0].Credit)
				}
				checkFigures(t, r.Scene)
				return r
			})
		})
	}
}

func TestPeopleUseTheirThings(t *testing.T) {
	withEachBody(t, func(t *testing.T, compose func(string) *Result) {
		for _, c := range []struct {
			text, action string
			on           string   // bears them
			touches      []string // are within a finger's length
			grounded     bool
			tallest      float64 // metres from the floor
		}{
			{"A man sitting on a chair", "sit", "chair", nil, true, 1.45},
			{"A woman sitting on a sofa reading a book", "sit read", "sofa", []string{"book"}, true, 1.4},
			{"A child sitting on a bar stool", "sit", "bar-stool", nil, false, 1.55},
			{"A woman typing on a laptop at a desk", "sit type", "chair", []string{"laptop", "desk"}, true, 1.4},
			{"A man lying on a bed", "lie", "bed", nil, false, 1.15},
			{"A man leaning against a tree", "lean", "", []string{"tree"}, true, 1.9},
			{"A woman kneeling", "kneel", "", nil, true, 1.35},
			{"A woman riding a bicycle", "cycle", "bicycle", nil, false, 1.9},
			{"A builder carrying a box", "walk carry", "", []string{"box"}, true, 1.95},
			{"A chef cooking", "stand cook", "", []string{"spatula"}, true, 2.1},
			{"A woman in a bathtub", "sit", "bathtub", nil, false, 1.05},
			{"A man climbing a ladder", "climb", "ladder", nil, false, 2.7},
		} {
			s := compose(c.text).Scene
			who := &s.Objects[0]
			box := who.Bounds()
			if who.Action != c.action || c.on != "" && !slices.Contains(who.RestingOn, c.on) || box.Min.Z < physics.Slop != c.grounded || box.Max.Z > c.tallest {
				t.Errorf("%s: they %s on %v, from %.2f to %.2f m up", c.text, who.Action, who.RestingOn, box.Min.Z, box.Max.Z)
			}
			for _, id := range c.touches {
				if thing := s.Object(id); thing == nil || gapBetween(who, thing) > 0.05 {
					t.Errorf("%s: the %s is missing, or out of reach", c.text, id)
				}
			}
		}
		s := compose("An astronaut riding a horse").Scene
		rider, horse := s.Object("astronaut"), s.Object("horse")
		var left, right bool
		for _, p := range pointsOf(rider) {
			if low := p.Z < 0.5*horse.Bounds().Max.Z; low {
				side := rider.Pose.Inverse().Apply(p).X
				left, right = left || side > 0.15, right || side < -0.15
			}
		}
		if !left || !right || !slices.Contains(rider.RestingOn, "horse") {
			t.Errorf("the rider is on %v; a leg hangs on the left: %t; on the right: %t", rider.RestingOn, left, right)
		}
		s = compose("Two people talking").Scene
		for i, o := range s.Objects {
			if way := s.Objects[1-i].Position.Sub(o.Position); way.Norm() > 1.3 || way.Normalize().Dot(o.Rotation.Front()) < 0.9 {
				t.Errorf("%s does not face the other, who is %.1f m away", o.ID, way.Norm())
			}
		}
	})
}

func TestEveryActionCanBeDone(t *testing.T) {
	opts := Options{Assets: &AssetConfig{Sources: []string{"people", "builtin", "similar"}}}
	for i, e := range action.All() {
		if testing.Short() && i%8 > 0 {
			continue
		}
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			o := scenegraph.Object{ID: "doer", Name: []string{"man", "woman"}[i%2], Action: e.Name}
			if e.Partner {
				o.Count = 2
			}
			r, err := ComposeGraph(t.Context(), &scenegraph.Graph{Objects: []scenegraph.Object{o}}, opts)
			if err != nil {
				t.Fatal(err)
			}
			if did := r.Scene.Objects[0].Action; !r.OK() || !slices.Contains(strings.Fields(did), e.Name) {
				t.Errorf("they %q; faults %q, unmet %v, shortfalls %v", did, r.Faults, r.Scene.Unmet, r.Scene.Warnings.Shortfalls())
			}
			checkFigures(t, r.Scene)
		})
	}
}

func TestAnActionThatCannotBePosedFallsShort(t *testing.T) {
	r, err := Compose(t.Context(), "A farmer milking a cow", Options{Assets: testAssets})
	if err != nil {
		t.Fatal(err)
	}
	if short := r.Scene.Warnings.Shortfalls(); len(short) != 1 || short[0].Code != diagnostic.ActionNotShown {
		t.Errorf("got %v", short)
	}
}

func TestABusyCafeHasPeopleAtItsTables(t *testing.T) {
	if people := kindsOf(mustCompose(t, "A cafe", Options{}).Scene, "person"); len(people) > 0 {
		t.Errorf("a cafe that is not busy has %d people", len(people))
	}
	s := mustCompose(t, "A busy cafe", Options{}).Scene
	looks, seated := map[string]bool{}, 0
	for _, o := range kindsOf(s, "person") {
		atTable := slices.ContainsFunc(kindsOf(s, "table"), func(table scene.Object) bool { return table.Bounds().Grow(0.3).Meets(o.Bounds()) })
		if looks[o.Asset] = true; atTable && strings.HasPrefix(o.Action, action.Sit) {
			seated++
		}
	}
	if seated < 5 || len(looks) < seated {
		t.Errorf("%d people sit at tables, and there are %d looks", seated, len(looks))
	}
	checkFigures(t, s)
}

func TestPartnersMeetInAFurnishedRoom(t *testing.T) {
	men := kindsOf(mustCompose(t, "Two men shaking hands in an office", Options{}).Scene, "man")
	if len(men) != 2 || gapBetween(&men[0], &men[1]) > 0.1 {
		t.Errorf("their hands do not meet: %+v", men)
	}
}

func TestAFamilyHasAdultsAndChildren(t *testing.T) {
	var heights []float64
	for _, o := range mustCompose(t, "A family of four standing", Options{}).Scene.Objects {
		heights = append(heights, o.Bounds().Size().Z)
	}
	if slices.Sort(heights); len(heights) != 4 || heights[1] > 1.4 || heights[2] < 1.5 {
		t.Errorf("their heights are %.2f", heights)
	}
}

func TestTheCameraGoesToAPersonInAPlace(t *testing.T) {
	r := mustCompose(t, "A man reading in a living room", Options{})
	st := framing.New(r.Graph, r.Scene)
	shot := st.Hero(framing.UsualAspect)
	mask := st.Drawing(shot).Mask(raster.View{Camera: shot.Camera, Width: 200, Height: 150})
	man := r.Scene.Object("man")
	share := float64(mask.Counts()[slices.IndexFunc(st.Objects, func(o scene.Object) bool { return o.ID == man.ID })]) / float64(len(mask.IDs))
	if man.Action != "sit read" || share < 0.02 || shot.Camera.Position.Sub(man.Position).Dot(man.Rotation.Front()) < 0 {
		t.Errorf("he does %q, fills %.1f%% of the picture, and is seen from %v", man.Action, 100*share, shot.Camera.Position)
	}
}

func TestTheCameraHoldsAllOfSomeoneWithASmallThing(t *testing.T) {
	r := mustCompose(t, "A woman photographing a fountain", Options{})
	c, woman := framing.New(r.Graph, r.Scene).Hero(framing.UsualAspect).Camera, r.Scene.Object("woman").Bounds()
	if span := 2 * c.Position.Distance(woman.Center()) * math.Tan(c.Field/2); span < woman.Size().Z {
		t.Errorf("the picture is %.2f m high", span)
	}
}

func TestAnimalsStandSitAndLie(t *testing.T) {
	for _, animal := range []string{"cat", "dog", "horse"} {
		var models []string
		var slopes []float64 // height over length
		for _, stance := range []string{"sitting", "standing", "lying"} {
			o := mustCompose(t, "A "+animal+" "+stance, Options{}).Scene.Objects[0]
			size := o.Mesh.Bounds().Size()
			models, slopes = append(models, o.Asset), append(slopes, size.Z/max(size.X, size.Y))
		}
		if len(slices.Compact(slices.Sorted(slices.Values(models)))) != 3 || slopes[2] > min(slopes[0], slopes[1]) {
			t.Errorf("%s: the models are %q, with slopes %.2f", animal, models, slopes)
		}
	}
}

func TestClothsFollowWhatIsUnderThem(t *testing.T) {
	s := mustCompose(t, "A table with a tablecloth and a vase", Options{}).Scene
	table, cloth := s.Object("table").Bounds(), s.Object("tablecloth").Bounds()
	if math.Abs(cloth.Max.Z-table.Max.Z) > 0.01 || cloth.Min.Z > table.Max.Z-0.1 || cloth.Size().X < table.Size().X || !slices.Contains(s.Object("vase").RestingOn, "tablecloth") {
		t.Errorf("the cloth is in %v, the table in %v, and the vase on %v", cloth, table, s.Object("vase").RestingOn)
	}
	flat := mustCompose(t, "A blanket on a bed", Options{}).Scene.Object("blanket").Bounds()
	s = mustCompose(t, "A man sleeping in a bed", Options{}).Scene
	if over := s.Object("blanket"); over == nil || over.Bounds().Max.Z < flat.Max.Z+0.12 || gapBetween(over, s.Object("man")) > 0.02 {
		t.Errorf("no blanket rises over the sleeper: %+v", over)
	}
	checkFigures(t, s)
	if folded := mustCompose(t, "A folded blanket on a bed", Options{}).Scene.Object("blanket").Bounds(); folded.Extent() > 0.8 {
		t.Errorf("a folded blanket is in %v", folded)
	}
}

func TestEditsPosePeopleAndLeaveThemBe(t *testing.T) {
	opts := Options{Dir: t.TempDir(), Assets: testAssets}
	before := mustCompose(t, "A woman sitting on a chair, a sofa and a vase", opts)
	for _, step := range []struct {
		edit, action, on string
		stays            bool
	}{
		{"make the vase blue", "sit", "chair", true},
		{"make her read a book", "sit read", "chair", false},
		{"move the chair 30 cm left", "sit read", "chair", false},
		{"make the woman lie on the sofa", "lie", "sofa", false},
		{"make her stand up", "stand", scenegraph.TargetGround, false},
	} {
		r, err := Edit(t.Context(), step.edit, opts)
		if err != nil {
			t.Fatalf("%s: %v", step.edit, err)
		}
		was, is := before.Scene.Object("woman"), r.Scene.Object("woman")
		if !r.OK() || is.Action != step.action || !slices.Contains(is.RestingOn, step.on) || is.Asset != was.Asset || step.stays && is.Position.Distance(was.Position) > 1e-6 {
			t.Errorf("%s: %s does %q on %v; faults %q, unmet %v", step.edit, is.Asset, is.Action, is.RestingOn, r.Faults, r.Scene.Unmet)
		}
		checkFigures(t, r.Scene)
		before = r
	}
}

func TestPeopleRepeat(t *testing.T) {
	var files []string
	for range 2 {
		r, err := Compose(t.Context(), "Two people eating at a table", Options{Seed: 3})
		if err != nil {
			t.Fatal(err)
		}
		glb, err := r.GLB()
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, string(glb))
	}
	if files[0] != files[1] {
		t.Error("one seed gave two scenes")
	}
}

func TestARiggedCharacterIsPosed(t *testing.T) {
	dir := t.TempDir()
	writeTPose(t, filepath.Join(dir, "man.glb"))
	opts := Options{Assets: &AssetConfig{Paths: []string{dir}}}
	for text, want := range map[string]geom.Box{ // the least and the most size
		"A man":                    {Min: r3.Vector{Z: 1.6}, Max: r3.Vector{X: 0.8, Y: 0.6, Z: 1.85}},
		"A man sitting on a chair": {Min: r3.Vector{Y: 0.5}, Max: r3.Vector{X: 0.9, Y: 1, Z: 1.45}},
	} {
		r, err := Compose(t.Context(), text, opts)
		if err != nil {
			t.Fatal(err)
		}
		man := r.Scene.Object("man")
		if size := man.Mesh.Bounds().Size(); !r.OK() || man.Source != "user" || !want.Meets(geom.Box{Min: size, Max: size}) {
			t.Errorf("%s: %s has the size %v; faults %q, unmet %v", text, man.Asset, size, r.Faults, r.Scene.Unmet)
		}
		checkFigures(t, r.Scene)
	}
}

func TestPeopleGetASeatEachAndFeedFromIt(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"A man and a woman sitting on chairs at a table", "A woman feeding ducks on a bench"} {
		if r := mustCompose(t, text, Options{}); !r.OK() {
			t.Errorf("%s: %q", text, r.Scene.Warnings.Lines())
		}
	}
}

func TestWhatIsNamedServesAnActionBeforeAnotherIsGiven(t *testing.T) {
	t.Parallel()
	s := mustCompose(t, "A woman pouring tea into a cup", Options{}).Scene
	if cups := kindsOf(s, "cup"); len(cups) != 1 || cups[0].Bounds().Min.Z < 0.5 {
		t.Errorf("there are %d cups, the first at %v", len(cups), cups[0].Bounds())
	}
}
