package gltfio

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/texture"
)

// dressed returns a triangle in a material, under a node with some members. Its three sets of
// texture coordinates are all 0, all 1 and all 2. Texture 0 is black, and texture 1 orange.
func dressed(t *testing.T, material, node string) geom.Part {
	t.Helper()
	numbers, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2})
	uri := func(data []byte) string { return "data:;base64," + base64.StdEncoding.EncodeToString(data) }
	pixel := func(rgba ...uint8) string {
		return uri(texture.PNG(&image.NRGBA{Pix: rgba, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}).Data)
	}
	f, err := Decode("a.gltf", fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "buffers": [{"uri": %q}], "bufferViews": [{"byteLength": 108}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {"byteOffset": 36, %[2]s}, {"byteOffset": 60, %[2]s}, {"byteOffset": 84, %[2]s}],
"images": [{"uri": %q}, {"uri": %q}], "samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}], "textures": [{"source": 0}, {"source": 1, "sampler": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2, "TEXCOORD_2": 3}, "material": 0}]}],
"materials": [%s], "nodes": [{"mesh": 0 %s}]}`,
		uri(numbers), `"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"`, pixel(0, 0, 0, 255), pixel(255, 128, 0, 204), material, node))
	if err != nil {
		t.Fatal(err)
	}
	mesh, err := f.Mesh("")
	if err != nil {
		t.Fatal(err)
	}
	return mesh.Parts[0]
}

const everything = `{"alphaMode": "MASK", "alphaCutoff": 0.9, "emissiveFactor": [1, 0.5, 0],
"pbrMetallicRoughness": {"baseColorTexture": {"index": 1, "texCoord": 2}},
"normalTexture": {"index": 0, "scale": 0.25, "texCoord": 2},
"occlusionTexture": {"index": 0, "strength": 0.5, "extensions": {"KHR_texture_transform": {"texCoord": 1, "rotation": 1, "offset": [0.5, 0]}}},
"extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}, "VENDOR_unknown": {"texture": {"index": 9}},
"KHR_materials_transmission": {"transmissionFactor": 7, "unknown": 1}, "KHR_materials_ior": {"ior": "dense"},
"KHR_materials_volume": {"thicknessFactor": 2, "attenuationDistance": 8}, "KHR_materials_sheen": {"sheenColorFactor": [1, 0, 0]},
"KHR_materials_clearcoat": {"clearcoatNormalTexture": {"index": 1, "scale": 2, "texCoord": 1}}}}`

func TestAMaterialArrivesWhole(t *testing.T) {
	part := dressed(t, everything, "")
	m := part.Material
	coat := m.Extensions["clearcoat"].Maps["clearcoatNormalTexture"]
	got := []any{
		m.OneSided, m.Threshold(), m.Glow(), m.Transmission(), m.Factor("ior", "ior", 1.5), len(m.Extensions), part.UVs[0][0], part.UVs2[0][0],
		m.ColorMap.Sampling, m.OcclusionMap.Sampling, m.NormalMap.Strength, m.OcclusionMap.Strength, coat.Strength, coat.SecondUVs,
	}
	want := []any{
		true, 0.9, [3]float64{8, 4, 0}, 1.0, 1.5, 6, float32(2), float32(1),
		geom.Sampling{Wrap: [2]geom.Wrap{geom.Clamp, geom.Mirror}, Nearest: true},
		geom.Sampling{SecondUVs: true, Transform: geom.UVTransform{Scale: [2]float64{1, 1}, Rotation: 1, Offset: [2]float64{0.5, 0}}}, 0.25, 0.5, 2.0, true,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	data := encodeParts(t, part)
	f, err := Decode("scene.glb", data)
	if err != nil {
		t.Fatal(err)
	}
	if back, err := f.Nodes(); err != nil || !reflect.DeepEqual(back[0].Mesh.Parts[0], part) || !bytes.Equal(encodeParts(t, back[0].Mesh.Parts...), data) {
		t.Errorf("it does not come back the same from a scene: %v", err)
	}
}

func encodeParts(t *testing.T, parts ...geom.Part) []byte {
	data, err := Encode([]Node{{Instance: geom.Instance{Mesh: &geom.Mesh{Parts: parts}, Scale: r3.Vector{X: 1, Y: 1, Z: 1}}}})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAMirroredNodeKeepsItsFrontAndScalesItsVolume(t *testing.T) {
	part := dressed(t, everything, `, "scale": [-3, 3, 3]`)
	corner := func(k int) r3.Vector { return part.Positions[part.Triangles[0][k]].Vector() }
	if front := corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))); front.Y >= 0 {
		t.Errorf("it faces %v", front)
	}
	half := (&geom.Mesh{Parts: []geom.Part{part}}).Transformed(r3.Vector{X: 0.5, Y: 0.5, Z: 0.5}, geom.Pose{}).Parts[0].Material
	if thick, far := half.Factor("volume", "thicknessFactor", 0), half.Factor("volume", "attenuationDistance", 0); thick != 3 || far != 4 {
		t.Errorf("at half size it is %v thick, and absorbs over %v", thick, far)
	}
}

func TestSpecularGlossinessIsConverted(t *testing.T) {
	old := func(members string) *geom.Material {
		return dressed(t, `{"extensions": {"KHR_materials_pbrSpecularGlossiness": {`+members+`}}}`, "").Material
	}
	if m := old(`"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25], "glossinessFactor": 0.75`); m.Metallic != 1 || m.Color != [4]float64{1, 0.75, 0.25, 1} || m.Roughness != 0.25 {
		t.Errorf("gold is %+v", m)
	}
	if m := old(`"diffuseFactor": [1, 0, 0, 1]`); m.Metallic != 0 || m.Color != [4]float64{1, 0, 0, 1} {
		t.Errorf("red paint is %+v", m)
	}
	m := old(`"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}`)
	for picture, want := range map[*geom.Texture]color.NRGBA{m.ColorMap: {255, 128, 0, 255}, m.MetallicRoughnessMap: {255, 51, 255, 255}} {
		if img, err := texture.Pixels(picture, 1, false); err != nil || img.NRGBAAt(0, 0) != want {
			t.Errorf("a map of copper is %v, want %v: %v", img, want, err)
		}
	}
}

func TestEveryExtensionIsWrittenValidly(t *testing.T) {
	const validator = "../../../scripts/validator"
	if _, err := os.Stat(validator + "/node_modules"); err != nil {
		t.Skip("no Khronos validator; run scripts/test")
	}
	var parts []geom.Part
	for name, properties := range materialExtensions {
		for _, wild := range []float64{-5, 0, 5, math.Inf(1), math.NaN()} {
			part := dressed(t, everything, "")
			m := &geom.Material{Extensions: map[string]geom.Extension{name: {Maps: map[string]*geom.Texture{}}}}
			for key := range properties {
				m.Extensions[name].Maps[key] = part.Material.OcclusionMap
				m.SetFactor(name, key, wild, wild, wild)
			}
			unmapped := geom.Part{Positions: part.Positions, Triangles: part.Triangles, Material: m}
			mapped := part
			mapped.Material = m
			parts = append(parts, part, mapped, unmapped)
		}
	}
	path := filepath.Join(t.TempDir(), "scene.glb")
	if err := os.WriteFile(path, encodeParts(t, parts...), 0o644); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("node", validator+"/validate.js", path).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
