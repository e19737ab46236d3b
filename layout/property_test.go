package layout_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"setpiece/internal/spatial/measure"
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
	for range len(g.Objects) {
		r := scenegraph.Relation{Subject: pick(), Type: scenegraph.RelationTypes()[rng.IntN(len(scenegraph.RelationTypes()))], Target: pick()}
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
