package measure

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/physics"
	"setpiece/scene"
)

func uniform(r *rand.Rand, least, most float64) float64 { return least + (most-least)*r.Float64() }

// randomStack is two to six boxes of unlike sizes and densities, each shifted and turned on the one below.
func randomStack(r *rand.Rand) (objects []scene.Object) {
	var x, y, z float64
	reach := uniform(r, 0.03, 0.14)
	for i := range 2 + r.IntN(5) {
		h := uniform(r, 0.04, 0.2)
		o := block([]string{"box", "book", "crate", "brick"}[r.IntN(4)], i, uniform(r, 0.25, 0.5), uniform(r, 0.2, 0.4), h, x, y, z)
		objects = append(objects, rotated(o, geom.Yaw(uniform(r, -0.5, 0.5))))
		x, y, z = x+uniform(r, -reach/2, reach), y+uniform(r, -reach/2, reach/2), z+h+physics.Skin
	}
	return objects
}

// randomLeaning is a board whose top rests on the side of a box, which it may push over or away.
func randomLeaning(r *rand.Rand) []scene.Object {
	const thickness = 0.03
	length, tilt, width := uniform(r, 0.5, 1.2), uniform(r, 0.1, 1.1), uniform(r, 0.06, 0.5)
	sin, cos := math.Sincos(tilt)
	prop := block([]string{"box", "crate"}[r.IntN(2)], 0, width, 0.4, length+0.1, -width/2, 0, 0)
	board := block([]string{"book", "brick", "box"}[r.IntN(3)], 1, thickness, 0.25, length, length*sin+thickness/2*cos+physics.Skin, 0, thickness/2*sin)
	return []scene.Object{prop, rotated(board, geom.AxisAngle(r3.Vector{Y: 1}, -tilt))}
}

func TestCheckAgreesWithMuJoCo(t *testing.T) {
	home, _ := os.UserHomeDir()
	python := filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache")), "setpiece-tools", "readers", "bin", "python")
	if _, err := os.Stat(python); err != nil {
		t.Skip("no MuJoCo; run scripts/test")
	}
	type box struct {
		Center, Half [3]float64
		Turn         [4]float64
		Mass         float64
	}
	n := 300
	if testing.Short() {
		n = 40
	}
	cases, faults := make([][]box, n), make([][]Fault, n)
	for seed := range n {
		objects := []func(*rand.Rand) []scene.Object{randomStack, randomLeaning}[seed%2](rand.New(rand.NewPCG(uint64(seed), 1)))
		faults[seed] = check(nil, "", objects...).Faults
		_, items, _ := Load(&scene.Scene{Objects: objects})
		for _, it := range items {
			c, half, q := it.Body.Center(), it.Form.Box.Size().Mul(0.5), it.Body.Pose.Rotation
			cases[seed] = append(cases[seed], box{[3]float64{c.X, c.Y, c.Z}, [3]float64{half.X, half.Y, half.Z}, [4]float64{q.W, q.X, q.Y, q.Z}, it.Mass()})
		}
	}
	input, _ := json.Marshal(cases)
	cmd := exec.CommandContext(t.Context(), python, "testdata/falls.py", fmt.Sprint(physics.Friction))
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), t.Output()
	output, err := cmd.Output()
	var verdicts []struct{ Falls, Clearly bool }
	if err = cmp.Or(err, json.Unmarshal(output, &verdicts)); err != nil || len(verdicts) != n {
		t.Fatalf("%d verdicts: %v", len(verdicts), err)
	}
	agreed, fell := 0, 0
	for seed, v := range verdicts {
		if v.Falls {
			fell++
		}
		switch stable := len(faults[seed]) == 0; {
		case stable != v.Falls:
			agreed++
		case stable && v.Clearly:
			t.Errorf("seed %d is called stable, and falls by a clear margin: %+v", seed, cases[seed])
		default:
			t.Logf("seed %d: MuJoCo says %+v, and the faults are %v", seed, v, faults[seed])
		}
	}
	t.Logf("agreed on %d of %d, of which %d fall", agreed, n, fell)
	if 100*agreed < 95*n || fell < n/10 || fell > 9*n/10 {
		t.Error("want agreement on 95%, and a tenth at least of either outcome")
	}
}
