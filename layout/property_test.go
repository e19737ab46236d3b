package layout_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

var stock = []string{"table", "stool", "chair", "bookcase", "bowl", "mug", "apple", "cube", "crate", "cat", "plate", "book", "broom", "lamp", "sofa", "rug"}

// randomGraph returns a valid graph that need not be possible.
func randomGraph(rng *rand.Rand) *scenegraph.Graph {
	g := new(scenegraph.Graph)
	if rng.IntN(4) == 0 {
		g.Room = &scenegraph.Room{}
	}
	for i := range 2 + rng.IntN(5) {
		name := stock[rng.IntN(len(stock))]
		g.Objects = append(g.Objects, scenegraph.Object{ID: fmt.Sprint(name, i), Name: name, Count: max(1, rng.IntN(6)-2)})
	}
	pick := func() string { return g.Objects[rng.IntN(len(g.Objects))].ID }
	types := slices.DeleteFunc(scenegraph.RelationTypes(), func(r scenegraph.RelationType) bool { return r == scenegraph.Along }) // between things it is near
	for range len(g.Objects) {
		r := scenegraph.Relation{Subject: pick(), Type: types[rng.IntN(len(types))], Target: pick()}
		if r.Type == scenegraph.Between {
			r.Second = pick()
		}
		if g.Room != nil && rng.IntN(4) == 0 {
			r.Target = []string{"wall", "ceiling", "room", "ground"}[rng.IntN(4)]
		}
		if g.Relations = append(g.Relations, r); g.Validate() != nil {
			g.Relations = g.Relations[:len(g.Relations)-1]
		}
	}
	return g
}

func seeds() uint64 {
	if testing.Short() {
		return 20
	}
	return 100
}

func TestRandomGraphsEndValidOrSayWhatIsUnmet(t *testing.T) {
	t.Parallel()
	for seed := range seeds() / 2 {
		g := randomGraph(rand.New(rand.NewPCG(seed, 0)))
		s := solve(t, g, layout.Options{Seed: seed})
		for _, f := range measure.Check(g, s).Relations {
			if listed := slices.ContainsFunc(s.Unmet, func(u scene.Unmet) bool { return u.Relation == f.Relation && u.Reason != "" }); !f.Met && !listed {
				t.Errorf("seed %d: %s fails and is not listed", seed, measure.Say(f.Relation))
			}
		}
		if t.Failed() {
			t.Fatalf("seed %d: %+v", seed, g)
		}
	}
}

// readOff returns a graph of relations that hold in s: what each thing is on, and up to two more
// for each, found by asking the measures and not the solver.
func readOff(g *scenegraph.Graph, s *scene.Scene, rng *rand.Rand) *scenegraph.Graph {
	read := &scenegraph.Graph{Objects: slices.Clone(g.Objects), Room: g.Room}
	if s.Room != nil {
		read.Room = &scenegraph.Room{Width: s.Room.Width, Depth: s.Room.Depth, Height: s.Room.Height}
	}
	add := func(r scenegraph.Relation) bool {
		read.Relations = append(read.Relations, r)
		if read.Validate() != nil || len(measure.Check(read, s).Unmet()) > 0 {
			read.Relations = read.Relations[:len(read.Relations)-1]
			return false
		}
		return true
	}
	types := []scenegraph.RelationType{"left", "right", "front", "behind", "near", "far", "facing", "under", "leaning-on", "against", "center-aligned"}
	for _, o := range s.Objects {
		for _, below := range o.RestingOn {
			_ = add(scenegraph.Relation{Subject: o.ID, Type: scenegraph.In, Target: below}) && below != "ground" || add(scenegraph.Relation{Subject: o.ID, Type: scenegraph.On, Target: below})
		}
		for tries, found := 0, 0; tries < 6 && found < 2; tries++ {
			if other := s.Objects[rng.IntN(len(s.Objects))]; other.ID != o.ID && add(scenegraph.Relation{Subject: o.ID, Type: types[rng.IntN(len(types))], Target: other.ID}) {
				found++
			}
		}
	}
	return read
}

func TestGraphsReadOffValidScenesAreSolvedAgain(t *testing.T) {
	t.Parallel()
	asked, solved := 0, 0
	for seed := range seeds() {
		rng := rand.New(rand.NewPCG(seed, 1))
		g := randomGraph(rng)
		g.Relations = slices.DeleteFunc(g.Relations, measure.Holding)
		s := solve(t, g, layout.Options{Seed: seed})
		if len(s.Warnings) > 0 {
			continue // its sizes are no longer the graph's
		}
		read := readOff(g, s, rng)
		again := solve(t, read, layout.Options{Seed: seed + 1000})
		if asked++; len(again.Unmet) == 0 {
			solved++
		} else {
			t.Logf("seed %d: %s: %s", seed, measure.Say(again.Unmet[0].Relation), again.Unmet[0].Reason)
		}
	}
	if t.Logf("%d of %d solved in full", solved, asked); !testing.Short() && solved*100 < asked*95 {
		t.Error("that is under 95%")
	}
}

// The measures are the solver's own, so this asks the boxes.
func TestEveryRelationHoldsByPlainGeometry(t *testing.T) {
	gap := func(a, b geom.Box) float64 { return plan.Of(a).Gap(plan.Of(b)) }
	off := func(a, b geom.Box) r3.Vector { return a.Center().Sub(b.Center()) }
	touches := func(a, b geom.Box) bool { return a.Grow(0.002).Meets(b) }
	holds := map[scenegraph.RelationType]func(a, b geom.Box) bool{
		"on":      func(a, b geom.Box) bool { return math.Abs(a.Min.Z-b.Max.Z) < 0.002 && gap(a, b) < 0 },
		"under":   func(a, b geom.Box) bool { return a.Min.Z < 0.002 && gap(a, b) < -0.05 },
		"left":    func(a, b geom.Box) bool { return a.Max.X < b.Min.X && gap(a, b) < 0.4 },
		"right":   func(a, b geom.Box) bool { return a.Min.X > b.Max.X && gap(a, b) < 0.4 },
		"front":   func(a, b geom.Box) bool { return a.Max.Y < b.Min.Y && gap(a, b) < 0.5 },
		"behind":  func(a, b geom.Box) bool { return a.Min.Y > b.Max.Y && gap(a, b) < 0.4 },
		"near":    func(a, b geom.Box) bool { return gap(a, b) > 0 && gap(a, b) < 0.4 },
		"around":  func(a, b geom.Box) bool { return gap(a, b) > 0 && gap(a, b) < 0.4 },
		"along":   func(a, b geom.Box) bool { return gap(a, b) > 0 && gap(a, b) < 0.4 },
		"against": func(a, b geom.Box) bool { return gap(a, b) > -0.002 && gap(a, b) < 0.02 },
		"far":     func(a, b geom.Box) bool { return gap(a, b) > 1.6 },
		"across":  func(a, b geom.Box) bool { return a.Max.Y < b.Min.Y-0.2 && math.Abs(off(a, b).X) < 0.2 },
		"diagonally-across": func(a, b geom.Box) bool {
			return a.Max.Y < b.Min.Y-0.2 && (a.Min.X > b.Max.X-0.01 || a.Max.X < b.Min.X+0.01)
		},
		"above":          func(a, b geom.Box) bool { return a.Min.Z > b.Max.Z+0.05 && gap(a, b) < 0 },
		"center-aligned": func(a, b geom.Box) bool { return min(math.Abs(off(a, b).X), math.Abs(off(a, b).Y)) < 0.07 },
		"corner": func(a, b geom.Box) bool {
			return math.Abs(off(a, b).X) > 0.3 && math.Abs(off(a, b).Y) > 0.1 && gap(a, b) < 0.3
		},
		"mounted-on": touches, "hanging-from": touches, "attached-to": touches, "leaning-on": touches,
	}
	elsewhere := []scenegraph.RelationType{"in", "between", "facing", "rotation"} // in tests of their own
	for _, kind := range scenegraph.RelationTypes() {
		if slices.Contains(elsewhere, kind) {
			continue
		} else if holds[kind] == nil {
			t.Fatalf("%s has no check", kind)
		}
		subject := map[bool]string{true: "broom", false: "crate"}[kind == scenegraph.LeaningOn]
		for seed := range uint64(4) {
			s := met(t, graph(fmt.Sprintf("table %s: %[1]s %s table", subject, kind)), layout.Options{Seed: seed})
			if a, b := box(s, subject), box(s, "table"); !holds[kind](a, b) {
				t.Errorf("seed %d: %s is %v, and the table %v", seed, kind, a, b)
			}
		}
	}
}

func TestALargeRoomIsJudgedAsFinelyAsASmallOne(t *testing.T) {
	g := graph("room door window bookcase*4 wardrobe*3 desk*3 chair*3 crate*6 book*90: book on bookcase; chair near desk")
	for seed := range uint64(3) {
		if r := measure.Check(g, met(t, g, layout.Options{Seed: seed})).Room; len(r.Problems) > 0 {
			t.Errorf("seed %d: %+v", seed, r.Problems)
		}
	}
}
