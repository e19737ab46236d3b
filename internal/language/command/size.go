package command

import (
	"cmp"
	"math"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/language/syntax"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// The factors by which a thing is made "a bit", simply and "much" bigger, and "huge".
const slightStep, usualStep, greatStep, hugeStep = 1.1, 1.25, 1.6, 2

var (
	comparisons = []string{
		"grow extent", "shrink extent", "grow length", "grow width", "shrink width", "grow depth", "shrink depth", "grow height", "shrink height", "shorter", "roomier", "huge", "tiny",
	}
	fractions = map[string]float64{"twice": 2, "thrice": 3, "half": 0.5, "third": 1.0 / 3, "two thirds": 2.0 / 3, "fourth": 0.25, "three quarters": 0.75}
)

// A sizeSaid is the parts of a phrase about size, in whatever order they came.
type sizeSaid struct {
	axis     string
	sense    float64 // 1 for more, -1 for less, and 0 if it compares in neither way
	step     float64
	times    float64
	share    bool // times is a part of the size, as in "20%" or "a third"
	measure  *syntax.Measure
	absolute bool // "2 m wide", and not "2 m wider"
	like     *Thing
}

// size reads "bigger", "twice as tall", "20% smaller", "2 m wide", "10 cm lower", "4 by 5 m" or "as tall
// as the door" into s, and reports whether the words are such. The axis is empty unless it was named before.
func (r *reader) size(s *operation.Sizing, things referent, axis string, w words) (bool, error) {
	said := sizeSaid{axis: axis, step: usualStep, absolute: true}
	multiplies := w.has("by", "factor", "times", "x", "percent", "per")
	for len(w) > 0 {
		if m := w.measure(); m != nil && said.measure == nil {
			said.measure = m
			continue
		} else if m != nil {
			return false, nil
		}
		if fraction := w.take("twice", "thrice", "half", "third", "two thirds", "fourth", "three quarters"); fraction != "" {
			said.times, said.share = fractions[fraction], fractions[fraction] < 1
			continue
		}
		if rest := w; rest.peek("bit", "much") == "" {
			if x, ok := rest.number(); ok {
				if !multiplies && rest.peek(comparisons...)+rest.peek("extent") == "" && !rest.startsWithAny("as", "the", "its") { // A bare number has no unit.
					return false, nil
				}
				said.times, w = x, rest
				continue
			}
		}
		if rest := w; rest.drop("as", "than", "of", "match") && rest.peek("it") == "" && r.refers(rest) {
			like, _ := r.target(things, &rest)
			if like.err != nil || like.all[0].Size.Norm() == 0 {
				return false, like.err
			}
			said.like, w = &like.all[0], rest
			continue
		}
		if !said.take(&w, things.all[0]) {
			return false, nil
		}
	}
	return said.into(s, things.all[0])
}

// trimmed reads "add 30 cm to the width of the desk" and "take 10 cm off the table".
func (r *reader) trimmed(verb string, w words) (operation.List, error) {
	rest := w
	if verb != "add" && verb != "take" && verb != "remove" || rest.measure() == nil {
		return nil, nil
	}
	amount := w[:len(w)-len(rest)]
	if !rest.drop("to", "off", "from") {
		return nil, nil
	}
	return r.imperative(map[bool]string{true: "enlarge", false: "shrink"}[verb == "add"], nil, join(rest, words{"by"}, amount))
}

// settled returns a sizing in which a size in metres overrules the step that only announced it: "taller, 2 m".
func settled(s operation.Sizing) operation.Sizing {
	if s.To == (operation.Size{}) {
		return s
	}
	s.Times.Extent = 0
	for _, axis := range []string{"length", "width", "depth", "height"} {
		if to, times := side(&s.To, axis), side(&s.Times, axis); *times != 0 && *to+s.To.Extent != 0 {
			*to, *times, s.To.Extent = cmp.Or(*to, s.To.Extent), 0, 0
		}
	}
	return s
}

// take takes a word that compares or qualifies, or one that adds nothing.
func (z *sizeSaid) take(w *words, thing Thing) bool {
	first := (*w)[0]
	switch meaning := w.take(append(comparisons, "extent", "length", "width", "depth", "height", "bit", "much", "percent", "times", "less", "measuring", "filler", "same")...); meaning {
	case "":
		return w.drop("a", "an")
	case "bit":
		z.step = slightStep
	case "much":
		z.step = greatStep
	case "percent":
		z.times, z.share = z.times/100, true
	case "less":
		z.step = 1 / z.step
	case "extent", "length", "width", "depth", "height":
		z.axis = cmp.Or(z.axis, meaning)
	case "times", "measuring", "filler", "same":
	default:
		if meaning == "huge" || meaning == "tiny" {
			z.step = hugeStep
		}
		meaning = cmp.Or(map[string]string{"shorter": "shrink " + shortened(thing), "roomier": "grow extent", "huge": "grow extent", "tiny": "shrink extent"}[meaning], meaning)
		sense, axis, _ := strings.Cut(meaning, " ")
		if z.axis == "" || axis != "extent" {
			z.axis = axis
		}
		z.sense, z.absolute = map[string]float64{"grow": 1, "shrink": -1}[sense], !isComparative(first)
	}
	return true
}

// shortened returns the axis along which a thing is made shorter: its length if it lies, and else its height.
func shortened(t Thing) string {
	const lying = 0.45 // the greatest height of such a thing, as a share of its length
	if t.ID == scenegraph.TargetRoom || t.Size.Z < lying*max(t.Size.X, t.Size.Y) {
		return "length"
	}
	return "height"
}

// into adds what was said to a sizing, and reports whether it says a size.
func (z *sizeSaid) into(s *operation.Sizing, thing Thing) (bool, error) {
	if z.measure != nil && z.measure.Axis != "" {
		z.axis = strings.Replace(z.measure.Axis, "extent", "length", 1)
	}
	if z.axis = cmp.Or(z.axis, "extent"); thing.ID == scenegraph.TargetCeiling {
		z.axis = "height"
	}
	factor := z.factor()
	switch m := z.measure; {
	case factor < 0 || factor == 0 && z.times != 0:
		return true, refusal{fault.Inputf("that would leave nothing of it; remove it instead")}
	case m != nil && m.Area > 0 && z.absolute:
		s.To.Area = m.Area
	case m != nil && m.Area > 0:
		s.Plus.Area = z.sense * m.Area
	case m != nil && len(m.Metres) > 1 && thing.Fixed && len(m.Metres) == 2: // The second side of what hangs flat is its height.
		s.To.Width, s.To.Height = m.Metres[0], m.Metres[1]
	case m != nil && len(m.Metres) > 1:
		sides := append(m.Metres[:len(m.Metres):len(m.Metres)], s.To.Height)
		s.To.Width, s.To.Depth, s.To.Height = sides[0], sides[1], sides[2]
	case m != nil && len(m.Metres) == 0:
		return false, nil
	case m != nil && z.absolute:
		*side(&s.To, z.axis) = m.Metres[0]
	case m != nil && z.like != nil:
		*side(&s.To, z.axis) = z.like.along(z.axis) + z.sense*m.Metres[0]
	case m != nil && thing.ID == scenegraph.TargetRoom && z.axis == "extent": // a metre bigger, each way
		s.Plus.Width, s.Plus.Depth = z.sense*m.Metres[0], z.sense*m.Metres[0]
	case m != nil:
		*side(&s.Plus, z.axis) += z.sense * m.Metres[0]
	case z.like != nil:
		if z.absolute && z.times == 0 {
			factor = 1
		}
		from := z.like.along(z.axis)
		if own := thing.along(z.axis); !z.absolute && z.times == 0 && z.sense*(own-from) > 0 { // It is so already.
			from = own
		}
		*side(&s.To, z.axis) = factor * from
	case factor == 0:
		return false, nil
	default:
		*side(&s.Times, z.axis) = factor * cmp.Or(*side(&s.Times, z.axis), 1)
	}
	return true, nil
}

// factor returns what the size is multiplied by, or zero if nothing says.
func (z *sizeSaid) factor() float64 {
	switch {
	case z.times == 0 && z.sense == 0:
		return 0
	case z.times == 0:
		return math.Pow(z.step, z.sense)
	case z.share && !z.absolute:
		return 1 + z.sense*z.times
	case z.sense < 0 && z.times > 1:
		return 1 / z.times
	}
	return z.times
}

func side(s *operation.Size, axis string) *float64 {
	return map[string]*float64{"extent": &s.Extent, "length": &s.Length, "width": &s.Width, "depth": &s.Depth, "height": &s.Height}[axis]
}

func (t Thing) along(axis string) float64 {
	length := max(t.Size.X, t.Size.Y)
	return *side(&operation.Size{Extent: max(length, t.Size.Z), Length: length, Width: t.Size.X, Depth: t.Size.Y, Height: t.Size.Z}, axis)
}

func resize(things referent, s operation.Sizing) (operation.List, error) {
	if things.is(scenegraph.TargetRoom, scenegraph.TargetCeiling) {
		return one(operation.ResizeRoom{Sizing: s})
	}
	return one(operation.Resize{Things: things.ids(), Sizing: s})
}
