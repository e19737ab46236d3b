package sceneeval

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/research/eval/exhibit"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// Objects returns the things that SceneEval counts: all but doors and windows, which are holes in its walls.
func Objects(e *exhibit.Exhibit) []*exhibit.Thing {
	return list.Keep(e.Things, func(t *exhibit.Thing) bool { return !t.Kind.Has(concept.Opening) })
}

// A skin is some triangles.
type skin [][3]r3.Vector

func normalOf(t [3]r3.Vector) r3.Vector { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// sample returns points that are spread evenly over a skin.
func (s skin) sample(count int) (points []r3.Vector) {
	areas, total, random := make([]float64, len(s)), 0.0, rand.New(rand.NewPCG(1, 1))
	for i, t := range s {
		total += normalOf(t).Norm()
		areas[i] = total
	}
	for range min(count, count*len(s)) {
		t, u, v := s[sort.SearchFloat64s(areas, total*random.Float64())], random.Float64(), random.Float64()
		if u+v > 1 {
			u, v = 1-u, 1-v
		}
		points = append(points, t[0].Add(t[1].Sub(t[0]).Mul(u)).Add(t[2].Sub(t[0]).Mul(v)))
	}
	return points
}

// Outside returns the things of which over 1% of the surface is not above the floor: SceneEval's OOB.
func Outside(e *exhibit.Exhibit) []*exhibit.Thing {
	const count, least = 1000, 990
	r := roomOf(e)
	return list.Keep(Objects(e), func(t *exhibit.Thing) bool {
		return e.Indoors && len(list.Keep(skin(t.Triangles()).sample(count), r.holds)) < least
	})
}

// Supported returns how many things are held up: SceneEval's SUP. What is on a wall or the ceiling must touch it, and
// any other must have its centre over those of its lowest points that rest on something.
func Supported(e *exhibit.Exhibit) (tally Tally) {
	const eased, reach, most = 0.005, 0.01, 256 // metres; points on faces
	r := roomOf(e)
	for _, t := range Objects(e) {
		down := r3.Vector{Z: -1}
		switch t.Hold {
		case exhibit.OnCeiling:
			tally.add(math.Abs(e.Ceiling-t.Box.Max.Z) < reach-eased)
			continue
		case exhibit.OnWall:
			down = t.Rotation.Front().Mul(-1)
		default:
		}
		others := slices.Clone(r.walls)
		for _, o := range slices.Concat(e.Things, e.Floors) {
			if o != t && o.Box.Meets(t.Box.Grow(reach)) {
				others = append(others, o.Body)
			}
		}
		if e.Floors == nil {
			others = append(others, physics.Ground())
		}
		farthest := t.Body.Reach(down)
		low := func(p r3.Vector) bool { return p.Dot(down) > farthest-reach }
		whole := t.Triangles()
		points := skin(list.Keep(whole, func(f [3]r3.Vector) bool {
			return low(f[0]) && low(f[1]) && low(f[2]) && math.Abs(normalOf(f).Normalize().Dot(down)) > 0.9
		})).sample(most)
		for _, f := range whole {
			points = append(points, list.Keep(f[:], low)...)
		}
		slices.SortFunc(points, r3.Vector.Cmp)
		contacts := list.Keep(slices.Compact(points), func(p r3.Vector) bool {
			return slices.ContainsFunc(others, func(b physics.Body) bool {
				_, hit := physics.Raycast(b, p.Sub(down.Mul(eased)), down, reach)
				return hit
			})
		})
		tally.add(t.Hold == exhibit.OnWall && len(contacts) > 0 || t.Hold != exhibit.OnWall && encircle(contacts, t.Body.Center()))
	}
	return tally
}

// encircle reports whether a point lies in the hull of some others, seen from above.
func encircle(points []r3.Vector, middle r3.Vector) bool {
	angles := make([]float64, len(points))
	for i, p := range points {
		angles[i] = math.Atan2(p.Y-middle.Y, p.X-middle.X)
	}
	slices.Sort(angles)
	for i := 1; i < len(angles); i++ {
		if angles[i]-angles[i-1] > math.Pi {
			return false
		}
	}
	return len(angles) >= 3 && angles[len(angles)-1]-angles[0] >= math.Pi
}

// obstacles returns the boxes, seen from above, of all whose middle is under 2 m up. So rugs and pictures count.
func obstacles(e *exhibit.Exhibit) (rects []plan.Rect) {
	for _, t := range Objects(e) {
		if t.Box.Center().Z <= 2 {
			rects = append(rects, t.Rect)
		}
	}
	return rects
}

// Navigable returns the share of the free floor that a robot 20 cm wide can reach from its largest piece: SceneEval's NAV.
func Navigable(e *exhibit.Exhibit) float64 {
	const side, radius, margin = 256, 0.1, 0.2
	r, rects := roomOf(e), obstacles(e)
	step := (max(r.floor.X.Length(), r.floor.Y.Length()) + 2*margin) / side
	free, total := map[[2]int]bool{}, 0
	for i := range side * side {
		cell := [2]int{i % side, i / side}
		p := r.floor.Center().Add(r2.Point{X: float64(cell[0] - side/2), Y: float64(cell[1] - side/2)}.Mul(step))
		corners := r2.RectFromCenterSize(p, r2.Point{X: 2 * radius, Y: 2 * radius}).Vertices()
		if !slices.ContainsFunc(rects, func(o plan.Rect) bool { return o.Grow(radius).Holds(p) }) &&
			!slices.ContainsFunc(append(corners[:], p), func(c r2.Point) bool { return !r.holds(plan.Lift(c, 0)) }) {
			free[cell], total = true, total+1
		}
	}
	largest := 0
	for start := range free {
		piece := [][2]int{start}
		delete(free, start)
		for i := 0; i < len(piece); i++ {
			for k := range 9 {
				if next := [2]int{piece[i][0] + k%3 - 1, piece[i][1] + k/3 - 1}; free[next] {
					piece = append(piece, next)
					delete(free, next)
				}
			}
		}
		largest = max(largest, len(piece))
	}
	return float64(largest) / float64(max(1, total))
}

// Accessible returns, as a mean over the things that have working sides, the share of free floor in a strip
// along the best of those: SceneEval's ACC. It returns false if no thing has any.
func Accessible(e *exhibit.Exhibit) (float64, bool) {
	const width, offset, cells = 0.2, 0.05, 16
	r, rects, sum, count := roomOf(e), obstacles(e), 0.0, 0
	for _, t := range Objects(e) {
		front, right := t.Rect.Front(), t.Rect.Right
		working := map[concept.Access][]r2.Point{
			concept.FromFront: {front}, concept.FromSides: {right, right.Mul(-1)}, concept.FromAny: {front, front.Mul(-1), right, right.Mul(-1)},
		}[t.Kind.Use]
		best := 0
		for _, side := range working {
			strip, free := t.Rect.Beyond(side, width), 0
			for i := range cells * cells {
				at := r2.Point{X: strip.Half.X * float64(2*(i%cells)+1-cells) / cells, Y: strip.Half.Y * float64(2*(i/cells)+1-cells) / cells}
				if p := strip.World(at).Add(side.Mul(offset)); r.holds(plan.Lift(p, 0)) && !slices.ContainsFunc(rects, func(o plan.Rect) bool { return o.Holds(p) }) {
					free++
				}
			}
			best = max(best, free)
		}
		if working != nil {
			sum, count = sum+float64(best)/(cells*cells), count+1
		}
	}
	return sum / float64(max(1, count)), count > 0
}
