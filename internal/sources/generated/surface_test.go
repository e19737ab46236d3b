package generated

import (
	"math"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"testing"

	"setpiece/geom"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/testmesh"
)

// painted returns a block with a material, and with mid-grey vertices.
func painted(material *geom.Material) []byte {
	part := testmesh.Block(1, 2, 4).Parts[0]
	part.Material, part.Colors = material, slices.Repeat([][4]float32{{0.5, 0.5, 0.5, 1}}, len(part.Positions))
	glb, _ := gltfio.Encode([]gltfio.Node{{Instance: geom.Instance{Mesh: &geom.Mesh{Parts: []geom.Part{part}}, Scale: meshops.Even(1)}}})
	return glb
}

func TestOnlyPolishedMetalStaysMetal(t *testing.T) {
	for roughness, want := range map[float64]float64{0.9036: 0, 0.3: 1} {
		r := newRig(t)
		r.answer = func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write(painted(&geom.Material{Color: [4]float64{1, 0, 0, 1}, Metallic: 1, Roughness: roughness}))
		}
		m, err := r.frog()
		if err != nil {
			t.Fatal(err)
		}
		if got := m.Mesh.Parts[0].Material.Metallic; got != want {
			t.Errorf("at a roughness of %v, the metalness is %v, want %v", roughness, got, want)
		}
	}
}

func TestTripoSRsColorsAreMadeLinearOnce(t *testing.T) {
	r, dir := newRig(t), install(t, `cp grey.glb "$4/0/mesh.glb"; rm grey.glb`)
	r.ImageTo3D = "triposr:" + dir
	if err := safefile.Write(filepath.Join(dir, "grey.glb"), painted(nil)); err != nil {
		t.Fatal(err)
	}
	for _, when := range []string{"built", "stored"} {
		m, err := r.frog()
		if err != nil {
			t.Fatal(err)
		}
		if got := m.Mesh.Parts[0].Colors[0]; math.Abs(float64(got[0])-0.214) > 0.005 || got[3] != 1 {
			t.Errorf("%s: mid-grey is %v, want 0.214", when, got)
		}
	}
}

func TestABusyServerIsAliveAndAClosedOneIsNot(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0") // It takes connections, and reads nothing.
	if err != nil {
		t.Fatal(err)
	}
	s, err := newServer("http://"+busy.Addr().String(), false)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.ready(t.Context()); err != nil {
		t.Errorf("busy: %v", err)
	}
	if err := busy.Close(); err != nil || s.ready(t.Context()) == nil {
		t.Errorf("a closed server is ready (%v)", err)
	}
}
