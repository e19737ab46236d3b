package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/golang/geo/r1"
	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/scenegraph"
)

// A Space is one room of a floor.
type Space struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	// Outline runs along the inside of outer walls, and along the middle of those that it shares.
	Outline      geom.Polygon      `json:"outline"`
	Height       float64           `json:"height,omitempty"`
	Ground       scenegraph.Ground `json:"ground,omitempty"`
	WallColor    string            `json:"wall_color,omitempty"`
	WallMaterial string            `json:"wall_material,omitempty"`
	FloorColor   string            `json:"floor_color,omitempty"`
	// Open lists spaces from which no wall parts it.
	Open []string `json:"open,omitempty"`
	// Openings are those that its own doors and windows fill. They pierce a neighbour's half of a wall too.
	Openings []Opening `json:"openings,omitempty"`
}

// Rooms returns each space of the site, which may be nil, as a room with all the holes in its walls.
func (s *Site) Rooms() (rooms []*Room) {
	if s == nil {
		return nil
	}
	outlines := make([]geom.Polygon, len(s.Spaces))
	for i, space := range s.Spaces {
		outlines[i] = space.Outline.Tidy()
	}
	for i, space := range s.Spaces {
		r := &Room{Type: space.Type, Height: space.Height, WallColor: space.WallColor, WallMaterial: space.WallMaterial, FloorColor: space.FloorColor, Space: space.ID}
		r.faces, r.Openings = facesOf(space.ID, outlines[i], slices.Delete(slices.Clone(outlines), i, i+1)), append([]Opening{}, space.Openings...)
		r.Width, r.Depth = r.Inside().Size().X, r.Inside().Size().Y
		rooms = append(rooms, r)
	}
	for i, r := range rooms {
		for j, other := range rooms {
			if i != j {
				r.adjoin(other, s.Spaces[j].Openings, slices.Contains(s.Spaces[i].Open, other.Space) || slices.Contains(s.Spaces[j].Open, r.Space))
			}
		}
	}
	return rooms
}

// flush is how far apart, in metres, two outlines may run and still share a wall.
const flush = 0.01

// Shared returns the stretch that two faces have back to back, as positions along the axis of the first.
func (f Face) Shared(other Face) r1.Interval {
	apart := f.Middle.Sub(other.Middle).Dot(f.Inward)
	if f.Inward.Dot(other.Inward) > -0.9999 || apart < -flush || apart > WallThickness+flush {
		return r1.EmptyInterval()
	}
	span := func(of Face) r1.Interval { return r1.IntervalFromPoint(of.Middle.Dot(f.Axis())).Expanded(of.Half) }
	return span(f).Intersection(span(other))
}

// adjoin makes the holes that a neighbour needs in the walls that the room shares with it.
func (r *Room) adjoin(other *Room, theirs []Opening, open bool) {
	for _, f := range r.faces {
		for _, back := range other.faces {
			shared := f.Shared(back)
			if shared.Length() < flush {
				continue
			}
			if open {
				r.Openings = append(r.Openings, Opening{Kind: Open, Wall: f.Wall, Center: shared.Center(), Width: shared.Length(), Height: r.Height})
			}
			for _, o := range theirs {
				if center := back.At(o.Center).Dot(f.Axis()); o.Wall == back.Wall && shared.Expanded(o.Width/2).InteriorContains(center) {
					o.ID, o.Wall, o.Center = "", f.Wall, center
					r.Openings = append(r.Openings, o)
				}
			}
		}
	}
}

func faceBetween(a, b r2.Point) Face {
	along := a.Sub(b).Normalize()
	return Face{Middle: a.Add(b).Mul(0.5), Along: along, Inward: along.Ortho().Mul(-1).Add(r2.Point{}), Half: a.Sub(b).Norm() / 2}
}

// facesOf returns the faces of a tidy outline. Those that meet another outline are set in by half a wall.
func facesOf(id string, outline geom.Polygon, others []geom.Polygon) []Face {
	var faces []Face
	count := map[Wall]int{}
	for a, b := range outline.Edges() {
		f := faceBetween(a, b)
		side := slices.MaxFunc(Walls(), func(v, w Wall) int {
			agreement := func(w Wall) float64 { return w.Inward().X*f.Inward.X + w.Inward().Y*f.Inward.Y }
			return int(math.Round(1e6 * (agreement(v) - agreement(w))))
		})
		if count[side]++; count[side] > 1 {
			side += Wall(fmt.Sprint("-", count[side]))
		}
		f.Wall, f.Thickness, f.Outer = Wall(id)+"/"+side, WallThickness, true
		for _, other := range others {
			for c, d := range other.Edges() {
				if back := faceBetween(c, d); f.Outer && f.Shared(back).Length() > flush && f.Middle.Sub(back.Middle).Dot(f.Inward) < flush {
					f.Thickness, f.Outer = WallThickness/2, false
				}
			}
		}
		faces = append(faces, f)
	}
	// Each face ends where it meets the next, once both are set in.
	inset := func(f Face) float64 { return WallThickness - f.Thickness }
	corners := make(geom.Polygon, len(faces))
	for i, f := range faces {
		before := faces[(i+len(faces)-1)%len(faces)]
		slide := (inset(before) - inset(f)*f.Inward.Dot(before.Inward)) / f.Along.Dot(before.Inward)
		corners[i] = outline[i].Add(f.Inward.Mul(inset(f))).Add(f.Along.Mul(slide))
	}
	for i := range faces {
		f, next := &faces[i], &faces[(i+1)%len(faces)]
		a, b := corners[i], corners[(i+1)%len(faces)]
		f.Middle, f.Half = a.Add(b).Mul(0.5), a.Sub(b).Norm()/2
		f.beyond[0], next.beyond[1] = joint(*f, *next)
	}
	return faces
}

// joint returns how far two walls reach past the corner where the first ends and the second starts.
// At a right angle, the one that runs along x takes the corner.
func joint(f, next Face) (ending, starting float64) {
	sin, cos := f.Inward.Cross(next.Inward), f.Inward.Dot(next.Inward)
	switch firstTakes := math.Abs(f.Along.X) >= math.Abs(next.Along.X); {
	case math.Abs(cos) > 1e-3:
		reach := max(0, min(1, sin/(1+cos)))
		return reach * next.Thickness, reach * f.Thickness
	case sin > 0 && firstTakes:
		return next.Thickness, 0
	case sin > 0:
		return 0, f.Thickness
	case firstTakes:
		return 0, -f.Thickness
	}
	return -next.Thickness, 0
}
