package gltfio

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"setpiece/internal/format/modelio"
)

// rich uses most of what the reader understands. Its buffer is a triangle, and then zeros.
var rich = `{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
"buffers": [{"byteLength": 96, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA` + strings.Repeat("A", 80) + `"}],
"bufferViews": [{"buffer": 0, "byteOffset": 0, "byteLength": 96}, {"buffer": 0, "byteLength": 36, "byteStride": 12}],
"accessors": [{"bufferView": 1, "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
	{"componentType": 5121, "count": 3, "type": "VEC4", "normalized": true, "sparse": {"count": 1,
		"indices": {"bufferView": 0, "byteOffset": 0, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 15}}},
	{"bufferView": 0, "componentType": 5121, "count": 3, "type": "SCALAR"}, {"bufferView": 0, "componentType": 5126, "count": 1, "type": "MAT4"},
	{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}, {"componentType": 5121, "count": 3, "type": "VEC4"}],
"images": [{"bufferView": 0, "mimeType": "image/png"}], "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071}],
"materials": [{"normalTexture": {"index": 0}, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "baseColorTexture": {"index": 0, "texCoord": 0,
	"extensions": {"KHR_texture_transform": {"scale": [2, 2], "texCoord": 0}}}}}],
"meshes": [{"weights": [0.5], "primitives": [{"mode": 5, "material": 0, "targets": [{"POSITION": 0, "NORMAL": 0}],
	"attributes": {"POSITION": 0, "NORMAL": 0, "TEXCOORD_0": 4, "COLOR_0": 1, "JOINTS_0": 5, "WEIGHTS_0": 1}}, {"indices": 2, "attributes": {"POSITION": 0}}]}],
"skins": [{"joints": [2], "inverseBindMatrices": 3}],
"nodes": [{"mesh": 0, "skin": 0, "weights": [1]}, {"children": [2], "rotation": [0, 0, 0, 1]},
	{"mesh": 0, "scale": [-1, 1, 1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "SCALE": 0, "ROTATION": 1}}}}]}`

// eachPlace calls visit with a setter for every value in a JSON tree, and puts the value back.
func eachPlace(path string, node any, set func(any), visit func(path string, set func(any))) {
	visit(path, set)
	set(node)
	switch node := node.(type) {
	case map[string]any:
		for key, child := range node {
			eachPlace(path+"."+key, child, func(v any) { node[key] = v }, visit)
		}
	case []any:
		for i, child := range node {
			eachPlace(fmt.Sprint(path, ".", i), child, func(v any) { node[i] = v }, visit)
		}
	}
}

// Fuzzing bytes seldom keeps JSON whole, so this damages the structure instead.
func TestAnyValueMayBeWrong(t *testing.T) {
	var doc any
	if err := json.Unmarshal([]byte(rich), &doc); err != nil {
		t.Fatal(err)
	}
	read := func() (err error) {
		text, _ := json.Marshal(doc)
		f, err := Decode("f", text)
		if err != nil {
			return err
		}
		if _, err = f.Mesh(""); err == nil {
			_, err = f.Nodes()
		}
		return err
	}
	if err := read(); err != nil {
		t.Fatal(err)
	}
	eachPlace("", doc, func(v any) { doc = v }, func(path string, set func(any)) {
		for _, odd := range []any{nil, -1, 0, 1, 2, 4, 255, 1 << 31, 1<<63 - 1, 1e300, "VEC2", []any{}, []any{nil}, map[string]any{}} {
			func() {
				defer func() {
					if p := recover(); p != nil {
						t.Errorf("%s = %v: %v", path, odd, p)
					}
				}()
				set(odd)
				_ = read() // any answer will do
			}()
		}
	})
}

func TestCopiesOfUnusedVerticesCostNothing(t *testing.T) {
	text := `{"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"indices": 1, "attributes": {"POSITION": 0}}]}],
"buffers": [{"byteLength": 3, "uri": "data:application/octet-stream;base64,AAEC"}], "bufferViews": [{"buffer": 0, "byteLength": 3}],
"accessors": [{"componentType": 5121, "count": 100000, "type": "VEC3",
	"sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}},
	{"bufferView": 0, "componentType": 5121, "count": 3, "type": "SCALAR"}],
"nodes": [` + strings.Repeat(`{"mesh": 0},`, 50) + `{}]}`
	f, err := Decode("f", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	mesh, err := f.Mesh("")
	if err != nil {
		t.Fatal(err)
	}
	if len(mesh.Parts) != 50 || len(mesh.Parts[0].Positions) != 3 {
		t.Errorf("%d parts of %d vertices", len(mesh.Parts), len(mesh.Parts[0].Positions))
	}
}

func TestCopiesOfNothingCostNothing(t *testing.T) {
	f, err := Decode("f", []byte(`{"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"mode": 0, "attributes": {"POSITION": 0}}]}],
"accessors": [{"componentType": 5126, "count": 30000000, "type": "VEC3"}],
"nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := f.Mesh(""); !errors.Is(err, modelio.ErrNoTriangles) || f.values > 0 {
		t.Errorf("got %v after decoding %d numbers", err, f.values)
	}
}

func TestLongDataURIsStayInTheFile(t *testing.T) {
	for _, size := range []int{3, longURI*3/4 - 30, longURI * 3 / 4, 5 * longURI} {
		want := bytes.Repeat([]byte{0xff, 0xfe, 7}, size/3)
		uri := "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(want)
		for _, uri := range []string{uri, strings.ReplaceAll(uri, "/", `\/`)} {
			f, err := Decode("f", fmt.Appendf(nil, "\ufeff"+`{"asset": {"version": "2.0", "copyright": "a \"data: b"}, "buffers": [{"uri": "%s"}]}`, uri))
			if err != nil {
				t.Fatal(err)
			}
			got, err := f.resource(f.doc.Buffers[0].URI)
			if err != nil || !bytes.Equal(got, want) || len(f.container.text) > longURI+100 || f.Copyright() != `a "data: b` {
				t.Errorf("%d bytes: got %d, with %d of text: %v", len(want), len(got), len(f.container.text), err)
			}
		}
	}
}
