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
