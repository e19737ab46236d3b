package raster

import (
	"image"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

func TestSilhouetteKnowsWhatIsHiddenCroppedAndBehindGlass(t *testing.T) {
	pane := func(left, right, y float64, m *geom.Material) geom.Instance {
		return geom.InPlace(&geom.Mesh{Parts: []geom.Part{geom.BoxPart(geom.Box{Min: r3.Vector{X: left, Y: y, Z: -1}, Max: r3.Vector{X: right, Y: y + 0.1, Z: 1}}, m)}})
	}
	glass := &geom.Material{Color: [4]float64{1, 1, 1, 0.3}, Alpha: geom.Blend}
	s := New([]geom.Instance{pane(0, 7, 2, nil), pane(0, 1, 1, nil), pane(1, 3, 1, glass), pane(20, 21, 1, nil)})
	view := View{Camera: geom.Camera{Position: r3.Vector{Y: -5}, Height: 10}, Width: 100, Height: 100} // ten pixels to a metre
	sight := s.Sight(view)
	for instance, want := range [][2]int{{800, 600}, {200, 0}, {400, 0}, {0, 0}} {
		counts := map[Cover]int{}
		for _, cover := range sight.Silhouette(instance, image.Rect(-100, -100, 200, 200)).Covers {
			counts[cover]++
		}
		if got := [2]int{counts[Seen], counts[Hidden]}; got != want {
			t.Errorf("instance %d has %v pixels seen and hidden, want %v", instance, got, want)
		}
	}
}
