package floorplan

import (
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/layout/internal/pattern"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// walls returns the walls that a group may take, the best first. Unless it names them, that is those
// that a picture shows, in either order.
func (f *Floor) walls(g scenegraph.Group) (faces []site.Face) {
	sides := g.Walls
	if len(sides) == 0 {
		sides = scenegraph.Sides()
		f.rng.Shuffle(2, func(i, j int) { sides[i], sides[j] = sides[j], sides[i] })
	}
	for _, side := range sides {
		faces = append(faces, f.site.Faces(scene.Wall(side))...)
	}
	return faces
}

// A stretch is where along one wall the middle of a block can be.
type stretch struct {
	site.Face
	from, to float64
	liking   float64
	count    int // of the copies that it is to take
}

func on(w site.Face, offset float64) (r2.Point, float64) {
	return w.Middle.Add(w.Along.Mul(offset)), plan.YawToward(w.Inward)
}

// near returns the shapes that a block against a wall could meet.
func (f *Floor) near(w site.Face, b Block) []Shape {
	depth := -b.outline(Sight).Y.Lo
	return list.Keep(f.shapes, func(s Shape) bool { return s.Rect.Center.Sub(w.Middle).Dot(w.Inward)-s.Rect.Reach(w.Inward) < depth })
}

func (f *Floor) stretches(g scenegraph.Group, b Block) (all []*stretch) {
	const less = 0.7 // is each wall liked than the one before
	for i, w := range f.walls(g) {
		reach, others := w.Half-b.width()/2-3*seam, f.near(w, b)
		var open *stretch
		for k, n := 0.0, math.Ceil(2*reach/step); k <= n; k++ {
			offset := reach * (2*k/max(n, 1) - 1)
			switch at, yaw := on(w, offset); {
			case !f.fits(b, at, yaw, others):
				open = nil
			case open == nil:
				open = &stretch{w, offset, offset, math.Pow(less, float64(i)), 0}
				all = append(all, open)
			default:
				open.to = offset
			}
		}
	}
	return all
}

// atWalls spreads blocks evenly over the free stretches of wall. One alone is tucked against its
// neighbour or into a corner, unless it is focal or has a wall named for it.
func (f *Floor) atWalls(g scenegraph.Group, blocks []Block) (placed []Block) {
	const gap = 0.3
	for i := range blocks {
		blocks[i] = blocks[i].withAisle(or(g.Aisle, walkway), false)
	}
	widest := list.Cheapest(blocks, func(b Block) float64 { return -b.width() })
	if g.Pattern == scenegraph.InCorners || len(blocks) == 1 && !widest.Focal && len(g.Walls) != 1 {
		for _, b := range blocks {
			f.tuck(g, b, &placed)
		}
		return placed
	}
	stretches, pitch := f.stretches(g, widest), widest.width()+or(g.Gap, gap)
	for range blocks {
		roomy := list.Keep(stretches, func(s *stretch) bool { return float64(s.count)*pitch <= s.to-s.from })
		if len(roomy) > 0 {
			list.Cheapest(roomy, func(s *stretch) float64 { return -s.liking * (s.to - s.from + pitch) / float64(s.count+1) }).count++
		}
	}
	for _, s := range stretches {
		spacing, middle := max(pitch, (s.to-s.from+pitch)/float64(s.count+1)), (s.from+s.to)/2
		if g.Gap != nil {
			spacing = pitch
		}
		if half := spacing * float64(s.count-1) / 2; s.from+half <= 0 && 0 <= s.to-half && widest.Focal {
			middle = 0
		}
		for k := range s.count {
			at, yaw := on(s.Face, middle+spacing*pattern.FromMiddle(k, s.count))
			f.take(blocks[len(placed)], at, yaw, &placed)
		}
	}
	for _, b := range blocks[len(placed):] { // those that met each other in a corner
		if b.Required || len(blocks) == 1 {
			f.tuck(g, b, &placed)
		}
	}
	return placed
}

// tuck sets a block down at one end of a free stretch, and there only across a walkway if it was asked for.
func (f *Floor) tuck(g scenegraph.Group, b Block, placed *[]Block) {
	const (
		breath         = 0.08 // metres to its neighbour, where there is room
		cornerLiking   = 3    // for a group that asks for one, against 1 for the best wall
		byChance, snug = 0.3, 0.02
		smallRoom      = 22 // square metres
	)
	type end struct {
		site.Face
		offset, liking float64
	}
	var ends []end
	for _, s := range f.stretches(g, b) {
		slack := min(breath, (s.to-s.from)/2)
		for _, offset := range [...]float64{s.from + slack, s.to - slack} {
			liking := s.liking + byChance*f.rng.Float64() - snug*(s.to-s.from)
			if g.Pattern == scenegraph.InCorners && s.Half-math.Abs(offset)-b.width()/2 < 2*breath {
				liking += cornerLiking
			}
			if at, _ := on(s.Face, offset); b.Entrance && f.area.Area() < smallRoom { // which needs all of its back wall
				liking -= byChance * at.Sub(f.area.Center).Y / f.area.Half.Y
			}
			ends = append(ends, end{s.Face, offset, liking})
		}
	}
	ends = list.SortedBy(ends, func(e end) float64 { return -e.liking })
	for _, e := range ends {
		if at, yaw := on(e.Face, e.offset); f.LeavesWay(b.Moved(at, yaw)) && f.take(b, at, yaw, placed) {
			return
		}
	}
	if len(ends) > 0 && b.Required {
		at, yaw := on(ends[0].Face, ends[0].offset)
		f.take(b, at, yaw, placed)
	}
}
