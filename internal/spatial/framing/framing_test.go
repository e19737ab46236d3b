package framing

import (
	"math"
	"slices"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/scene"
	"setpiece/scenegraph"
)

const aspect = 4.0 / 3

// object is made of boxes, each given as its low corner and then its high one.
func object(id string, boxes ...[6]float64) scene.Object {
	mesh := &geom.Mesh{}
	for _, b := range boxes {
		mesh.Parts = append(mesh.Parts, geom.BoxPart(geom.Box{Min: r3.Vector{X: b[0], Y: b[1], Z: b[2]}, Max: r3.Vector{X: b[3], Y: b[4], Z: b[5]}}, nil))
	}
	return scene.Object{ID: id, Object: id, Instance: geom.Instance{Mesh: mesh, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}}
}

// shares returns the part of the picture that each object takes.
func shares(st *Stage, shot Shot) []float64 {
	var out []float64
	for _, n := range st.Drawing(shot).Mask(raster.View{Camera: shot.Camera, Width: 400, Height: 300}).Counts() {
		out = append(out, float64(n)/(400*300))
	}
	return out
}

func TestHeroMovesOnlyToShowSomething(t *testing.T) {
	for name, c := range map[string]struct {
		objects   []scene.Object
		low, high float64 // elevation in degrees
	}{
		"in the open": {[]scene.Object{object("a", [6]float64{0, 0, 0, 1, 1, 1}), object("b", [6]float64{2, 0, 0, 3, 1, 1})}, 21, 23},
		"under a low table": {[]scene.Object{
			object("cat", [6]float64{-.2, -.1, 0, .2, .1, .3}), object("table", [6]float64{-.8, -.8, .35, .8, .8, .4}),
		}, 0, 15},
		"in a crate": {[]scene.Object{
			object("ball", [6]float64{-.1, -.1, 0, .1, .1, .2}),
			object("crate", [6]float64{-.3, -.3, 0, .3, -.29, .35}, [6]float64{-.3, .29, 0, .3, .3, .35}, [6]float64{-.3, -.3, 0, -.29, .3, .35}, [6]float64{.29, -.3, 0, .3, .3, .35}),
		}, 30, 90},
	} {
		st := New(nil, &scene.Scene{Objects: c.objects})
		shot := st.Hero(aspect)
		_, _, forward := shot.Camera.Axes()
		if e := math.Asin(-forward.Z) / degree; e < c.low || e > c.high || forward.Y <= 0 {
			t.Errorf("%s: looks along %v, %.0f° down; want the viewer's side and %v° to %v°", name, forward, e, c.low, c.high)
		}
		if got := shares(st, shot); slices.Min(got) < 0.004 {
			t.Errorf("%s: the objects take %v of the picture", name, got)
		}
	}
}

func TestHeroSeesALongThingFromItsSide(t *testing.T) {
	_, _, forward := New(nil, &scene.Scene{Objects: []scene.Object{object("bicycle", [6]float64{-.1, -.9, 0, .1, .9, 1})}}).Hero(aspect).Camera.Axes()
	if math.Abs(forward.X) < 0.6 || forward.Y <= 0 {
		t.Errorf("the camera looks along %v", forward)
	}
}

func TestRoomIsSeenFromWhereItsFurnitureFaces(t *testing.T) {
	stove := object("stove", [6]float64{-1, -.3, 0, 1, .3, .9})
	stove.Pose = geom.Pose{Position: r3.Vector{Y: -1.7}, Rotation: geom.Yaw(math.Pi)}
	s := &scene.Scene{Room: &scene.Room{Width: 4, Depth: 4, Height: 2.5}, Objects: []scene.Object{stove}}
	if shot := New(nil, s).Hero(aspect); slices.Contains(shot.Hide, scene.FrontWall.ID()) {
		t.Errorf("the camera is at %v, behind the stove", shot.Camera.Position)
	}
}

func TestHeroCropsABackdrop(t *testing.T) {
	st := New(nil, &scene.Scene{Objects: []scene.Object{
		object("bicycle", [6]float64{-.9, -.5, 0, .9, -.3, 1}),
		object("tree", [6]float64{-.3, -.3, 0, .3, .3, 6}, [6]float64{-4, -4, 6, 4, 4, 12}),
	}})
	hero := st.Hero(aspect)
	for i, shot := range append([]Shot{hero}, st.Turntable(hero, 2, aspect)...) {
		if got := shares(st, shot); min(got[0], got[1]) < 0.04 {
			t.Errorf("shot %d: the bicycle and the trunk take %v of the picture", i, got)
		}
	}
}

func TestHeroKeepsTheCrownOverWhatIsUnderIt(t *testing.T) {
	crown := object("tree", [6]float64{-2, -2, 4, 2, 2, 8})
	tree := object("tree", [6]float64{-.2, -.2, 0, .2, .2, 4}, [6]float64{-2, -2, 4, 2, 2, 8})
	bench := object("bench", [6]float64{.3, -.2, 0, 1.8, .2, .5})
	for relation, whole := range map[scenegraph.RelationType]bool{scenegraph.Under: true, scenegraph.Near: false} {
		g := &scenegraph.Graph{Objects: []scenegraph.Object{{ID: "bench"}, {ID: "tree"}}, Relations: []scenegraph.Relation{{Subject: "bench", Type: relation, Target: "tree"}}}
		hero := New(g, &scene.Scene{Objects: []scene.Object{bench, tree}}).Hero(aspect)
		if seen := shares(New(nil, &scene.Scene{Objects: []scene.Object{crown}}), hero)[0]; seen > 0.1 != whole {
			t.Errorf("bench %s tree: the crown takes %.2f of the picture", relation, seen)
		}
	}
}

func TestRoomKeepsTheWallThatHoldsThings(t *testing.T) {
	shelf, vase := object("shelf", [6]float64{1.8, -.5, 1.2, 2, .5, 1.25}), object("vase", [6]float64{1.85, 0, 1.25, 1.95, .1, 1.5})
	shelf.Fixed, vase.RestingOn = true, []string{"shelf"}
	st := New(nil, &scene.Scene{
		Room:    &scene.Room{Width: 4, Depth: 4, Height: 2.5},
		Objects: []scene.Object{vase, shelf, object("table", [6]float64{-.5, -.5, 0, .5, .5, .7})},
	})
	if got, want := st.Along(X, 0, 1).Hide, []string{"vase", "shelf", "wall#right"}; !slices.Equal(got, want) {
		t.Errorf("from +X, %v are cut away; want %v", got, want)
	}
	if got, want := st.Hero(aspect).Hide, []string{"wall#left", "wall#front"}; !slices.Equal(got, want) {
		t.Errorf("the hero shot cuts away %v; want %v", got, want)
	}
	for name, shot := range map[string]Shot{"perspective": st.Perspective(aspect), "eye level": st.EyeLevel(aspect), "top": st.Along(Z, 0, aspect)} {
		if got := shares(st, shot)[:3]; slices.Min(got) == 0 {
			t.Errorf("%s: the objects take %v of the picture", name, got)
		}
	}
}
