package layout_test

import (
	"archive/zip"
	"io/fs"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"setpiece/assets"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/sources"
	"setpiece/internal/sources/library"
	"setpiece/layout"
	"setpiece/scenegraph"
)

func libraryModels(t testing.TB, g *scenegraph.Graph) (map[string]*assets.Model, error) {
	if files, _ := filepath.Glob(filepath.Join(library.SystemFolder, "*.sh3f")); len(files) == 0 {
		t.Skip("no furniture library")
	}
	resolver, err := sources.NewResolver(sources.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return resolver.Resolve(t.Context(), g, assets.Options{})
}

// catalogues returns the fields of each installed model, which say where its makers have a
// dropped object rest. That is the answer key, so only this test reads it.
func catalogues(t *testing.T) (entries []map[string]string) {
	files, _ := filepath.Glob(filepath.Join(library.SystemFolder, "*.sh3f"))
	for _, file := range files {
		archive, err := zip.OpenReader(file)
		if err != nil {
			t.Fatal(err)
		}
		text, _ := fs.ReadFile(archive, "PluginFurnitureCatalog.properties")
		archive.Close()
		byNumber := map[string]map[string]string{}
		for _, m := range regexp.MustCompile(`(?m)^(\w+)#(\d+)=(.*)$`).FindAllStringSubmatch(string(text), -1) {
			if byNumber[m[2]] == nil {
				byNumber[m[2]] = map[string]string{}
				entries = append(entries, byNumber[m[2]])
			}
			byNumber[m[2]][m[1]] = strings.TrimSpace(m[3])
		}
	}
	return entries
}

func TestACubeRestsWhereTheLibrarysMakersSay(t *testing.T) {
	if testing.Short() {
		t.Skip("it loads hundreds of models")
	}
	t.Parallel()
	asked, right := 0, 0
	for _, e := range catalogues(t) {
		drop, _ := strconv.ParseFloat(e["dropOnTopElevation"], 64)
		height, _ := strconv.ParseFloat(e["height"], 64)
		if drop <= 0 {
			continue
		}
		g := &scenegraph.Graph{Objects: []scenegraph.Object{{ID: "host", Name: strings.ToLower(e["name"]), Asset: "sh3d:" + e["id"]}}}
		models, err := libraryModels(t, g)
		if err != nil {
			t.Fatal(err)
		}
		g.Objects = append(g.Objects, scenegraph.Object{ID: "cube", Name: "cube", Extent: 0.04})
		g.Relations = []scenegraph.Relation{{Subject: "cube", Type: scenegraph.On, Target: "host"}}
		models["cube"] = &assets.Model{Mesh: testmesh.Block(1, 1, 1)}
		s, err := layout.Solve(t.Context(), g, models, layout.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got, want := box(s, "cube").Min.Z, drop/height*box(s, "host").Size().Z
		if asked++; math.Abs(got-want) <= 0.03 {
			right++
		} else {
			t.Logf("%s: at %.2f m, not %.2f; it is %.2f m high", e["id"], got, want, height/100)
		}
	}
	if asked == 0 {
		t.Skip("no furniture library")
	}
	if t.Logf("%d of %d within 3 cm", right, asked); right*100 < asked*85 {
		t.Error("that is under 85%")
	}
}

// BenchmarkEightObjects solves a scene of library models. Cold, it also learns each mesh.
func BenchmarkEightObjects(b *testing.B) {
	g := graph("table chair bear teapot cat broom mug lamp: bear on chair; chair near table; teapot on table; cat under table; broom leaning-on chair; mug near teapot; lamp left table")
	g.Objects[2].Name, g.Objects[7].Name = "teddy bear", "floor lamp"
	models, err := libraryModels(b, g)
	if err != nil {
		b.Fatal(err)
	}
	for _, state := range []string{"cold", "warm"} {
		b.Run(state, func(b *testing.B) {
			for b.Loop() {
				if state == "cold" { // what is learnt about a mesh is remembered by its address
					for _, m := range models {
						m.Mesh = new(*m.Mesh)
					}
				}
				if s, err := layout.Solve(b.Context(), g, models, layout.Options{}); err != nil || s.Score < 1 {
					b.Fatal(err, s.Unmet)
				}
			}
		})
	}
}
