package framing

import (
	"path/filepath"
	"testing"

	"setpiece/assets"
	"setpiece/internal/picture/raster"
	"setpiece/internal/sources"
	"setpiece/layout"
	"setpiece/scenegraph"
)

// TestHeroShowsEveryObjectOfRealScenes counts each copy's pixels in the id mask of a standard hero picture.
func TestHeroShowsEveryObjectOfRealScenes(t *testing.T) {
	files, _ := filepath.Glob("../../../../shared/scenes/*.json")
	if len(files) == 0 || testing.Short() {
		t.Skip("it needs ../shared/scenes, and takes a while")
	}
	resolver, err := sources.NewResolver(sources.Config{Shared: &sources.Shared{}})
	if err != nil {
		t.Fatal(err)
	}
	copies, fewest := 0, 960*720
	for _, file := range files {
		g, err := scenegraph.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		models, err := resolver.Resolve(t.Context(), g, assets.Options{Dir: filepath.Dir(file)})
		if err != nil {
			t.Fatal(err)
		}
		s, err := layout.Solve(t.Context(), g, models, layout.Options{})
		if err != nil {
			t.Fatal(err)
		}
		st := New(g, s)
		shot := st.Hero(aspect)
		for i, pixels := range st.Drawing(shot).Mask(raster.View{Camera: shot.Camera, Width: 960, Height: 720}).Counts()[:len(s.Objects)] {
			if copies, fewest = copies+1, min(fewest, pixels); pixels < 100 {
				t.Errorf("%s: %s shows %d pixels", filepath.Base(file), s.Objects[i].ID, pixels)
			}
		}
	}
	t.Logf("of %d copies, the least seen shows %d pixels", copies, fewest)
}
