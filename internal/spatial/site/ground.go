package site

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// OfLand returns the site of some land, which must not be changed afterwards.
func OfLand(land *scene.Site) *Site {
	s := Of(nil)
	s.land, s.uneven = land, land.Terrain != nil
	for _, f := range land.Features {
		s.bounds, s.uneven = append(s.bounds, f.Outline.Bounds()), s.uneven || f.Sunk != 0 || f.Ground == scenegraph.GroundWater
	}
	return s
}

// Land returns the land as a scene stores it, or nil.
func (s *Site) Land() *scene.Site { return s.land }

// Uneven reports whether anything may rest at another height than zero.
func (s *Site) Uneven() bool { return s.uneven }

// FeatureAt returns the uppermost feature at a point, or nil.
func (s *Site) FeatureAt(at r2.Point) *scene.Feature {
	for i, bounds := range slices.Backward(s.bounds) {
		if bounds.ContainsPoint(at) && s.land.Features[i].Outline.Holds(at) {
			return &s.land.Features[i]
		}
	}
	return nil
}

// Ground returns the height of the ground, or of water, at a point.
func (s *Site) Ground(at r2.Point) float64 {
	if !s.uneven {
		return 0
	}
	z, _ := s.land.Terrain.At(at)
	return z - depth(s.FeatureAt(at), 0)
}

// depth returns how far under the land something with a draught rests on a feature, which may be nil.
func depth(f *scene.Feature, draught float64) float64 {
	switch {
	case f == nil:
		return 0
	case f.Ground == scenegraph.GroundWater:
		return f.Sunk + draught
	}
	return f.Sunk
}

// Up returns the direction that is square to the ground under a plan, taken across its whole length and width.
func (s *Site) Up(r plan.Rect) r3.Vector {
	if s.land == nil || s.land.Terrain == nil {
		return r3.Vector{Z: 1}
	}
	const least, share = 0.05, 0.7 // metres; and how far out its feet are taken to be
	rise := func(dir r2.Point, half float64) r2.Point {
		run := max(least, share*half)
		ahead, _ := s.land.Terrain.At(r.Center.Add(dir.Mul(run)))
		behind, _ := s.land.Terrain.At(r.Center.Sub(dir.Mul(run)))
		return dir.Mul((ahead - behind) / (2 * run))
	}
	return plan.Lift(rise(r.Right, r.Half.X).Add(rise(r.Front(), r.Half.Y)).Mul(-1), 1).Normalize()
}

// Clearance returns how far something can be lowered before one of its points meets the ground, or
// lies a draught under water. It is negative for what reaches deeper. The points, within the box, are
// asked for only where the ground is not one level.
func (s *Site) Clearance(box geom.Box, draught float64, points func(yield func(r3.Vector) bool)) float64 {
	if !s.uneven {
		return box.Min.Z
	}
	area := plan.Of(box)
	reach := r2.RectFromCenterSize(area.Center, area.Half.Mul(2))
	straddles := false
	for i, f := range s.land.Features {
		straddles = straddles || s.bounds[i].Intersects(reach) && f.Outline.Nearest(area.Center).Sub(area.Center).Norm() < area.Half.Norm()
	}
	below := depth(s.FeatureAt(area.Center), draught)
	if !straddles && s.land.Terrain == nil {
		return box.Min.Z + below
	}
	least := math.Inf(1)
	for p := range points {
		z, _ := s.land.Terrain.At(plan.Flat(p))
		if p.Z-z < least && straddles { // only then can it be the lowest
			below = depth(s.FeatureAt(plan.Flat(p)), draught)
		}
		if p.Z-z < least {
			least = min(least, p.Z-z+below)
		}
	}
	return least
}
