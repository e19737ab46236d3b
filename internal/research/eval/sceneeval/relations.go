package sceneeval

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/research/eval/exhibit"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// ranges are the gaps, in metres, that each word for a distance stands for.
var ranges = map[string][2]float64{"next": {0, 0.5}, "near": {0.5, 1.5}, "across": {1.5, 4}, "far": {4, math.Inf(1)}}

// sides are in a thing's own frame.
var sides = map[string]r3.Vector{"left": {X: -1}, "right": {X: 1}, "front": {Y: -1}, "back": {Y: 1}, "top": {Z: 1}, "bottom": {Z: -1}}

// spread is the standard deviation, in metres, with which most scores fall off.
const spread = 0.25

func bell(off, deviation float64) float64 { return math.Exp(-off * off / (2 * deviation * deviation)) }

func within(gap float64, limits [2]float64, deviation float64) float64 {
	return bell(max(0, limits[0]-gap, gap-limits[1]), deviation)
}

func center(t *exhibit.Thing) r3.Vector { return plan.Lift(t.Rect.Center, t.Box.Center().Z) }

func half(t *exhibit.Thing) r3.Vector { return plan.Lift(t.Rect.Half, t.Box.Size().Z/2) }

func volume(t *exhibit.Thing) float64 { return t.Rect.Area() * t.Box.Size().Z }

// samples returns points all through a thing's own box.
func samples(t *exhibit.Thing) []r3.Vector {
	const count = 1000
	random, h, points := rand.New(rand.NewPCG(1, 1)), half(t), make([]r3.Vector, count)
	for i := range points {
		points[i] = center(t).Add(t.Rotation.Apply(r3.Vector{X: h.X * (2*random.Float64() - 1), Y: h.Y * (2*random.Float64() - 1), Z: h.Z * (2*random.Float64() - 1)}))
	}
	return points
}

// share returns how much of a thing's box lies beyond a plane through an anchor, over the anchor's face on that side grown by a margin.
// The plane is from the anchor's middle, at 0, to its face, at 1. With a limit of 1, only what is inside the anchor's box counts.
func share(t, anchor *exhibit.Thing, side r3.Vector, from, limit, margin float64) float64 {
	const tiny = 1e-6
	h, back, points := half(anchor), anchor.Rotation.Inverse(), samples(t)
	return float64(len(list.Keep(points, func(p r3.Vector) bool {
		p = back.Apply(p.Sub(center(anchor)))
		p = r3.Vector{X: p.X / (h.X + tiny), Y: p.Y / (h.Y + tiny), Z: p.Z / (h.Z + tiny)}
		along := p.Dot(side)
		across := p.Sub(side.Mul(along)).Abs()
		return along >= from && along <= limit && max(across.X, across.Y, across.Z) <= 1+margin
	}))) / float64(len(points))
}

// gap returns the distance from the box of one thing to the surface of another.
func gap(boxed *exhibit.Thing, other physics.Body) float64 {
	h := half(boxed)
	d, _ := physics.Distance(solid(geom.Box{Min: h.Mul(-1), Max: h}, geom.Pose{Position: center(boxed), Rotation: boxed.Rotation}), other, math.Inf(1))
	return d
}

func solid(box geom.Box, pose geom.Pose) physics.Body {
	return physics.Body{Shape: physics.NewShape(&geom.Mesh{Parts: []geom.Part{geom.BoxPart(box, nil)}}, meshops.Even(1)), Pose: pose}
}

// relate scores from 0 to 1 how some things stand to an anchor.
func relate(measure string, anchor *exhibit.Thing, group []*exhibit.Thing) float64 {
	t, beyond := group[0], math.Inf(1)
	side, inside := strings.CutSuffix(measure, "-region")
	switch limits, isDistance := ranges[measure]; {
	case isDistance && volume(t) < volume(anchor):
		return within(gap(t, anchor.Body), limits, spread)
	case isDistance:
		return within(gap(anchor, t.Body), limits, spread)
	case inside:
		return share(t, anchor, sides[side], 0, 1, 0)
	case sides[side] != r3.Vector{}:
		return share(t, anchor, sides[side], 1, beyond, 0.25)
	}
	switch measure {
	case "inside":
		return share(t, anchor, sides["top"], -1, 1, 0)
	case "outside":
		return 1 - relate("inside", anchor, group)
	case "on":
		return share(t, anchor, sides["top"], 0, beyond, 0)
	case "long-side", "short-side":
		axis, h := sides["back"], anchor.Rect.Half
		if (h.X < h.Y) == (measure == "long-side") {
			axis = sides["right"]
		}
		if math.Abs(h.X-h.Y) > 1e-5 {
			return max(share(t, anchor, axis, 0, beyond, 0), share(t, anchor, axis.Mul(-1), 0, beyond, 0))
		}
	case "middle":
		return bell(t.Rect.Center.Sub(anchor.Rect.Center).Norm(), spread)
	case "face":
		return facing(t, anchor)
	case "surround":
		return surrounding(group, anchor)
	}
	return 0
}

// facing looks ahead from all through a thing, and scores how straight ahead the middle of what it sees of the anchor is.
func facing(t, anchor *exhibit.Thing) float64 {
	const widest = 30 * math.Pi / 180
	var sum r3.Vector
	ahead := t.Rotation.Front()
	for _, p := range samples(t) {
		if hit, ok := physics.Raycast(anchor.Body, p, ahead, math.Inf(1)); ok {
			sum = sum.Add(p.Add(ahead.Mul(hit.Distance)).Sub(center(t)))
		}
	}
	if sum.Z = 0; sum.Norm() == 0 {
		return 0
	}
	return max(0, 1-sum.Angle(ahead).Radians()/widest)
}

// surrounding scores how evenly things are spaced round an anchor, and how equally far from it.
func surrounding(ring []*exhibit.Thing, anchor *exhibit.Thing) (score float64) {
	n := len(ring)
	if n < 3 {
		return 0
	}
	distances, angles := make([]float64, n), make([]float64, n)
	for i, t := range ring {
		off := center(t).Sub(center(anchor))
		distances[i], angles[i] = off.Norm(), math.Atan2(off.Y, off.X)
	}
	slices.Sort(distances)
	slices.Sort(angles)
	closeness := func(got, ideal float64) float64 { return math.Pow(1-min(1, math.Abs(got-ideal)/ideal), 2) }
	for i := range n {
		score += closeness(distances[i], (distances[n/2]+distances[(n-1)/2])/2)
		if step := math.Mod(angles[(i+1)%n]-angles[i]+2*math.Pi, 2*math.Pi); step <= math.Pi {
			score += closeness(step, 2*math.Pi/float64(n))
		}
	}
	return score / float64(2*n)
}

// A room is the architecture of an exhibit. One that has no floor or walls gets those of the box round its things.
type room struct {
	*exhibit.Exhibit
	floor r2.Rect
	walls []physics.Body
}

func roomOf(e *exhibit.Exhibit) room {
	r, box := room{Exhibit: e}, geom.EmptyBox()
	bounding := e.Things
	if e.Indoors {
		bounding = e.Floors
	}
	for _, t := range bounding {
		box = box.Union(t.Box)
	}
	r.floor = r2.RectFromPoints(plan.Flat(box.Min), plan.Flat(box.Max))
	for _, w := range e.Walls {
		r.walls = append(r.walls, w.Body)
	}
	if corners := r.floor.Vertices(); len(r.walls) < 2 { // A single mesh cannot be told apart into walls.
		r.walls = nil
		for i, c := range corners {
			edge := r2.RectFromPoints(c, corners[(i+1)%len(corners)])
			r.walls = append(r.walls, solid(geom.Box{Min: plan.Lift(edge.Lo(), 0), Max: plan.Lift(edge.Hi(), e.Ceiling)}, geom.Pose{}))
		}
	}
	return r
}

// holds reports whether a point is over the floor. SceneEval's floors end at the walls, and a file's may run on under them.
func (r room) holds(p r3.Vector) bool {
	if !r.Indoors {
		return r.floor.ContainsPoint(plan.Flat(p))
	}
	return r.OverFloor(p) && !slices.ContainsFunc(r.Walls, func(w *exhibit.Thing) bool {
		return min(w.Rect.Half.X, w.Rect.Half.Y) < spread && w.Rect.Grow(-physics.Slop).Holds(plan.Flat(p))
	})
}

// relate scores from 0 to 1 how a thing stands to the room, the floor, the ceiling, or the best wall, door or window.
func (r room) relate(measure string, t *exhibit.Thing, element string) (best float64) {
	limits, deviation := ranges[measure], spread
	switch {
	case measure == "middle":
		size := 2 * max(t.Rect.Half.X, t.Rect.Half.Y)
		return bell(t.Rect.Center.Sub(r.floor.Center()).Norm(), size/2+1-size/((r.floor.X.Length()+r.floor.Y.Length())/2))
	case measure == "corner":
		return r.cornered(t)
	case element == "ceiling":
		return within(math.Abs(r.Ceiling-t.Box.Max.Z), [2]float64{0, 0.01}, 0.03)
	case element != "wall" && element != "door" && element != "window":
		return float64(len(list.Keep(samples(t), r.holds))) / float64(len(samples(t)))
	case element == "wall" && measure == "on":
		limits, deviation = [2]float64{0, 0.01}, 0.01
	case element == "wall" && measure == "against":
		limits, deviation = [2]float64{0, 0.3}, 0.1
	case limits == [2]float64{}:
		limits = ranges["next"]
	}
	bodies := r.walls
	if trait := map[string]concept.Trait{"door": concept.Passage, "window": concept.Glazed}[element]; trait != 0 {
		bodies = nil
		for _, o := range list.Keep(r.Things, func(o *exhibit.Thing) bool { return o.Kind.Has(trait) && o != t }) {
			bodies = append(bodies, o.Body)
		}
	}
	for _, b := range bodies {
		best = max(best, within(gap(t, b), limits, deviation))
	}
	return best
}

// cornered scores how near a thing is to two walls that are square to each other.
func (r room) cornered(t *exhibit.Thing) float64 {
	alongX := func(wall physics.Body) bool { return wall.Bounds().Size().X > wall.Bounds().Size().Y }
	var nearest [2]float64
	for _, wall := range r.walls {
		if score := within(gap(t, wall), [2]float64{0, 0.8}, spread); alongX(wall) {
			nearest[0] = max(nearest[0], score)
		} else {
			nearest[1] = max(nearest[1], score)
		}
	}
	return nearest[0] * nearest[1]
}
