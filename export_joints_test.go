package setpiece

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/internal/sources/builtin"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// workshop has something loose that is open, something fixed that is, an arm, and a plain thing that is tipped over.
func workshop(t *testing.T) *Result {
	g := graphOf("mug in dresser; arm on table; cupboard mounted-on wall; book on table")
	g.Room, g.Objects = &scenegraph.Room{Bare: true}, slices.DeleteFunc(g.Objects, func(o scenegraph.Object) bool { return o.ID == scenegraph.TargetWall })
	g.Relations[0].Part = "top drawer"
	*g.Object("arm") = scenegraph.Object{ID: "arm", Name: "robot arm", Open: &scenegraph.Shares{"base": 0.7, "elbow": 0.3, "wrist": 0.2}}
	*g.Object("cupboard") = scenegraph.Object{ID: "cupboard", Name: "wall cabinet", Open: &scenegraph.Shares{"left door": 0.5}}
	g.Objects = append(g.Objects, scenegraph.Object{ID: oddID, Name: "laptop", Asset: "builtin:laptop"})
	r := composed(t, g, Options{Dir: t.TempDir()})
	mustBeSound(t, r)
	return r
}

func TestEveryFormatHasTheSolversWeightsAndEveryJoint(t *testing.T) {
	t.Parallel()
	python, r := readerPython(t), workshop(t)
	for format, copies := range map[Format]int{FormatMJCF: 1, FormatUSD: 1, FormatURDF: 2, FormatSDF: 1} {
		var got struct {
			Valid *bool
			Links []struct {
				Mass, Travel float64
				Center       [3]float64
				Inertia      [9]float64
			}
		}
		lastJSON(t, &got, python, "testdata/links.py", exported(t, r.Dir, format))
		if got.Valid != nil && !*got.Valid {
			t.Errorf("libsdformat refuses the %s", format)
		} else if format == FormatSDF && got.Valid == nil {
			t.Log("there is no libsdformat to check the SDF")
		}
		for _, o := range r.Scene.Objects {
			f, travels := measure.FormOf(&o), map[string]float64{}
			for _, j := range f.Joints() {
				travels[j.Name] = j.Open - j.Shut
			}
			if !o.Fixed {
				travels[""] = 0
			}
			for name, travel := range travels {
				want, found := f.Weights.Links[name], 0
				i := want.Inertia
				a := o.Rotation.Inverse().Apply(r3.Vector{X: 1, Y: 1, Z: 1}) // Every entry bears on the moment about this.
				moment := i[0]*a.X*a.X + i[1]*a.Y*a.Y + i[2]*a.Z*a.Z + 2*(i[3]*a.X*a.Y+i[4]*a.X*a.Z+i[5]*a.Y*a.Z)
				for _, l := range got.Links {
					sum := 0.0
					for _, x := range l.Inertia {
						sum += x
					}
					turns := math.Abs(sum/moment-1) < 0.01 || format == FormatSDF // PyBullet makes up its own inertia for SDF.
					if at := (r3.Vector{X: l.Center[0], Y: l.Center[1], Z: l.Center[2]}); turns && at.Distance(o.Apply(want.Center))+math.Abs(l.Mass/want.Mass-1)+math.Abs(l.Travel-travel) < 1e-4 {
						found++
					}
				}
				if found != copies {
					t.Errorf("%s: %d links are the %q of %s, which is %+v at %v", format, found, name, o.ID, want, o.Apply(want.Center))
				}
			}
		}
	}
}

func TestOpenThingsStayAsTheyAreInBothSimulators(t *testing.T) {
	t.Parallel()
	python, r := readerPython(t), workshop(t)
	var usd reopened
	lastJSON(t, &usd, python, "testdata/usd_bounds.py", exported(t, r.Dir, FormatUSD))
	usd.compare(t, r.Scene, func(id string) string { return id })
	for _, format := range []Format{FormatMJCF, FormatURDF} {
		var got simulated
		lastJSON(t, &got, python, "testdata/simulate.py", exported(t, r.Dir, format))
		for _, o := range r.Scene.Objects {
			if got.stayed(o.ID) == o.Fixed {
				t.Errorf("%s: %s ended as %+v", format, o.ID, got.Bodies[o.ID])
			}
		}
		if len(got.Joints) != 13 || slices.Max(slices.Collect(maps.Values(got.Joints))) > 0.01 {
			t.Errorf("%s: the joints moved by %v", format, got.Joints)
		}
	}
}

func TestEveryBuiltInJointRunsFreeInMuJoCo(t *testing.T) {
	t.Parallel()
	python, g := readerPython(t), &scenegraph.Graph{}
	for _, name := range slices.Sorted(maps.Keys(builtin.Texts())) {
		if text := builtin.Texts()[name]; strings.Contains(text, "hinge ") || strings.Contains(text, "slide ") || name == "counter" || name == "play kitchen" {
			at := &scenegraph.Pose{Position: [3]float64{4 * float64(len(g.Objects))}}
			g.Objects = append(g.Objects, scenegraph.Object{ID: name, Name: "thing", Asset: "builtin:" + name, Pose: at})
		}
	}
	var got struct {
		Depths   map[string]float64
		Excluded int
	}
	lastJSON(t, &got, python, "testdata/sweep.py", exported(t, composed(t, g, Options{Dir: t.TempDir()}).Dir, FormatMJCF))
	for name, depth := range got.Depths {
		if depth > 1e-5 {
			t.Errorf("%s cuts its own thing by %.1f mm", name, 1000*depth)
		}
	}
	if t.Logf("%d joints of %d things", len(got.Depths), len(g.Objects)); len(got.Depths) < 80 || got.Excluded > 0 {
		t.Errorf("%d joints, and %d pairs of links that are let through each other", len(got.Depths), got.Excluded)
	}
}

// Ours is a URDF like any other, with meshes in a folder beside its own.
func TestAUsersURDFOpensAndKeepsItsMass(t *testing.T) {
	t.Parallel()
	g := &scenegraph.Graph{Objects: []scenegraph.Object{{ID: "a", Name: "nightstand", Asset: "builtin:nightstand", Mass: 9}}}
	folder := filepath.Dir(exported(t, composed(t, g, Options{Dir: t.TempDir()}).Dir, FormatURDF))
	file := filepath.Join(folder, "objects", "locker.urdf")
	if err := os.Rename(filepath.Join(folder, "objects", "0.urdf"), file); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file+".json", []byte(`{"front": "-y"}`), 0o666); err != nil {
		t.Fatal(err)
	}
	opts := Options{Dir: t.TempDir(), Assets: &AssetConfig{Paths: []string{folder}}}
	r, err := Compose(t.Context(), "An apple in the open top drawer of a locker", opts)
	if err != nil {
		t.Fatal(err)
	}
	wantAjar(t, r, "locker", map[string]float64{"a_top_drawer": 1})
	if o := r.Scene.Object("locker"); o.Source != "user" || fmt.Sprintf("%.3f", o.Physics.Mass) != "9.000" || !holds(linkBox(o, "a_top_drawer"), r.Scene.Object("apple").Bounds()) {
		t.Errorf("it is %s, of %v kg, and the apple is at %v", o.Asset, o.Physics.Mass, r.Scene.Object("apple").Bounds())
	}
	if r, err = Edit(t.Context(), "close the locker", opts); err != nil {
		t.Fatal(err)
	}
	wantAjar(t, r, "locker", map[string]float64{})
}
