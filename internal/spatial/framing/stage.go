// Package framing chooses cameras for a scene, and what must be cut away for them to see it.
package framing

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
	"setpiece/scenegraph"
)

const degree = math.Pi / 180

// A Shot is a camera and what is left out of its picture.
type Shot struct {
	Camera geom.Camera
	Hide   []string // ids of walls and of what is fixed to them
	// Roofed is set if the ceiling shows, though the camera may be outside the room.
	Roofed bool
}

// A Stage is a scene made ready for framing. It is safe for concurrent use.
type Stage struct {
	// Objects are the scene's objects followed by its walls, and by the ground of its site. Masks index this list.
	Objects []scene.Object

	room     *scene.Room
	spaces   []*scene.Room // of a floor
	land     *site.Site
	view     scenegraph.View // of land
	related  []string        // the features that what was asked for is placed by
	outdoors bool
	timed    bool // the sky tells something, so it should show
	count    int  // of objects that are not walls
	lead     string
	words    string         // of the description, in lower case
	field    float64        // of the lens that is asked for, or zero
	copies   map[string]int // by the graph's id
	heaps    map[string][]int
	named    map[string]bool    // by the graph's id: whether it was asked for and is no door or window
	shelters map[string]bool    // by the graph's id: whether something is meant to be under it
	worths   map[string]float64 // by the graph's id, in a furnished room
	bounds   []geom.Box
	extents  []r3.Vector // of each object along its own axes
	outlines [][]r3.Vector
	walls    []scene.Wall // the wall that each object goes away with, if any
	drawing  *raster.Scene
}

// New prepares a scene. The graph, which may be nil, says which object matters most.
func New(g *scenegraph.Graph, s *scene.Scene) *Stage {
	st := &Stage{Objects: s.WithWalls(), room: s.Room, count: len(s.Objects), outdoors: !paint.Indoor(string(s.Ground))}
	st.heaps = heapsOf(s.Objects)
	st.timed = s.Light.Time != "" || s.Light.Weather != ""
	st.copies, st.shelters, st.worths, st.spaces = map[string]int{}, map[string]bool{}, worths(g, s), s.Site.Rooms()
	if s.Site.OnLand() {
		st.survey(g, s.Site)
	}
	if ground := site.Scenery(s); ground != nil {
		st.Objects = append(st.Objects, scene.Object{ID: site.SceneryName, Fixed: true, Instance: geom.InPlace(ground)})
	}
	for _, o := range s.Objects {
		st.copies[o.Object]++
	}
	if g != nil && len(g.Objects) > 0 {
		st.lead = slices.MaxFunc(g.Objects, func(a, b scenegraph.Object) int { return cmp.Compare(st.worths[a.ID], st.worths[b.ID]) }).ID
		st.named, st.words = map[string]bool{}, strings.ToLower(g.Prompt)
		for _, o := range g.Objects {
			st.named[o.ID] = !o.Optional && !concept.For(o.Name).Has(concept.Opening)
		}
		for _, r := range g.Relations {
			if id, _ := scenegraph.SplitCopy(r.Target); r.Type == scenegraph.Under && !concept.For(g.Object(r.Subject).Name).Has(concept.Jointed) {
				st.shelters[id] = true
			}
		}
	}
	instances, outlines := make([]geom.Instance, len(st.Objects)), map[*geom.Mesh][]geom.Vertex{}
	for i, o := range st.Objects {
		if outlines[o.Mesh] == nil {
			outlines[o.Mesh] = extremes(o.Mesh)
		}
		if i >= st.count && o.ID == site.SceneryName { // It is never framed.
			outlines[o.Mesh] = nil
		}
		box, own, points := geom.EmptyBox(), geom.EmptyBox(), make([]r3.Vector, len(outlines[o.Mesh]))
		for j, v := range outlines[o.Mesh] {
			points[j] = o.World(v)
			box, own = box.Add(points[j]), own.Add(geom.Instance{Scale: o.Scale}.World(v))
		}
		st.extents = append(st.extents, own.Size())
		instances[i], st.bounds, st.outlines = o.Instance, append(st.bounds, box), append(st.outlines, points)
	}
	st.drawing, st.walls = raster.New(instances), st.findWalls()
	return st
}

// extremes returns the vertices that reach farthest in 26 directions: enough to frame a mesh.
func extremes(m *geom.Mesh) []geom.Vertex {
	var found []geom.Vertex
	for d := range 27 {
		x, y, z := float32(d%3-1), float32(d/3%3-1), float32(d/9-1)
		best, reach := geom.Vertex{}, float32(math.Inf(-1))
		for _, part := range m.Parts {
			for _, v := range part.Positions {
				if r := v[0]*x + v[1]*y + v[2]*z; r > reach {
					best, reach = v, r
				}
			}
		}
		if !slices.Contains(found, best) {
			found = append(found, best)
		}
	}
	return found
}

// Drawing returns the objects and walls that a shot keeps, ready to rasterize.
func (st *Stage) Drawing(shot Shot) *raster.Scene {
	if len(shot.Hide) == 0 {
		return st.drawing
	}
	hidden := make(map[string]bool, len(shot.Hide))
	for _, id := range shot.Hide {
		hidden[id] = true
	}
	return st.drawing.Only(func(i int) bool { return !hidden[st.Objects[i].ID] })
}

func (st *Stage) triangles() (n int) {
	for _, o := range st.Objects {
		n += o.Mesh.TriangleCount()
	}
	return n
}

// An Axis is a side from which a scene is seen square on.
type Axis string

// The axes.
const (
	X Axis = "x" // from +X, with +Y to the right
	Y Axis = "y" // from −Y, where the viewer stands
	Z Axis = "z" // from above, with +Y up
)

// Axes returns the three axes.
func Axes() []Axis { return []Axis{X, Y, Z} }

// Along returns the whole scene seen along an axis. A field of zero is orthographic.
func (st *Stage) Along(axis Axis, field, aspect float64) Shot {
	from := map[Axis]r3.Vector{X: {X: 1}, Y: {Y: -1}, Z: {Z: 1}}[axis]
	fit := raster.Fit{From: from, Field: field, Aspect: aspect, Margin: 0.06}
	points := slices.Concat(st.outlines...)
	if st.land != nil {
		return st.landAlong(fit)
	}
	return Shot{Camera: fit.Points(points), Hide: st.cutAway(from)}
}

// Turntable returns shots that go once round what the hero shot frames, starting from its side.
func (st *Stage) Turntable(hero Shot, frames int, aspect float64) []Shot {
	if _, _, forward := hero.Camera.Axes(); frames > 0 && (hero.Roofed || hero.Camera.Field == 0 || forward.Z > 0 && st.land == nil) {
		hero = st.whole(aspect)
	}
	points, margin := st.subject()
	box := boxOf(points)
	_, _, forward := hero.Camera.Axes()
	if st.land != nil { // over the trees
		forward = plan.Lift(plan.Flat(forward).Normalize(), -math.Tan(circling)).Normalize()
	}
	centre, slope := box.Center(), math.Tan(hero.Camera.Field/2)*(1-2*margin)
	shots, distance := make([]Shot, frames), 0.0
	for i := range shots {
		from := geom.Yaw(2 * math.Pi * float64(i) / float64(frames)).Apply(forward.Mul(-1))
		shots[i] = Shot{Camera: geom.Camera{Position: centre.Add(from), Target: centre, Field: hero.Camera.Field}, Hide: st.cutAway(from)}
		right, up, _ := shots[i].Camera.Axes()
		for _, p := range points {
			p = p.Sub(centre)
			distance = max(distance, p.Dot(from)+max(math.Abs(p.Dot(right))/aspect, math.Abs(p.Dot(up)))/slope)
		}
	}
	for i := range shots {
		c := &shots[i].Camera
		c.Position = centre.Add(c.Position.Sub(centre).Mul(distance))
	}
	return shots
}
