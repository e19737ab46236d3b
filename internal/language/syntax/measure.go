package syntax

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"setpiece/internal/language/lexicon"
)

// A Measure is a length, several lengths ("4 by 5 m"), an area or an angle.
type Measure struct {
	Metres   []float64
	Axis     string // width, depth, height or extent, if the text says
	Degrees  float64
	Area     float64 // in square metres
	OfRoom   bool    // it is said to be the room's: "ceiling height 3 m"
	Unitless bool    // it is "3 x 4", which may count rows
}

// Grid reports whether m may be a number of rows by a number of columns.
func (m Measure) Grid() bool {
	whole := func(x float64) bool { return x >= 1 && x == math.Trunc(x) && x <= math.MaxInt16 }
	return m.Unitless && len(m.Metres) == 2 && whole(m.Metres[0]) && whole(m.Metres[1])
}

// number reads "12", "1.5", "1 1/2", "twenty five", "two hundred" or "one and a half".
func (c *chunker) number() (value float64, ok bool) {
	if t := c.peek(0); t.digits() {
		if value, ok = t.value(); !ok {
			return 0, false
		}
		c.take()
		if part, ok := c.peek(0).value(); ok && strings.Contains(c.peek(0).Text, "/") {
			c.at, value = c.at+1, value+part
		}
		value += c.andAHalf()
		if c.peek(0).Text == "million" || c.peek(0).Text == "thousand" || c.peek(0).Text == "dozen" {
			value *= numeral(c.take())
		}
		return value, true
	}
	total := 0.0
	for c.peek(0).Is(lexicon.Number) {
		t := c.peek(0)
		switch n := numeral(t); {
		case !ok:
			value = n
		case t.Is(lexicon.Vague) || c.peek(-1).Is(lexicon.Vague) && n != 100 && t.Text != "dozen":
			return total + value, true
		case n >= 1000:
			total, value = total+value*n, 0
		case n == 100 || t.Text == "dozen":
			value *= n
		case value == 0 || value >= 20 && math.Mod(value, 10) == 0 && n < 10 || math.Mod(value, 100) == 0:
			value += n
		default:
			return total + value, true // two single beds
		}
		ok = c.take().Known()
		if next := c.peek(1); numeral(t) >= 100 && !t.Is(lexicon.Vague) && c.peek(0).Text == "and" && next.counts() && !next.digits() && numeral(next) < 100 { // a hundred and ten
			c.take()
		}
	}
	if ok {
		value += c.andAHalf()
	}
	return total + value, ok
}

// andAHalf reads those words, if they come next, and returns what they add.
func (c *chunker) andAHalf() float64 {
	if c.peek(0).Text != "and" || c.peek(1).Text != "a" || c.peek(2).Text != "half" {
		return 0
	}
	c.at += 3
	return 0.5
}

// value returns the number of a token in digits, which may be a fraction.
func (t token) value() (float64, bool) {
	above, below, fraction := strings.Cut(t.Text, "/")
	value, err := strconv.ParseFloat(above, 64)
	if !fraction || err != nil {
		return value, t.digits() && err == nil
	}
	parts, err := strconv.ParseFloat(below, 64)
	return value / parts, err == nil && parts > 0
}

func numeral(t token) float64 {
	n, _ := strconv.ParseFloat(t.Value(lexicon.Number), 64) // The lexicon has checked it.
	return n
}

// measure reads "2 m tall", "a metre", "4 by 5 metres" or "45 degrees", or returns nil.
func (c *chunker) measure() *Measure {
	const mostLengths = 3
	from, m := c.at, &Measure{}
	bare := 0 // how many lengths await a unit
	for len(m.Metres) < mostLengths {
		value, ok := c.number()
		if !ok && c.startsOneUnit() {
			value, ok = 1, c.take().Known()
		}
		if !ok {
			break
		}
		unit := c.peek(0).Value(lexicon.Unit)
		if unit == "degree" {
			c.take()
			return &Measure{Degrees: value}
		}
		if scale, err := strconv.ParseFloat(c.peek(0).Value(lexicon.AreaUnit), 64); err == nil && m.Metres == nil {
			c.take()
			return &Measure{Area: micrometres(value * scale)}
		}
		m.Metres, bare = append(m.Metres, value), bare+1
		if scale, err := strconv.ParseFloat(unit, 64); err == nil {
			for ; bare > 0; bare-- {
				i := len(m.Metres) - bare
				m.Metres[i] = micrometres(m.Metres[i] * scale)
			}
			c.take()
			c.unit = scale
			m.Metres[len(m.Metres)-1] = micrometres(m.Metres[len(m.Metres)-1] + c.remainder(scale))
		}
		if by, next := c.peek(0).Text, c.peek(1); by != "x" && by != "by" || !next.digits() && !next.Is(lexicon.Number) {
			break
		}
		c.take()
	}
	if bare == 1 && len(m.Metres) == 1 && c.unit > 0 && c.peek(0).Is(lexicon.Axis) && !c.startsNoun(0) { // 6 m wide and 7 deep
		m.Metres[0], bare = micrometres(m.Metres[0]*c.unit), 0
	}
	if last := len(m.Metres) - 1; bare == 1 && last > 0 { // twelve feet by ten
		m.Metres[last], bare = micrometres(m.Metres[last]*c.unit), 0
	}
	// "A 4 by 5 room" is in metres, but "4" alone is a count.
	if len(m.Metres) == 0 || bare == len(m.Metres) && bare < 2 {
		c.at = from
		return nil
	}
	if c.peek(0).Text == "square" && len(m.Metres) == 1 { // 5 m square
		c.at, m.Metres = c.at+1, append(m.Metres, m.Metres[0])
	}
	if m.Unitless = bare == len(m.Metres); c.peek(0).Is(lexicon.Axis) {
		m.Axis = c.take().Value(lexicon.Axis)
	}
	return m
}

// micrometres rounds away the error of converting units.
func micrometres(metres float64) float64 { return math.Round(metres*1e6) / 1e6 }

// remainder reads the end of "six feet two inches", "6 ft 2", "1 m 20 cm" or "a metre and a half",
// whose first unit has a length, and returns it in metres.
func (c *chunker) remainder(unit float64) float64 {
	const foot, inch = 0.3048, 0.0254
	if half := c.andAHalf(); half > 0 {
		return half * unit
	}
	from := c.at
	value, ok := c.number()
	lesser, err := strconv.ParseFloat(c.peek(0).Value(lexicon.Unit), 64)
	switch {
	case ok && err == nil && value*lesser < unit && lesser < unit:
		c.take()
		return value * lesser
	case ok && err != nil && unit == foot && value*inch < foot && (c.peek(0).mark() || c.peek(0).Is(lexicon.Axis)):
		return value * inch
	}
	c.at = from
	return 0
}

// startsOneUnit tells "a metre" and "a foot tall" from "a foot" and "a yard".
func (c *chunker) startsOneUnit() bool {
	unit, next := c.peek(1), c.peek(2)
	return c.peek(0).Value(lexicon.Determiner) == "a" && unit.Is(lexicon.Unit) && (!unit.Is(lexicon.Noun) || next.Is(lexicon.Axis) || next.Text == "from")
}

// namedMeasure reads "a height of 2 m", or returns nil.
func (c *chunker) namedMeasure() *Measure {
	from := c.at
	if c.peek(0).Is(lexicon.Determiner) {
		c.take()
	}
	if name := c.take(); name.Is(lexicon.Axis) || name.Text == "size" || name.Text == "area" || name.Text == "distance" {
		for t := c.peek(0); t.Text == "of" || t.Text == colon || isBe(t) || c.approximates(); t = c.peek(0) {
			c.take()
		}
		if m := c.measure(); m != nil {
			m.Axis, m.OfRoom = cmp.Or(m.Axis, name.Value(lexicon.Axis)), name.Is(lexicon.Place)
			return m
		}
	}
	c.at = from
	return nil
}

// measuresOn reports whether m is the first of several sides before their noun: "4 m wide, 6 m long lounge".
func (c *chunker) measuresOn(m *Measure) bool {
	ahead := *c
	if joiner := ahead.take(); m.Axis == "" || !joiner.among(comma, "and", "by", "x") {
		return false
	}
	next := ahead.measure()
	return next != nil && next.Axis != "" && ahead.startsNoun(0) && (!ahead.peek(0).Is(lexicon.Verb) || ahead.peek(0).Is(lexicon.Room, lexicon.Furniture))
}

// measured reads a measurement that is no part of a noun phrase: a size, an angle, or a distance
// with its preposition.
func (c *chunker) measured() (Phrase, bool) {
	from := c.at
	if t := c.peek(0); t.Text == "with" || t.Text == "at" || t.Text == "by" || t.Text == "of" || t.Text == "measuring" || t.Text == "measures" {
		c.take()
		for c.approximates() {
			c.take()
		}
	}
	m := c.measure()
	if m == nil {
		m = c.namedMeasure()
	}
	if m == nil || c.startsNoun(0) && (!c.peek(0).Is(lexicon.Verb) || c.peek(0).Is(lexicon.Room)) && (m.Metres != nil || m.Area > 0 && c.previous().Noun == nil) || c.measuresOn(m) {
		c.at = from
		return Phrase{}, false
	}
	away := c.peek(0).Text == "away" || c.peek(0).Text == "off"
	if away {
		c.take()
	}
	if next := c.peek(0); len(m.Metres) == 1 && m.Axis == "" && next.Is(lexicon.Preposition) {
		p := c.preposition()
		p.Measure = m
		return p, true
	}
	if away && len(m.Metres) == 1 { // from what was last spoken of
		return Phrase{Kind: Prepositional, Word: lexicon.Lookup("nearby"), Measure: m}, true
	}
	if way := c.peek(0).Text; strings.HasSuffix(way, "clockwise") {
		if c.take(); way == "clockwise" {
			m.Degrees = -m.Degrees
		}
	}
	return Phrase{Kind: Quality, Noun: &Noun{Traits: Traits{Measures: []Measure{*m}}}}, true
}
