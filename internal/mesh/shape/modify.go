package shape

import (
	"maps"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/suggest"
	"setpiece/internal/mesh/meshops"
)

// degree is in radians.
const degree = math.Pi / 180

var modifiers = []string{"at", "on", "turn", "scale", "mirror", "repeat", "around"}

// modify applies the rest of the statement to e, from left to right, and returns the copies.
func (p *parser) modify(e element) []element {
	copies := []element{e}
	var palette []material
	for n := 0; !p.ended(); n++ {
		if n == maxModifiers {
			fail(e.line, "combine some of them", "there are over %d modifiers", maxModifiers)
		}
		if isColour(p.peek()) {
			palette = append(palette, p.colour())
			continue
		}
		if m, ok := p.materials[p.peek()]; ok {
			p.next()
			palette = append(palette, m)
			continue
		}
		frames := p.modifier(copies)
		p.limit(len(frames) * len(copies) * e.solids)
		var moved []element
		for _, f := range frames {
			for _, c := range copies {
				c.frame = c.frame.then(f)
				if least, most := c.frame.stretch(); least < minSize || most > 1/minSize {
					fail(e.line, "write the solids nearer their real size", "the scale is out of range")
				}
				moved = append(moved, c)
			}
		}
		copies = moved
	}
	for i := 0; i < len(copies) && len(palette) > 0; i++ {
		copies[i] = copies[i].restyled(func(l *look) { l.material = palette[i%len(palette)] })
	}
	return copies
}

// modifier reads one modifier, and returns a frame for each copy that it makes.
func (p *parser) modifier(copies []element) []frame {
	switch word := p.next(); word {
	case "at":
		return []frame{shifting(vector(p.arguments("at X Y Z", 3)))}
	case "on":
		to, lowest := vector(p.arguments("on X Y Z", 3)), math.Inf(1)
		for _, c := range copies {
			lowest = min(lowest, c.bounds(identity).Min.Z)
		}
		if !math.IsInf(lowest, 0) {
			to.Z -= lowest
		}
		return []frame{shifting(to)}
	case "turn":
		if axis, ok := p.axis(); ok {
			return []frame{turning(axes[axis], p.arguments("turn AXIS DEGREES", 1)[0])}
		}
		v := p.arguments("turn AXIS DEGREES, such as turn x 90", 3)
		return []frame{turning(axes[0], v[0]).then(turning(axes[1], v[1])).then(turning(axes[2], v[2]))}
	case "scale":
		v := p.sizes("scale FACTOR or scale X Y Z", 1, 3)
		return []frame{scaling(vector(slices.Repeat(v, 3)))}
	case "mirror":
		return p.mirror()
	case "repeat":
		return p.repeat()
	case "around":
		return p.around()
	default:
		remedy := suggest.Remedy(word, slices.Concat(modifiers, slices.Sorted(maps.Keys(p.materials))))
		if slices.Contains(options, word) {
			remedy = "put it straight after the solid's numbers"
		} else if slices.Contains(statements, word) {
			remedy = "start a new line for it"
		}
		fail(p.line(), remedy, "%.20q is no modifier or material", word)
		return nil
	}
}

func (p *parser) mirror() []frame {
	frames := []frame{identity}
	for axis, ok := p.axis(); ok; axis, ok = p.axis() {
		flip := scaling(meshops.Even(1).Sub(axes[axis].Mul(2)))
		for _, f := range frames {
			frames = append(frames, f.then(flip))
		}
		p.limit(len(frames))
	}
	if len(frames) == 1 {
		fail(p.line(), "write mirror x, or mirror x y for four copies", "mirror has no axis")
	}
	return frames
}

// repeat makes a row, or with a turn and a factor for each step, a spiral about Z.
func (p *parser) repeat() []frame {
	v := p.arguments("repeat COUNT DX DY DZ, and perhaps DEGREES and FACTOR", 4, 5, 6)
	v = append(v, []float64{0, 1}[len(v)-4:]...)
	if v[5] < minSize {
		fail(p.line(), "give a positive one", "the factor of repeat is %g", v[5])
	}
	frames := make([]frame, p.count(v[0], 1, maxSolids))
	for i := range frames {
		k := float64(i)
		frames[i] = scaling(meshops.Even(math.Pow(v[5], k))).then(turning(axes[2], k*v[4])).then(shifting(r3.Vector{X: v[1], Y: v[2], Z: v[3]}.Mul(k)))
	}
	return frames
}

func (p *parser) around() []frame {
	axis, _ := p.axis()
	v := p.arguments("around AXIS COUNT, and perhaps the DEGREES between copies", 1, 2)
	frames := make([]frame, p.count(v[0], 1, maxSolids))
	step := append(v, 360/v[0])[1]
	for i := range frames {
		frames[i] = turning(axes[axis], float64(i)*step)
	}
	return frames
}
