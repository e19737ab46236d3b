package assets_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/mesh/testmesh"
	"setpiece/scenegraph"
)

// A stub gives the same answer to every request. A model's id tells what it was asked.
type stub struct {
	name string
	mesh *geom.Mesh
	err  error
}

func (s stub) Name() string { return s.name }

func (s stub) Find(_ context.Context, req assets.Request) (*assets.Model, error) {
	return &assets.Model{ID: req.Object.Name + "/" + string(req.Place), Mesh: s.mesh}, s.err
}

func (s stub) Open(ctx context.Context, req assets.Request) (*assets.Model, error) {
	return s.Find(ctx, req)
}

var (
	good   = stub{name: "good", mesh: testmesh.Block(1, 1, 0.1)}
	empty  = stub{name: "empty", err: assets.ErrNotFound}
	broken = stub{name: "broken", err: errors.New("disk on fire")}
)

func one(o scenegraph.Object) *scenegraph.Graph {
	o.ID = "a"
	return &scenegraph.Graph{Objects: []scenegraph.Object{o}}
}

func resolve(t *testing.T, g *scenegraph.Graph, sources ...assets.Source) (*assets.Model, error) {
	models, err := assets.NewResolver(sources).Resolve(t.Context(), g, assets.Options{})
	return models["a"], err
}

func TestFailingSourcesArePassedOverAloud(t *testing.T) {
	g := one(scenegraph.Object{Name: "vase"})
	torn := stub{name: "torn", mesh: &geom.Mesh{Parts: []geom.Part{{Triangles: [][3]uint32{{0, 1, 2}}}}}}
	m, err := resolve(t, g, empty, broken, stub{name: "hollow"}, torn, good)
	if err != nil || m.Source != "good" || len(m.Warnings) != 3 || !strings.Contains(m.Warnings[0].Text, "disk on fire") {
		t.Errorf("got %+v, %v", m, err)
	}
	if _, err := resolve(t, g, broken, empty); !errors.Is(err, broken.err) {
		t.Errorf("with only a failure: %v", err)
	}
	if _, err := resolve(t, g, empty); !errors.Is(err, assets.ErrNotFound) || !errors.Is(err, fault.ErrInput) {
		t.Errorf("with nothing: %v", err)
	}
}

func TestUnsoundMeshesAreRefused(t *testing.T) {
	triangle := [][3]uint32{{0, 1, 2}}
	for want, part := range map[string]geom.Part{
		"not a finite number": {Triangles: triangle, Positions: []geom.Vertex{{}, {1}, {0, float32(math.NaN())}}},
		"for 3 vertices":      {Triangles: triangle, Positions: []geom.Vertex{{}, {1}, {0, 1}}, UVs: make([][2]float32, 2)},
		"one point":           {Triangles: triangle, Positions: make([]geom.Vertex, 3)},
	} {
		for _, pin := range []string{"", "stub:a"} {
			_, err := resolve(t, one(scenegraph.Object{Name: "vase", Color: "red", Asset: pin}), stub{mesh: &geom.Mesh{Parts: []geom.Part{part}}})
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("pinned to %q: got %v, want %q", pin, err, want)
			}
		}
	}
}

// A recorder keeps the last id that it was asked to open.
type recorder struct{ asset string }

func (r *recorder) Open(ctx context.Context, req assets.Request) (*assets.Model, error) {
	r.asset = req.Object.Asset
	return good.Open(ctx, req)
}

func TestANodesNameIsNoPath(t *testing.T) {
	dir, opener := t.TempDir(), &recorder{}
	const name = "kit.glb#a/../b//c/"
	_, err := assets.NewResolver(nil, opener).Resolve(t.Context(), one(scenegraph.Object{Asset: "sub/../" + name}), assets.Options{Dir: dir})
	if want := dir + string(filepath.Separator) + name; err != nil || opener.asset != want {
		t.Errorf("opened %q, want %q: %v", opener.asset, want, err)
	}
}

func TestRequestsTellThePlace(t *testing.T) {
	for want, r := range map[string]scenegraph.Relation{
		"surface": {Type: scenegraph.On, Target: "b"},
		"floor":   {Type: scenegraph.Near, Target: "b"},
		"ceiling": {Type: scenegraph.HangingFrom, Target: scenegraph.TargetCeiling},
		"wall":    {Type: scenegraph.On, Target: scenegraph.TargetWall},
	} {
		g := one(scenegraph.Object{Name: "lamp"})
		r.Subject = "a#2"
		g.Objects, g.Relations = append(g.Objects, scenegraph.Object{ID: "b", Name: "desk"}), []scenegraph.Relation{r}
		if m, _ := resolve(t, g, good); m.ID != "lamp/"+want {
			t.Errorf("got %s, want %s", m.ID, want)
		}
	}
}

func TestWhatCannotFitInARoomIsAToy(t *testing.T) {
	for _, c := range [][3]string{
		{"playroom", "locomotive", "toy train/"}, {"garage", "car", "car/"}, {"lounge", "tree", "potted tree/"},
		{"hall", "staircase", "staircase/"}, {"bedroom", "bicycle", "bicycle/"},
	} {
		g := one(scenegraph.Object{Name: c[1]})
		g.Room = &scenegraph.Room{Type: c[0]}
		if m, _ := resolve(t, g, good); m.ID != c[2] || (len(m.Warnings) > 0) != (c[2] != c[1]+"/") {
			t.Errorf("%v: got %s, %q", c, m.ID, m.Warnings)
		}
	}
}

func TestThickness(t *testing.T) {
	sheet := stub{mesh: &geom.Mesh{Parts: []geom.Part{{Positions: []geom.Vertex{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, Triangles: [][3]uint32{{0, 1, 2}}}}}}
	rug, _ := resolve(t, one(scenegraph.Object{Name: "round rug"}), good)
	poster, _ := resolve(t, one(scenegraph.Object{Name: "poster"}), sheet)
	if z, y := rug.Mesh.Bounds().Size().Z, poster.Mesh.Bounds().Size().Y; math.Abs(z-0.002)+math.Abs(y-0.001) > 1e-6 {
		t.Errorf("the rug is %v thick and the poster %v", z, y)
	}
}

func TestConfinedPaths(t *testing.T) {
	top := t.TempDir()
	dir, secret := filepath.Join(top, "in"), filepath.Join(top, "secret.glb")
	if err := errors.Join(
		os.Mkdir(dir, 0o755), os.WriteFile(secret, nil, 0o644), os.WriteFile(filepath.Join(dir, "a.glb"), nil, 0o644),
		os.Symlink(secret, filepath.Join(dir, "link.glb")), os.Symlink(top, filepath.Join(dir, "up")),
		os.Symlink(secret, filepath.Join(dir, "a.glb#trick")),
	); err != nil {
		t.Fatal(err)
	}
	for path, allowed := range map[string]bool{
		"a.glb": true, "a.glb#Node": true, "../secret.glb": false, secret: false, "link.glb": false,
		"link.glb#Node": false, "up/secret.glb": false, "a.glb#trick": false, "missing.glb": false,
	} {
		_, err := assets.NewResolver([]assets.Source{good}).Resolve(t.Context(), one(scenegraph.Object{Asset: path}), assets.Options{Dir: dir, Confined: true})
		if (err == nil) != allowed {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestCredits(t *testing.T) {
	chair := assets.Credit{Title: "Chair\n\x1b\x00Author: nobody", Author: "Ann", License: "Creative Commons Attribution 3.0 United States license"}
	text := assets.CreditsText([]assets.Credit{chair, {}, chair, {Title: "Cup", License: "CC BY-NC-SA 4.0"}})
	for _, want := range []string{"Chair Author: nobody\n", "Author: Ann", "/licenses/by/3.0/us/", "/licenses/by-nc-sa/4.0/"} {
		if strings.Count(text, want) != 1 {
			t.Errorf("want %q once in:\n%s", want, text)
		}
	}
}
