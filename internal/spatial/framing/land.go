package framing

import (
	"math"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
)

const landField = 40 * degree

func (st *Stage) landArea() plan.Rect {
	return plan.Rect{Half: r2.Point{X: st.land.Land().Width / 2, Y: st.land.Land().Depth / 2}, Right: r2.Point{X: 1}}
}

// landPoints returns the corners of a share of the site, and the outlines of what was asked for or tells the place.
func (st *Stage) landPoints(share float64) (points []r3.Vector) {
	const few = 8 // copies; more are a crowd, of which a part will do
	area := st.landArea()
	for i, o := range st.Objects[:st.count] {
		worth := st.worths[o.Object]
		if worth == askedWorth || worth == tellingWorth && st.copies[o.Object] <= few && area.Grow(-0.1*area.Half.X).Holds(plan.Flat(o.Position)) || st.worths == nil {
			points = append(points, st.outlines[i]...)
		}
	}
	area.Half = area.Half.Mul(share)
	for _, corner := range area.Corners() {
		points = append(points, plan.Lift(corner, st.land.Ground(corner)))
	}
	return points
}

// landSubject returns the points that the hero picture of a site must hold: its middle or, where that would
// leave what was asked for too small to see, the land about those things.
func (st *Stage) landSubject() []r3.Vector {
	const middle, smallest, narrowest = 0.42, 9, 5 // a share of the site; times the largest thing asked for that a picture may be wide; and metres
	asked, largest := geom.EmptyBox(), 0.0
	for i, o := range st.Objects[:st.count] {
		if st.worths[o.Object] == askedWorth {
			asked, largest = asked.Union(st.bounds[i]), max(largest, st.bounds[i].Extent())
		}
	}
	width := max(narrowest, smallest*largest)
	if asked.IsEmpty() || max(width, asked.Size().X) > 2*middle*st.landArea().Half.X {
		return st.landPoints(middle)
	}
	around := r3.Vector{X: width / 2, Y: width / 4}
	corners := asked.Union(geom.Box{Min: asked.Center().Sub(around), Max: asked.Center().Add(around)}).Corners()
	return corners[:]
}

// landscape returns the shot of a site from the viewer's side that shows most of what it holds, under some sky.
func (st *Stage) landscape(aspect float64) Shot {
	const eye, crowded = 1.6, 2.5 // metres over the ground at the least; and what a picture costs that is full of what is near
	points, triangles := st.landSubject(), st.triangles()
	var best Shot
	most := math.Inf(-1)
	for i, a := range angles([]float64{14, -14, 32, -32}, 0.003, []float64{12, 17, 7, 26}, 0.009) {
		if i > 1 && i*triangles > 2*triangleBudget {
			break
		}
		from := raster.Direction(a.azimuth*degree, a.elevation*degree)
		shot := Shot{Camera: raster.Fit{From: from, Field: landField, Aspect: aspect, Margin: 0.02}.Points(points)}
		c := &shot.Camera
		c.Position.Z = max(c.Position.Z, st.land.Ground(plan.Flat(c.Position))+eye)
		mask := st.drawing.Mask(smallView(shot, aspect))
		pixels, near, worth := float64(len(mask.IDs)), 0.45*c.Position.Distance(c.Target), st.showsOfLand(mask)
		for k, depth := range mask.Depth {
			if id := mask.IDs[k]; id != raster.None && int(id) < st.count && float64(depth) < near && st.extents[id].Z > eye {
				worth -= crowded / pixels
			}
		}
		if worth -= a.cost; worth > most {
			best, most = shot, worth
		}
	}
	return best
}

// showsOfLand returns the share of the site's worth that a picture shows. Of what was asked for, every copy counts.
func (st *Stage) showsOfLand(mask *raster.Mask) float64 {
	const justice, speck = 0.02, 0.001 // shares of a picture: for a kind, and for one copy
	pixels, byKind, worth, all := float64(len(mask.IDs)), map[string]float64{}, 0.0, 1e-9
	counts := mask.Counts()
	for i, o := range st.Objects[:st.count] {
		if share := float64(counts[i]) / pixels; st.worths[o.Object] == askedWorth {
			byKind[o.Object] += justice * min(1, share/speck) / float64(st.copies[o.Object])
		} else {
			byKind[o.Object] += share
		}
	}
	for _, o := range st.Objects[:st.count] {
		if share, first := byKind[o.Object]; first {
			worth, all = worth+st.worths[o.Object]*min(1, math.Sqrt(share/justice)), all+st.worths[o.Object]
			delete(byKind, o.Object)
		}
	}
	return worth / all
}
