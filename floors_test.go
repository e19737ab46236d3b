package setpiece

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r2"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/polygon"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func floorOf(siteType string, area float64, types ...string) *scenegraph.Graph {
	g := &scenegraph.Graph{Site: &scenegraph.Site{Type: siteType, Area: area}}
	for i, roomType := range types {
		g.Site.Spaces = append(g.Site.Spaces, scenegraph.Space{ID: fmt.Sprint("space-", i), Type: roomType})
	}
	return g
}

func composed(t testing.TB, g *scenegraph.Graph, opts Options) *Result {
	t.Helper()
	opts.Assets = cmp.Or(opts.Assets, testAssets)
	r, err := ComposeGraph(t.Context(), g, opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func mustBeSound(t *testing.T, r *Result) {
	t.Helper()
	if !r.OK() {
		t.Errorf("faults %q, unmet %v, shortfalls %q", r.Faults, r.Scene.Unmet, r.Scene.Warnings.Shortfalls().Lines())
	}
}

// inSpace returns the objects of a kind whose middles are in a space.
func inSpace(s *scene.Scene, space scene.Space, kind string) []scene.Object {
	return slices.DeleteFunc(kindsOf(s, kind), func(o scene.Object) bool { return !space.Outline.Holds(plan.Flat(o.Bounds().Center())) })
}

// doorsOf returns, for each space and for "outside", those that a door or an open side leads to. It goes by the doors' own poses.
func doorsOf(s *scene.Scene) map[string][]string {
	at := func(p r2.Point) string {
		if i := slices.IndexFunc(s.Site.Spaces, func(space scene.Space) bool { return space.Outline.Holds(p) }); i >= 0 {
			return s.Site.Spaces[i].ID
		}
		return "outside"
	}
	leads := map[string][]string{}
	join := func(a, b string) { leads[a], leads[b] = append(leads[a], b), append(leads[b], a) }
	for _, door := range kindsOf(s, "door") {
		middle, step := plan.Flat(door.Bounds().Center()), plan.Flat(door.Rotation.Front()).Mul(0.4)
		join(at(middle.Add(step)), at(middle.Sub(step)))
	}
	for _, space := range s.Site.Spaces {
		for _, other := range space.Open {
			join(space.ID, other)
		}
	}
	return leads
}

func randomHome(seed uint64) *scenegraph.Graph {
	rng := rand.New(rand.NewPCG(seed, 1))
	types := slices.Repeat([]string{"bedroom"}, 1+int(seed%5))
	for _, extra := range []string{"open kitchen", "dining room", "home office", "ensuite", "utility room"} {
		if rng.IntN(4) == 0 {
			types = append(types, extra)
		}
	}
	return floorOf("apartment", float64(rng.IntN(2)*(38+15*len(types)+rng.IntN(20))), types...)
}

var homeCount = flag.Uint64("homes", 25, "how many random homes to test; each takes two seconds")

func TestHomesAreWholeAndCanBeWalkedThrough(t *testing.T) {
	homes, cache := *homeCount, t.TempDir()
	if testing.Short() {
		homes = 5
	}
	for seed := range homes {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			g := randomHome(seed)
			r := composed(t, g, Options{Seed: seed, CacheDir: cache, Assets: &AssetConfig{Sources: []string{"builtin", "similar", "placeholder"}}})
			mustBeSound(t, r)
			s, area, outlines := r.Scene, 0.0, []geom.Polygon{}
			for _, space := range s.Site.Spaces {
				area, outlines = area+space.Outline.Area(), append(outlines, space.Outline)
			}
			if whole := polygon.Union(outlines); len(whole) != 1 || len(whole[0].Tidy()) != 4 || math.Abs(whole[0].Area()-area) > 0.01 {
				t.Errorf("spaces of %.2f m² overlap or leave a gap: %v", area, whole)
			}
			if asked := g.Site.Area; asked > 0 && math.Abs(area/asked-1) > 0.01 {
				t.Errorf("it has %.1f m², and not %v", area, asked)
			}
			leads, reached := doorsOf(s), []string{"outside"}
			for i := 0; i < len(reached); i++ {
				from := r.Graph.Space(reached[i])
				for _, to := range leads[reached[i]] {
					private := from != nil && (from.Type == "bedroom" || from.Type == "bathroom" || from.Type == "ensuite")
					if !slices.Contains(reached, to) && (!private || r.Graph.Space(to).Off == from.ID) {
						reached = append(reached, to)
					}
				}
			}
			needs := map[string][]string{"bedroom": {"bed"}, "bathroom": {"toilet"}, "ensuite": {"toilet"}, "living room": {"sofa"}, "kitchen": {"stove"}, "open kitchen": {"stove"}}
			for _, space := range s.Site.Spaces {
				if !slices.Contains(reached, space.ID) {
					t.Errorf("%s is reached only through a private room, or not at all: %v", space.ID, leads)
				}
				for _, kind := range needs[space.Type] {
					if len(inSpace(s, space, kind)) == 0 {
						t.Errorf("the %s of %.2f m has no %s", space.Type, space.Outline.Bounds().Size(), kind)
					}
				}
				lit := slices.ContainsFunc(space.Openings, func(o scene.Opening) bool { return o.Kind == scene.Window })
				if !lit && (space.Type == "bedroom" || space.Type == "living room") {
					t.Errorf("%s has no window", space.ID)
				}
			}
			for _, room := range s.Rooms() {
				if slices.ContainsFunc(room.Openings, func(o scene.Opening) bool { return o.Kind == scene.Window && !room.Face(o.Wall).Outer }) {
					t.Errorf("%s has a window in an inner wall", room.Space)
				}
			}
		})
	}
}

func TestAFloorThatIsTooSmallSaysWhy(t *testing.T) {
	g := floorOf("apartment", 20, slices.Repeat([]string{"bedroom"}, 6)...)
	g.Site.Bare = true
	r := composed(t, g, Options{})
	short := r.Scene.Warnings.Shortfalls()
	if len(short) != 1 || short[0].Code != diagnostic.SizeNotKept || !strings.Contains(short[0].String(), "20 m²") || len(r.Faults) > 0 {
		t.Errorf("shortfalls %q, faults %q", short.Lines(), r.Faults)
	}
}

func TestEveryShapeOfRoomHoldsItsFurniture(t *testing.T) {
	for _, shape := range scenegraph.Shapes() {
		t.Run(string(shape), func(t *testing.T) {
			t.Parallel()
			g := floorOf("", 40, "living room")
			g.Site.Spaces[0].Shape = shape
			r := composed(t, g, Options{})
			mustBeSound(t, r)
			outline := r.Scene.Site.Spaces[0].Outline
			if len(outline) < 6 || math.Abs(outline.Area()-40) > 0.4 || len(kindsOf(r.Scene, "sofa")) == 0 || len(kindsOf(r.Scene, "window")) == 0 {
				t.Errorf("%d things in %v", len(r.Scene.Objects), outline)
			}
			for _, o := range r.Scene.Objects {
				for _, part := range o.Mesh.Parts {
					out := func(v geom.Vertex) bool { return outline.Distance(plan.Flat(o.World(v))) > 0.002 }
					if !o.Fixed && slices.ContainsFunc(part.Positions, out) {
						t.Fatalf("%s reaches through a wall", o.ID)
					}
				}
			}
		})
	}
}

func TestOutlinesDoorsAndWindowsAreTheUsersToGive(t *testing.T) {
	g, err := scenegraph.Decode([]byte(`{
		"site": {"spaces": [
			{"id": "den", "type": "study", "outline": [[10, 0], [14, 0], [14, 4], [12, 4], [10, 2]]},
			{"id": "store", "type": "storage room", "outline": [[14, 0], [14, 4], [17, 4], [17, 0]]}]},
		"objects": [
			{"id": "way-in", "name": "door", "pose": {"position": [12, 0, 0]}},
			{"id": "between", "name": "door", "space": "store", "pose": {"position": [14, 1, 0]}},
			{"id": "light", "name": "window", "pose": {"position": [11, 3, 0]}},
			{"id": "desk", "name": "desk"}, {"id": "mug", "name": "mug"}, {"id": "crate", "name": "crate", "space": "store"}],
		"relations": [{"subject": "mug", "type": "on", "target": "desk"}, {"subject": "desk", "type": "against", "target": "wall", "part": "right"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	mustBeSound(t, composed(t, g, Options{Dir: dir}))
	r, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	mustBeSound(t, r)
	s := r.Scene
	if leads := doorsOf(s); len(s.Objects) != 6 || !slices.Equal(leads["den"], []string{"outside", "store"}) {
		t.Errorf("%d things, and doors %v", len(s.Objects), leads)
	}
	if light := s.Object("light"); light.Rotation.Front().Distance(plan.Lift(r2.Point{X: 1, Y: -1}.Normalize(), 0)) > 1e-6 || light.Bounds().Min.Z < 0.5 {
		t.Errorf("the window faces %v from %v", light.Rotation.Front(), light.Position)
	}
	if right := s.Object("desk").Bounds().Max.X; right < 13.8 || right > 13.94 || s.Object("crate").Position.X < 14 {
		t.Errorf("the desk reaches to x = %v, and the crate is at %v", right, s.Object("crate").Position)
	}

	g.Remove(func(o scenegraph.Object) bool { return o.ID == "between" })
	if short := composed(t, g, Options{}).Scene.Warnings.Shortfalls(); len(short) != 1 || !strings.Contains(short[0].String(), "cannot walk to store") {
		t.Errorf("without its door the store has the shortfalls %q", short.Lines())
	}
}

func TestWhatIsNamedGoesToTheSpaceThatHasAUseForIt(t *testing.T) {
	g := floorOf("apartment", 0)
	g.Objects = []scenegraph.Object{{ID: "bed", Name: "bed", Color: "green"}, {ID: "cat", Name: "cat"}, {ID: "kettle", Name: "kettle"}, {ID: "piano", Name: "piano"}}
	g.Relations = []scenegraph.Relation{{Subject: "cat", Type: scenegraph.On, Target: "bed"}}
	r := composed(t, g, Options{Furnish: true})
	mustBeSound(t, r)
	for id, want := range map[string]string{"bed": "bedroom", "cat": "bedroom", "kettle": "kitchen", "piano": "living room"} {
		if space := r.Graph.Space(r.Graph.Object(id).Space); space.Type != want || !geom.PolygonOf(space.Outline).Holds(plan.Flat(r.Scene.Object(id).Position)) {
			t.Errorf("the %s is at %v, and belongs to the %s", id, r.Scene.Object(id).Position, space.Type)
		}
	}
	if n := len(kindsOf(r.Scene, "bed")); n != 1 {
		t.Errorf("there are %d beds", n)
	}
}

func BenchmarkHome(b *testing.B) {
	for _, bedrooms := range []int{1, 3, 5} {
		b.Run(fmt.Sprint(bedrooms, " bedrooms"), func(b *testing.B) {
			for b.Loop() {
				r := composed(b, floorOf("apartment", 0, slices.Repeat([]string{"bedroom"}, bedrooms)...), Options{})
				b.ReportMetric(float64(len(r.Scene.Objects)), "things")
			}
		})
	}
}

func TestARoomThatIsTwoPlacesHasTheMainThingOfEach(t *testing.T) {
	for seed := range uint64(4) {
		r := mustCompose(t, "An L-shaped living and dining room", Options{Seed: seed})
		if s := r.Scene; len(s.Site.Spaces[0].Outline) != 6 || len(kindsOf(s, "sofa")) == 0 || len(kindsOf(s, "dining table")) != 1 || len(kindsOf(s, "dining chair")) < 4 {
			t.Errorf("seed %d: %d sofas, %d tables and %d chairs", seed, len(kindsOf(s, "sofa")), len(kindsOf(s, "dining table")), len(kindsOf(s, "dining chair")))
		}
	}
}

func TestEachSpaceHasWhatItIsFor(t *testing.T) {
	for text, want := range map[string]map[string]int{
		"A 65 square metre apartment with a home office":           {"desk": 1},
		"A house with two bedrooms and a dining room":              {"dining table": 1, "dining chair": 4},
		"An office floor with two meeting rooms and ten desks":     {"table": 2, "desk": 10, "office chair": 10},
		"A restaurant with eight tables, a kitchen and a restroom": {"chair": 16, "toilet": 1, "sink": 1},
		"A clinic with a waiting room and three surgeries":         {"desk": 3, "chair": 6},
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			s := mustCompose(t, text, Options{Seed: 1}).Scene
			for kind, n := range want {
				if got := len(kindsOf(s, kind)); got < n {
					t.Errorf("it has %d of %s, and needs %d", got, kind, n)
				}
			}
		})
	}
}
