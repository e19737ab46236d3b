package shape

import (
	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A role is what an element does to those before it in its block.
type role int

const (
	adds   role = iota
	cuts        // takes its volume out of them
	stains      // paints what of them lies inside it
	sticks      // is added where their surface is nearest
)

var roles = map[string]role{"cut": cuts, "stain": stains, "stick": sticks}

// A look is what a surface is called and made of.
type look struct {
	part     string
	material material
}

// An element is one copy of a solid or of a block.
type element struct {
	line  int
	role  role
	frame frame

	solid solid    // nil for a block
	box   geom.Box // around the solid
	look  look

	children []element // shared between copies
	blended  bool
	fillet   float64 // how far apart blended surfaces start to flow together

	joint *geom.Joint // that the block moves on, in its own frame

	solids int // in all
}

// bounds returns a box around what e adds, within an outer frame.
func (e element) bounds(outer frame) geom.Box {
	f := e.frame.then(outer)
	if e.solid != nil {
		return f.box(e.box)
	}
	box := geom.EmptyBox()
	for _, child := range e.children {
		if child.role == adds {
			box = box.Union(child.bounds(f))
		}
	}
	return box
}

// A field is a solid in its final place, for measuring distances to.
type field struct {
	element
	box     geom.Box // in that place
	inverse frame
	scale   float64
}

// fields returns the solids of e. Each has the outermost role that is not to add.
func (e element) fields(outer frame) (list []field) {
	f := e.frame.then(outer)
	if e.solid != nil {
		least, _ := f.stretch()
		return []field{{e, f.box(e.box), f.inverse(), least}}
	}
	for _, child := range e.children {
		if e.role != adds {
			child.role = e.role
		}
		list = append(list, child.fields(f)...)
	}
	return list
}

// distance is negative inside the solid, and never much more than the true distance.
func (f *field) distance(p r3.Vector) float64 { return f.solid.distance(f.inverse.point(p)) * f.scale }
