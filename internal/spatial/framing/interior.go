package framing

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// interiorField returns the field of view for a room: wider in a small one, where nobody can stand back.
func interiorField(room *scene.Room) float64 {
	const usual, widest, small, perSquareMetre = 52, 70, 14, 2.5 // degrees, but for the square metres of a small room
	return min(widest, usual+perSquareMetre*max(0, small-room.Width*room.Depth)) * degree
}

// What a kind of thing is worth to a picture of a place: one that was asked for, its main thing, one of the few
// that tell the place, and any other.
const askedWorth, mainWorth, tellingWorth, otherWorth = 4, 3.9, 2, 0.5

// worths returns the worth of each object of a furnished room or of a site outdoors, or nil for any other scene.
func worths(g *scenegraph.Graph, s *scene.Scene) map[string]float64 {
	const telling = 4
	if g == nil || !s.Site.OnLand() && (s.Room == nil || !slices.ContainsFunc(g.Objects, func(o scenegraph.Object) bool { return o.Optional })) {
		return nil
	}
	room := cmp.Or(s.Room, &scene.Room{})
	worth, told, namesakes := map[string]float64{}, 0, map[string]float64{}
	for _, o := range g.Objects {
		namesakes[o.Name]++
	}
	for _, o := range g.Objects {
		opens := slices.ContainsFunc(room.Openings, func(hole scene.Opening) bool { id, _ := scenegraph.SplitCopy(hole.ID); return id == o.ID })
		switch worth[o.ID] = otherWorth / namesakes[o.Name]; { // books of four colours are one kind
		case opens:
		case !o.Optional:
			worth[o.ID] = askedWorth
		case told == 0:
			worth[o.ID], told = mainWorth, 1
		case told < telling:
			worth[o.ID], told = tellingWorth, told+1
		}
	}
	return worth
}

// interior returns a wide shot that a furnished room fills, as a photographer would take it with the
// near walls away. It reports false if no such shot shows most of what was asked for.
func (st *Stage) interior(aspect float64) (best Shot, ok bool) {
	const perDegree, enough = 0.003, 0.8 // what turning from the liked side costs, as a share of the worth; and the share of what was asked for
	const keptWorth = 0.98
	azimuths, most, shown := []float64{26, -26, 40, -40, 0}, math.Inf(-1), 0.0
	if slices.Contains(slices.Collect(maps.Values(st.worths)), askedWorth) {
		azimuths = append(azimuths, 64, -64, 90, -90, 116, -116, 154, -154)
	} else if shot, ok := st.downAnAisle(); ok {
		return shot, true
	}
	if long := st.room.Depth / st.room.Width; long > 1.7 {
		azimuths = append([]float64{12 / long, -12 / long}, azimuths[4:]...)
	}
	liked, side, tried := azimuths[0], st.likedSide(), 0
	for _, aim := range st.aims() {
		for _, azimuth := range azimuths {
			if tried*st.triangles() > triangleBudget {
				break
			}
			tried++
			shot := st.lookingIn(aim, side*azimuth*degree, aspect)
			worth, asked := st.shows(shot, aspect)
			if worth *= 1 - perDegree*math.Abs(math.Abs(azimuth)-liked); asked > shown || asked == shown && worth > most {
				best, most, shown = shot, worth, asked
			}
		}
		azimuths = azimuths[:min(len(azimuths), 5)]
	}
	for range 3 { // steps closer, while that loses next to nothing
		closer, c := best, &best.Camera
		closer.Camera.Position = c.Position.Add(plan.Lift(plan.Flat(c.Target.Sub(c.Position)).Mul(0.12), 0))
		closer.Camera.Target = c.Target.Add(closer.Camera.Position.Sub(c.Position))
		if worth, asked := st.shows(closer, aspect); worth < keptWorth*most || asked < shown {
			break
		}
		best = closer
	}
	return best, shown >= enough
}

// centrepieces returns the large telling things that stand on the floor, and are the only ones of their names.
func (st *Stage) centrepieces() (found []int) {
	const low, large = 0.3, 1.5 // metres, and square metres
	named := map[string]int{}
	for _, o := range st.Objects[:st.count] {
		named[o.Name]++
	}
	for i, o := range st.Objects[:st.count] {
		if size := st.extents[i]; st.worths[o.Object] > otherWorth && named[o.Name] == 1 && !o.Fixed && size.Z > low && size.X*size.Y > large {
			found = append(found, i)
		}
	}
	return found
}

// aims returns the points of the floor to look at: its middle and, if the centrepieces are to one side, a point on that side.
func (st *Stage) aims() []r2.Point {
	const apart, share = 0.5, 0.6 // metres; and of the way to them
	x, pieces := 0.0, st.centrepieces()
	for _, i := range pieces {
		x += st.bounds[i].Center().X / float64(len(pieces))
	}
	if math.Abs(x) > apart {
		return []r2.Point{{}, {X: share * x}}
	}
	return []r2.Point{{}}
}

// downAnAisle returns the shot along the most central aisle, if the telling things stand in long rows that are too tall to see over.
func (st *Stage) downAnAisle() (shot Shot, ok bool) {
	const tall, narrowest, widest, shortest, before, aside = 1.8, 0.9, 2.4, 4, 0.9, 0.15 // metres
	telling := map[string]bool{}
	for _, o := range st.Objects[:st.count] {
		telling[o.Name] = telling[o.Name] || st.worths[o.Object] > otherWorth
	}
	var left, right []geom.Box
	for i, o := range st.Objects[:st.count] {
		if front := o.Rotation.Front().X; telling[o.Name] && st.extents[i].Z > tall && !o.Fixed && math.Abs(front) > 0.9 {
			if front > 0 {
				left = append(left, st.bounds[i])
			} else {
				right = append(right, st.bounds[i])
			}
		}
	}
	for _, l := range left {
		aisle := geom.EmptyBox()
		for _, r := range right {
			if width := r.Min.X - l.Max.X; narrowest < width && width < widest {
				aisle = aisle.Add(r.Min).Add(r3.Vector{X: l.Max.X, Y: r.Max.Y})
			}
		}
		x := aisle.Center().X
		if aisle.Max.Y-aisle.Min.Y < shortest || ok && math.Abs(x) >= math.Abs(shot.Camera.Target.X) {
			continue
		}
		eye := r3.Vector{X: x + aside, Y: max(aisle.Min.Y-before, aside-st.room.Depth/2), Z: eyeHeight}
		if !slices.ContainsFunc(st.bounds[:st.count], func(b geom.Box) bool {
			return b.Grow(before/2).Meets(geom.Box{Min: eye, Max: eye}) && b.Max.Z > eyeHeight
		}) {
			shot, ok = Shot{Camera: geom.Camera{Position: eye, Target: r3.Vector{X: x, Y: aisle.Center().Y, Z: eyeHeight - aside}, Field: cmp.Or(st.field, eyeField)}, Roofed: true}, true
		}
	}
	return shot, ok
}

// likedSide returns 1 if a room's telling things are better seen from the right, and −1 if from the left.
// In a large scene only that side is tried.
func (st *Stage) likedSide() float64 {
	toRight := 0.0
	for i, o := range st.Objects[:st.count] {
		if worth := st.worths[o.Object]; worth > otherWorth {
			toRight += worth * st.extents[i].Norm2() * (o.Rotation.Front().X - o.Position.X/st.room.Width)
		}
	}
	return math.Copysign(1, toRight+1e-6)
}

// lookingIn returns the shot at a point from an azimuth that stands as far back as it can while it sees only the room.
func (st *Stage) lookingIn(aim r2.Point, azimuth, aspect float64) (shot Shot) {
	const step = 0.1 // metres
	from, reach := raster.Direction(azimuth, 0), math.Hypot(st.room.Width, st.room.Depth)
	eye := min(1.15+0.075*reach, 0.7*st.room.Height)
	pitch := math.Atan2(eye-min(1, eye/1.6), 0.62*reach) + degree
	for distance := 0.0; distance < reach; distance += step {
		at := plan.Lift(aim.Add(plan.Flat(from).Mul(distance)), eye)
		camera := geom.Camera{Position: at, Target: at.Sub(raster.Direction(azimuth, pitch).Mul(max(1, distance))), Field: cmp.Or(st.field, interiorField(st.room))}
		if distance > 0 && !st.fills(camera, aspect) {
			break
		}
		shot = Shot{Camera: camera, Roofed: true}
	}
	shot.Hide = append(st.cutAway(from), st.inTheWay(from)...)
	return shot
}

// fills reports whether the rays at a picture's corners all pass into the room, through no wall that stays.
func (st *Stage) fills(c geom.Camera, aspect float64) bool {
	right, up, forward := c.Axes()
	inside, slope := st.room.Inside(), math.Tan(c.Field/2)
	for _, corner := range [...][2]float64{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		ray, enter := forward.Add(right.Mul(corner[0]*slope*aspect)).Add(up.Mul(corner[1]*slope)), 0.0
		for _, w := range scene.Walls() {
			if beyond := -c.Position.Dot(w.Inward()) - math.Abs(inside.Max.Dot(w.Inward())); beyond > 0 {
				enter = max(enter, beyond/max(1e-9, ray.Dot(w.Inward())))
			}
		}
		if at := c.Position.Add(ray.Mul(enter)); !inside.Grow(1e-6).Meets(geom.Box{Min: at, Max: at}) || st.leavesByNearWall(at, ray, forward) {
			return false
		}
	}
	return true
}

// leavesByNearWall reports whether a ray from inside the room ends on a wall that is cut away.
func (st *Stage) leavesByNearWall(at, ray, forward r3.Vector) bool {
	first, near := (st.room.Height-at.Z)/ray.Z, false
	if ray.Z < 0 {
		first = -at.Z / ray.Z
	}
	for _, w := range scene.Walls() {
		if toward := -ray.Dot(w.Inward()); toward > 0 {
			if far := (at.Dot(w.Inward()) + math.Abs(st.room.Inside().Max.Dot(w.Inward()))) / toward; far < first {
				first, near = far, w.Inward().Dot(forward) > cutSlope
			}
		}
	}
	return near
}

// backTo reports whether an object stands at a wall that is between it and a viewer.
func (st *Stage) backTo(i int, from r3.Vector) bool {
	const reach = 0.3 // metres
	return st.room != nil && slices.ContainsFunc(scene.Walls(), func(w scene.Wall) bool {
		return w.Inward().Dot(from) < -facingSlope && st.room.Slab(w).Grow(reach).Meets(st.bounds[i]) && st.Objects[i].Rotation.Front().Dot(w.Inward()) > 0.7
	})
}

// inTheWay returns what only furnishes and has its back to a viewer, with all that is on it.
func (st *Stage) inTheWay(from r3.Vector) (ids []string) {
	const deep, low = 1.3, 0.1 // metres: of what reaches well into the room, and of what hides nothing
	for i, o := range st.Objects[:st.count] {
		if size := st.extents[i]; st.backTo(i, from) && size.Y < deep && size.Z > low && st.worths[o.Object] < askedWorth && st.walls[i] == "" {
			ids = append(ids, o.ID)
		}
	}
	for more := true; more; {
		more = false
		for _, o := range st.Objects[:st.count] {
			if len(o.RestingOn) > 0 && slices.Contains(ids, o.RestingOn[0]) && !slices.Contains(ids, o.ID) {
				ids, more = append(ids, o.ID), true
			}
		}
	}
	return ids
}

// shows returns the worth of what a shot shows, less if it crops a centrepiece, for a bare middle and for what looms before the lens; and the share of what was asked for that it shows.
func (st *Stage) shows(shot Shot, aspect float64) (worth, asked float64) {
	const large, near, looming = 0.06, 1.3, 12 // the share of a picture that does any thing justice; metres; and the cost of a picture full of what is so near
	const bareCost, flat = 0.2, 0.1            // the share of the worth that a middle of bare floor loses; and the metres of what may be cropped
	view := smallView(shot, aspect)
	mask := st.Drawing(shot).Mask(view)
	pixels, byKind := float64(len(mask.IDs)), map[string]float64{}
	for i, n := range mask.Counts()[:st.count] {
		byKind[st.Objects[i].Object] += float64(n)
	}
	_, _, forward := shot.Camera.Axes()
	seen, wanted, from, centrepieces := 0.0, 0.0, forward.Mul(-1), st.centrepieces()
	for i, o := range st.Objects[:st.count] {
		n, first := byKind[o.Object]
		if delete(byKind, o.Object); !first {
			continue
		}
		justice := large
		if st.worths[o.Object] == askedWorth {
			justice = min(large, 0.01*st.extents[i].Norm2())
			if wanted++; n > 0 && (!st.backTo(i, from) || st.walls[i] == "") {
				seen++
			}
		}
		if st.backTo(i, from) {
			n /= 20
		}
		shown := min(1, math.Sqrt(n/pixels/justice))
		if slices.Contains(centrepieces, i) { // Less than half of it is worse than none.
			shown *= 2*inFrame(st.outlines[i], shot.Camera, aspect) - 1
		}
		worth += st.worths[o.Object] * shown
	}
	worth *= 1 - bareCost*bareMiddle(mask.IDs, view)
	for i, depth := range mask.Depth {
		if id := mask.IDs[i]; id != raster.None && int(id) < st.count && depth < near {
			worth -= looming / pixels
		}
	}
	return worth, (seen + 1e-9) / (wanted + 1e-9)
}

// inFrame returns the share of some points that a camera has in its picture.
func inFrame(points []r3.Vector, c geom.Camera, aspect float64) (share float64) {
	right, up, forward := c.Axes()
	for _, p := range points {
		p = p.Sub(c.Position)
		if half := p.Dot(forward)*math.Tan(c.Field/2) + c.Height/2; math.Abs(p.Dot(up)) < half && math.Abs(p.Dot(right)) < half*aspect {
			share += 1 / float64(len(points))
		}
	}
	return share
}

// bareMiddle returns the share of a mask's middle, below the horizon, that shows nothing.
func bareMiddle(ids []int32, view raster.View) float64 {
	bare, all := 0.0, 1e-9
	for y := view.Height / 2; y < view.Height*5/6; y++ {
		for _, id := range ids[y*view.Width:][view.Width/4 : view.Width*3/4] {
			if all++; id == raster.None {
				bare++
			}
		}
	}
	return bare / all
}
