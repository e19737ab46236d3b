package paint

import (
	"image"
	"image/color"
	"testing"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/mesh/texture"
)

// cart returns a large blue box on a small yellow one, with materials of the given names.
func cart(large, small string) *geom.Mesh {
	top, foot := testmesh.Block(1, 1, 1).Parts[0], testmesh.Block(1.2, 1.2, 0.05).Parts[0]
	top.Material = &geom.Material{Name: large, Color: [4]float64{0, 0, 1, 1}}
	foot.Material = &geom.Material{Name: small, Color: [4]float64{1, 1, 0, 1}}
	return &geom.Mesh{Parts: []geom.Part{top, foot}}
}

func isRed(p geom.Part) bool { c := p.Material.Color; return c[0] > 10*max(c[1], c[2]) }

func TestWhatTakesTheColour(t *testing.T) {
	for names, want := range map[[2]string][2]bool{{"a", "b"}: {true, false}, {"a", Body}: {false, true}, {"LCD_Screen", "b"}: {false, true}} {
		mesh := cart(names[0], names[1])
		painted, warnings := Apply(mesh, "bright red", "")
		if got := [2]bool{isRed(painted.Parts[0]), isRed(painted.Parts[1])}; got != want || warnings != nil || isRed(mesh.Parts[0]) {
			t.Errorf("%v: red parts %v, want %v; %q", names, got, want, warnings)
		}
	}
}

func TestATextureKeepsItsDetail(t *testing.T) {
	stripes := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	stripes.Set(0, 0, color.NRGBA{G: 200, A: 255})
	stripes.Set(1, 0, color.NRGBA{G: 60, A: 255})
	mesh := testmesh.Block(1, 1, 1)
	part := &mesh.Parts[0]
	part.Material = &geom.Material{Color: [4]float64{1, 1, 1, 1}, ColorMap: texture.PNG(stripes)}
	for _, v := range part.Positions {
		part.UVs = append(part.UVs, [2]float32{v[0], v[2]})
	}
	painted, _ := Apply(mesh, "red", "")
	img, err := texture.Decode(painted.Parts[0].Material.ColorMap.Data)
	if err != nil {
		t.Fatal(err)
	}
	r, g, _, _ := img.At(0, 0).RGBA()
	if dark, _, _, _ := img.At(1, 0).RGBA(); !isRed(painted.Parts[0]) || r != g || r < dark*3/2 {
		t.Errorf("stripes %v and %v on %v", img.At(0, 0), img.At(1, 0), painted.Parts[0].Material.Color)
	}
}

func TestMaterialsAndUnknownWords(t *testing.T) {
	mesh := cart("a", "b")
	if m, _ := Apply(mesh, "red", "glass"); !isRed(m.Parts[0]) || m.Parts[0].Material.Alpha != geom.Blend {
		t.Errorf("red glass: %+v", m.Parts[0].Material)
	}
	if m, warnings := Apply(mesh, "octarine", "mithril"); m != mesh || len(warnings) != 2 {
		t.Errorf("unknown words: %q", warnings)
	}
}

func TestAnOutlineDoesNotTakeTheColour(t *testing.T) {
	mesh := cart("a", "outline")
	hull := testmesh.Block(1.05, 1.05, 1.05).Parts[0]
	for i, corners := range hull.Triangles {
		hull.Triangles[i] = [3]uint32{corners[0], corners[2], corners[1]}
	}
	hull.Material = &geom.Material{Color: [4]float64{3: 1}, OneSided: true}
	mesh.Parts[1] = hull
	if painted, _ := Apply(mesh, "red", ""); !isRed(painted.Parts[0]) || isRed(painted.Parts[1]) {
		t.Errorf("the model is %v, and its outline %v", painted.Parts[0].Material.Color, painted.Parts[1].Material.Color)
	}
}

func TestExtensionsFollowTheNewFinish(t *testing.T) {
	mesh := cart("a", "b")
	old := mesh.Parts[0].Material
	old.Name = Body
	old.SetFactor("sheen", "sheenColorFactor", 0, 0, 1)
	old.SetFactor("transmission", "transmissionFactor", 1)
	in := func(color, material string) *geom.Material {
		painted, _ := Apply(mesh, color, material)
		return painted.Parts[0].Material
	}
	if m := in("red", ""); m.Transmission() != 1 || m.Factor("sheen", "sheenColorFactor", 0) < 0.99 || old.Factor("sheen", "sheenColorFactor", 1) != 0 {
		t.Errorf("in red it is %+v, and was %+v", m, old)
	}
	if wood, glass := in("", "wood"), in("", "glass"); wood.IsClear() || glass.Transmission() != 1 || glass.Alpha != geom.Opaque {
		t.Errorf("in wood it is %+v, and in glass %+v", wood, glass)
	}
}

func TestWhatIsNearlyTheColourIsStillPainted(t *testing.T) {
	beige := testmesh.Block(1, 1, 1)
	beige.Parts[0].Material = &geom.Material{Color: [4]float64{0.3, 0.25, 0.18, 1}}
	grey, _ := parse("grey")
	if painted, warnings := Apply(beige, "grey", ""); shown(beige, *grey.color) > 0 || shown(painted, *grey.color) < 0.99 || len(warnings) > 0 {
		t.Errorf("got %v, with %v", painted.Parts[0].Material.Color, warnings)
	}
}

func TestAColourThatDoesNotShowFallsShort(t *testing.T) {
	mesh := testmesh.Boxes([6]float64{-1, -1, 0, 1, 1, 2}, [6]float64{-.1, -.1, 2, .1, .1, 2.1})
	mesh.Parts[0].Material = &geom.Material{Name: "screen", Color: [4]float64{0, 0, 0, 1}}
	if _, warnings := Apply(mesh, "red", ""); !warnings.Has(diagnostic.ColorNotShown) {
		t.Errorf("got %v", warnings)
	}
}

func TestSkinIsSparedUnlessItIsLeather(t *testing.T) {
	sofa, _ := Apply(cart("skin", "cushions"), "red", "")
	person, _ := Apply(cart("coat", "skin"), "red", "")
	if !isRed(sofa.Parts[0]) || !isRed(person.Parts[0]) || isRed(person.Parts[1]) {
		t.Error("want the sofa's skin and the person's coat red, and not the person's skin")
	}
}
