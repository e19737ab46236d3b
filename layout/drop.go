package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/layout/internal/contact"
	"setpiece/physics"
	"setpiece/scene"
)

// A Handful is a copy that is moved by hand, with all that goes with it.
type Handful struct {
	ID   string
	Load []string
	// Pose is where the copy is let go.
	Pose geom.Pose
	// Walled is set for what hangs on a wall. It goes to the nearest, and faces away from that.
	Walled bool
}

// How far from where it is let go a thing may land: by its own span, within these metres.
const leastReach, mostReach = 0.3, 2.0

// Drop returns the poses, by id, in which some handfuls come to rest, one after another. Each lands
// where it is let go, or else as near as there is room, and nothing else moves. Only what is about it
// is looked at, so the answer is quick enough to follow a pointer.
func Drop(s *scene.Scene, handfuls []Handful) (map[string]geom.Pose, error) {
	world, items := measure.NewWorld(site.OfScene(s)), map[string]*measure.Item{}
	held := map[string]bool{}
	for _, h := range handfuls {
		for _, id := range append([]string{h.ID}, h.Load...) {
			held[id] = true
		}
	}
	for _, o := range s.Objects {
		it := world.NewItem(o.ID, o.Name, form.Of(o.Mesh, o.Scale))
		it.Fixed, items[o.ID] = o.Fixed, it
		if it.Pose(o.Pose); !held[o.ID] {
			world.Add(it, nil)
		}
	}
	for id := range held {
		if items[id] == nil {
			return nil, fault.Inputf("drop: no copy %q in the scene", id)
		}
	}
	for _, o := range s.Objects {
		for _, below := range o.RestingOn {
			if items[below] != nil && !held[o.ID] && !held[below] {
				items[o.ID].RestOn(items[below])
			}
		}
	}
	poses := map[string]geom.Pose{}
	for _, h := range handfuls {
		f := falling{Mover: contact.Mover{World: world}, Handful: h, it: items[h.ID], triangles: s.Object(h.ID).Mesh.TriangleCount()}
		for _, id := range h.Load {
			f.load, f.grips = append(f.load, items[id]), append(f.grips, items[id].Body.Pose.Then(f.it.Body.Pose.Inverse()))
		}
		if !f.land() {
			return nil, fault.Inputf("%s has no room there, or nothing to stand on; let it go elsewhere, or first move what is in the way", h.ID)
		}
		for _, it := range append(f.load, f.it) {
			poses[it.ID] = it.Body.Pose
			world.Add(it, nil)
		}
	}
	return poses, nil
}

// A falling is a handful on its way to rest.
type falling struct {
	contact.Mover
	Handful
	it        *measure.Item
	triangles int
	load      []*measure.Item
	grips     []geom.Pose // of the load, in the frame of the item
}

// land tries ever wider rings about the pose, and leaves the items at the best spot.
func (f *falling) land() bool {
	const firstRing, widening, spokes, halvings = 0.015, 1.5, 12, 4
	f.it.Pose(f.Pose)
	across, along := r3.Vector{X: 1}, r3.Vector{Y: 1}
	if f.Walled {
		across, along = f.hang(), r3.Vector{Z: 1}
	}
	reach := min(mostReach, max(leastReach, f.it.Span()))
	// A mug at the edge of a table should step in, and not fall off.
	for _, lowest := range []float64{f.surface() - bump, math.Inf(-1)} {
		if f.rests(r3.Vector{}, lowest) {
			return true
		}
		for radius := firstRing; radius < reach*widening; radius *= widening {
			for spoke := range spokes {
				sin, cos := math.Sincos(2 * math.Pi * float64(spoke) / spokes)
				way := across.Mul(cos).Add(along.Mul(sin))
				if !f.rests(way.Mul(radius), lowest) {
					continue
				}
				near, far := radius/widening, radius
				for range halvings {
					if middle := (near + far) / 2; f.rests(way.Mul(middle), lowest) {
						far = middle
					} else {
						near = middle
					}
				}
				return f.rests(way.Mul(far), lowest)
			}
		}
	}
	return false
}

// hang puts the pose flat against the nearest wall, and returns the direction along that.
func (f *falling) hang() r3.Vector {
	about := f.World.Site.About(f.ID, f.it.Rect.Center)
	gap := func(face site.Face) float64 {
		half := face.Along.Mul(face.Half)
		return geom.NearestOn(face.Middle.Sub(half), face.Middle.Add(half), f.it.Rect.Center).Sub(f.it.Rect.Center).Norm()
	}
	face := slices.MinFunc(about.Room().Faces(), func(a, b site.Face) int { return int(math.Copysign(1, gap(a)-gap(b))) })
	f.it.Pose(f.Pose.Pivot(f.it.Box.Center(), geom.Yaw(plan.YawToward(face.Inward)-f.Pose.Rotation.Heading())))
	f.Pose = f.it.Body.Pose.Shift(plan.Lift(face.Inward, 0).Mul(physics.Skin - about.WallGap(f.it.Box, f.it.Rect, face.Wall)))
	f.it.Pose(f.Pose)
	return plan.Lift(face.Along, 0)
}

// surface returns the height of what is under the middle of the posed item.
func (f *falling) surface() float64 {
	from := plan.Lift(f.it.Rect.Center, f.it.Box.Min.Z+bump)
	top := math.Inf(-1)
	for _, other := range f.World.Near(geom.Box{Min: plan.Lift(f.it.Rect.Center, -farthestFall), Max: from}, f.it) {
		if hit, ok := physics.Raycast(other.Body, from, r3.Vector{Z: -1}, farthestFall); ok {
			top = max(top, from.Z-hit.Distance)
		}
	}
	return top
}

const (
	farthestFall = 1000 // metres
	bump         = 0.02 // metres of height, such as a rim or a rug, that do not make another surface
)

// rests reports whether the handful, let go at an offset from its pose, stays with its bottom no lower than a height.
func (f *falling) rests(offset r3.Vector, lowest float64) bool {
	const highestStep = 0.12 // metres by which a thing is lifted out of what it cuts, such as a cushion
	it := f.it
	if it.Pose(f.Pose.Shift(offset)); it.Fixed {
		return f.World.Outside(it) <= physics.Slop && f.Free(it) && f.World.Footing(it).Clear() && f.loadFits()
	}
	start := it.Body.Pose.Shift(r3.Vector{Z: max(0, -it.Clearance())})
	if it.Pose(start); f.World.Outside(it) > physics.Slop {
		return false
	}
	if !slices.ContainsFunc([]float64{3 * physics.Slop, bump, min(highestStep, it.Box.Size().Z/2)}, func(lift float64) bool {
		it.Pose(start.Shift(r3.Vector{Z: lift}))
		return f.Free(it)
	}) {
		return false
	}
	if f.Drop(it); it.Box.Min.Z < lowest {
		return false
	}
	// What stands is only set down where it stays so. What leant or lay may fall as it will, which takes long to find.
	const mostFalls = 150 // in tries
	turn := math.Pi
	if it.Upright() || f.Tries > mostFalls {
		if turn = contact.MostRock; !f.World.Site.Uneven() && !f.World.Footing(it).Stable(it) {
			return false
		}
	}
	footing, grip := f.Rest(it, f.triangles, turn)
	return grip != contact.Loose && f.World.Outside(it) <= physics.Slop && f.loadFits() && (len(footing.On) == 0 || !f.World.Upsets(it, footing))
}

// loadFits takes the load to where the item is, and reports whether it has room there.
func (f *falling) loadFits() bool {
	for i, it := range f.load {
		if it.Pose(f.grips[i].Then(f.it.Body.Pose)); f.World.Outside(it) > physics.Slop || !f.Free(it) {
			return false
		}
	}
	return true
}
