// Package polygon validates, widens, overlaps and joins outlines, through a library.
package polygon

import (
	"github.com/golang/geo/r2"
	sf "github.com/peterstace/simplefeatures/geom"

	"setpiece/geom"
)

func line(p geom.Polygon) sf.LineString {
	xys := make([]float64, 0, 2*len(p))
	for _, at := range p {
		xys = append(xys, at.X, at.Y)
	}
	return sf.NewLineString(sf.NewSequence(xys, sf.DimXY))
}

func area(p geom.Polygon) sf.Geometry {
	return sf.NewPolygon([]sf.LineString{line(append(p[:len(p):len(p)], p[0]))}).AsGeometry()
}

// rings returns every boundary of g, each with the area on its left. An operation that failed has none.
func rings(g sf.Geometry, err error) (all []geom.Polygon) {
	if err != nil {
		return nil
	}
	for _, part := range g.ForceCCW().Dump() {
		if p, ok := part.AsPolygon(); ok {
			for _, ring := range p.Coordinates() {
				outline := make(geom.Polygon, ring.Length()-1)
				for i := range outline {
					outline[i] = r2.Point(ring.GetXY(i))
				}
				all = append(all, outline)
			}
		}
	}
	return all
}

// Simple reports whether p encloses an area, and neither crosses nor touches itself.
func Simple(p geom.Polygon) bool { return len(p) > 2 && area(p).Validate() == nil }

// Strip returns the outline of a band of some width along a line, with square ends.
func Strip(middle geom.Polygon, width float64) geom.Polygon {
	if all := rings(sf.Buffer(line(middle).AsGeometry(), width/2, sf.BufferEndCapFlat(), sf.BufferJoinStyleMitre(2))); len(all) > 0 {
		return all[0]
	}
	return nil
}

// Grow returns the outline of all that is within a margin of p, with its corners kept sharp.
func Grow(p geom.Polygon, margin float64) geom.Polygon {
	if all := rings(sf.Buffer(area(p), margin, sf.BufferJoinStyleMitre(2))); len(all) > 0 {
		return all[0]
	}
	return nil
}

// Overlap returns the area that two simple polygons share.
func Overlap(a, b geom.Polygon) (shared float64) {
	for _, ring := range rings(sf.Intersection(area(a), area(b))) {
		shared += ring.Area()
	}
	return shared
}

// Union returns the boundaries of all that some simple polygons cover. Those of holes run clockwise.
func Union(all []geom.Polygon) []geom.Polygon {
	areas := make([]sf.Geometry, len(all))
	for i, p := range all {
		areas[i] = area(p)
	}
	return rings(sf.UnionMany(areas))
}
