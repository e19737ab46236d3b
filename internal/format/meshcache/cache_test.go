package meshcache

import (
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"

	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
)

func sample() Entry {
	mesh := testmesh.Block(1, 2, 3)
	picture := &geom.Texture{MIME: "image/png", Data: []byte{1, 2}}
	mesh.Parts[0].Material = &geom.Material{Name: "m", Roughness: 0.5, ColorMap: picture, EmissionMap: picture, OneSided: true}
	coat := &geom.Texture{MIME: "image/png", Data: []byte{3}, Sampling: geom.Sampling{SecondUVs: true, Nearest: true}, Strength: 2}
	mesh.Parts[0].Material.Extensions = map[string]geom.Extension{"unlit": {}, "clearcoat": {Maps: map[string]*geom.Texture{"clearcoatNormalTexture": coat}}}
	mesh.Parts[0].Material.SetFactor("clearcoat", "clearcoatFactor", 1)
	mesh.Parts[0].UVs2 = make([][2]float32, len(mesh.Parts[0].Positions))
	mesh.Parts[0].UVs = make([][2]float32, len(mesh.Parts[0].Positions))
	return Entry{Mesh: mesh, Warnings: []string{"w"}, Copyright: "c"}
}

// load reports whether a new process would have to build the sample.
func load(t *testing.T, dir string) (built bool) {
	e, err := New(dir).Load("key", func() (Entry, error) {
		built = true
		return sample(), nil
	})
	if err != nil || !reflect.DeepEqual(e, sample()) {
		t.Errorf("got %+v, %v", e, err)
	}
	return built
}

func TestDamageOnlyCostsTime(t *testing.T) {
	dir := t.TempDir()
	if !load(t, dir) || load(t, dir) {
		t.Fatal("the entry was not kept")
	}
	path := New(dir).path("meshes", "key")
	whole, _ := os.ReadFile(path)
	flipped := append([]byte{}, whole...)
	flipped[len(whole)-9]++
	for i, damaged := range [][]byte{nil, whole[:len(whole)/2], flipped, make([]byte, 4)} {
		if err := os.WriteFile(path, damaged, 0o644); err != nil {
			t.Fatal(err)
		}
		if !load(t, dir) || load(t, dir) {
			t.Errorf("damage %d was not mended", i)
		}
	}
	if !load(t, filepath.Join(path, "not a folder")) {
		t.Error("a cache that cannot be written had the entry")
	}
}

func TestManyUsersOfOneFolder(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for range 16 {
		group.Go(func() { load(t, dir) })
	}
	group.Wait()
	if files, _ := os.ReadDir(filepath.Join(dir, "meshes")); len(files) != 1 {
		t.Errorf("left %v", files)
	}
}
