package layout

import (
	"math"

	"github.com/golang/geo/r1"
	"github.com/golang/geo/r2"

	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
)

// The hero camera looks from a little to the right of the front, and from a little above.
var (
	towardViewer = plan.Front(25 * degree)
	viewSlope    = math.Tan(22 * degree)
)

// hiding returns the cost of a spot to the picture: the share of the thing that others would
// hide, and of others that it would hide. A room is judged by its use instead.
func (j *judge) hiding(s spot, rect plan.Rect) float64 {
	t, sum := j.t, 0.0
	if j.Indoors() && j.floor.host == nil {
		return 0
	}
	mine := onScreen(rect, s.z, s.z+t.height())
	for _, b := range j.bystanders {
		if b.kind == t.kind || t.nestsWith(b) && s.tilt == 0 || j.floor.restsOn(b) || j.Indoors() && b.level != s.level {
			continue
		}
		girth, ok := b.Girth(s.z, s.z+t.height()+viewSlope*rect.Center.Sub(b.Rect.Center).Norm())
		if !ok {
			continue
		}
		theirs := onScreen(girth, b.Box.Min.Z, b.Box.Max.Z)
		if both := mine.Intersection(theirs); !both.IsEmpty() {
			behind := theirs
			if rect.Center.Dot(towardViewer) < girth.Center.Dot(towardViewer) {
				behind = mine
			} else if s.tilt != 0 && t.nestsWith(b) {
				continue // what leans on a thing may well be in front of it
			}
			hidden := area(both) / area(behind)
			sum += j.pay(cost.Hiding, hidden*hidden, b)
		}
	}
	return sum
}

// onScreen returns roughly where a box is in the hero picture.
func onScreen(r plan.Rect, bottom, top float64) r2.Rect {
	const solid = 0.85 // of its box that a thing fills
	right := towardViewer.Ortho()
	across, rise := r.Center.Dot(right), -viewSlope*r.Center.Dot(towardViewer)
	half := solid * r.Reach(right)
	return r2.Rect{
		X: r1.Interval{Lo: across - half, Hi: across + half},
		Y: r1.Interval{Lo: bottom + rise, Hi: top + rise + viewSlope*r.Reach(towardViewer)/2},
	}
}

func area(r r2.Rect) float64 { return max(r.X.Length()*r.Y.Length(), 1e-12) }
