package studio

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// inChromium runs one of the page's npm scripts on a fresh build of the program.
func inChromium(t testing.TB, script string) string {
	t.Helper()
	browser, err := exec.LookPath("chromium")
	if _, missing := os.Stat("page/node_modules/playwright-core"); err != nil || missing != nil || testing.Short() {
		t.Skip("this needs Chromium and the page's packages, which `scripts/setup --test` installs")
	}
	home := t.TempDir()
	program := filepath.Join(home, "setpiece")
	var out []byte
	for _, args := range [][]string{
		{"npm", "run", "--silent", "--prefix", "page", "build"},
		{"go", "build", "-o", program, "setpiece/cmd/setpiece"},
		{"npm", "run", "--silent", "--prefix", "page", script},
	} {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Env = append(os.Environ(), "SETPIECE="+program, "CHROMIUM="+browser, "SETPIECE_CACHE="+filepath.Join(home, "cache"), "SETPIECE_DATA="+filepath.Join(home, "data"))
		if out, err = cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", args, err, out)
		}
	}
	return string(out)
}

func TestPageInChromium(t *testing.T) {
	for _, sources := range []string{"page/src/*/*", "page/test/*"} {
		_, _ = filepath.Glob(sources) // What has been looked at is watched by go test's cache.
	}
	t.Log(inChromium(t, "test"))
}

// BenchmarkPage prints what a person waits for. Run it with -benchtime 1x.
func BenchmarkPage(b *testing.B) { b.Log("\n" + inChromium(b, "bench")) }
