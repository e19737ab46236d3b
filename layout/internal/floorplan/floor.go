package floorplan

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Lengths in metres.
const (
	walkway    = measure.Walkway
	bodyHeight = 1.3   // what is higher is in nobody's way
	seam       = 0.004 // between things that stand close together
	step       = 0.05  // between the places that are tried
)

// A Floor is a site with what has been set down on it so far.
type Floor struct {
	site   *site.Site
	area   plan.Rect
	shapes []Shape
	ways   *walkways // as far as they have been needed
	rng    *rand.Rand
}

// New returns an empty floor. Outdoors it reaches so far from the middle.
func New(s *site.Site, reach float64, rng *rand.Rand) *Floor {
	f := &Floor{site: s, area: s.Floor(), rng: rng}
	if !s.Indoors() {
		f.area = f.area.Grow(reach)
	}
	return f
}

// Avoid adds the shapes of what has been placed by other means.
func (f *Floor) Avoid(shapes []Shape) { f.shapes = append(f.shapes, shapes...) }

// Lay sets the copies of a group down, each of which is some units side by side, and returns those
// that found room, where they are. Copies that are required must come first.
func (f *Floor) Lay(g scenegraph.Group, copies [][]Block) []Block {
	placed := f.lay(g, copies)
	if len(placed) == 0 && len(copies) == 1 && g.Pattern == scenegraph.InRows && copies[0][0].lightest() == Solid { // a long table may fit the other way
		turned := g
		if turned.Faces = "right"; g.Faces == "left" || g.Faces == "right" {
			turned.Faces = "front"
		}
		placed = f.lay(turned, copies)
	}
	if standing := copies[0][0].lightest() == Solid || copies[0][0].Required; len(placed) == 0 && standing && (g.Walls != nil || g.Zone != "") {
		g.Walls, g.Zone = nil, "" // anywhere is better than nowhere
		placed = f.lay(g, copies)
	}
	if lone := copies[0][0]; len(placed) == 0 && len(copies) == 1 && !f.site.Boxed() && lone.Focal && lone.lightest() == Solid { // no wall of a round room is long enough
		g.Pattern = scenegraph.InRows
		placed = f.lay(g, copies)
	}
	return placed
}

func (f *Floor) lay(g scenegraph.Group, copies [][]Block) []Block {
	if g.Pattern == scenegraph.InARun && f.site.Indoors() {
		return f.run(g, slices.Concat(copies...))
	}
	blocks := make([]Block, len(copies))
	for i, units := range copies {
		blocks[i] = Line(units)
	}
	switch g.Pattern {
	case scenegraph.InARing:
		return f.ring(g, blocks)
	case scenegraph.Scatter:
		return f.scatter(g, blocks)
	case scenegraph.OnCeiling:
		return f.overhead(g, blocks)
	case scenegraph.AtWalls, scenegraph.InCorners:
		if f.site.Indoors() {
			return f.atWalls(g, blocks)
		}
	}
	return f.rows(g, blocks)
}

// fits reports whether a block can stand at a place: inside the room, with the floor that it needs,
// and clear of some shapes.
func (f *Floor) fits(b Block, at r2.Point, yaw float64, others []Shape) bool {
	frame := plan.Rect{Center: at, Right: plan.Front(yaw).Ortho()}
	for _, own := range b.Shapes {
		s := own.In(frame)
		inWall := own.Rect.Center.Y+own.Rect.Reach(r2.Point{Y: 1}) > seam // as a door is
		if s.body() && !inWall && !f.holds(s.Rect) || s.Kind == Walk && !f.area.Holds(s.Rect.Center) || slices.ContainsFunc(others, s.Clashes) {
			return false
		}
	}
	return true
}

func (f *Floor) holds(r plan.Rect) bool {
	if !f.site.Boxed() {
		return f.site.Holds(r)
	}
	at := f.area.Local(r.Center)
	return math.Abs(at.X)+r.Reach(f.area.Right) <= f.area.Half.X+1e-6 && math.Abs(at.Y)+r.Reach(f.area.Front()) <= f.area.Half.Y+1e-6
}

// clashes reports whether a block that was set down is in the way of some shapes, or they in its.
func clashes(b Block, others []Shape) bool {
	return slices.ContainsFunc(b.Shapes, func(s Shape) bool { return slices.ContainsFunc(others, s.Clashes) })
}

// take sets a block down, if it fits. What only furnishes must leave the walkways open too.
func (f *Floor) take(b Block, at r2.Point, yaw float64, placed *[]Block) bool {
	if !f.fits(b, at, yaw, f.shapes) || !b.Required && !f.LeavesWay(b.Moved(at, yaw)) {
		return false
	}
	f.put(b.Moved(at, yaw), placed)
	return true
}

func (f *Floor) put(b Block, placed *[]Block) {
	f.shapes, *placed = append(f.shapes, b.Shapes...), append(*placed, b)
}

// zone returns the part of the floor that a group keeps to.
func (f *Floor) zone(g scenegraph.Group) plan.Rect {
	const share = 0.6 // of each side that is named, as zones meet in an aisle
	r := f.area
	for word := range strings.FieldsSeq(string(g.Zone)) {
		out := plan.Flat(scene.Wall(word).Inward()).Mul(-1)
		r.Center = r.Center.Add(out.Mul((1 - share) * r.Reach(out)))
		r.Half = r.Half.Sub(r2.Point{X: r.Half.X * math.Abs(out.X), Y: r.Half.Y * math.Abs(out.Y)}.Mul(1 - share))
	}
	return r
}

// scatter sets each block down anywhere that it fits, turned any way.
func (f *Floor) scatter(g scenegraph.Group, blocks []Block) (placed []Block) {
	const tries, gap = 60, 0.15
	zone := f.zone(g)
	for _, b := range blocks {
		b = b.withAisle(or(g.Gap, gap), true)
		for range tries {
			at := zone.World(r2.Point{X: zone.Half.X * (2*f.rng.Float64() - 1), Y: zone.Half.Y * (2*f.rng.Float64() - 1)})
			if f.take(b, at, 2*math.Pi*f.rng.Float64(), &placed) {
				break
			}
		}
	}
	return placed
}

func or(given *float64, usual float64) float64 {
	if given != nil {
		return *given
	}
	return usual
}

func required(blocks []Block) int {
	return len(list.Keep(blocks, func(b Block) bool { return b.Required }))
}
