package brief

import (
	"cmp"
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
)

// Sizes, in metres, of a room that was given none.
const (
	usualCeiling, tallestCeiling = 2.6, 3.2
	overhead                     = 0.1 // above the tallest thing
	smallestSide                 = 2.8
	roomProportion               = 1.2 // of width to depth
	leastProportion              = 1.1

	emptyFloor  = 3.0  // square metres that stay free whatever is in the room
	passageRoom = 1.2  // of floor in square metres, and of wall, for each passage
	beside      = 0.25 // each thing on the floor, and
	before      = 0.9  // before it to use it, but no more than
	beforeShare = 1.2  // of its span
	walkways    = 1.25 // times all that
	beyond      = 1.0  // the longest thing
	underneath  = 0.5  // by which a covering may be longer, as it is walked on
	wallsTaken  = 0.62 // the most of the walls' length that things take
	raisedShare = 0.3  // of its width that what is off the floor takes of a wall
)

// RoomMayGrow reports whether there is a room whose floor is not of a stated size.
func (br *Brief) RoomMayGrow() bool {
	room := br.Graph.Room
	return room != nil && room.Area == 0 && (room.Width == 0 || room.Depth == 0)
}

// Room returns the empty room, or nil outdoors. Sides that were not given are those of old, if there
// is one. Otherwise they suit the contents, and are then multiplied by growth.
func (br *Brief) Room(old *scene.Room, growth float64) *scene.Room {
	asked := br.Graph.Room
	if asked == nil {
		return nil
	}
	room := &scene.Room{Type: asked.Type, Width: asked.Width, Depth: asked.Depth, Height: asked.Height, WallColor: asked.WallColor, WallMaterial: asked.WallMaterial, FloorColor: asked.FloorColor, Openings: []scene.Opening{}}
	if old != nil {
		room.Width, room.Depth, room.Height = cmp.Or(room.Width, old.Width), cmp.Or(room.Depth, old.Depth), cmp.Or(room.Height, old.Height)
		return room
	}
	proportion := roomProportion
	if asked.LeastWidth*asked.LeastDepth > 0 {
		proportion = asked.LeastWidth / asked.LeastDepth
	}
	if asked.Area > 0 {
		if room.Width == 0 && room.Depth == 0 {
			room.Width = math.Round(10*math.Sqrt(asked.Area*proportion)) / 10
		}
		other := math.Round(100*asked.Area/max(room.Width, room.Depth)) / 100
		room.Width, room.Depth = cmp.Or(room.Width, other), cmp.Or(room.Depth, other)
	}
	n := br.needs()
	side := n.wall / wallsTaken / 4
	area, least := max(n.floor, side*side)*growth*growth, max(smallestSide, n.longest+beyond)*growth
	if floor := asked.LeastWidth * asked.LeastDepth; floor > 0 {
		area = max(area, floor*growth*growth)
		least = min(least, max(min(asked.LeastWidth, asked.LeastDepth)/leastProportion, n.longest+beyond)*growth)
	}
	if room.Width == 0 {
		room.Width = math.Sqrt(area * proportion)
		if room.Depth > 0 {
			room.Width = area / room.Depth
		}
		room.Width = roundUp(max(room.Width, least*leastProportion, n.pinned.X, asked.LeastWidth))
	}
	room.Depth = cmp.Or(room.Depth, roundUp(max(area/room.Width, least, n.pinned.Y, asked.LeastDepth)))
	room.Height = cmp.Or(room.Height, roundUp(max(usualCeiling, n.tallest+overhead)))
	return room
}

// roundUp rounds to a tenth of a metre.
func roundUp(x float64) float64 { return math.Ceil(x*10) / 10 }

// needs is what the contents ask of a room.
type needs struct {
	floor, wall      float64 // an area, and a length
	longest, tallest float64
	pinned           r2.Point // the least sides that hold what is pinned
}

func (br *Brief) needs() needs {
	raised := map[*Kind]bool{}
	for _, r := range br.Implied.Relations {
		if b := br.Kind(r.Target); measure.Holding(r) || rides(r) && b != nil && !b.Covering() {
			raised[br.Kind(r.Subject)] = true
		}
	}
	n := needs{floor: emptyFloor}
	for _, k := range br.Kinds {
		size, copies := k.Size(), float64(k.Copies())
		if n.tallest = max(n.tallest, size.Z); k.Optional {
			continue
		}
		if k.Pose != nil {
			n.pinned = r2.Point{X: max(n.pinned.X, 2*math.Abs(k.Pose.Position[0])+k.Span()), Y: max(n.pinned.Y, 2*math.Abs(k.Pose.Position[1])+k.Span())}
		}
		switch {
		case k.Has(concept.Passage):
			n.floor, n.wall = n.floor+copies*passageRoom, n.wall+copies*passageRoom
		case k.Covering():
			n.longest = max(n.longest, k.Span()-underneath)
		case raised[k] || k.Has(concept.Glazed):
			n.wall += raisedShare * copies * size.X
		default:
			n.floor += copies * (size.X + beside) * (size.Y + min(before, beforeShare*k.Span())) * walkways
			n.longest = max(n.longest, k.Span())
			if k.Has(concept.Wall) {
				n.wall += copies * size.X
			}
		}
	}
	return n
}
