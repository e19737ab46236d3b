// Package land lays a site out in the open, by outlines alone: its features first, then blocks of things
// in, along and around them, and last the terrain. Package layout has the last word on every pose.
package land

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/floorplan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

const degree = math.Pi / 180

// The size, in metres, of a site that was given none.
const usualWidth, usualDepth = 36, 28

// A Land is a site with what has been set down on it so far.
type Land struct {
	asked    *scenegraph.Site
	seed     uint64
	area     plan.Rect // that is laid out
	features []*feature
	terrain  *scene.Terrain // of an earlier scene
	view     scenegraph.View

	rng   *rand.Rand
	cells map[[2]int][]floorplan.Shape
	pads  []plan.Rect // that must be level
	shown []r2.Point  // where what was asked for is, which nothing is to hide
	told  []r2.Point  // likewise for what tells the place, and what is scattered
}

// New returns the land of a site with nothing on it. The features and the terrain of an earlier one, which may be nil, stay as they are.
func New(asked *scenegraph.Site, old *scene.Site, seed uint64) *Land {
	l := &Land{asked: asked, seed: seed, rng: rand.New(rand.NewPCG(seed, 0))}
	size := r2.Point{X: cmp.Or(asked.Width, usualWidth), Y: cmp.Or(asked.Depth, usualDepth)}
	l.area = plan.Rect{Half: size.Mul(0.5), Right: r2.Point{X: 1}}
	l.view = asked.View.For(size.Y)
	if old != nil {
		l.terrain = old.Terrain
	}
	l.addFeatures(old)
	return l
}

// Begin returns a copy of l, with nothing on it, that makes its choices by rng.
func (l *Land) Begin(rng *rand.Rand) *Land {
	fresh := *l
	fresh.rng, fresh.cells, fresh.pads, fresh.shown, fresh.told = rng, map[[2]int][]floorplan.Shape{}, nil, nil, nil
	return &fresh
}

// Site returns the land as a scene stores it. Unless it had a terrain before, it is level.
func (l *Land) Site() *scene.Site {
	s := &scene.Site{Type: l.asked.Type, Width: 2 * l.area.Half.X, Depth: 2 * l.area.Half.Y, GroundColor: l.asked.GroundColor, Terrain: l.terrain}
	for _, f := range l.features {
		s.Features = append(s.Features, f.Feature)
	}
	return s
}

// A Block is some things that are set down as one. In its own frame it faces −Y.
type Block struct {
	Shapes  []floorplan.Shape
	Concept *concept.Concept // of its first thing
	// Required is set if it was asked for, Rigid if it must not be turned, and Wild if it needs no level ground.
	Required, Rigid, Wild bool
}

// knee is the height, in metres, below which a shape is part of a block's foot.
const knee = 0.6

// foot returns the outline of what a block has near the ground.
func (b Block) foot() r2.Rect { return b.outline(knee) }

func (b Block) outline(below float64) r2.Rect {
	r := r2.EmptyRect()
	for i, s := range b.Shapes {
		for _, corner := range s.Rect.Corners() {
			if s.Bottom < below || i == 0 {
				r = r.AddPoint(corner)
			}
		}
	}
	return r
}

func (b Block) size() r2.Point { return b.outline(math.Inf(1)).Size() }

func (b Block) height() (top float64) {
	for _, s := range b.Shapes {
		top = max(top, s.Top)
	}
	return top
}

// A Spot is where a block's origin goes. Stretch is by how much it is to be lengthened along its x, if it is.
type Spot struct {
	At           r2.Point
	Yaw, Stretch float64
	Found        bool
}

func (s Spot) frame() plan.Rect { return plan.Rect{Center: s.At, Right: plan.Front(s.Yaw).Ortho()} }

// cellSide is that of the grid by which shapes are found, in metres.
const cellSide = 3

// eachCell visits the cells that a rectangle may meet, until visit returns false.
func eachCell(r plan.Rect, visit func([2]int) bool) bool {
	box := r.Box(0, 0)
	for x := math.Floor(box.Min.X / cellSide); x*cellSide <= box.Max.X; x++ {
		for y := math.Floor(box.Min.Y / cellSide); y*cellSide <= box.Max.Y; y++ {
			if !visit([2]int{int(x), int(y)}) {
				return false
			}
		}
	}
	return true
}

// Avoid adds the shapes of what has its place, on level ground unless it is wild.
func (l *Land) Avoid(shapes []floorplan.Shape, wild bool) {
	for _, s := range shapes {
		eachCell(s.Rect, func(cell [2]int) bool {
			l.cells[cell] = append(l.cells[cell], s)
			return true
		})
		if !wild && s.Bottom < knee {
			l.pads = append(l.pads, s.Rect)
		}
	}
}

// free reports whether a shape keeps a gap to all that has been set down. Crowns only keep clear of each other.
func (l *Land) free(s floorplan.Shape, gap float64) bool {
	if s.Bottom >= knee {
		gap = min(gap, 0)
	}
	s.Rect = s.Rect.Grow(gap)
	return eachCell(s.Rect, func(cell [2]int) bool { return !slices.ContainsFunc(l.cells[cell], s.Clashes) })
}

// A permit says where a block may stand.
type permit struct {
	// within is the feature that it must be wholly on, or nil. It may also be on those of also.
	within *feature
	also   []*feature
	// anywhere lets it stand on every feature, and open lets even a plant stand on those that are open.
	anywhere, open bool
	gap            float64 // metres to other blocks
}

// fits reports whether a block can stand at a spot.
func (l *Land) fits(b Block, at Spot, may permit) bool {
	frame := at.frame()
	if slices.ContainsFunc(b.Shapes, func(s floorplan.Shape) bool { return !l.free(s.In(frame), may.gap) }) {
		return false
	}
	own := b.foot()
	foot := plan.Rect{Center: frame.World(own.Center()), Half: own.Size().Mul(0.5), Right: frame.Right}
	for _, f := range slices.Backward(l.features) {
		switch {
		case may.anywhere:
		case f == may.within:
			return f.holds(foot)
		case slices.Contains(may.also, f), f.kind.Open && f.Sunk == 0 && (may.open || b.Required || !b.Concept.Has(concept.Plant)):
			if f.holds(foot) && may.within == nil { // what lies under it does not matter
				return true
			}
		case f.meets(foot):
			return false
		}
	}
	return true
}

// take sets a block down at a spot, if it fits there.
func (l *Land) take(b Block, at Spot, may permit) Spot {
	if b.Rigid {
		at.Yaw = 0
	}
	if at.Found = l.fits(b, at, may); at.Found {
		shapes := make([]floorplan.Shape, len(b.Shapes))
		for i, s := range b.Shapes {
			shapes[i] = s.In(at.frame())
		}
		l.Avoid(shapes, b.Wild)
		if b.Required && len(l.shown) < mostShown {
			l.shown = append(l.shown, at.At)
		}
	}
	return at
}

// Feature returns the kind of the feature with an id, or nil.
func (l *Land) Feature(id string) *place.Feature {
	if f := l.feature(id); f != nil {
		return f.kind
	}
	return nil
}

func (l *Land) feature(id string) *feature {
	if i := slices.IndexFunc(l.features, func(f *feature) bool { return f.ID == id }); i >= 0 {
		return l.features[i]
	}
	return nil
}
