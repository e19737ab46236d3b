package meshfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"setpiece/internal/format/modelio"
)

func TestTooManyTrianglesAreRefusedUnbuilt(t *testing.T) {
	const past = modelio.MaxTriangles + 1
	obj := "v 0 0 0\n" + strings.Repeat("f"+strings.Repeat(" 1", 1002)+"\n", past/1000+1)
	const ply = "ply\nformat binary_little_endian 1.0\nelement face %d\nproperty list uchar uchar vertex_indices\nend_header\n"
	polygons := fmt.Sprintf(ply, past/200+1) + strings.Repeat("\xca"+strings.Repeat("\x00", 202), past/200+1)
	gltf := gltfText("", `, "accessors": [{"bufferView": 0, "componentType": 5126, "count": 30000003, "type": "VEC3"}]`)
	glb := "glTF" + pack(binary.LittleEndian, uint32(2), uint32(0), uint32(len(gltf))) + "JSON" + gltf + pack(binary.LittleEndian, uint32(36*past)) + "BIN\x00"
	for name, c := range map[string]struct {
		head string
		size int
	}{
		"a.stl":        {string(binary.LittleEndian.AppendUint32(make([]byte, 80), past)), stlHeader + past*stlRecord},
		"a.ply":        {fmt.Sprintf(ply, past), 4 * past},
		"polygons.ply": {polygons, len(polygons)},
		"a.obj":        {obj, len(obj)},
		"a.glb":        {glb, len(glb) + 36*past},
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := errors.Join(os.WriteFile(path, []byte(c.head), 0o666), os.Truncate(path, int64(c.size))); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Reader{}.Read(t.Context(), path, "")
		runtime.ReadMemStats(&after)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; !errors.Is(err, modelio.ErrTooManyTriangles) || used > 16 {
			t.Errorf("%s: got %v after allocating %d MiB, want the limit named within 16 MiB", name, err, used)
		}
	}
}

func TestAnOBJFileAtTheLimitIsNotRefused(t *testing.T) {
	// Each makes five triangles, however it is spaced.
	const odd = "f 1 2 3 \r\nf  1  2  3  4\nf\t1\t2\t3\t4\n# f 1 2 3\nfoo 1 2 3\n"
	full := odd + strings.Repeat("f"+strings.Repeat(" 1", 1002)+"\n", modelio.MaxTriangles/1000-1) + strings.Repeat(odd, 199)
	for text, want := range map[string]bool{full: false, full + "f 1 2 3\n": true} {
		if got := objTooLarge(strings.NewReader(text), int64(len(text))); got != want {
			t.Errorf("too large: %v, want %v", got, want)
		}
	}
}
