package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/suggest"
)

// A solid is a closed volume in its own frame.
type solid interface {
	bounds() geom.Box
	// distance is negative inside.
	distance(p r3.Vector) float64
	// edges is the cost of distance.
	edges() int
	// skin returns the surface, finely enough for a shape whose longest side is extent.
	skin(extent float64) skin
}

// A skin is a surface as loops of equally many points, each joined to the next.
type skin struct {
	loops [][]r3.Vector
	// capped closes the first and the last loop.
	capped bool
	// faceted keeps edges sharp that would pass for part of a curve.
	faceted bool
}

// segments returns how many straight pieces a circle needs in a shape of some extent.
func segments(radius, extent float64) int {
	return 2 * int(min(max(24*math.Sqrt(2*radius/extent), 4), 18))
}

var options = []string{"round", "wall", "taper", "smooth", "sides", "arc"}

// A style is the options of a solid.
type style struct {
	round, wall, taper, sides, arc float64
	smooth                         bool
}

// style reads the options that follow the numbers of a solid, which takes only those allowed.
func (t *tokens) style(solid string, allowed ...string) (s style) {
	for slices.Contains(options, t.peek()) {
		word := t.next()
		if !slices.Contains(allowed, word) {
			fail(t.line(), "remove it", "%s does not take %s", solid, word)
		}
		if word == "smooth" {
			s.smooth = true
			continue
		}
		to := map[string]*float64{"round": &s.round, "wall": &s.wall, "taper": &s.taper, "sides": &s.sides, "arc": &s.arc}[word]
		if *to = t.sizes(word+" NUMBER", 1)[0]; word == "sides" {
			t.count(s.sides, 3, 32)
		}
	}
	return s
}

// solid reads what follows the word that names a solid.
func (t *tokens) solid(word string, line int) solid {
	switch word {
	case "box":
		return newBox(vector(t.sizes("box WIDTH DEPTH HEIGHT", 3)), t.style(word, "round", "wall", "taper"))
	case "ball":
		return ball(vector(slices.Repeat(t.sizes("ball DIAMETER or ball WIDTH DEPTH HEIGHT", 1, 3), 3)).Mul(0.5))
	case "cyl":
		v := t.sizes("cyl DIAMETER HEIGHT", 2)
		return newCone(v[0]/2, v[0]/2, v[1], t.style(word, "round", "wall", "sides"))
	case "cone":
		const usage = "cone BOTTOM_DIAMETER TOP_DIAMETER HEIGHT"
		v := t.arguments(usage, 3)
		if min(v[0], v[1]) < 0 || min(max(v[0], v[1]), v[2]) < minSize {
			fail(line, "write "+usage+", where only one diameter may be 0", "the cone has no volume")
		}
		return newCone(v[0]/2, v[1]/2, v[2], t.style(word, "round", "wall", "sides"))
	case "ring":
		v := t.sizes("ring DIAMETER THICKNESS", 2)
		return newRing(v[0]/2, v[1]/2, cmp.Or(t.style(word, "arc").arc, 360))
	case "lathe":
		profile := pairs(t.points("lathe RADIUS Z, RADIUS Z, …", 2, 2))
		if slices.ContainsFunc(profile, func(p r2.Point) bool { return p.X < 0 }) {
			fail(line, "give distances from the axis", "a radius is negative")
		}
		return newLathe(profile, t.style(word, "smooth", "wall", "sides"))
	case "tube", "rod":
		usage := word + " DIAMETER, X Y Z, X Y Z, …"
		diameter := t.sizes(usage, 1)[0]
		return newTube(diameter, t.points(usage, 2, 3, 4), word == "rod", t.style(word, "smooth"))
	case "slab":
		const usage = "slab AXIS THICKNESS, A B, A B, A B, …"
		axis, _ := t.axis()
		thickness := t.sizes(usage, 1)[0]
		return newSlab(axis, thickness, pairs(t.points(usage, 3, 2)), t.style(word, "smooth", "round"))
	}
	fail(line, suggest.Remedy(word, statements), "there is no statement %.20q", word)
	return nil
}

func pairs(points [][]float64) []r2.Point {
	list := make([]r2.Point, len(points))
	for i, p := range points {
		list[i] = r2.Point{X: p[0], Y: p[1]}
	}
	return list
}
