package grasp

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// The gripper, in metres.
const (
	fingerWidth, fingerThickness = 0.022, 0.014
	clearance                    = 0.006 // between an open finger and the target
	widest                       = 0.14  // opening
	// doubt is how much larger or smaller a finger could be and still meet the same things.
	doubt = 0.004
)

// A grip is two fingers that come straight down, as their footprints.
type grip struct {
	Fingers  [2]plan.Rect `json:"fingers"`
	contacts int
}

// rankTruth is the truth of a ranking question.
type rankTruth struct {
	questions.RankingTruth
	Target string `json:"target"`
	Grips  []grip `json:"grips"`
}

// shaft returns the space that a finger passes through on its way down to just above a level.
func shaft(finger plan.Rect, level float64) physics.Body {
	box := geom.Box{Min: plan.Lift(finger.Half.Mul(-1), 0), Max: plan.Lift(finger.Half, 2*handy)}
	shape := physics.NewShape(&geom.Mesh{Parts: []geom.Part{geom.BoxPart(box, nil)}}, r3.Vector{X: 1, Y: 1, Z: 1})
	return physics.Body{Shape: shape, Pose: geom.Pose{Position: plan.Lift(finger.Center, level+physics.Slop), Rotation: geom.Yaw(finger.Yaw())}}
}

// meets reports whether a finger comes down on any item, the target apart.
func (c *clutter) meets(finger plan.Rect, target *thing) bool {
	body := shaft(finger, target.Box.Min.Z)
	for _, it := range c.world.Near(body.Bounds(), target.Item) {
		if physics.Overlaps(body, it.Body) {
			return true
		}
	}
	return false
}

// grip closes the fingers on the target through a point, along a direction, and opens them a
// little. It reports false if they miss, open too wide, or only just meet or clear a neighbour.
func (c *clutter) grip(target *thing, through, along r2.Point) (g grip, ok bool) {
	for i, out := range []r2.Point{along, along.Mul(-1)} {
		finger := plan.Rect{Center: through.Add(out.Mul(handy)), Half: r2.Point{X: fingerThickness / 2, Y: fingerWidth / 2}, Right: out}
		travel, hit := physics.Sweep(shaft(finger, target.Box.Min.Z), target.Body, plan.Lift(out.Mul(-1), 0), handy)
		finger.Center = finger.Center.Sub(out.Mul(travel - clearance))
		surely := c.meets(finger.Grow(-doubt), target)
		if !hit || surely != c.meets(finger.Grow(doubt), target) {
			return g, false
		}
		if g.Fingers[i] = finger; surely {
			g.contacts++
		}
	}
	return g, g.Fingers[0].Gap(g.Fingers[1]) <= widest
}

// grips returns n grips that keep out of each other's way, of which one at least is free and one is not.
func (c *clutter) grips(target *thing, n int, random *rand.Rand) []grip {
	const tries = 60
	var found []grip
	for range tries {
		r := target.Rect
		through, angle := r.Center, random.Float64()*math.Pi
		if long := max(r.Half.X, r.Half.Y); long > 1.6*min(r.Half.X, r.Half.Y) { // a long thing is taken across, anywhere along it
			axis := r.Right
			if r.Half.Y > r.Half.X {
				axis = axis.Ortho()
			}
			through, angle = through.Add(axis.Mul(1.6*long*(random.Float64()-0.5))), math.Atan2(axis.Y, axis.X)+math.Pi/2
		}
		if g, ok := c.grip(target, through, r2.Point{X: math.Cos(angle), Y: math.Sin(angle)}); ok {
			found = append(found, g)
		}
	}
	var chosen []grip
	for len(chosen) < n {
		i := slices.IndexFunc(found, func(g grip) bool {
			suits := len(chosen) == 0 && g.contacts > 0 || len(chosen) == 1 && g.contacts == 0 || len(chosen) > 1
			return suits && !slices.ContainsFunc(chosen, g.crowds)
		})
		if i < 0 {
			return nil
		}
		chosen = append(chosen, found[i])
	}
	return questions.Shuffled(random, chosen)
}

func (g grip) crowds(other grip) bool {
	return slices.ContainsFunc(g.Fingers[:], func(f plan.Rect) bool { return min(f.Gap(other.Fingers[0]), f.Gap(other.Fingers[1])) < doubt })
}

func askRanking(j *questions.Job, cell questions.Cell, c *clutter, random *rand.Rand) (q questions.Question, _ any, ok bool) {
	n, _ := strconv.Atoi(cell["grasps"]) // the levels are numbers
	for _, target := range questions.Shuffled(random, c.things) {
		// From above, a finger over what carries the target would look like one that meets it.
		if len(target.Riders) > 0 || slices.ContainsFunc(c.things, func(t *thing) bool { return t.Carries(target.Item) }) {
			continue
		}
		grips := c.grips(target, n, random)
		if grips == nil {
			continue
		}
		truth := rankTruth{Target: target.ID, Grips: grips}
		var order []string
		q = questions.Question{Format: questions.Ranking, Chance: 1, Images: []string{j.Picture(c.drawGrips(target, grips))}}
		for contacts := range 3 {
			ties := 0
			for i, g := range grips {
				if g.contacts == contacts {
					order, ties = append(order, strconv.Itoa(i+1)), ties+1
					q.Chance *= float64(ties) / float64(len(order))
				}
			}
		}
		for _, g := range grips {
			truth.Contacts = append(truth.Contacts, g.contacts)
		}
		q.Answer = strings.Join(order, ", ")
		q.Prompt = fmt.Sprintf("The picture looks straight down on an object, %q, and its surroundings. It shows %d numbered ways for a gripper to take that object. "+
			"Each has two fingers, drawn as boxes of one colour, which come straight down to the surface that the object stands on. "+
			"A grasp is better the fewer of its fingers land on other objects. Rank the grasps; those that are equally good may come in any order.", target.name, n) +
			questions.Closing("all the numbers, best first, separated by commas")
		return q, truth, true
	}
	return q, nil, false
}

// drawGrips leaves the fingers hollow, and their numbers beside them, so that what is under them shows.
func (c *clutter) drawGrips(target *thing, grips []grip) image.Image {
	crop := target.Box.Grow(0.07)
	crop.Max.Z = max(crop.Max.Z, c.bounds.Max.Z)
	view := overhead(crop, height, height)
	picture := c.drawing.Picture(view, questions.Look())
	pixel := func(p r2.Point) image.Point {
		x, y, _ := view.Project(plan.Lift(p, target.Box.Min.Z)) // nothing is behind a camera that is above it
		return image.Pt(int(x), int(y))
	}
	var labels []raster.Label
	var points []image.Point
	for i, g := range grips {
		inner := func(f plan.Rect) image.Point { return pixel(f.World(r2.Point{X: -f.Half.X})) }
		raster.Line(picture, inner(g.Fingers[0]), inner(g.Fingers[1]), 1.5, tint(i+1))
		for _, f := range g.Fingers {
			corners := f.Corners()
			for k, from := range corners {
				raster.Line(picture, pixel(from), pixel(corners[(k+1)%4]), 6, image.White)
			}
			for k, from := range corners {
				raster.Line(picture, pixel(from), pixel(corners[(k+1)%4]), 3.5, tint(i+1))
			}
			beyond := f.Right.Mul(22)
			labels, points = append(labels, badge(i+1)), append(points, pixel(f.World(r2.Point{X: f.Half.X})).Add(image.Pt(int(beyond.X), -int(beyond.Y))))
		}
	}
	pin(picture, labels, points)
	return picture
}
