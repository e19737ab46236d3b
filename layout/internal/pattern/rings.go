package pattern

import (
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// Rings lays pieces out in circles on a round top. One that is unlike the rest has the middle.
func Rings(pieces []*Piece, radius float64) {
	const (
		pitch      = 1.06 // of a piece's unit
		inset      = 0.6  // of that, from the edge
		lastRadius = 0.58 // of the top's, for a ring that holds all that are left
	)
	pieces = list.SortedBy(pieces, func(p *Piece) float64 {
		if p.Centred {
			return math.Inf(1)
		}
		return p.Unit / float64(p.Copies)
	})
	if n := len(pieces); pieces[n-1].Kind != pieces[n-2].Kind && (n > 3 || pieces[0].Kind == pieces[1].Kind) {
		pieces[n-1].At, pieces = r2.Point{}, pieces[:n-1]
	}
	for len(pieces) > 0 {
		size := pitch * pieces[0].Unit
		ring := radius - inset*size
		n := min(len(pieces), max(1, int(math.Pi/math.Asin(min(1, size/2/max(ring, 1e-9))))))
		if n == len(pieces) {
			ring = min(ring, max(lastRadius*radius, size/2/math.Sin(math.Pi/float64(max(n, 2)))))
		}
		for k, p := range pieces[:n] {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(n))
			p.At = r2.Point{X: sin, Y: cos}.Mul(max(0, ring))
		}
		pieces, radius = pieces[n:], ring-size/2
	}
}

// Sides deals n places out over the sides of a rectangle by their lengths, to opposite sides in
// turn. It returns the side of one place, its rank there, and how many that side has.
func Sides(r plan.Rect, sides []r2.Point, place, n int, equally bool) (side r2.Point, rank, count int) {
	const (
		end      = 0.85 // a side shorter than so much of the longest is an end,
		endShare = 0.8  // and counts for so much of its length, as it is taken last
	)
	counts, mine := make([]int, len(sides)), 0
	longest := max(r.Half.X, r.Half.Y)
	for i := range n {
		best, most := 0, 0.0
		for k, side := range sides {
			length := r.Reach(side.Ortho())
			if equally {
				length = 1
			} else if length < end*longest {
				length *= endShare
			}
			if each := length / float64(counts[k]+1); each > most+physics.Slop {
				best, most = k, each
			}
		}
		if i == place {
			mine, rank = best, counts[best]
		}
		counts[best]++
	}
	return sides[mine], rank, counts[mine]
}
