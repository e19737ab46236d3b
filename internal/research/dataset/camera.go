package dataset

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
)

const degree = math.Pi / 180

// A stage is a scene made ready for cameras and labels.
type stage struct {
	*Recipe
	scene      *scene.Scene
	site       *site.Site
	rooms      []*scene.Room
	categories []string   // of each object; empty for one that gets no label
	boxes      []geom.Box // of each object in its own frame, at its scale
	drawing    *raster.Scene
}

func (r *Recipe) stage(s *scene.Scene, categories []string) *stage {
	st := &stage{Recipe: r, scene: s, site: site.OfScene(s), rooms: s.Rooms(), categories: categories}
	var instances []geom.Instance
	for _, o := range s.WithWalls() {
		instances = append(instances, o.Instance)
	}
	for _, o := range s.Objects {
		st.boxes = append(st.boxes, geom.Instance{Mesh: o.Mesh, Scale: o.Scale}.Bounds())
	}
	st.drawing = raster.New(append(instances, geom.InPlace(site.Drawn(s))))
	return st
}

// subjects lists the objects by category, so that a rare category is aimed at as often as a common one.
// A scene that has no wanted thing offers all that it has, and gives pictures without labels.
func (st *stage) subjects() (groups [][]int) {
	byCategory := map[string][]int{}
	for i, category := range st.categories {
		byCategory[category] = append(byCategory[category], i)
	}
	if len(byCategory) > 1 {
		delete(byCategory, "")
	}
	for _, category := range slices.Sorted(maps.Keys(byCategory)) {
		groups = append(groups, byCategory[category])
	}
	return groups
}

// cameras returns one for each view. Each is the best of a few that have a clear sight of one subject.
func (st *stage) cameras(random *rand.Rand) ([]geom.Camera, error) {
	const mostSubjects = 40
	groups := st.subjects()
	random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	var cameras []geom.Camera
	for turn, missed := 0, 0; len(cameras) < st.Views; turn++ {
		if len(groups) == 0 || missed == 2*mostSubjects {
			return nil, fault.Inputf("no camera within the ranges has a clear sight of anything; widen --fill, --pitch or --camera-height")
		}
		subject := pick(random, groups[turn%len(groups)])
		if missed >= mostSubjects { // what is wanted is shut away, or out of reach
			subject = random.IntN(len(st.boxes))
		}
		if camera, found := st.aimAt(subject, random); found {
			cameras, missed = append(cameras, camera), 0
		} else {
			missed++
		}
	}
	return cameras, nil
}

func (st *stage) aimAt(subject int, random *rand.Rand) (best geom.Camera, found bool) {
	const mostPlaces, mostDrawings, rivals = 300, 6, 2
	most, drawings, open := 0.0, 0, 0
	for try := 0; try < mostPlaces && drawings < mostDrawings && open < rivals; try++ {
		camera := st.propose(subject, random)
		if !st.standsFree(camera.Position) {
			continue
		}
		drawings++
		if worth := st.worth(camera, subject); worth > 0 {
			if open++; worth > most {
				best, most = camera, worth
			}
		}
	}
	return best, open > 0
}

// propose draws a camera that has the subject somewhere in its picture.
func (st *stage) propose(subject int, random *rand.Rand) geom.Camera {
	offCentre := Range{-0.6, 0.6} // of the way to the picture's edge
	box, field := st.boxes[subject], st.FOV.draw(random)*degree
	middle, slope := st.scene.Objects[subject].Apply(box.Center()), math.Tan(field/2)
	distance := box.Extent() / (2 * slope * st.Fill.drawRatio(random))
	from := raster.Direction(2*math.Pi*random.Float64(), st.Pitch.draw(random)*degree)
	c := geom.Camera{Position: middle.Add(from.Mul(distance)), Target: middle, Field: field}
	right, up, _ := c.Axes()
	aside := right.Mul(offCentre.draw(random) * float64(st.Width) / float64(st.Height)).Add(up.Mul(offCentre.draw(random)))
	c.Target = middle.Add(aside.Mul(distance * slope))
	_, up, forward := c.Axes()
	c.Up = geom.AxisAngle(forward, st.Roll.draw(random)*degree).Apply(up)
	return c
}

// standsFree reports whether a camera may be at a point: at a height in the range, within the walls, and in nothing.
func (st *stage) standsFree(at r3.Vector) bool {
	const fromWalls, fromThings = 0.15, 0.08 // metres
	inside := func(r *scene.Room) bool {
		return r.Outline().Distance(plan.Flat(at)) < -fromWalls && at.Z < r.Height-fromWalls
	}
	height := at.Z - max(st.site.Ground(plan.Flat(at)), st.scene.Waterline)
	if !st.CameraHeight.holds(height) || len(st.rooms) > 0 && !slices.ContainsFunc(st.rooms, inside) {
		return false
	}
	for i, box := range st.boxes {
		if own := st.scene.Objects[i].Inverse().Apply(at); box.Grow(fromThings).Meets(geom.Box{Min: own, Max: own}) {
			return false
		}
	}
	return true
}

// worth is zero for a camera whose subject is mostly hidden, or whose picture is taken up by something
// close to the lens. Otherwise it grows with the number of labelled things that are large enough to know.
func (st *stage) worth(camera geom.Camera, subject int) float64 {
	const rows, leastSeen, mostBlocked, knowable = 72, 0.5, 0.12, 12.0
	view := raster.View{Camera: camera, Width: max(1, rows*st.Width/st.Height), Height: rows}
	if seen, all := count(st.drawing.Sight(view).Silhouette(subject, frameOf(view))); seen == 0 || float64(seen) < leastSeen*float64(all) {
		return 0
	}
	mask, tooClose, blocked := st.drawing.Mask(view), float32(min(1, 0.45*camera.Position.Distance(camera.Target))), 0
	for _, depth := range mask.Depth {
		if depth < tooClose {
			blocked++
		}
	}
	if float64(blocked) > mostBlocked*float64(len(mask.Depth)) {
		return 0
	}
	worth := 1.0
	for i, pixels := range mask.Counts()[:len(st.categories)] {
		if st.categories[i] != "" {
			worth += min(1, float64(pixels)/knowable)
		}
	}
	return worth
}
