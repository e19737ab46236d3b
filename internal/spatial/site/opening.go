package site

import (
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

// Cut makes a hole in a wall for what fills a box and a plan, with some slack all round: a passage, or else a window.
func (s *Site) Cut(id string, w scene.Wall, box geom.Box, rect plan.Rect, slack float64, passage bool) {
	axis := s.Face(w).Axis()
	o := scene.Opening{ID: id, Kind: scene.Window, Wall: w, Sill: max(0, box.Min.Z-slack)}
	if passage {
		o.Kind = scene.Door
	}
	o.Center, o.Width, o.Height = rect.Center.Dot(axis), 2*(rect.Reach(axis)+slack), box.Max.Z+slack-o.Sill
	s.room.Openings = append(s.room.Openings, o)
}

// HasHole reports whether a copy fills a hole.
func (s *Site) HasHole(id string) bool { return s.hole(id) >= 0 }

// Close walls up the hole that a copy filled, and returns its wall, or nothing if there was none.
func (s *Site) Close(id string) (w scene.Wall) {
	if i := s.hole(id); i >= 0 {
		w = s.room.Openings[i].Wall
		s.room.Openings = slices.Delete(s.room.Openings, i, i+1)
	}
	return w
}

func (s *Site) hole(id string) int {
	if s.room == nil || id == "" {
		return -1
	}
	return slices.IndexFunc(s.room.Openings, func(o scene.Opening) bool { return o.ID == id })
}

// A Threshold is an opening in plan.
type Threshold struct {
	scene.Opening
	Middle, Inward r2.Point
}

// Before returns the floor before the opening, to some depth.
func (t Threshold) Before(depth float64) plan.Rect {
	return plan.Rect{Center: t.Middle.Add(t.Inward.Mul(depth / 2)), Half: r2.Point{X: t.Width / 2, Y: depth / 2}, Right: t.Inward.Ortho()}
}

// Thresholds returns every opening of a room. One with no id is a neighbour's door, or an open side.
func (s *Site) Thresholds() (all []Threshold) {
	for i := 0; s.room != nil && i < len(s.room.Openings); i++ {
		o := s.room.Openings[i]
		all = append(all, Threshold{o, s.Face(o.Wall).At(o.Center), s.Face(o.Wall).Inward})
	}
	return all
}
