package meshfile

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/modelio"
)

const cupboardURDF = `<?xml version="1.0"?>
<robot name="cupboard">
  <material name="red"><color rgba="1 0 0 1"/></material>
  <link name="case"><inertial><mass value="8"/></inertial>
    <visual><origin xyz="0 0 0.5"/><geometry><box size="0.4 0.6 1"/></geometry><material name="red"/></visual></link>
  <link name="leaf"><inertial><mass value="2"/></inertial>
    <visual><origin xyz="0 -0.3 0"/><geometry><box size="0.02 0.6 1"/></geometry></visual></link>
  <link name="knob"><visual><geometry><mesh filename="MESH" scale="0.1 0.1 0.1"/></geometry></visual></link>
  <joint name="door_hinge" type="revolute"><parent link="case"/><child link="leaf"/><origin xyz="0.22 0.3 0.5"/><axis xyz="0 0 -1"/><limit lower="-1.5707963" upper="0"/></joint>
  <joint name="glue" type="fixed"><parent link="leaf"/><child link="knob"/><origin xyz="0.01 -0.5 0" rpy="0 1.5707963 0"/></joint>
</robot>`

// readCupboard reads a URDF in the folder "given", of which a copy of its mesh lies outside too.
func readCupboard(t *testing.T, text string) (Model, error) {
	t.Helper()
	dir, spike := t.TempDir(), []byte("v 0 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3\n")
	files := fstest.MapFS{"given/urdf/cupboard.urdf": {Data: []byte(strings.ReplaceAll(text, "TOP", dir))}, "given/meshes/knob.obj": {Data: spike}, "private.obj": {Data: spike}}
	if err := errors.Join(os.CopyFS(dir, files), os.Symlink(filepath.Join(dir, "private.obj"), filepath.Join(dir, "given/urdf/link.obj"))); err != nil {
		t.Fatal(err)
	}
	tree := modelio.Within(filepath.Join(dir, "given"))
	defer tree.Close()
	return Reader{}.ReadFile(t.Context(), tree.Top.Child("urdf").Child("cupboard.urdf"), "")
}

func TestAURDFKeepsItsJointsAndMasses(t *testing.T) {
	m, err := readCupboard(t, strings.Replace(cupboardURDF, "MESH", "package://furniture/meshes/knob.obj", 1))
	if err != nil || len(m.Mesh.Joints()) != 1 || len(m.Mesh.Parts) != 3 {
		t.Fatalf("%+v, %v", m, err)
	}
	if parts := m.Mesh.Parts; math.Abs(parts[0].Mass-8)+math.Abs(parts[1].Mass-2) > 1e-9 || parts[0].Material.Color != [4]float64{1, 0, 0, 1} {
		t.Errorf("the masses are %v and %v, and the colour %v", parts[0].Mass, parts[1].Mass, parts[0].Material.Color)
	}
	shut, open := m.Mesh.Link("door_hinge").Bounds(), m.Mesh.Moved(func(j *geom.Joint) float64 { return j.Opened(1) }).Link("door_hinge").Bounds()
	if shut.Max.Distance(r3.Vector{X: 0.43, Y: 0.3, Z: 1}) > 1e-5 || open.Max.Distance(r3.Vector{X: 0.82, Y: 0.51, Z: 1}) > 1e-5 || m.Mesh.Joints()[0].Share() != 0 {
		t.Errorf("with its knob the door is at %v when shut, and at %v when open", shut, open)
	}
}

func TestABadURDFSaysWhy(t *testing.T) {
	good := strings.Replace(cupboardURDF, "MESH", "../meshes/knob.obj", 1)
	for _, c := range [][3]string{
		{"../meshes/knob.obj", "../../private.obj", "nothing outside that is read"},
		{"../meshes/knob.obj", "file://TOP/private.obj", "nothing outside that is read"},
		{"../meshes/knob.obj", "TOP/private.obj", "nothing outside that is read"},
		{"../meshes/knob.obj", "link.obj", "leads out of the folder"},
		{"../meshes/knob.obj", "cupboard.urdf", "a URDF is no mesh"},
		{`xyz="0 0 0.5"`, `xyz="0 0 ${height/2}"`, "run xacro"},
		{`xyz="0 0 0.5"`, `xyz="0 0 nan"`, "no list of numbers"},
		{`<axis xyz="0 0 -1"/>`, `<axis xyz="0 0 0"/>`, "axis is zero"},
		{`lower="-1.5707963" upper="0"`, `lower="1" upper="-1"`, "lower limit"},
		{`<parent link="case"/>`, `<parent link="knob"/>`, "circle"},
		{`<child link="knob"/>`, `<child link="nob"/>`, "a link that there is not"},
		{`type="revolute"`, `type="ball"`, "no type"},
		{"</robot>", "", "cannot be read as URDF"},
	} {
		if _, err := readCupboard(t, strings.Replace(good, c[0], c[1], 1)); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[1], err, c[2])
		}
	}
}
