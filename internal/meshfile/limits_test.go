package meshfile

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"setpiece/internal/modelio"
)

func TestTooManyTrianglesAreRefusedUnbuilt(t *testing.T) {
	const past = modelio.MaxTriangles + 1
	obj := "v 0 0 0\n" + strings.Repeat("f"+strings.Repeat(" 1", 1002)+"\n", past/1000+1)
	for name, c := range map[string]struct {
		head string
		size int
	}{
		"a.stl": {string(binary.LittleEndian.AppendUint32(make([]byte, 80), past)), stlHeader + past*stlRecord},
		"a.ply": {"ply\nformat binary_little_endian 1.0\nelement face 10000001\nproperty list uchar int vertex_indices\nend_header\n", 13 * past},
		"a.obj": {obj, len(obj)},
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := errors.Join(os.WriteFile(path, []byte(c.head), 0o666), os.Truncate(path, int64(c.size))); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Reader{}.Read(t.Context(), path, "")
		runtime.ReadMemStats(&after)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; !errors.Is(err, modelio.ErrTooManyTriangles) || used > 64 {
			t.Errorf("%s: got %v after allocating %d MiB, want the limit named within 64 MiB", name, err, used)
		}
	}
}
