package setpiece

import "testing"

func TestUmbrellasStandInTheirBasketAndLieOnATable(t *testing.T) {
	t.Parallel()
	s := mustCompose(t, "Three umbrellas in a basket, and an umbrella on a table", Options{}).Scene
	basket, standing := s.Object("basket").Bounds(), 0
	for _, o := range kindsOf(s, "umbrella") {
		box, handle := o.Bounds(), o.Apply(o.Mesh.Bounds().Max)
		if o.Physics.Mass < 0.3 || o.Physics.Mass > 0.7 {
			t.Errorf("%s weighs %v kg", o.ID, o.Physics.Mass)
		}
		if box.Min.Z < 0.05 && basket.Meets(box) && handle.Z > 0.7 {
			standing++
		} else if box.Min.Z < 0.5 || box.Size().Z > 0.12 {
			t.Errorf("%s is at %v", o.ID, box)
		}
	}
	if standing != 3 {
		t.Errorf("%d stand in the basket with their handles up", standing)
	}
}

func BenchmarkHeaps(b *testing.B) {
	for _, text := range []string{"50 apples in a pile", "three umbrellas in a basket", "170 cups on a table", "400 cups on a table"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				if _, err := Compose(b.Context(), text, Options{Assets: testAssets}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestFruitLiesInAVesselThatIsLargeEnoughAndStaysThere(t *testing.T) {
	t.Parallel()
	python := readerPython(t)
	for _, c := range []struct{ text, vessel string }{{"12 apples in a bowl", "bowl"}, {"20 apples in a basket", "basket"}} {
		r := mustCompose(t, c.text, Options{Dir: t.TempDir()})
		var got simulated
		lastJSON(t, &got, python, "testdata/simulate.py", exported(t, r.Dir, FormatMJCF))
		rim := r.Scene.Object(c.vessel).Bounds().Max.Z
		for _, o := range kindsOf(r.Scene, "apple") {
			if foot, moved := o.Bounds().Min.Z, got.Bodies[o.ID].Moved; foot > rim || moved > 0.025 {
				t.Errorf("%s: %s starts at %.3f m under a rim at %.3f, and moves by %.3f", c.text, o.ID, foot, rim, moved)
			}
		}
		if !got.stayed(c.vessel) || len(r.Scene.Unmet) > 0 {
			t.Errorf("%s: the vessel ended as %+v, and unmet are %v", c.text, got.Bodies[c.vessel], r.Scene.Unmet)
		}
	}
}
