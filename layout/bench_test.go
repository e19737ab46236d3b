package layout_test

import (
	"fmt"
	"testing"

	"setpiece/layout"
)

// BenchmarkCrowd shows how time grows with the number of objects: tables, each with nine things on it.
func BenchmarkCrowd(b *testing.B) {
	for _, n := range []int{100, 1000} {
		g := graph(fmt.Sprintf("table*%d mug*%d plate*%d cube*%d: mug on table; plate on table; cube on plate", n/10, 3*n/10, 3*n/10, 3*n/10))
		met(b, g, layout.Options{})
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for models := modelsOf(g); b.Loop(); {
				if _, err := layout.Solve(b.Context(), g, models, layout.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
