package export

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/mesh/texture"
	"setpiece/scene"
)

// row returns a scene of copies of a mesh, two metres apart.
func row(mesh *geom.Mesh, ids ...string) *scene.Scene {
	s := &scene.Scene{}
	for i, id := range ids {
		pose := geom.Pose{Position: r3.Vector{X: 2 * float64(i)}}
		s.Objects = append(s.Objects, scene.Object{ID: id, Name: "crate", Instance: geom.Instance{Mesh: mesh, Pose: pose, Scale: meshops.Even(1)}})
	}
	return s
}

func TestMJCFLeavesOutAPartWithoutArea(t *testing.T) {
	mesh := testmesh.Block(1, 1, 1)
	line := mesh.Parts[0]
	line.Triangles = [][3]uint32{{0, 1, 1}}
	mesh.Parts = append(mesh.Parts, line)
	files, err := MJCF(t.Context(), row(mesh, "crate"))
	if n := bytes.Count(files[MJCFFile], []byte(`<mesh name="visual`)); err != nil || n != 1 {
		t.Errorf("%d visual meshes, want 1: %v", n, err)
	}
}

func TestNamesStayText(t *testing.T) {
	const hostile = "\"/><include file=\"../a\"/>\nmtllib /b\\ @c@ %s 猫\x00"
	mesh := testmesh.Block(1, 1, 1)
	mesh.Parts[0].Name, mesh.Parts[0].Material = hostile, &geom.Material{Name: hostile}
	s := row(mesh, hostile, "world", "猫", "犬", "__2")

	mjcf, err := MJCF(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	var model struct {
		Bodies []struct {
			Name string `xml:"name,attr"`
		} `xml:"worldbody>body"`
	}
	if err := xml.Unmarshal(mjcf[MJCFFile], &model); err != nil || len(model.Bodies) != 5 ||
		model.Bodies[0].Name != strings.NewReplacer("\n", " ", "\x00", " ").Replace(hostile) || model.Bodies[1].Name != "world_2" {
		t.Errorf("MJCF has the bodies %q: %v", model.Bodies, err)
	}

	usd, err := USD(t.Context(), s)
	if want := `displayName = "\x22/><include file=\x22../a\x22/>\x0amtllib /b\x5c @c@ %s 猫\x00";`; err != nil || !bytes.Contains(usd[USDFile], []byte(want)) {
		t.Errorf("USD lacks %s: %v", want, err)
	}

	obj, err := OBJ(s)
	var named []string
	for line := range strings.Lines(string(obj[OBJFile]) + string(obj["scene.mtl"])) {
		if key, name, _ := strings.Cut(strings.TrimSpace(line), " "); key == "o" || key == "mtllib" || key == "newmtl" {
			named = append(named, name)
		}
	}
	if want := "scene.mtl ____include_file_____a____mtllib__b___c___s___ world _ __2 __2_2 material0"; err != nil || strings.Join(named, " ") != want {
		t.Errorf("OBJ names %q: %v", named, err)
	}
}

func TestOBJKeepsColoursWhereAMapReplacesThem(t *testing.T) {
	white := image.NewGray(image.Rect(0, 0, 1, 1))
	white.Pix[0] = 255
	red := [4]float64{texture.Linear(0.8), 0, 0, 1}
	mesh := testmesh.Block(1, 2, 3)
	plain := mesh.Parts[0]
	plain.Material = &geom.Material{Color: red}
	mapped := plain
	mapped.Material, mapped.UVs = &geom.Material{Color: red, ColorMap: texture.PNG(white)}, make([][2]float32, len(plain.Positions))
	files, err := OBJ(row(&geom.Mesh{Parts: []geom.Part{plain, mapped}}, "crate"))
	dir := t.TempDir()
	for name, data := range files {
		err = errors.Join(err, safefile.Write(filepath.Join(dir, name), data))
	}
	if err != nil {
		t.Fatal(err)
	}
	back, err := meshfile.Reader{}.Read(t.Context(), filepath.Join(dir, OBJFile), "")
	if err != nil || back.Mesh.Bounds() != mesh.Bounds() {
		t.Fatalf("read back %+v, %v", back, err)
	}
	if got := back.Mesh.Parts[0].Material.Color; math.Abs(got[0]-red[0]) > 1e-6 {
		t.Errorf("the plain part is %v, want %v", got, red)
	}
	img, err := texture.Decode(back.Mesh.Parts[1].Material.ColorMap.Data)
	if err != nil || color.NRGBAModel.Convert(img.At(0, 0)) != (color.NRGBA{R: 204, A: 255}) {
		t.Errorf("the map is not red: %v", err)
	}
}

func TestEveryMeshForGazeboHasNormals(t *testing.T) {
	wedge := testmesh.Block(1, 1, 1).Transformed(meshops.Even(1), geom.Pose{Rotation: geom.AxisAngle(r3.Vector{X: 1, Y: 2}.Normalize(), 0.5)})
	files, err := SDF(t.Context(), row(wedge, "crate"))
	if err != nil || files["meshes/collision0_0.obj"] == nil {
		t.Fatal("it has no hull:", err)
	}
	for name, data := range files {
		if points := bytes.Count(append([]byte("\n"), data...), []byte("\nv ")); filepath.Ext(name) == ".obj" && bytes.Count(data, []byte("\nvn ")) != points {
			t.Errorf("%s lacks normals for its %d points", name, points)
		}
	}
}
