package meshfile

import (
	"image"
	"image/color"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/texture"
)

var (
	red, blue  = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	pale, dark = color.NRGBA{255, 255, 255, 255}, color.NRGBA{A: 255}
)

func stripes(colors ...color.NRGBA) *fstest.MapFile {
	img := image.NewNRGBA(image.Rect(0, 0, len(colors), 1))
	for x, c := range colors {
		img.SetNRGBA(x, 0, c)
	}
	return &fstest.MapFile{Data: texture.PNG(img).Data}
}

func pictures(mtl string) *modelio.Folder {
	return modelio.In(fstest.MapFS{
		"a.mtl": {Data: []byte(mtl)}, "red blue.png": stripes(red, blue), "blue.png": stripes(blue), "mask.png": stripes(pale, dark),
		"holes.png": stripes(color.NRGBA{}, dark), "veil.png": stripes(color.NRGBA{A: 128}),
		"normal.png": stripes(color.NRGBA{218, 128, 218, 255}), "step.png": stripes(dark, dark, pale, pale),
	})
}

func readMTL(t *testing.T, mtl string, sweetHome bool) *geom.Material {
	t.Helper()
	if !strings.Contains(mtl, "newmtl") {
		mtl = "newmtl old wood\n" + mtl
	}
	mesh, warnings, err := DecodeOBJ([]byte("mtllib a.mtl\nusemtl old wood\n"+triangles["a.obj"]), OBJOptions{Folder: pictures(mtl), SweetHome: sweetHome})
	if err != nil || warnings != nil {
		t.Fatalf("%q: %v %q", mtl, err, warnings)
	}
	part := mesh.Parts[0]
	if mapped := len(part.Material.Textures()) > 0; mapped != (part.UVs != nil) {
		t.Errorf("%q: %d UVs", mtl, len(part.UVs))
	}
	return part.Material
}

// shown returns what a map shows at u.
func shown(t *geom.Texture, u float64) color.NRGBA {
	img, _ := texture.Pixels(t, texture.Side, false)
	return img.NRGBAAt(t.Pixel(u, 0.5, img.Rect.Dx(), img.Rect.Dy()))
}

func TestMTLStatements(t *testing.T) {
	const fromBlender = "# Blender 4.2\nnewmtl old wood\n"
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
	type material = *geom.Material
	for mtl, right := range map[string]func(material) bool{
		"map_Kd red blue.png\nmap_d mask.png": func(m material) bool {
			return m.Alpha == geom.Cutout && shown(m.ColorMap, 0.2) == red && shown(m.ColorMap, 0.8).A == 0
		},
		"Kd 0 1 0\nd 0\nmap_d holes.png": func(m material) bool {
			return m.Color == [4]float64{0, 1, 0, 1} && shown(m.ColorMap, 0.2).A == 0 && shown(m.ColorMap, 0.8) == pale
		},
		"map_Kd red blue.png\nmap_d -s 2 1 1 mask.png": func(m material) bool {
			return shown(m.ColorMap, 0.1) == red && shown(m.ColorMap, 0.4).A == 0 && shown(m.ColorMap, 0.6) == blue
		},
		"map_Kd blue.png\nmap_d blue.png": func(m material) bool { return m.Alpha == geom.Opaque },
		"map_d veil.png":                  func(m material) bool { return m.Alpha == geom.Blend },
		"map_Kd -s 2 4 1 -o 0.5 0.25 -clamp on red blue.png": func(m material) bool {
			u, v := m.ColorMap.Transform.Apply(1, 1) // the bottom right
			return u == 2.5 && v == 0.75 && shown(m.ColorMap, 0.8) == blue
		},
		"Ke 8 0 0":                  func(m material) bool { return m.Glow() == [3]float64{8, 0, 0} },
		"Ke 0 0 0\nmap_Ke blue.png": func(m material) bool { return m.Glow() == [3]float64{1, 1, 1} && shown(m.EmissionMap, 0) == blue },
		"bump normal.png -bm 0.5":   func(m material) bool { return shown(m.NormalMap, 0).R == 218 && m.NormalMap.Strength == 0.5 },
		"map_Bump -bm 0 normal.png": func(m material) bool { return m.NormalMap == nil },
		"map_Bump step.png": func(m material) bool { // it rises to the right, and so faces left
			n := shown(m.NormalMap, 0.4)
			return n.R < 64 && n.G == 128 && n.B > 128
		},
		"map_Pr mask.png\nmap_Pm -imfchan b red blue.png": func(m material) bool {
			packed := m.MetallicRoughnessMap
			return m.Metallic == 1 && m.Roughness == 1 && shown(packed, 0.2) == color.NRGBA{255, 255, 0, 255} && shown(packed, 0.8) == color.NRGBA{255, 0, 255, 255}
		},
		"map_Ns mask.png": func(m material) bool {
			return m.Metallic == 0 && shown(m.MetallicRoughnessMap, 0.2).G < shown(m.MetallicRoughnessMap, 0.8).G
		},
		"Kd 0 0 0\nillum 7\nTf 1 1 1\nNi 1.5": func(m material) bool {
			return m.Transmission() == 1 && m.Factor("ior", "ior", 0) == 1.5 && m.Color[0] == 1 && m.Alpha == geom.Opaque
		},
		"illum 4\nTf 1 1 1\nNi 1":                    func(m material) bool { return !m.IsClear() }, // Maya
		"illum 4\nTf 0.25 0.25 0.25":                 func(m material) bool { return m.Alpha == geom.Blend && m.Color[3] == 0.25 },
		"illum 7":                                    func(m material) bool { return !m.IsClear() }, // Cinema 4D
		"Ni 1.5\nd 1\nTr 0\nTf 1 1 1\nillum 2":       func(m material) bool { return !m.IsClear() }, // 3ds Max
		"Pc 1\nPcr 0.25":                             func(m material) bool { return m.Factor("clearcoat", "clearcoatRoughnessFactor", 0) == 0.25 },
		fromBlender + "Ns 810\nKa 1 1 1\nillum 3":    func(m material) bool { return near(m.Roughness, 0.1) && m.Metallic == 1 },
		fromBlender + "Ka 1 1 1\nillum 2\nKe .5 0 0": func(m material) bool { return m.Metallic == 0 && m.Emission[0] == 0.5 },
		fromBlender + "Tf 1 1 1\nillum 9":            func(m material) bool { return m.Transmission() == 1 },
	} {
		if m := readMTL(t, mtl, false); !right(m) {
			t.Errorf("%q gave %+v", mtl, m)
		}
	}
}

func TestAMaterialThatTheMTLFileLacksIsWarnedOf(t *testing.T) {
	for _, c := range []struct{ mtl, used, want string }{
		{"newmtl oak", "pine", `no material "pine"`}, {"", "oak", `no material "oak"`}, {"newmtl oak", "oak", ""}, {"newmtl oak", "(null)", ""},
	} {
		obj := "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl " + c.used + "\nf 1 2 3\n"
		_, warnings, err := DecodeOBJ([]byte(obj), OBJOptions{Folder: pictures(c.mtl)})
		if got := strings.Join(warnings, "\n"); err != nil || !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%q with %q: got %q, %v; want %q", c.used, c.mtl, got, err, c.want)
		}
	}
}

func TestSweetHomeIgnoresLeftovers(t *testing.T) {
	got, want := readMTL(t, "Ke 1 1 1\nmap_Bump absent.png\nmap_d mask.png\nmap_Kd -s 9 9 blue.png", true), readMTL(t, "map_Kd blue.png", true)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOBJVertexColoursAreSRGBOnWhite(t *testing.T) {
	for _, rgb := range []string{"1 0.50196 0", "255 128 0"} {
		mesh, _, err := DecodeOBJ([]byte(strings.ReplaceAll("v 0 0 0 C\nv 1 0 0 C\nv 0 1 0 C\nf 1 2 3", "C", rgb)), OBJOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if p := mesh.Parts[0]; p.Material.Color != [4]float64{1, 1, 1, 1} || math.Abs(float64(p.Colors[2][1])-0.2159) > 1e-3 {
			t.Errorf("%s gave %v on %+v", rgb, p.Colors, p.Material)
		}
	}
}

// squarePLY returns two triangles, with more in the header, the vertices and each face.
func squarePLY(ofVertices, ofFaces, vertex, first, second string) string {
	return "ply\nformat ascii 1.0\ncomment TextureFile red blue.png\ncomment TextureFile blue.png\n" +
		"element vertex 4\nproperty float x\nproperty float y\nproperty float z\n" + ofVertices +
		"element face 2\nproperty list uchar int vertex_indices\n" + ofFaces + "end_header\n" +
		strings.ReplaceAll("0 0 0 V\n1 0 0 V\n1 1 0 V\n0 1 0 V\n", "V", vertex) + "3 0 1 2 " + first + "\n3 0 2 3 " + second + "\n"
}

const plyRGB = "property uchar red\nproperty uchar green\nproperty uchar blue\n"

var meshLabPLY = squarePLY(plyRGB, "property list uchar float texcoord\nproperty int texnumber\n", "9 9 9", "6 .2 0 .2 0 .2 1 0", "6 0 0 1 1 0 1 1")

func TestPLYFacesShowTheirOwnColours(t *testing.T) {
	for text, want := range map[string][]color.NRGBA{
		meshLabPLY: {red, blue},
		squarePLY("property float texture_u\nproperty float texture_v\n", "", "0.8 0", "", ""):   {blue, blue},
		squarePLY("", plyRGB, "", "255 0 0", "0 0 255"):                                          {red, blue},
		squarePLY(strings.ReplaceAll(plyRGB, "uchar ", "uchar diffuse_"), "", "255 0 0", "", ""): {red, red},
	} {
		mesh, warnings, err := decodePLY([]byte(text), pictures(""))
		if err != nil || warnings != nil {
			t.Fatal(err, warnings)
		}
		var got []color.NRGBA
		for _, p := range mesh.Parts {
			for _, triangle := range p.Triangles {
				if p.Colors != nil {
					c := p.Colors[triangle[0]]
					got = append(got, color.NRGBA{uint8(255 * c[0]), uint8(255 * c[1]), uint8(255 * c[2]), 255})
				} else {
					got = append(got, shown(p.Material.ColorMap, float64(p.UVs[triangle[0]][0])))
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\ngave %v, want %v", text, got, want)
		}
	}
	if mesh, warnings, err := decodePLY([]byte(meshLabPLY), nil); err != nil || len(warnings) != 2 || mesh.Parts[0].Colors == nil {
		t.Errorf("without its pictures: %+v, %q, %v", mesh, warnings, err)
	}
}
