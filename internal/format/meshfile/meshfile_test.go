package meshfile

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/mesh/texture"
)

func pack(order binary.ByteOrder, values ...any) string {
	var data []byte
	for _, v := range values {
		data, _ = binary.Append(data, order, v)
	}
	return string(data)
}

// Each of these holds a triangle that is 1 wide, 2 deep and 3 high.
var (
	corners   = []float32{0, 0, 0, 1, 0, 0, 0, 2, 3}
	cornersY  = pack(binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 3, 2})
	plyHeader = "ply\nformat %s 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
	triangles = map[string]string{
		"a.obj":      "v 0 0 0\r\nv 1 0 0\r\nv 0 3 2\r\nvt 0 0\r\nf -3/1 -2/1 -1/1\r\n",
		"text.stl":   "solid s\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 3\nendloop\nendfacet\nendsolid",
		"binary.stl": fmt.Sprintf("%-80s", "solid, but binary") + pack(binary.LittleEndian, uint32(1), [3]float32{}, corners, uint16(0)),
		"text.ply":   fmt.Sprintf(plyHeader, "ascii") + "0 0 0\n1 0 0\n0 2 3\n3 0 1 2\n",
		"big.ply":    fmt.Sprintf(plyHeader, "binary_big_endian") + pack(binary.BigEndian, corners, uint8(3), []int32{0, 1, 2}),
		"a.gltf":     gltfText(dataURI, ""),
	}
	dataURI = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString([]byte(cornersY))
)

// gltfText returns a file of one triangle. Members in more replace its own.
func gltfText(uri, more string) string {
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "buffers": [{"uri": %q, "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}] %s}`, uri, more)
}

func save(t testing.TB, path, content string) string {
	if err := safefile.Write(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFormats(t *testing.T) {
	for name, content := range triangles {
		m, err := Reader{}.Read(t.Context(), save(t, filepath.Join(t.TempDir(), name), content), "")
		if err != nil || m.Mesh.TriangleCount() != 1 || m.Mesh.Bounds().Size() != (r3.Vector{X: 1, Y: 2, Z: 3}) {
			t.Errorf("%s: %+v, %v", name, m.Mesh, err)
		}
	}
}

func TestConcaveFace(t *testing.T) {
	mesh, _, err := DecodeOBJ([]byte("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6"), OBJOptions{})
	if err != nil {
		t.Fatal(err)
	}
	area := 0.0
	for _, triangle := range mesh.Parts[0].Triangles {
		area += meshops.Area(&mesh.Parts[0], triangle).Norm() / 2
	}
	if math.Abs(area-3) > 1e-9 {
		t.Errorf("an L of three squares has area %v", area)
	}
}

func TestRefusals(t *testing.T) {
	var chain []string
	for i := range 300 {
		chain = append(chain, fmt.Sprintf(`{"children": [%d]}`, i+1))
	}
	wide := "data:image/png;base64," + base64.StdEncoding.EncodeToString(texture.PNG(image.NewGray(image.Rect(0, 0, 16385, 1))).Data)
	with := func(more string) string { return gltfText(dataURI, ", "+more) }
	for name, c := range map[string][2]string{
		"empty.glb":   {"", "not valid glTF"},
		"points.gltf": {with(`"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]}]`), "no triangles"},
		"count.gltf":  {with(`"accessors": [{"componentType": 5126, "count": 900000000, "type": "VEC3"}]`), "10 million"},
		"past.gltf":   {with(`"bufferViews": [{"buffer": 0, "byteLength": 20}]`), "runs past"},
		"null.gltf":   {with(`"buffers": [null]`), "not valid glTF"},
		"ring.gltf":   {with(`"nodes": [{"mesh": 0, "children": [0]}]`), "contains itself"},
		"deep.gltf":   {with(`"nodes": [` + strings.Join(chain, ",") + `, {"mesh": 0}]`), "256 deep"},
		"draco.gltf":  {with(`"extensionsRequired": ["KHR_draco_mesh_compression"]`), "npx @gltf-transform/cli copy"},
		"wide.gltf": {with(`"images": [{"uri": "` + wide + `"}], "textures": [{"source": 0}], "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
			"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}]`), "16,384"},
		"nan.obj":   {"v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "export"},
		"index.obj": {"v 0 0 0\nf 1 2 3", "export"},
		"point.obj": {"v 1 1 1\nf 1 1 1", "one point"},
		"count.stl": {strings.Repeat(" ", 80) + "\xff\xff\xff\x7f", "export"},
		"count.ply": {strings.Replace(triangles["big.ply"], "vertex 3", "vertex 2000000000", 1), ""},
		"a.txt":     {"", "not a kind of model"},
	} {
		_, err := Reader{}.Read(t.Context(), save(t, filepath.Join(t.TempDir(), name), c[0]), "")
		if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), c[1]) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v, want %q", name, err, c[1])
		}
	}
	huge := save(t, filepath.Join(t.TempDir(), "huge.stl"), "")
	if err := os.Truncate(huge, 513<<20); err != nil {
		t.Fatal(err)
	}
	if _, err := (Reader{}).Read(t.Context(), huge, ""); err == nil || !strings.Contains(err.Error(), "512 MiB") {
		t.Errorf("a huge file: %v", err)
	}
}

func TestAModelReadsOnlyItsOwnFolder(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "model")
	for ext, content := range map[string]string{".bin": cornersY, ".mtl": "newmtl m\nKd 1 0 0"} {
		secret := save(t, filepath.Join(top, "secret"+ext), content)
		save(t, filepath.Join(dir, "sub", "own"+ext), content)
		if err := os.Symlink(secret, filepath.Join(dir, "link"+ext)); err != nil {
			t.Fatal(err)
		}
	}
	for name, allowed := range map[string]bool{
		"sub/own": true, `sub\own`: true, "../secret": false, "sub/../../secret": false, "%2e%2e/secret": false,
		filepath.Join(top, "secret"): false, "file://" + filepath.Join(top, "secret"): false, "link": false,
	} {
		path := save(t, filepath.Join(dir, "a.gltf"), gltfText(name+".bin", ""))
		_, readErr := Reader{}.Read(t.Context(), path, "")
		_, embedErr := gltfio.Embed(modelio.Lone(path))
		m, err := Reader{}.Read(t.Context(), save(t, filepath.Join(dir, "a.obj"), "mtllib "+name+".mtl\nusemtl m\n"+triangles["a.obj"]), "")
		if err != nil || (readErr == nil) != allowed || (embedErr == nil) != allowed || (m.Mesh.Parts[0].Material != nil) != allowed {
			t.Errorf("%s: glTF gave %v and %v; OBJ gave %v and %q", name, readErr, embedErr, err, m.Warnings)
		}
	}
}

func TestAShapeMayBeSavedByAnyEditor(t *testing.T) {
	m, err := Reader{}.Read(t.Context(), save(t, filepath.Join(t.TempDir(), "a.shape"), "\ufeffbox 100 200 300 on 0 0 0\r\n"), "")
	if err != nil || m.Mesh.Bounds().Size().Distance(r3.Vector{X: 1, Y: 2, Z: 3}) > 1e-6 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestUnpacking(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("no shell for the stand-in")
	}
	dir := t.TempDir()
	// Like the real program with no ktx installed, it can only copy.
	tool := save(t, filepath.Join(dir, "tool"), "#!/bin/sh\n[ $1 = copy ] || exit 1\nsed s/KHR_draco_mesh_compression/none/ \"$2\" >\"$3\"\n")
	if err := os.Chmod(tool, 0o755); err != nil {
		t.Fatal(err)
	}
	for required, untextured := range map[string]bool{
		`"KHR_draco_mesh_compression"`: false, `"KHR_texture_basisu"`: true, `"KHR_draco_mesh_compression", "KHR_texture_basisu"`: true,
	} {
		path := save(t, filepath.Join(dir, "a.gltf"), gltfText(dataURI, `, "extensionsRequired": [`+required+`]`))
		m, err := Reader{Transform: tool}.Read(t.Context(), path, "")
		if err != nil || m.Provisional != untextured || strings.Contains(strings.Join(m.Warnings, ""), "ktxdecompress") != untextured {
			t.Errorf("%s: %+v, %v", required, m, err)
		}
		if _, err := (Reader{Transform: filepath.Join(dir, "gone")}).Read(t.Context(), path, ""); err == nil || !strings.Contains(err.Error(), "npx") {
			t.Errorf("%s with a failing program: %v", required, err)
		}
	}
}

// TestPublicModels also unpacks the compressed ones when gltf-transform is installed.
func TestPublicModels(t *testing.T) {
	tool, _ := exec.LookPath("gltf-transform")
	counts := map[string]int{}
	for _, folder := range []string{"gltf", "models"} {
		err := filepath.WalkDir(filepath.Join("..", "..", "..", "..", "shared", "data", folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !modelio.IsModel(path) {
				return err
			}
			m, err := Reader{Transform: tool}.Read(t.Context(), path, "")
			_, packed := errors.AsType[*gltfio.CompressedError](err)
			switch {
			case packed && tool == "":
				counts["compressed"]++
			case err != nil && strings.Contains(err.Error(), "no triangles"):
				counts["without triangles"]++
			case err != nil || len(m.Warnings) > 0 && !m.Provisional:
				t.Errorf("%v %q", err, m.Warnings)
			default:
				counts["loaded"]++
				checkMesh(t, m.Mesh)
			}
			return nil
		})
		if err != nil {
			t.Skip("no public data")
		}
	}
	t.Log(counts)
}

// checkMesh tests the promises of geom.Part.
func checkMesh(t *testing.T, mesh *geom.Mesh) {
	for _, p := range mesh.Parts {
		for _, n := range []int{len(p.Normals), len(p.UVs), len(p.Colors)} {
			if n != 0 && n != len(p.Positions) {
				t.Fatalf("%d attributes for %d vertices", n, len(p.Positions))
			}
		}
		for _, v := range p.Triangles {
			if int(max(v[0], v[1], v[2])) >= len(p.Positions) {
				t.Fatalf("triangle %v of %d vertices", v, len(p.Positions))
			}
		}
	}
	if extent := mesh.Bounds().Extent(); mesh.TriangleCount() == 0 || math.IsNaN(extent) || math.IsInf(extent, 0) {
		t.Fatalf("%d triangles, %v across", mesh.TriangleCount(), extent)
	}
}

func fuzz(f *testing.F, decode func([]byte) (*geom.Mesh, error), seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if mesh, err := decode(bytes.Clone(data)); err == nil {
			checkMesh(t, mesh)
		}
	})
}

func FuzzSTL(f *testing.F) { fuzz(f, decodeSTL, triangles["text.stl"], triangles["binary.stl"]) }

func FuzzPLY(f *testing.F) {
	folder := modelio.In(fstest.MapFS{"p.png": {Data: texture.PNG(image.NewGray(image.Rect(0, 0, 1, 1))).Data}})
	fuzz(f, func(data []byte) (*geom.Mesh, error) {
		mesh, _, err := decodePLY(data, folder)
		return mesh, err
	}, triangles["text.ply"], triangles["big.ply"], meshLabPLY)
}

func FuzzOBJ(f *testing.F) {
	f.Add(triangles["a.obj"], "")
	f.Add("mtllib m\nusemtl a\ns 1\nv 0 0 0 1 1 1\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn 0 0 1\nvt 0 1\nf 1//1 2//1 3 4\nusemtl b\nf 1/1 2/1 3/1",
		"# Blender\nnewmtl a\nKd 1 0 0\nd 0.5\nNs 90\nnewmtl b\nTr 0.1\nPr 1\nPm 0\nmap_Kd -s 1 1 -clamp on C:\\maps\\p.png")
	picture := texture.PNG(image.NewNRGBA(image.Rect(0, 0, 1, 1))).Data
	f.Fuzz(func(t *testing.T, obj, mtl string) {
		folder := modelio.In(fstest.MapFS{"m": {Data: []byte(mtl)}, "p.png": {Data: picture}})
		mesh, _, err := DecodeOBJ([]byte(obj), OBJOptions{Folder: folder})
		if err != nil {
			return
		}
		checkMesh(t, mesh)
		for _, m := range meshops.Materials(mesh) {
			for _, factor := range append(m.Color[:], m.Metallic, m.Roughness) {
				if inRange := factor >= 0 && factor <= 1; !inRange {
					t.Fatalf("material %+v", m)
				}
			}
		}
	})
}

func FuzzGLTF(f *testing.F) {
	binary, _ := gltfio.Encode([]gltfio.Node{{Instance: geom.Instance{Mesh: testmesh.Block(1, 1, 1), Scale: meshops.Even(1)}}})
	rigged := `, "nodes": [{"mesh": 0, "skin": 0, "weights": [1]}, {"mesh": 0, "scale": [-1, 1, 1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}],
"skins": [{"joints": [1]}], "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"bufferView": 0}],
"accessors": [{}, {"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC4", "sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}}],
"meshes": [{"primitives": [{"mode": 5, "material": 0, "targets": [{"POSITION": 0}], "attributes": {"POSITION": 0, "NORMAL": 0, "COLOR_0": 1, "JOINTS_0": 1, "WEIGHTS_0": 1}}]}]`
	fuzz(f, func(data []byte) (*geom.Mesh, error) {
		file, err := gltfio.Decode("f", data)
		if err != nil {
			return nil, err
		}
		_, _ = file.Nodes() // as for an import; it must only not panic
		return file.Mesh("")
	}, triangles["a.gltf"], gltfText(dataURI, rigged), string(binary))
}

// BenchmarkMillionTriangles reports with -benchmem all that is allocated, which bounds the peak.
func BenchmarkMillionTriangles(b *testing.B) {
	mesh := testmesh.Ball(1, 502)
	part := &mesh.Parts[0]
	glb, _ := gltfio.Encode([]gltfio.Node{{Instance: geom.Instance{Mesh: mesh, Scale: meshops.Even(1)}}})
	var obj, stl, ply bytes.Buffer
	stl.WriteString(strings.Repeat(" ", 80) + pack(binary.LittleEndian, uint32(len(part.Triangles))))
	ply.WriteString(strings.NewReplacer("vertex 3", fmt.Sprint("vertex ", len(part.Positions)), "face 1", fmt.Sprint("face ", len(part.Triangles))).Replace(fmt.Sprintf(plyHeader, "ascii")))
	for _, v := range part.Positions {
		fmt.Fprintln(&obj, "v", v[0], v[1], v[2])
		fmt.Fprintln(&ply, v[0], v[1], v[2])
	}
	for _, t := range part.Triangles {
		fmt.Fprintln(&obj, "f", t[0]+1, t[1]+1, t[2]+1)
		fmt.Fprintln(&ply, 3, t[0], t[1], t[2])
		stl.WriteString(pack(binary.LittleEndian, [4]geom.Vertex{{}, part.Positions[t[0]], part.Positions[t[1]], part.Positions[t[2]]}, uint16(0)))
	}
	for i, data := range [][]byte{glb, obj.Bytes(), stl.Bytes(), ply.Bytes()} {
		ext := []string{"glb", "obj", "stl", "ply"}[i]
		path := save(b, filepath.Join(b.TempDir(), "ball."+ext), string(data))
		b.Run(ext, func(b *testing.B) {
			for b.Loop() {
				if m, err := (Reader{}).Read(b.Context(), path, ""); err != nil || m.Mesh.TriangleCount() < 1e6 {
					b.Fatal(len(part.Triangles), err)
				}
			}
		})
	}
}
