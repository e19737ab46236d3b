package objaverse

import (
	"bytes"
	"compress/gzip"
	"errors"
	"image"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/mesh/texture"
	"setpiece/scenegraph"
)

func packed(text string) *fstest.MapFile {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return &fstest.MapFile{Data: buf.Bytes()}
}

// mirror serves frogs that are, in order: non-commercial, unlicensed, too dense, damaged and good.
func mirror(t *testing.T) (Config, fstest.MapFS) {
	glb, _ := gltfio.Encode([]gltfio.Node{{Instance: geom.Instance{Mesh: testmesh.Block(300, 200, 100), Scale: meshops.Even(1)}}})
	files := fstest.MapFS{
		"lvis-annotations.json.gz": packed(`{"frog": ["e", "d", "c", "b", "a"], "bat_(animal)": ["x"], "snail": ["a"]}`),
		"object-paths.json.gz": packed(`{"a": "glbs/000-000/a.glb", "b": "glbs/000-000/b.glb", "c": "glbs/000-000/c.glb",
			"d": "glbs/000-001/d.glb", "e": "glbs/000-001/e.glb", "x": "glbs/../../x.glb", "unsorted": "glbs/000-001/u.glb"}`),
		"metadata/000-000.json.gz": packed(`{"a": {"license": "by-nc"}, "b": {"license": 7}, "c": {"license": "cc0", "faceCount": 9000000}}`),
		"metadata/000-001.json.gz": packed(`{"d": {"license": "cc0"},
			"e": {"name": "Tree frog", "license": "by", "viewerUrl": "https://example.org/e", "user": {"displayName": "Ann"}}}`),
		"glbs/000-001/d.glb": {Data: glb[:99]},
	}
	for _, name := range []string{"000-000/a", "000-000/b", "000-000/c", "000-001/e"} {
		files["glbs/"+name+".glb"] = &fstest.MapFile{Data: glb}
	}
	server := httptest.NewServer(http.FileServerFS(files))
	t.Cleanup(server.Close)
	return Config{URL: server.URL}, files
}

func get(t *testing.T, cfg Config, cache, name, id string) (*assets.Model, error) {
	s, req := New(cfg, meshcache.New(cache)), assets.Request{Object: scenegraph.Object{Name: name, Asset: id}}
	if id != "" {
		return s.Open(t.Context(), req)
	}
	return s.Find(t.Context(), req)
}

func TestFindAndFindAgainOffline(t *testing.T) {
	cfg, _ := mirror(t)
	cache := t.TempDir()
	want := assets.Credit{Title: "Tree frog", Author: "Ann", License: "CC BY 4.0", URL: "https://example.org/e"}
	for _, cfg.Offline = range []bool{false, true} {
		m, err := get(t, cfg, cache, "green frogs", "")
		if err != nil || m.ID != "objaverse:e" || m.Credit != want || math.Abs(m.Mesh.Bounds().Extent()-0.09) > 1e-6 {
			t.Fatalf("got %+v, %v", m, err)
		}
	}
	if _, err := get(t, cfg, t.TempDir(), "frog", ""); err == nil || !strings.Contains(err.Error(), "not in the cache") {
		t.Errorf("offline with an empty cache: %v", err)
	}
}

func TestLicences(t *testing.T) {
	cfg, _ := mirror(t)
	for _, name := range []string{"snail", "bat", "zorb"} {
		if _, err := get(t, cfg, "", name, ""); !errors.Is(err, assets.ErrNotFound) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for id, want := range map[string]string{"a": "--non-commercial", "b": "licence", "x": "check the id", "../e": "check the id"} {
		if _, err := get(t, cfg, "", "frog", scheme+id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", id, err, want)
		}
	}
	cfg.NonCommercial = true
	if m, err := get(t, cfg, "", "snail", ""); err != nil || m.Credit.License != "CC BY-NC 4.0" || len(m.Warnings) != 1 {
		t.Errorf("when allowed: %+v, %v", m, err)
	}
}

func TestABadDownloadIsNotKept(t *testing.T) {
	cfg, files := mirror(t)
	for _, name := range []string{"lvis-annotations.json.gz", "object-paths.json.gz", "metadata/000-001.json.gz", "glbs/000-001/e.glb"} {
		cache, whole := t.TempDir(), files[name]
		for _, bad := range []*fstest.MapFile{{Data: whole.Data[:len(whole.Data)/2]}, {Data: []byte("<html>")}, packed("{"), nil} {
			if files[name] = bad; bad == nil {
				delete(files, name)
			}
			if _, err := get(t, cfg, cache, "frog", ""); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s: %v", name, err)
			}
		}
		files[name] = whole
		if _, err := get(t, cfg, cache, "frog", ""); err != nil {
			t.Errorf("%s, mended: %v", name, err)
		}
	}
}

func TestNothingIsDownloadedTwiceEvenWithNoCache(t *testing.T) {
	cfg, _ := mirror(t)
	var downloads []string
	cfg.Progress = func(message string) { downloads = append(downloads, message) }
	_, err := get(t, cfg, "", "frog", "")
	if slices.Sort(downloads); err != nil || len(downloads) != 6 || len(slices.Compact(downloads)) != 6 {
		t.Errorf("%v after %q; want two lists, two shards and two models", err, downloads)
	}
}

func TestADownloadReadsNoOtherTemporaryFile(t *testing.T) {
	cfg, files := mirror(t)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	if err := os.WriteFile(filepath.Join(temp, "private.png"), texture.PNG(image.NewGray(image.Rect(0, 0, 1, 1))).Data, 0o600); err != nil {
		t.Fatal(err)
	}
	files["glbs/000-001/e.glb"].Data = []byte(`{"asset": {"version": "2.0"}, "images": [{"uri": "private.png"}], "textures": [{"source": 0}],
"buffers": [{"byteLength": 9, "uri": "data:application/octet-stream;base64,AAAAAQAAAAEA"}], "bufferViews": [{"buffer": 0, "byteLength": 9}],
"accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}], "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}]}`)
	m, err := get(t, cfg, "", "frog", scheme+"e")
	if err != nil || m.Mesh.Parts[0].Material.ColorMap != nil || !strings.HasPrefix(strings.Join(m.Warnings.Lines(), ""), "objaverse:e: image 0 is left out") {
		t.Errorf("got %+v, %v", m, err)
	}
}
