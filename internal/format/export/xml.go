package export

import (
	"encoding/xml"
	"math"
	"strings"
	"unicode"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// An element is one XML element.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",attr"`
	Text       string     `xml:",chardata"`
	Children   []*element
}

// add appends a child with attributes given as names and values in turn, and returns it.
func (e *element) add(name string, attributes ...string) *element {
	child := (&element{XMLName: xml.Name{Local: name}}).set(attributes...)
	e.Children = append(e.Children, child)
	return child
}

func (e *element) set(attributes ...string) *element {
	for i := 0; i < len(attributes); i += 2 {
		e.Attributes = append(e.Attributes, xml.Attr{Name: xml.Name{Local: attributes[i]}, Value: attributes[i+1]})
	}
	return e
}

// say appends children that hold only text, given as names and texts in turn.
func (e *element) say(texts ...string) *element {
	for i := 0; i < len(texts); i += 2 {
		e.add(texts[i]).Text = texts[i+1]
	}
	return e
}

// put writes a document as one of some files.
func (f Files) put(name string, root *element) error {
	text, err := xml.MarshalIndent(root, "", "  ")
	f[name] = append(text, '\n')
	return err
}

// printable returns text without what XML cannot hold, even escaped.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}

func quaternion(q geom.Rotation) string {
	q = q.Normalize()
	return join(" ", q.W, q.X, q.Y, q.Z)
}

// rollPitchYaw spells a rotation as turns about X, then Y, then Z.
func rollPitchYaw(q geom.Rotation) string {
	q = q.Normalize()
	x, y, z := q.Apply(r3.Vector{X: 1}), q.Apply(r3.Vector{Y: 1}), q.Apply(r3.Vector{Z: 1})
	level := math.Hypot(x.X, x.Y)
	if level < 1e-7 { // Roll and yaw are then the same turn.
		return join(" ", 0, math.Atan2(-x.Z, level), math.Atan2(-y.X, y.Y))
	}
	return join(" ", math.Atan2(y.Z, z.Z), math.Atan2(-x.Z, level), math.Atan2(x.Y, x.X))
}
