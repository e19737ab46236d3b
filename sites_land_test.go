package setpiece

import (
	"fmt"
	"maps"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/blender"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// onLand returns the sound scene of a graph in JSON, furnished.
func onLand(t testing.TB, text string, opts Options) *Result {
	t.Helper()
	g, err := scenegraph.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	opts.Assets, opts.Furnish = testAssets, true
	r, err := ComposeGraph(t.Context(), g, opts)
	if err != nil {
		t.Fatal(err)
	}
	if !r.OK() {
		t.Fatalf("faults %q, unmet %v, shortfalls %v", r.Faults, r.Scene.Unmet, r.Scene.Warnings.Shortfalls())
	}
	return r
}

func landOf(siteType string) string {
	return fmt.Sprintf(`{"objects":[],"site":{"type":%q}}`, siteType)
}

func endingIn(s *scene.Scene, word string) []scene.Object {
	return slices.DeleteFunc(slices.Clone(s.Objects), func(o scene.Object) bool { return !strings.HasSuffix(" "+o.Name, " "+word) })
}

func frontOf(o scene.Object) r2.Point { return plan.Flat(o.Rotation.Apply(r3.Vector{Y: -1})) }

// facesFeature reports whether an object is outside a feature, and has its front to it.
func facesFeature(o scene.Object, f *scene.Feature) bool {
	at := plan.Flat(o.Position)
	return !f.Outline.Holds(at) && frontOf(o).Dot(f.Outline.Nearest(at).Sub(at).Normalize()) > 0.9
}

func TestEveryOutdoorSiteIsSound(t *testing.T) {
	for i, site := range place.Sites() {
		if len(site.Spaces) > 0 || testing.Short() && i%12 > 0 {
			continue
		}
		t.Run(site.Name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(2) {
				r := onLand(t, landOf(site.Name), Options{Seed: seed})
				if err := r.Graph.Validate(); err != nil {
					t.Errorf("seed %d: its graph: %v", seed, err)
				}
				if i := slices.IndexFunc(r.Scene.Objects, func(o scene.Object) bool { return o.Source == "placeholder" }); i >= 0 {
					t.Errorf("seed %d: %s has no model", seed, r.Scene.Objects[i].Name)
				}
				if len(site.Has) > 0 && site.Has[0].Name != nil && site.Has[0].Mix == nil && len(endingIn(r.Scene, site.Has[0].Names()[0])) == 0 {
					t.Errorf("seed %d: it lacks its first thing, %s", seed, site.Has[0].Names())
				}
			}
		})
	}
}

func TestOutdoorSitesHoldWhatTellsThem(t *testing.T) {
	t.Parallel()
	for text, least := range map[string]map[string]int{
		landOf("campsite in a pine forest"): {"tent": 1, "pine": 15},
		landOf("corn field"):                {"plant": 50},
		landOf("playground"):                {"swing": 1, "slide": 1},
		landOf("market square"):             {"stall": 4, "house": 3},
		`{"objects":[],"site":{"type":"market square","style":["medieval"]}}`: {"stall": 4, "house": 3, "bale": 1},
	} {
		s := onLand(t, text, Options{Seed: 1}).Scene
		for word, n := range least {
			if got := len(endingIn(s, word)); got < n || len(s.Objects) < 30 {
				t.Errorf("%s has %d of %s among %d things, want %d", text, got, word, len(s.Objects), n)
			}
		}
	}
	if s := onLand(t, landOf("campsite in the desert"), Options{}).Scene; s.Ground != scenegraph.GroundSand || len(kindsOf(s, "pine")) > 0 {
		t.Errorf("a campsite in the desert has %d pines on %s", len(kindsOf(s, "pine")), s.Ground)
	}
}

func TestHousesFaceTheirStreetAndDifferAndCarsKeepToTheKerb(t *testing.T) {
	t.Parallel()
	s := onLand(t, `{"objects":[{"id":"house","name":"house","count":4},{"id":"car","name":"car","count":5}],
		"site":{"relief":2,"features":[{"id":"street","name":"street","turn":20}]}}`, Options{Seed: 1}).Scene
	street, designs, paints := s.Site.Feature("street"), map[string]bool{}, map[any]bool{}
	for _, house := range kindsOf(s, "house") {
		if designs[house.Asset] = true; !facesFeature(house, street) {
			t.Errorf("%s faces %v", house.ID, frontOf(house))
		}
		for _, corner := range house.Bounds().Corners() {
			if z, _ := s.Site.Terrain.At(plan.Flat(corner.Add(house.Bounds().Center()).Mul(0.5))); z != 0 {
				t.Errorf("the land under %s rises to %v", house.ID, z)
			}
		}
	}
	for _, car := range kindsOf(s, "car") {
		depth, ahead := -street.Outline.Distance(plan.Flat(car.Position)), plan.Front(20*math.Pi/180).Ortho()
		if paints[car.Mesh] = true; depth < 0.8 || depth > 1.6 || math.Abs(frontOf(car).Dot(ahead)) < 0.99 {
			t.Errorf("%s is %.2f m from the kerb, and faces %v", car.ID, depth, frontOf(car))
		}
	}
	if len(kindsOf(s, "house")) != 4 || len(kindsOf(s, "car")) != 5 || len(designs) != 4 || len(paints) != 5 {
		t.Errorf("%d designs of house and %d of car", len(designs), len(paints))
	}
}

func TestCarsOfOneColourStayAlikeAndTakeBays(t *testing.T) {
	t.Parallel()
	r := onLand(t, `{"objects":[{"id":"car","name":"car","color":"red","count":9}],"site":{"features":[{"id":"lot","name":"car park"}]}}`, Options{})
	lot := r.Scene.Site.Feature("lot")
	for _, car := range kindsOf(r.Scene, "car") {
		at, nearest := plan.Flat(car.Position), math.Inf(1)
		for _, mark := range lot.Marks {
			nearest = min(nearest, mark.Outline.Distance(at))
		}
		if math.Abs(nearest-1.29) > 0.1 || math.Abs(frontOf(car).Y) < 0.99 {
			t.Errorf("%s is %.2f m from a line, and faces %v", car.ID, nearest, frontOf(car))
		}
	}
	if car := r.Graph.Object("car"); car.Count != 9 || car.Color != "red" {
		t.Errorf("the cars became %+v", car)
	}
}

func TestBenchesFaceThePathAndDucksFloat(t *testing.T) {
	t.Parallel()
	s := onLand(t, `{"objects":[{"id":"bench","name":"bench","count":3},{"id":"duck","name":"duck","count":3}],
		"relations":[{"subject":"bench","type":"along","target":"path"}],
		"site":{"type":"park","features":[{"id":"pond","name":"pond"},{"id":"path","name":"path"}]}}`, Options{Seed: 1}).Scene
	pond := s.Site.Feature("pond")
	for _, bench := range kindsOf(s, "bench") {
		if !facesFeature(bench, s.Site.Feature("path")) {
			t.Errorf("%s faces %v", bench.ID, frontOf(bench))
		}
	}
	for _, duck := range kindsOf(s, "duck") {
		if box := duck.Bounds(); !pond.Outline.Holds(plan.Flat(duck.Position)) || box.Min.Z >= -pond.Sunk || box.Center().Z < -pond.Sunk {
			t.Errorf("%s is at %v", duck.ID, box)
		}
	}
	if len(kindsOf(s, "bench")) != 3 || len(kindsOf(s, "duck")) != 3 || len(endingIn(s, "tree")) < 5 {
		t.Errorf("%d benches, %d ducks and %d trees", len(kindsOf(s, "bench")), len(kindsOf(s, "duck")), len(endingIn(s, "tree")))
	}
}

const paddock = `{"objects":[{"id":"cow","name":"cow","count":5},{"id":"barn","name":"barn"}],
	"relations":[{"subject":"barn","type":"near","target":"paddock"}],"site":{"features":[{"id":"paddock","name":"paddock"}]}}`

func TestCowsAreInsideAClosedFence(t *testing.T) {
	t.Parallel()
	s := onLand(t, paddock, Options{Seed: 2}).Scene
	field := s.Site.Feature("paddock").Outline
	for _, cow := range kindsOf(s, "cow") {
		if !field.Holds(plan.Flat(cow.Position)) {
			t.Errorf("%s is at %v", cow.ID, cow.Position)
		}
	}
	for a, b := range field.Edges() {
		for gone := 0.0; gone < b.Sub(a).Norm(); gone += 0.2 {
			at := a.Add(b.Sub(a).Normalize().Mul(gone))
			if !slices.ContainsFunc(s.Objects, func(o scene.Object) bool {
				return concept.For(o.Name).Has(concept.Enclosing) && plan.Of(o.Bounds()).Grow(0.2).Holds(at)
			}) {
				t.Fatalf("the fence is open at %v", at)
			}
		}
	}
}

func TestABoatTooWideForItsStreamStaysOnIt(t *testing.T) {
	t.Parallel()
	s := onLand(t, `{"objects":[{"id":"boat","name":"boat"}],"site":{"features":[{"id":"stream","name":"stream","width":1.2}]}}`, Options{}).Scene
	if at := plan.Flat(kindsOf(s, "boat")[0].Position); at.Norm() > 5 || !s.Site.Feature("stream").Outline.Holds(at) {
		t.Errorf("it is at %v", at)
	}
}

func TestABridgeReachesBothBanks(t *testing.T) {
	t.Parallel()
	s := onLand(t, `{"objects":[{"id":"bridge","name":"bridge"}],"relations":[{"subject":"bridge","type":"across","target":"river"}],
		"site":{"features":[{"id":"river","name":"river","width":12,"bend":0}]}}`, Options{}).Scene
	if box := kindsOf(s, "bridge")[0].Bounds(); box.Min.Y > -6 || box.Max.Y < 6 || box.Min.Z < -0.2 {
		t.Errorf("it is at %v", box)
	}
}

func TestAFeatureThatAPlaceLacksIsGivenRoom(t *testing.T) {
	t.Parallel()
	for _, text := range []string{landOf("farm with a pond"), landOf("campsite by a river"), landOf("village by the sea"), `{"objects":[],"site":{"type":"playground","features":[{"id":"p","name":"pond"}]}}`} {
		s := onLand(t, text, Options{Seed: 1}).Scene
		i := slices.IndexFunc(s.Site.Features, func(f scene.Feature) bool { return f.Ground == scenegraph.GroundWater })
		if i < 0 {
			t.Fatalf("%s has no water", text)
		}
		if i != len(s.Site.Features)-1 {
			t.Errorf("%s: its water lies under %s", text, s.Site.Features[i+1].ID)
		}
		for _, o := range s.Objects {
			if water := s.Site.Features[i]; water.Outline.Holds(plan.Flat(o.Position)) && !concept.For(o.Name).Has(concept.Plant) && !place.Among(concept.For(o.Name), place.FeatureOf(water.Name).Holds) {
				t.Errorf("%s: %s is in the water", text, o.ID)
			}
		}
	}
}

func TestASiteKeepsItsMainThingsWhenAFeatureTakesTheirPlace(t *testing.T) {
	t.Parallel()
	s := onLand(t, `{"objects":[],"site":{"type":"playground","features":[{"id":"pond","name":"pond","length":10,"width":9}]}}`, Options{}).Scene
	for _, word := range []string{"frame", "swing", "slide", "seesaw"} {
		if len(endingIn(s, word)) == 0 {
			t.Errorf("the pond cost the playground its %s", word)
		}
	}
}

func TestWhatIsAskedForOutdoorsIsLargeInThePicture(t *testing.T) {
	t.Parallel()
	for thing, siteType := range map[string]string{"deer": "forest", "cabin": "pine forest", "dog": "park", "lighthouse": "coast", "scarecrow": "corn field", "piano": "beach"} {
		r := onLand(t, fmt.Sprintf(`{"objects":[{"id":"it","name":%q}],"site":{"type":%q}}`, thing, siteType), Options{Seed: 1})
		stage := framing.New(r.Graph, r.Scene)
		shot := stage.Hero(4.0 / 3)
		mask := stage.Drawing(shot).Mask(raster.View{Camera: shot.Camera, Width: 200, Height: 150})
		pixels := mask.Counts()[slices.IndexFunc(stage.Objects, func(o scene.Object) bool { return o.ID == "it" })]
		if share := float64(pixels) / float64(len(mask.IDs)); share < 0.005 || share > 0.35 {
			t.Errorf("a %s in a %s takes %.3f of the picture", thing, siteType, share)
		}
		if top := slices.IndexFunc(mask.IDs, func(id int32) bool { return id != raster.None && stage.Objects[id].ID == "it" }); thing == "dog" && top < len(mask.IDs)/3 {
			t.Errorf("the dog is in the top third of the picture, over bare ground")
		}
		for i, frame := range append(stage.Turntable(shot, 4, 4.0/3), stage.Along(framing.X, 0.2, 4.0/3), stage.Along(framing.Y, 0.2, 4.0/3)) {
			if z, _ := r.Scene.Site.Terrain.At(plan.Flat(frame.Camera.Position)); frame.Camera.Position.Z < z+5 {
				t.Errorf("%s: frame %d is taken from %v", siteType, i, frame.Camera.Position)
			}
		}
	}
}

func TestOneSeedGivesTheSameLand(t *testing.T) {
	t.Parallel()
	files := func(seed uint64) map[string]string {
		all := contents(t, onLand(t, paddock, Options{Seed: seed, Dir: t.TempDir()}).Dir)
		maps.DeleteFunc(all, func(name, _ string) bool {
			return !slices.Contains([]string{"graph.json", "scene.json", "scene.glb"}, name)
		})
		return all
	}
	if first := files(3); len(first) != 3 || !maps.Equal(first, files(3)) || maps.Equal(first, files(4)) {
		t.Errorf("of %d files, those of one seed differ or those of two are the same", len(first))
	}
}

func TestBlenderFindsThatNothingFloatsOrSinksOnHills(t *testing.T) {
	t.Parallel()
	program, err := blender.Find(os.Getenv("SETPIECE_BLENDER"))
	if err != nil || testing.Short() {
		t.Skip("no Blender, or no time for it:", err)
	}
	r := onLand(t, `{"objects":[{"id":"cabin","name":"cabin"},{"id":"sheep","name":"sheep","count":4,"arrangement":"scattered"},
		{"id":"pine","name":"pine","count":20,"arrangement":"scattered","optional":true},{"id":"boulder","name":"boulder","count":20,"arrangement":"scattered","optional":true}],
		"site":{"width":120,"depth":120,"relief":4,"bare":true}}`, Options{Dir: t.TempDir()})
	var gaps map[string]float64
	lastJSON(t, &gaps, program, "--background", "--factory-startup", "--python-exit-code", "1", "--python", "testdata/blender_rests.py", "--", exported(t, r.Dir, FormatBlend))
	highest := 0.0
	for _, o := range r.Scene.Objects {
		if gap, ok := gaps[o.ID]; !ok || math.Abs(gap) > 0.005 {
			t.Errorf("%s is %.4f m over the ground; found %v", o.ID, gap, ok)
		}
		highest = max(highest, o.Bounds().Min.Z)
	}
	if highest < 1 {
		t.Errorf("the highest thing stands at %.2f m, so there is no hill", highest)
	}
}

// BenchmarkLand makes a wood and a village of about 500 and 5,000 things, and writes their runs. The larger should take
// at most 10 s and 1 GB, and fifteen times as long as the smaller.
func BenchmarkLand(b *testing.B) {
	for _, size := range []struct {
		siteType     string
		width, depth float64
	}{{"forest", 44, 38}, {"forest", 150, 135}, {"village", 74, 94}, {"village", 300, 380}} {
		b.Run(fmt.Sprint(size.siteType, "-", size.width), func(b *testing.B) {
			things := 0
			for b.Loop() {
				text := fmt.Sprintf(`{"objects":[],"site":{"type":%q,"width":%v,"depth":%v}}`, size.siteType, size.width, size.depth)
				things = len(onLand(b, text, Options{Seed: 1, Dir: b.TempDir()}).Scene.Objects)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(things), "things")
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}
