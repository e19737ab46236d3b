package export

import (
	"fmt"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/convex"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A ground is what a scene stands on, for a simulator.
type ground struct {
	*site.Site
	// scenery is the mesh of a site, or nil.
	scenery *geom.Mesh
	// pads bear each loose thing where the land is uneven, as no height field has a kerb and nothing floats in a simulator.
	pads []pad
	// bottom is the height of a plane that lies under all of it.
	bottom float64
}

// A pad is a box about its pose.
type pad struct {
	geom.Pose
	half r3.Vector
}

// bedDepth is how far, in metres, the bed of water lies under its surface.
const bedDepth = 0.6

func groundOf(s *scene.Scene) ground {
	const thickness, margin = 0.1, 0.02 // metres
	g := ground{Site: site.OfScene(s), scenery: site.Scenery(s)}
	if !g.Uneven() {
		return g
	}
	g.bottom = g.scenery.Bounds().Min.Z - bedDepth
	world := measure.NewWorld(g.Site)
	for _, o := range s.Objects {
		it := world.NewItem(o.ID, o.Name, measure.FormOf(&o))
		if it.Pose(o.Pose); o.Fixed || !it.Grounded() {
			continue
		}
		foot, _ := it.Girth(it.Box.Min.Z, it.Box.Min.Z+3*thickness)
		plane := it.Ground().Pose
		up, middle := plane.Rotation.Up(), plan.Lift(foot.Center, 0)
		middle.Z = plane.Position.Sub(middle).Dot(up) / up.Z
		pose := geom.Pose{Position: middle.Sub(up.Mul(thickness / 2)), Rotation: geom.Yaw(foot.Yaw()).Then(plane.Rotation)}
		g.pads = append(g.pads, pad{pose, plan.Lift(foot.Grow(margin).Half, thickness/2)})
	}
	return g
}

// slabUnder returns the level ground of a scene of some bounds.
func slabUnder(bounds geom.Box) geom.Box {
	const thickness, margin = 0.1, 2 // metres
	box := geom.Box{}.Union(bounds).Grow(margin)
	box.Min.Z, box.Max.Z = -thickness, 0
	return box
}

// boxes returns the ground as boxes alone: a slab under all of it, and the pads.
func (g ground) boxes(bounds geom.Box) []pad {
	slab := slabUnder(bounds).Shift(r3.Vector{Z: g.bottom})
	return append([]pad{{geom.Pose{Position: slab.Center()}, slab.Size().Mul(0.5)}}, g.pads...)
}

func (p pad) part() convex.Part {
	return convex.Part{Kind: convex.Box, Box: geom.Box{Min: p.half.Mul(-1), Max: p.half}}
}

// bodies returns what no collision part may start inside.
func (g ground) bodies(bounds geom.Box) (bodies []convex.Body) {
	for _, p := range g.boxes(bounds) {
		bodies = append(bodies, convex.Body{Solid: convex.Cover(&geom.Mesh{Parts: []geom.Part{geom.BoxPart(p.part().Box, nil)}}, false), Pose: p.Pose, Still: true})
	}
	return bodies
}

// heights returns the land over an area on a square grid, with its last row first. It lies a little under
// the true ground, so that nothing starts inside it.
func (g ground) heights(area r2.Rect, side int) (z []float64) {
	const slack = 0.01 // metres
	cell := area.Size().Mul(1 / float64(side-1))
	for i := range side * side {
		at, lowest := r2.Point{X: area.X.Lo + cell.X*float64(i%side), Y: area.Y.Hi - cell.Y*float64(i/side)}, math.Inf(1)
		for k := range 9 {
			near := at.Add(r2.Point{X: cell.X * float64(k%3-1), Y: cell.Y * float64(k/3-1)})
			lowest = min(lowest, g.Ground(near)-slack)
			if f := g.FeatureAt(near); f != nil && f.Ground == scenegraph.GroundWater {
				lowest = min(lowest, g.Ground(near)-bedDepth)
			}
		}
		z = append(z, lowest)
	}
	return z
}

// mjcf adds uneven land over some bounds: a height field, and the pads.
func (g ground) mjcf(assets, world *element, bounds geom.Box) {
	const side, base = 200, 0.1 // samples; metres
	area := r2.RectFromPoints(plan.Flat(bounds.Min), plan.Flat(bounds.Max))
	z := g.heights(area, side)
	low, half := slices.Min(z), area.Size().Mul(0.5)
	assets.add("hfield", "name", "land", "nrow", fmt.Sprint(side), "ncol", fmt.Sprint(side), "size", join(" ", half.X, half.Y, max(slices.Max(z)-low, 1e-3), base), "elevation", join(" ", z...))
	world.add("geom", "name", "ground", "type", "hfield", "hfield", "land", "group", "3", "pos", spaced(plan.Lift(area.Center(), low)))
	for _, p := range g.pads {
		q := p.Rotation.Normalize()
		world.add("geom", "type", "box", "group", "3", "pos", spaced(p.Position), "quat", join(" ", q.W, q.X, q.Y, q.Z), "size", spaced(p.half))
	}
}

// usd writes the scenery, which things collide with where it is uneven and dry, and the pads.
func (g ground) usd(l *layer, colours *palette) {
	for i := range g.scenery.Parts {
		part, applied := &g.scenery.Parts[i], schemas("MaterialBindingAPI")
		if g.Uneven() && part.Name != site.GroundPrefix+string(scenegraph.GroundWater) {
			applied = schemas("MaterialBindingAPI", "PhysicsCollisionAPI")
		}
		l.prim(fmt.Sprintf(`def Mesh "Ground%d"`, i), func() { l.visual(part, colours.material(part)) }, applied)
	}
	for i, p := range g.pads {
		l.prim(fmt.Sprintf(`def Cube "Pad%d"`, i), func() {
			q := p.Rotation.Normalize()
			l.line(`uniform token purpose = "guide"`)
			l.line("double3 xformOp:translate = %s", point(p.Position))
			l.line("quatd xformOp:orient = %s", tuple(q.W, q.X, q.Y, q.Z))
			l.line("float3 xformOp:scale = %s", point(p.half))
			l.line(`uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient", "xformOp:scale"]`)
			l.line(bindContact)
		}, schemas("PhysicsCollisionAPI", "MaterialBindingAPI"))
	}
}
