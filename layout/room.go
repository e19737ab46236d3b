package layout

import (
	"cmp"
	"math"
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Sizes, in metres, of a room that was given none.
const (
	usualCeiling   = 2.6
	tallestCeiling = 3.2
	smallestSide   = 2.8
	roomProportion = 1.2 // of width to depth
)

func (pr *problem) roomMayGrow() bool {
	room := pr.graph.Room
	return room != nil && pr.past.room() == nil && room.Area == 0 && (room.Width == 0 || room.Depth == 0)
}

// room returns the empty room, or nil outdoors. Sides that were not given suit the contents, and
// are then multiplied by growth.
func (pr *problem) room(growth float64) *scene.Room {
	asked := pr.graph.Room
	if asked == nil {
		return nil
	}
	room := &scene.Room{Type: asked.Type, Width: asked.Width, Depth: asked.Depth, Height: asked.Height, Openings: []scene.Opening{}}
	if old := pr.past.room(); old != nil {
		room.Width, room.Depth, room.Height = cmp.Or(room.Width, old.Width), cmp.Or(room.Depth, old.Depth), cmp.Or(room.Height, old.Height)
		return room
	}
	switch {
	case asked.Area == 0:
	case room.Width == 0 && room.Depth == 0:
		room.Width = math.Round(10*math.Sqrt(asked.Area*roomProportion)) / 10
		fallthrough
	case room.Depth == 0:
		room.Depth = math.Round(100*asked.Area/room.Width) / 100
	case room.Width == 0:
		room.Width = math.Round(100*asked.Area/room.Depth) / 100
	}
	area, wall, longest, tallest := 3.0, 0.0, 0.0, 0.0
	var pinned [2]float64
	for _, k := range pr.kinds {
		size, n := k.size(), float64(k.Copies())
		tallest = max(tallest, size.Z)
		if k.Pose != nil {
			pinned = [2]float64{max(pinned[0], 2*math.Abs(k.Pose.Position[0])+k.span()), max(pinned[1], 2*math.Abs(k.Pose.Position[1])+k.span())}
		}
		raised := slices.ContainsFunc(pr.wished.Relations, func(r scenegraph.Relation) bool {
			b := pr.kind(r.Target)
			return pr.kind(r.Subject) == k && (measure.Holding(r) || rides(r) && b != nil && !b.covering())
		})
		switch {
		case k.concept.Has(concept.Passage):
			area, wall = area+n*1.2, wall+n*1.2
		case k.covering():
			longest = max(longest, k.span()-0.5)
		case raised || k.concept.Has(concept.Glazed):
			wall += 0.3 * n * size.X
		default:
			// Each thing needs its own floor, and some before it to be used and walked past.
			area += n * (size.X + 0.25) * (size.Y + min(0.9, 1.2*k.span())) * 1.25
			longest = max(longest, k.span())
			if k.concept.Has(concept.Wall) {
				wall += n * size.X
			}
		}
	}
	side := wall / 0.62 / 4 // of a square with no more than so much of its walls taken
	area = max(area, side*side) * growth * growth
	round := func(x float64) float64 { return math.Ceil(x*10) / 10 }
	least := max(smallestSide, longest+1) * growth
	if room.Width == 0 {
		room.Width = math.Sqrt(area * roomProportion)
		if room.Depth > 0 {
			room.Width = area / room.Depth
		}
		room.Width = round(max(room.Width, least*1.1, pinned[0]))
	}
	if room.Depth == 0 {
		room.Depth = round(max(area/room.Width, least, pinned[1]))
	}
	if room.Height == 0 {
		room.Height = round(max(usualCeiling, tallest+0.1))
	}
	return room
}
