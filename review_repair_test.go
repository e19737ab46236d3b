package setpiece

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// A spoiler gives the subject of a relation of one of its types a wrong pose.
type spoiler struct {
	name  string
	types []scenegraph.RelationType
	pose  func(subject, target *scene.Object) geom.Pose
}

var spoilers = []spoiler{
	{"floating", scenegraph.RelationTypes(), func(o, _ *scene.Object) geom.Pose { return o.Shift(r3.Vector{Z: 0.15}) }},
	{"sunk", scenegraph.RelationTypes(), func(o, _ *scene.Object) geom.Pose { return o.Shift(r3.Vector{Z: -0.4 * o.Bounds().Size().Z}) }},
	{"on the backrest", []scenegraph.RelationType{scenegraph.On}, func(o, seat *scene.Object) geom.Pose {
		box := seat.Mesh.Bounds()
		return geom.Pose{Position: seat.World(geom.VertexOf(r3.Vector{Y: box.Max.Y - 0.02, Z: box.Max.Z + 0.0005})), Rotation: o.Rotation}
	}},
	{"on the wrong side", []scenegraph.RelationType{scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind}, func(o, target *scene.Object) geom.Pose {
		return o.Pivot(target.Position, geom.Yaw(math.Pi))
	}},
	{"turned away", []scenegraph.RelationType{scenegraph.Facing}, func(o, _ *scene.Object) geom.Pose { return o.Pivot(o.Position, geom.Yaw(math.Pi)) }},
}

// spoil returns the bench spoiled at the first relation where that makes a fault, and the copy that it spoiled.
func (s spoiler) spoil(b bench) (bench, string) {
	for _, r := range b.Graph.Relations {
		if !slices.Contains(s.types, r.Type) || b.Graph.Object(r.Target) == nil {
			continue
		}
		spoiled := b
		spoiled.Scene = b.Scene.Clone()
		first := func(ref string) *scene.Object { return spoiled.Scene.Object(b.Graph.CopyIDs(*b.Graph.Object(ref))[0]) }
		o := first(r.Subject)
		if o.Pose = s.pose(o, first(r.Target)); len(b.mender.Faults(spoiled.Draft)) > 0 {
			return spoiled, o.ID
		}
	}
	return b, ""
}

func wantUnchanged(t *testing.T, b bench) {
	t.Helper()
	if r := b.review(t, nil); r.Stop != supervisor.Passed || r.Scene.Score != 1 || moved(b.Scene, r.Scene) != nil {
		t.Errorf("%s: a good scene ended with %q, having faults %v and moving %v", b.Graph.Prompt, r.Stop, r.Rounds[0].Faults, moved(b.Scene, r.Scene))
	}
}

var tableaux = []string{
	"bird on chair; chair left table; chair facing table; mug on table",
	"bird on chair; crate right chair; chair facing crate; book on crate",
	"bird on chair; crate front table; chair behind table; chair facing table; bowl on table; ball in bowl",
	"bird on chair; table left bookcase; chair near table; chair facing table; book on bookcase",
	"bird on chair; bookcase behind table; chair right table; chair facing table; crate under table",
	"bird on chair; crate left table; book on table; mug on book; chair front table; chair facing table",
}

func TestGeometryRepairsThirtySpoiledScenesAndLeavesGoodOnes(t *testing.T) {
	for seed, s := range spoilers {
		for _, text := range tableaux {
			g := graphOf(text)
			if seed%2 == 1 { // so that it is not always the bird that floats or sinks
				slices.Reverse(g.Relations)
			}
			good := propBench(t, g, seed)
			wantUnchanged(t, good)
			b, id := s.spoil(good)
			if id == "" {
				t.Errorf("%s: being %s is not seen as a fault", text, s.name)
				continue
			}
			r := b.review(t, nil)
			if faults := b.mender.Faults(r.Draft); len(faults) > 0 || r.Scene.Score <= r.Rounds[0].Score {
				t.Errorf("%s, with %s %s: left %v, and scored %v after %v", text, id, s.name, faults, r.Scene.Score, r.Rounds[0].Score)
			}
			for _, other := range moved(b.Scene, r.Scene) {
				if other != id && !slices.Contains(good.Scene.Object(other).RestingOn, id) {
					t.Errorf("%s, with %s %s: %s moved too", text, id, s.name, other)
				}
			}
		}
	}
}

// TestGeometryRepairsSpoiledScenesOfRealModels spoils each of the shared scenes in every way that applies.
func TestGeometryRepairsSpoiledScenesOfRealModels(t *testing.T) {
	files, _ := filepath.Glob("../shared/scenes/*.json")
	if len(files) == 0 || testing.Short() {
		t.Skip("it needs ../shared/scenes, and takes a while")
	}
	resolver, err := Options{}.resolver(nil)
	if err != nil {
		t.Fatal(err)
	}
	spoiled, repaired := 0, 0
	for _, file := range files {
		g, err := scenegraph.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		good := newBench(t, resolver, assets.Options{Dir: filepath.Dir(file)}, g, 1)
		if len(good.mender.Faults(good.Draft)) > 0 {
			t.Logf("%s: not good to begin with", file)
			continue
		}
		wantUnchanged(t, good)
		for _, s := range spoilers {
			if b, id := s.spoil(good); id != "" {
				spoiled++
				if r := b.review(t, nil); len(r.Rounds[r.Best].Faults) == 0 {
					repaired++
				} else {
					t.Logf("%s, with %s %s: left %v", strings.TrimPrefix(file, "../shared/"), id, s.name, r.Rounds[r.Best].Faults)
				}
			}
		}
	}
	t.Logf("repaired %d of %d", repaired, spoiled)
	if 30*repaired < 29*spoiled || spoiled == 0 {
		t.Error("want at least 29 in 30")
	}
}
