package polyhaven

import (
	"crypto/md5"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/mesh/texture"
	"setpiece/scenegraph"
)

// serve answers as the API does, and returns its address and the count of requests.
func serve(t *testing.T) (string, *int) {
	glb, err := gltfio.Encode([]gltfio.Node{{Instance: geom.InPlace(testmesh.Table(1.3, 0.8, 0.7))}})
	if err != nil {
		t.Fatal(err)
	}
	files, requests := map[string][]byte{"table": glb, "map": texture.PNG(image.NewGray(image.Rect(0, 0, 4, 4))).Data, "sky": []byte("#?RADIANCE")}, 0
	type object = map[string]any
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		offer := func(size, format, file string, more object) object {
			d := object{"url": "http://" + r.Host + "/dl/" + file, "md5": fmt.Sprintf("%x", md5.Sum(files[file]))}
			for key, value := range more {
				d[key] = value
			}
			return object{size: object{format: d}}
		}
		answer := map[string]object{
			"/assets?t=models": {
				"wooden_table_02": object{"name": "Wooden Table 02", "authors": object{"A. Maker": "All"}},
				"escaping":        object{"name": "Odd"}, "damaged": object{"name": "Odd"},
			},
			"/assets?t=textures":     {"oak": object{"name": "Oak", "dimensions": []int{500, 500}}},
			"/assets?t=hdris":        {"meadow": object{"name": "Meadow"}},
			"/files/wooden_table_02": {"gltf": offer("1k", "gltf", "table", nil)},
			"/files/escaping":        {"gltf": offer("1k", "gltf", "table", object{"include": object{"../../out": object{"url": "http://" + r.Host + "/dl/map"}}})},
			"/files/damaged":         {"gltf": offer("1k", "gltf", "table", object{"md5": "00"})},
			"/files/oak":             {"Diffuse": offer("1k", "jpg", "map", nil), "nor_gl": offer("1k", "jpg", "map", nil)},
			"/files/meadow":          {"hdri": offer("2k", "hdr", "sky", nil), "tonemapped": object{"url": "x", "size": 1}},
		}[r.URL.RequestURI()]
		if requests++; r.UserAgent() != userAgent {
			w.WriteHeader(http.StatusForbidden)
		} else if name, isFile := strings.CutPrefix(r.URL.Path, "/dl/"); isFile {
			_, _ = w.Write(files[name])
		} else {
			_ = json.NewEncoder(w).Encode(answer)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, &requests
}

func TestAssetsArriveCreditedAndThenComeFromTheCache(t *testing.T) {
	url, requests := serve(t)
	dir, g := t.TempDir(), &scenegraph.Graph{Objects: []scenegraph.Object{{ID: "t", Name: "table", Material: "polyhaven:oak"}}}
	for _, offline := range []bool{false, true} {
		s, before := New(Config{URL: url, Dir: dir, Offline: offline}, meshcache.New("")), *requests
		found, err := assets.NewResolver([]assets.Source{s}).Resolve(t.Context(), g, assets.Options{})
		if err != nil {
			t.Fatal(err)
		}
		m := found["t"]
		if c := m.Credit; math.Abs(m.Mesh.Bounds().Size().X-1.3) > 1e-6 || c.Author != "A. Maker, Poly Haven" || c.License != "CC0 1.0" || !strings.Contains(c.Title, "texture Oak") {
			t.Errorf("got %v and %+v", m.Mesh.Bounds(), c)
		}
		if part := m.Mesh.Parts[0]; part.Material.NormalMap == nil || math.Abs(float64(part.UVs[0][0]))*0.5 != math.Abs(float64(part.Positions[0][0])) {
			t.Errorf("the texture is not laid at its size: %v at %v", part.UVs[0], part.Positions[0])
		}
		path, err := s.Panorama(t.Context(), "meadow")
		if data, _ := os.ReadFile(path); err != nil || string(data) != "#?RADIANCE" || offline == (*requests > before) {
			t.Errorf("offline %v: got %q, %v, with %d requests", offline, data, err, *requests-before)
		}
	}
}

func TestBadAnswersAreRefusedAndNotKept(t *testing.T) {
	url, _ := serve(t)
	dir := t.TempDir()
	s := New(Config{URL: url, Dir: dir + "/cache"}, meshcache.New(""))
	for id, want := range map[string]string{"escaping": "no safe name", "damaged": "damaged", "wooden_table_2": `did you mean "wooden_table_02"`} {
		if _, err := s.Open(t.Context(), assets.Request{Object: scenegraph.Object{Asset: Scheme + id}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", id, err)
		}
	}
	for _, path := range []string{"/out", "/cache/damaged/gltf.gltf"} {
		if _, err := os.Stat(dir + path); err == nil {
			t.Errorf("%s was written", path)
		}
	}
}
