package dataset

import (
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece"
	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/batch/prompts"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

func compose(t *testing.T, text string) *setpiece.Result {
	r, err := setpiece.Compose(t.Context(), text, setpiece.Options{Unfurnished: true, Assets: &setpiece.AssetConfig{Sources: []string{"builtin", "placeholder"}}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAThingTakesTheNearestCategory(t *testing.T) {
	wanted := Categories{"chair+stool", "Cups", "mug", "horse", "car", "person", "wibble"}
	for thing, want := range map[string]string{
		"dining chair": "chair", "bar stool": "chair", "barber chair": "chair", "teacup": "cups", "coffee mug": "mug", "woman": "person", "wibble": "wibble",
		"table": "", "toy car": "", "sea horse": "",
	} {
		if got := wanted.of(thing); got != want {
			t.Errorf("%s is %q, want %q", thing, got, want)
		}
	}
	for thing, want := range map[string]string{"dining chair": "chair", "armchair": "armchair", "boy": "person", "Wibble": "wibble"} {
		if got := Categories(nil).of(thing); got != want {
			t.Errorf("by default %s is %q, want %q", thing, got, want)
		}
	}
}

func TestAPlaceholderHasNoLabel(t *testing.T) {
	categories, standIns := Categories(nil).sort(compose(t, "A wibble on a table").Scene)
	if slices.Sort(categories); !slices.Equal(categories, []string{"", "table"}) || !slices.Equal(standIns, []string{"wibble"}) {
		t.Errorf("categories %q, stand-ins %q", categories, standIns)
	}
}

func TestSplitsKeepTheirSharesAndGrowWithoutMoving(t *testing.T) {
	const round = 10
	weights := []int{80, 10, 10}
	all, counts, tested := deal(200, round, weights), map[string]int{}, map[int]bool{}
	for i, split := range all {
		if counts[split]++; split == "test" {
			tested[i%round] = true
		}
		if !slices.Equal(deal(i+1, round, weights), all[:i+1]) {
			t.Fatalf("a set of %d scenes is dealt otherwise than a larger one", i+1)
		}
	}
	if counts["train"] != 160 || counts["val"] != 20 || len(tested) < round/2 {
		t.Errorf("counts %v, with %d prompts in test", counts, len(tested))
	}
}

func TestMasksAreSpeltAsPycocotoolsSpellsThem(t *testing.T) {
	s := raster.Silhouette{Window: image.Rect(0, 0, 60, 40), Covers: make([]raster.Cover, 60*40)}
	for i := range s.Covers {
		if x, y := i%60, i/60; x >= 30 && x < 36 && y >= 2*(x-30) && y < 40-5*(x-30) {
			s.Covers[i] = raster.Seen
		}
	}
	if got, want := maskOf(s, raster.Seen, s.Window), (region{[4]int{30, 0, 6, 40}, 135, "`U1X12I7I7I7I7Ikm0"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDiameterIsThatOfAllPairs(t *testing.T) {
	random, want := dice(1, "points"), 0.0
	var points []r3.Vector
	for range 300 {
		p := r3.Vector{X: random.NormFloat64(), Y: 3 * random.Float64(), Z: random.Float64()}
		for _, q := range points {
			want = max(want, p.Distance(q))
		}
		points = append(points, p)
	}
	if got := diameter(points); got != want {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestCamerasKeepTheirRangesAndBoxesHoldTheirMasks(t *testing.T) {
	r, s := DefaultRecipe(), compose(t, "A mug on a table, and a chair, in a room").Scene
	r.Views, r.Width, r.Height = 12, 160, 120
	categories, _ := Categories{"cup", "chair"}.sort(s)
	st := r.stage(s, categories)
	cameras, err := st.cameras(dice(1, "cameras"))
	if err != nil {
		t.Fatal(err)
	}
	nearCups := 0
	for _, c := range cameras {
		if p := c.Position; !r.CameraHeight.holds(p.Z) || !r.FOV.holds(c.Field/degree) || math.Abs(p.X) > s.Room.Width/2 || math.Abs(p.Y) > s.Room.Depth/2 {
			t.Errorf("%+v is out of range, or of the room", c)
		}
		v, err := st.label(c, func(int, *instance, raster.Silhouette) error { return nil })
		if err != nil || len(v.Instances) == 0 {
			t.Fatalf("%+v has no label; %v", c, err)
		}
		for _, in := range v.Instances {
			if in.Category == "cup" && in.Visible.Box[3] > r.Height/15 {
				nearCups++
			}
			b := in.Uncropped.Box
			if mask, outline := image.Rect(b[0], b[1], b[0]+b[2], b[1]+b[3]), projected(in.Box, v.Intrinsics); !mask.In(outline) || in.Uncropped.Area == in.Whole.Area && 3*mask.Dx() < outline.Dx() {
				t.Errorf("%s has the mask %v, and the 3D box %v", in.ID, mask, outline)
			}
		}
	}
	if nearCups < r.Views/3 {
		t.Errorf("only %d pictures are near the mug", nearCups)
	}
	r.CameraHeight = Range{20, 30}
	if _, err := st.cameras(dice(1, "cameras")); !errors.Is(err, setpiece.ErrInput) {
		t.Errorf("over the ceiling: %v", err)
	}
}

// projected returns the pixels that a box may cover.
func projected(b box3D, k matrix) (r image.Rectangle) {
	for corner := range 8 {
		p := b.Center
		for axis := range 3 {
			for row := range 3 {
				p[row] += b.Rotation[row][axis] * b.Size[axis] * (float64(corner>>axis&1) - 0.5)
			}
		}
		if p[2] <= 0 {
			return image.Rect(-1e6, -1e6, 1e6, 1e6)
		}
		x, y := int(math.Round(k[0][0]*p[0]/p[2]+k[0][2])), int(math.Round(k[1][1]*p[1]/p[2]+k[1][2]))
		r = r.Union(image.Rect(x, y, x+1, y+1))
	}
	return r
}

func TestWhatAPromptSaysIsNotVaried(t *testing.T) {
	r, made := DefaultRecipe(), compose(t, "A red mug and a bowl on a table, at night")
	r.Repaint = 1
	bowls := map[string]bool{}
	for seed := range uint64(8) {
		s := r.vary(made.Graph, made.Scene, dice(seed, "look"))
		if bowls[paint.Color(s.Object("bowl").Mesh, 0)] = true; s.Light.Time != "night" || s.Object("mug").Mesh != made.Scene.Object("mug").Mesh {
			t.Errorf("seed %d changed the mug, or made it %s", seed, s.Light.Time)
		}
	}
	if len(bowls) < 3 {
		t.Errorf("the bowl is only %v", bowls)
	}
}

func TestASmallSceneIsLaidOutAnewAndStaysSound(t *testing.T) {
	r, made := DefaultRecipe(), compose(t, "A mug to the left of a laptop on a desk, and a chair")
	reach := geom.EmptyBox()
	for seed := range uint64(6) {
		s := r.vary(made.Graph, made.Scene, dice(seed, "look"))
		if report := measure.Check(made.Graph, s); !report.OK() {
			t.Errorf("seed %d: %v, %v", seed, report.Faults, report.Unmet())
		}
		reach = reach.Add(s.Object("desk").Inverse().Apply(s.Object("mug").Position))
	}
	if reach.Extent() < 0.1 {
		t.Errorf("the mug keeps within %v of the desk", reach)
	}
}

func TestVarietiesNameWhatIsKnown(t *testing.T) {
	for _, f := range varieties().Finishes {
		if slices.ContainsFunc(f.Kinds, func(k string) bool { return concept.For(k).Name != k }) || slices.ContainsFunc(f.Colors, func(c string) bool { return !paint.Knows(c) }) {
			t.Errorf("%v has a word that is not known", f)
		}
	}
	if slices.ContainsFunc(varieties().Grounds, func(g scenegraph.Ground) bool { return !slices.Contains(scenegraph.Grounds(), g) }) {
		t.Error("a ground is not known")
	}
}

func TestTheLicenceIsTheStrictestOfTheModels(t *testing.T) {
	for licences, want := range map[string]string{
		"CC0 1.0|Public domain": "cc0-1.0", "CC0 1.0|Creative Commons Attribution 3.0 United States license": "cc-by-4.0",
		"CC BY 4.0|CC BY-NC 4.0": "cc-by-nc-4.0", "CC BY-SA 4.0": "cc-by-sa-4.0", "Creative Commons Attribution-NonCommercial-ShareAlike 4.0": "cc-by-nc-sa-4.0",
		"CC BY-SA 4.0|CC BY-NC 4.0": "other", "CC BY-ND 4.0": "other", "CC BY 4.0|": "other", "GPL": "other",
	} {
		var credits []assets.Credit
		for licence := range strings.SplitSeq(licences, "|") {
			credits = append(credits, assets.Credit{License: licence})
		}
		if got := licenceOf(credits).ID; got != want {
			t.Errorf("%s gives %s, want %s", licences, got, want)
		}
	}
}

func TestOutputsRemoveWhatIsStaleAndKeepWhatWasChanged(t *testing.T) {
	dir := t.TempDir()
	commit := func(text string, names ...string) {
		o := newOutputs(dir)
		for _, name := range names {
			o.put(name, []byte(text))
		}
		if _, err := o.commit(); err != nil {
			t.Fatal(err)
		}
	}
	commit("first", "card", "stale/label", "same")
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "card"), []byte("edited"), 0o666), os.WriteFile(filepath.Join(dir, "notes"), []byte("mine"), 0o666)); err != nil {
		t.Fatal(err)
	}
	commit("second", "card", "same")
	for name, want := range map[string]string{"card": "second", "same": "second", "kept/1/card": "edited", "notes": "mine", "stale/label": "", "kept/1/same": ""} {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestBadInputIsRefusedByName(t *testing.T) {
	for want, spoil := range map[string]func(*Set){
		"pictures": func(s *Set) { s.Pictures = 0 }, "split": func(s *Set) { s.Split = []int{0, 0, 0} }, "views": func(s *Set) { s.Recipe.Views = 0 },
		"fov": func(s *Set) { s.Recipe.FOV[1] = math.NaN() }, "teatime": func(s *Set) { s.Recipe.Times = []string{"teatime"} },
		"chiar": func(s *Set) { s.Recipe.Categories = Categories{"chiar"} }, "twice": func(s *Set) { s.Recipe.Categories = Categories{"sofa", "couch"} },
		"left alone": func(s *Set) { s.Dir = "." },
	} {
		s := &Set{Dir: t.TempDir(), Pictures: 1, Split: []int{1, 0, 0}, Recipe: DefaultRecipe()}
		spoil(s)
		if err := s.Check([]prompts.Prompt{{Text: "A mug"}}); !errors.Is(err, setpiece.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}
