package scene

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/spatial/polygon"
	"setpiece/scenegraph"
)

// A Site is a floor of spaces, or land with features.
type Site struct {
	Type   string  `json:"type,omitempty"`
	Spaces []Space `json:"spaces,omitempty"`

	// Width and Depth are those of the part of the land that is laid out, about the origin.
	Width       float64   `json:"width,omitempty"`
	Depth       float64   `json:"depth,omitempty"`
	GroundColor string    `json:"ground_color,omitempty"`
	Features    []Feature `json:"features,omitempty"` // each lies over those before it
	Terrain     *Terrain  `json:"terrain,omitempty"`  // nil for level land
}

// A Feature is an area or a line of the land.
type Feature struct {
	ID      string       `json:"id"`
	Name    string       `json:"name"`
	Outline geom.Polygon `json:"outline"`
	// Line is the middle of a road or a river, or the edge of a shore.
	Line   geom.Polygon      `json:"line,omitempty"`
	Turn   float64           `json:"turn,omitempty"` // degrees, of its rows and its pattern
	Ground scenegraph.Ground `json:"ground"`
	Color  string            `json:"color,omitempty"`
	// Sunk is how many metres it lies below the land, as a road does behind its kerb.
	Sunk  float64 `json:"sunk,omitempty"`
	Marks []Mark  `json:"marks,omitempty"`
}

// A Mark is some paint on a feature.
type Mark struct {
	Color   string       `json:"color"`
	Outline geom.Polygon `json:"outline"`
}

// A Terrain is the height of the land over a grid, which is level beyond it. Each cell is two
// triangles, parted by the diagonal from its least x and y to its greatest.
type Terrain struct {
	X []float64   `json:"x"` // of the columns, rising
	Y []float64   `json:"y"` // of the rows, rising
	Z [][]float64 `json:"z"` // by row and then column
}

// At returns the height of the terrain, which may be nil, and its rise for each metre along x and y.
func (t *Terrain) At(p r2.Point) (z float64, slope r2.Point) {
	if t == nil {
		return 0, slope
	}
	cell := func(lines []float64, at float64) (int, float64) {
		i := max(0, min(len(lines)-2, sort.SearchFloat64s(lines, at)-1))
		return i, max(0, min(1, (at-lines[i])/(lines[i+1]-lines[i])))
	}
	i, u := cell(t.X, p.X)
	j, v := cell(t.Y, p.Y)
	dx, dy := t.Z[j][i+1]-t.Z[j][i], t.Z[j+1][i+1]-t.Z[j][i+1]
	if u < v {
		dx, dy = t.Z[j+1][i+1]-t.Z[j+1][i], t.Z[j+1][i]-t.Z[j][i]
	}
	return t.Z[j][i] + u*dx + v*dy, r2.Point{X: dx / (t.X[i+1] - t.X[i]), Y: dy / (t.Y[j+1] - t.Y[j])}
}

// OnLand reports whether there is a site, and it is outdoors.
func (s *Site) OnLand() bool { return s != nil && len(s.Spaces) == 0 }

// Feature returns the feature with an id, or nil. The site may be nil.
func (s *Site) Feature(id string) *Feature {
	for i := 0; s != nil && i < len(s.Features); i++ {
		if s.Features[i].ID == id {
			return &s.Features[i]
		}
	}
	return nil
}

// Clone returns a copy of s, which may be nil. The two share outlines and terrain, which are never changed.
func (s *Site) Clone() *Site {
	if s == nil {
		return nil
	}
	c := *s
	c.Spaces, c.Features = slices.Clone(s.Spaces), slices.Clone(s.Features)
	for i := range c.Spaces {
		c.Spaces[i].Openings = slices.Clone(c.Spaces[i].Openings)
	}
	return &c
}

// Check returns an error for what a hand edit may have left of a site, which may be nil, that is no site.
func (s *Site) Check() error {
	if s == nil {
		return nil
	}
	outlined := func(p geom.Polygon) bool { return polygon.Simple(p.Tidy()) }
	for i, space := range s.Spaces {
		if !outlined(space.Outline) || space.Height <= 0 {
			return fmt.Errorf("spaces[%d]: it has no height, or its outline encloses nothing or crosses itself; give three corners or more, in order", i)
		}
	}
	for i, room := range s.Rooms() {
		if slices.ContainsFunc(room.Openings, func(o Opening) bool { return room.Face(o.Wall).Wall == "" }) {
			return fmt.Errorf("spaces[%d].openings: one is in a wall that the outline does not have; change the outline in graph.json, and make the scene from that", i)
		}
	}
	for i, f := range s.Features {
		if len(f.Outline) < 3 || len(f.Line) == 1 || slices.ContainsFunc(f.Marks, func(m Mark) bool { return len(m.Outline) < 3 }) {
			return fmt.Errorf("features[%d]: an outline has fewer than three corners, or its line one point; give more", i)
		}
	}
	rising := func(lines []float64) bool {
		return len(lines) > 1 && slices.IsSorted(lines) && len(slices.Compact(slices.Clone(lines))) == len(lines)
	}
	if t := s.Terrain; t != nil && (!rising(t.X) || !rising(t.Y) || len(t.Z) != len(t.Y) || slices.ContainsFunc(t.Z, func(row []float64) bool { return len(row) != len(t.X) })) {
		return errors.New("terrain: it is no grid; give rising x and y, and a row of z for each y")
	}
	return nil
}
